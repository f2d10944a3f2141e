#include "control/storage/restore.h"

#include "control/burning.h"
#include "core/stage.h"
#include "protocol/scene_json.h"
#include "store/document.h"

typedef struct {
    Control *control;
    Reader reader;
    GArray *steps;
    Time saved; /* in Unix time */
    Time then;  /* the same moment in the scene's */
    int losses;
    Error first_loss;
} Replay;

static void note_loss(Replay *replay, const Error *error, const char *part, const char *name) {
    if (replay->losses++ == 0) {
        g_autofree char *path = g_strconcat(part, ".", name, NULL);
        error_set(&replay->first_loss, error->code, path, "%s", error->message);
    }
}

static bool run_steps(Replay *replay, Error *error) {
    return scene_replay(replay->control->desc.scene, replay->steps, replay->saved, replay->then,
                        error);
}

static void replay_param(Replay *replay, const cJSON *json, const Param *param) {
    Error error;
    bool read = scene_read_stage(&replay->reader, json, param, replay->steps, &error);
    if (!run_steps(replay, &error) || !read) {
        note_loss(replay, &error, "stage", param->name);
    }
}

static void replay_modulators(Replay *replay, const cJSON *json) {
    Error error;
    bool read = scene_read_stage_modulators(&replay->reader, json, replay->steps, &error);
    if (!run_steps(replay, &error) || !read) {
        note_loss(replay, &error, "stage", "modulate");
    }
}

static void replay_object(Replay *replay, const cJSON *object) {
    Error error;
    bool read = scene_read_object(&replay->reader, object, replay->steps, &error);
    if (!run_steps(replay, &error) || !read) {
        note_loss(replay, &error, "objects", object->string);
    }
}

static void replay_objects(Replay *replay, const cJSON *objects) {
    if (!cJSON_IsObject(objects)) {
        error_set(&replay->first_loss, ERROR_BAD_VALUE, "objects", "they are missing");
        replay->losses++;
        return;
    }
    for (const cJSON *object = objects->child; object; object = object->next) {
        replay_object(replay, object);
    }
}

/* Returns whether the file has been kept aside. */
static bool report_losses(Replay *replay) {
    Error *loss = &replay->first_loss;
    Error first = *loss;
    error_set(loss, first.code, first.path, "%s; %d left out in all, and the rest is restored",
              first.message, replay->losses);
    return store_copy_aside(replay->control->desc.store, &state_collection, SAVED_NAME, loss);
}

static Restored replay_scene(Control *control, const SavedState *state) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Replay replay = {.control = control,
                     .reader = reader_new(control->vocabulary),
                     .steps = steps,
                     .saved = state->saved,
                     .then = state->then};
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        replay_param(&replay, state->json, &stage_params.rows[i]);
    }
    replay_modulators(&replay, state->json);
    replay_objects(&replay, json_at(state->json, "objects"));
    burning_make_up(control, state->then, state->now);
    scene_advance(control->desc.scene, state->now, NULL, NULL);
    reader_clear(&replay.reader);
    const bool mended = replay.losses > 0 && report_losses(&replay);
    return (Restored){mended, replay.losses > 0 && !mended};
}

Restored restore_state(Control *control, Restore restore, Time now) {
    Error error = {.code = ERROR_NOT_FOUND};
    g_autoptr(cJSON) json =
        restore == RESTORE_NOTHING
            ? NULL
            : document_load_or_report(control->desc.store, &state_collection, SAVED_NAME, &error);
    const Time unix_now = control_unix_time(control, now);
    SavedState state = {.restore = restore,
                        .json = json,
                        .unreadable = !json && error.code != ERROR_NOT_FOUND,
                        .saved = unix_now,
                        .now = now};
    unix_time_from_json(json_at(json, "saved"), &state.saved);
    state.then = now - MAX(unix_now - state.saved, 0); /* a clock with no battery starts behind */

    const Restored restored =
        json && restore == RESTORE_ALL ? replay_scene(control, &state) : (Restored){0};
    for (size_t i = 0; control_modules[i]; i++) {
        if (control_modules[i]->restore) {
            control_modules[i]->restore(control->modules[i], &state);
        }
    }
    return restored;
}
