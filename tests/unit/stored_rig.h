/* A rig whose Control has a state directory of its own, and can be stopped and started again. */
#pragma once

#include "control/storage/autosave.h"
#include "fake_catalog.h"
#include "rig.h"

#include <glib/gstdio.h>

typedef struct {
    char *directory;
    Store *store;
    Rig *rig;
} StoredRig;

static Time stored_unix_offset;
static const Catalog *stored_catalog = &fake_catalog;

static inline Time stored_read_offset(void) {
    return stored_unix_offset;
}

/* The scene's clock reads `now`, and the wall's `unix_now`. */
static inline void stored_start(StoredRig *stored, Restore restore, Time now, Time unix_now) {
    Error error;
    stored->store = store_open(stored->directory, &error);
    assert_non_null(stored->store);
    Rig *rig = stored->rig = rig_new(stored_catalog, NULL);
    rig->now = now;
    stored_unix_offset = unix_now - now;
    control_free(rig->control);
    rig->control = control_new(&(ControlDesc){.scene = rig->scene,
                                              .catalog = stored_catalog,
                                              .store = stored->store,
                                              .unix_offset = stored_read_offset});
    control_restore(rig->control, restore, now);
}

/* As a kill does: nothing more is saved. */
static inline void stored_stop(StoredRig *stored) {
    rig_free(stored->rig);
    store_close(stored->store);
}

/* On a machine that has just booted, `seconds` later by the wall's clock. */
static inline Rig *stored_restart(StoredRig *stored, double seconds) {
    Time unix_now = stored->rig->now + stored_unix_offset + time_from_seconds(seconds);
    stored_stop(stored);
    stored_start(stored, RESTORE_ALL, 5 * TIME_SECOND, unix_now);
    return stored->rig;
}

/* NULL if there is no such file. The caller frees it. */
static inline char *stored_read(const StoredRig *stored, const char *file) {
    g_autofree char *path = g_build_filename(stored->directory, file, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

/* In these two, ' stands for ". */
static inline void stored_write(const StoredRig *stored, const char *file, const char *text) {
    g_autofree char *path = g_build_filename(stored->directory, file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, json, -1, NULL));
}

static inline void assert_file(const StoredRig *stored, const char *file, const char *text) {
    g_autofree char *found = stored_read(stored, file);
    assert_non_null(found);
    assert_string_equal(g_strdelimit(found, "\"", '\''), text);
}

static inline int stored_setup(void **state) {
    StoredRig *stored = *state = g_new(StoredRig, 1);
    stored->directory = g_dir_make_tmp("hearth-XXXXXX", NULL);
    stored_start(stored, RESTORE_NOTHING, 1000 * TIME_SECOND, 1800000000 * TIME_SECOND);
    return 0;
}

static inline int stored_teardown(void **state) {
    g_autofree StoredRig *stored = *state;
    g_autofree char *directory = stored->directory;
    stored_stop(stored);
    return !g_spawn_sync(NULL, (char *[]){"rm", "-r", directory, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                         NULL, NULL, NULL, NULL, NULL, NULL);
}

#define STORED_RIG_TEST(test) cmocka_unit_test_setup_teardown(test, stored_setup, stored_teardown)
