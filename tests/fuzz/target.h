/* What the libFuzzer targets share. A failed assertion exits, which libFuzzer takes for a crash. */
#pragma once

#include "../unit/rig.h"
#include "core/object.h"
#include "protocol/presets.h"
#include "registry.h"
#include "venue/patch.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* A copy with a NUL after it, and any within it kept. The caller frees it. */
static inline char *text_of(const uint8_t *bytes, size_t length) {
    return memcpy(g_malloc0(length + 1), bytes, length);
}

static inline void assert_explained(const Error *error) {
    assert_int_not_equal(error->code, ERROR_NONE);
    assert_true(*error->message && g_utf8_validate(error->message, -1, NULL));
}

/* Reading the presets takes longer than most inputs do, so all of them share one. */
static inline Vocabulary *vocabulary(void) {
    static Vocabulary *shared;
    return shared = shared ? shared : vocabulary_new(registry_catalog(), control_commands(), NULL);
}

/* What is left of an input. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
} FuzzInput;

/* Takes a copy of what comes before the next `stop`, with a NUL after it. NULL at the end. */
static inline GBytes *take_until(FuzzInput *input, char stop) {
    if (input->length == 0) {
        return NULL;
    }
    const uint8_t *found = memchr(input->bytes, stop, input->length);
    const size_t size = found ? (size_t)(found - input->bytes) : input->length;
    GBytes *part = g_bytes_new_take(text_of(input->bytes, size), size);
    *input = (FuzzInput){input->bytes + size + !!found, input->length - size - !!found};
    return part;
}

static inline const char *text_in(GBytes *bytes) {
    return g_bytes_get_data(bytes, NULL);
}

static inline cJSON *json_in(GBytes *bytes) {
    return json_parse(text_in(bytes), g_bytes_get_size(bytes), &(Error){0});
}

/* Not on the disk, which would set the pace. Returns its path, which is the same each time. */
static inline const char *file_of(const uint8_t *bytes, size_t length) {
    static char *path;
    static int fd;
    if (!path) {
        fd = memfd_create("input", MFD_CLOEXEC);
        path = g_strdup_printf("/proc/self/fd/%d", fd);
    }
    assert_true(ftruncate(fd, 0) == 0 && pwrite(fd, bytes, length, 0) == (ssize_t)length);
    return path;
}

static inline void assert_finite_poses(Rig *rig) {
    const Snapshot *snapshot = snapshot_of(rig);
    for (size_t i = 0; i < snapshot->count; i++) {
        Pose pose;
        object_pose(snapshot->objects[i], rig->now, &pose);
        const Modulators *list = snapshot->objects[i]->modulators;
        for (size_t m = 0; m < modulators_count(list); m++) {
            const Modulator *modulator = &list->items[m];
            const bool waves = modulator->signal.kind == SIGNAL_WAVE;
            const float level = waves ? modulator_level(modulator, pose.salt, rig->now) : 1;
            assert_near(level, 0, 1);
            pose_modulate(&pose, modulator, level);
        }
        assert_true(isfinite(pose.phase) && isfinite(pose.steer_strength));
        for (int param = 0; param < (int)effect_param_count(pose.type); param++) {
            const float *value = pose.params[param].v;
            assert_true(isfinite(value[0]) && isfinite(value[1]) && isfinite(value[2]));
        }
    }
}

static inline Patch *read_patch(const char *text, size_t length, Error *error) {
    return patch_read(text, length, vocabulary(), error);
}

static inline void assert_read_or_explained(Message *message) {
    g_auto(Reader) reader = reader_new(vocabulary());
    Request request;
    Error error = {0};
    if (!message_read(message, ROLE_OPERATOR, &reader, &request, &error)) {
        assert_explained(&error);
    }
}

/* Frees them. */
static inline void assert_venue_may_send(GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        g_auto(Reader) reader = reader_new(vocabulary());
        Request request;
        assert_true(message_read(messages->pdata[i], ROLE_VENUE, &reader, &request, &(Error){0}));
    }
    g_ptr_array_unref(messages);
}
