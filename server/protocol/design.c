#include "protocol/design.h"

#include "core/stage.h"
#include "protocol/scene_json.h"
#include "json/names.h"

static bool check_members(const cJSON *json, Error *error) {
    static const char *const keys[] = {"stage",    "objects", "version",   "help",    "name",
                                       "saved",    "set",     "demo",      "show",    "blackout",
                                       "schedule", "master",  "overrides", "modulate"};
    const cJSON *members[G_N_ELEMENTS(keys)] = {0};
    if (!names_sort_members(NAMES(keys, G_N_ELEMENTS(keys)), json, "a scene", members, error)) {
        return false;
    }
    if (!cJSON_IsObject(members[1])) {
        return error_set(error, members[1] ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "objects",
                         "a scene needs 'objects': a JSON object of them, by name");
    }
    if (members[0] && !cJSON_IsObject(members[0])) {
        return error_set(error, ERROR_BAD_VALUE, "stage", "'stage' must be an object");
    }
    const cJSON *params[STAGE_COUNT] = {0};
    return !members[0] ||
           names_sort_members(NAMES(stage_params.rows, STAGE_COUNT), members[0], "the stage",
                              params, error) ||
           error_within(error, "stage");
}

/* Runs the steps from `first` on, so that a fault is named by its place in the file. */
static bool try_steps(Scene *scene, const GArray *steps, guint first, Error *error) {
    for (guint i = first; i < steps->len; i++) {
        if (!scene_apply(scene, &g_array_index(steps, Step, i).command, 0, NULL, error)) {
            return false;
        }
    }
    return true;
}

static bool read_steps(Reader *reader, const cJSON *json, Scene *scene, GArray *steps,
                       Error *error) {
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        guint first = steps->len;
        if (!scene_read_stage(reader, json, &stage_params.rows[i], steps, error) ||
            !try_steps(scene, steps, first, error)) {
            g_snprintf(error->path, sizeof error->path, "stage.%s", stage_params.rows[i].name);
            return false;
        }
    }
    const guint modulators = steps->len;
    if (!scene_read_stage_modulators(reader, json, steps, error)) {
        return false;
    }
    if (!try_steps(scene, steps, modulators, error)) {
        return error_within(error, "modulate");
    }
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, json_at(json, "objects")) {
        guint first = steps->len;
        if (!scene_read_object(reader, object, steps, error) ||
            !try_steps(scene, steps, first, error)) {
            return error_within(error, "objects.%.64s", object->string);
        }
    }
    return true;
}

bool design_read(Reader *reader, const cJSON *json, Time duration, Command *batch, Error *error) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Scene *trial = scene_new();
    bool sound = check_members(json, error) && read_steps(reader, json, trial, steps, error);
    scene_free(trial);
    if (!sound) {
        return false;
    }
    Command *commands = reader_alloc(reader, 1 + steps->len, sizeof *commands);
    commands[0] = (Command){.kind = COMMAND_CLEAR, .duration = duration};
    for (guint i = 0; i < steps->len; i++) {
        Command *command = &commands[1 + i];
        *command = g_array_index(steps, Step, i).command;
        if (command->kind == COMMAND_SPAWN ||
            (command->kind == COMMAND_SET && !command->duration)) {
            command->duration = duration;
        }
    }
    *batch = (Command){.kind = COMMAND_BATCH, .batch = {commands, 1 + steps->len}};
    return true;
}
