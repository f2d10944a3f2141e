/* The saved state, with its modulators, burn marks, overrides and show. What is restored of it has
 * finite poses, and can be got and loaded as a scene. */
#include "control/storage/restore.h"
#include "protocol/scene_json.h"
#include "target.h"

static Time offset;

static Time unix_offset(void) {
    return offset;
}

/* The server has been away for a second, since fire is passed on for all of that time. */
static void set_clock(Time now, const uint8_t *bytes, size_t length) {
    g_autoptr(cJSON) json = cJSON_ParseWithLength((const char *)bytes, length);
    Time saved = 1800000000 * TIME_SECOND;
    unix_time_from_json(json_at(json, "saved"), &saved);
    offset = saved + TIME_SECOND - now;
}

static void ignore(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                   const char *text G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

/* A store that is only read, in which the state is a link to the input. */
static Vocabulary *open_store(const char *input) {
    g_autofree char *folder = g_dir_make_tmp("hearth-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, SAVED_NAME ".json", NULL);
    assert_int_equal(symlink(input, path), 0);
    g_log_set_handler(NULL, G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE, ignore, NULL);
    return vocabulary_new(registry_catalog(), control_commands(), store_open_to_read(folder));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Vocabulary *stored;
    const char *input = file_of(bytes, length);
    stored = stored ? stored : open_store(input);
    g_autoptr(Rig) rig = rig_new_from((ControlDesc){.catalog = stored->catalog,
                                                    .vocabulary = stored,
                                                    .store = stored->store,
                                                    .unix_offset = unix_offset});
    set_clock(rig->now, bytes, length);
    restore_state(rig->control, RESTORE_ALL, rig->now);
    pass(rig, 0.4);
    assert_finite_poses(rig);
    state_of(rig);

    g_autofree char *scene =
        cJSON_PrintUnformatted(member(accepted(rig, "{'cmd':'scene.get'}"), "scene"));
    g_autofree char *load = g_strdup_printf("{\"cmd\":\"scene.load\",\"scene\":%s}", scene);
    if (send_raw(rig, load, strlen(load)) != ERROR_NONE) {
        fail_msg("%s gave %s", load, rig->text->str);
    }
    return 0;
}
