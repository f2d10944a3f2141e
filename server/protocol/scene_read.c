#include "core/name.h"
#include "protocol/request.h"
#include "protocol/scene_json.h"
#include "protocol/value_json.h"

/* About three centuries either way, which leaves sums of times far from overflow. */
static const double UNIX_SECONDS_MAX = 1e10;

#define FOLLOWERS "set", "morph", "steer", "move", "modulate", "ignite"
const char *const scene_followers[] = {FOLLOWERS, NULL};

bool unix_time_from_json(const cJSON *json, Time *time) {
    double seconds = cJSON_GetNumberValue(json);
    if (!(fabs(seconds) <= UNIX_SECONDS_MAX)) {
        return false;
    }
    *time = time_from_seconds(seconds);
    return true;
}

static bool read_step(Reader *reader, const char *cmd, const char *name, const cJSON *fields,
                      GArray *steps, Error *error) {
    /* An object of `state` may be given as one of a scene, and has two figures more. */
    static const char *const not_of_spawn[] = {"at", FOLLOWERS, "burning", "burnt", NULL};
    static const char *const not_of_others[] = {"at", NULL};
    Step step = {.at = TIME_NEVER};
    if (json_at(fields, "at") && !unix_time_from_json(json_at(fields, "at"), &step.at)) {
        return error_set(error, ERROR_BAD_VALUE, "at", "'at' must be in Unix seconds");
    }
    Request request;
    if (!request_read_fields(reader, cmd, name, fields,
                             g_str_equal(cmd, "spawn") ? not_of_spawn : not_of_others, &request,
                             error)) {
        return false;
    }
    step.command = request.command;
    g_array_append_val(steps, step);
    return true;
}

/* A list, or as in `state` one alone or null. */
static bool read_followers(Reader *reader, const char *name, const cJSON *object, const char *cmd,
                           GArray *steps, Error *error) {
    const cJSON *json = json_at(object, cmd);
    bool listed = cJSON_IsArray(json);
    for (const cJSON *item = listed ? json->child : json; item; item = listed ? item->next : NULL) {
        if (!cJSON_IsNull(item) && !read_step(reader, cmd, name, item, steps, error)) {
            return error_within(error, "%s", cmd);
        }
    }
    return true;
}

bool scene_read_followers(Reader *reader, const cJSON *object, GArray *steps, Error *error) {
    for (const char *const *cmd = scene_followers; *cmd; cmd++) {
        if (!read_followers(reader, object->string, object, *cmd, steps, error)) {
            return false;
        }
    }
    return true;
}

bool scene_read_object(Reader *reader, const cJSON *object, GArray *steps, Error *error) {
    return name_check_new(object->string, error) &&
           read_step(reader, "spawn", object->string, object, steps, error) &&
           scene_read_followers(reader, object, steps, error);
}

static cJSON *default_of(const Param *param) {
    return param->type == PARAM_IMAGE ? cJSON_CreateString("")
                                      : json_reread(value_to_json(param->initial, param->type));
}

bool scene_read_stage(Reader *reader, const cJSON *scene, const Param *param, GArray *steps,
                      Error *error) {
    const cJSON *given = json_at(json_at(scene, "stage"), param->name);
    cJSON *fields = reader_keep(reader, cJSON_CreateObject());
    json_put(cJSON_AddObjectToObject(fields, "params"), param->name,
             given ? cJSON_Duplicate(given, true) : default_of(param));
    guint first = steps->len;
    if (!read_step(reader, "set", NAME_STAGE, fields, steps, error)) {
        return false;
    }
    const cJSON *fade = NULL;
    cJSON_ArrayForEach(fade, json_at(scene, "set")) {
        if (cJSON_HasObjectItem(json_at(fade, "params"), param->name)) {
            bool read = read_step(reader, "set", NAME_STAGE, fade, steps, error);
            /* The value is where the fade starts from, so it has to be there by then. */
            g_array_index(steps, Step, first).at = g_array_index(steps, Step, steps->len - 1).at;
            return read;
        }
    }
    return true;
}

bool scene_read_stage_modulators(Reader *reader, const cJSON *scene, GArray *steps, Error *error) {
    const Step none = {{.kind = COMMAND_MODULATE, .name = NAME_STAGE}, TIME_NEVER};
    g_array_append_val(steps, none);
    return read_followers(reader, NAME_STAGE, scene, "modulate", steps, error);
}

/* None is after the save, when every lifetime was still running. */
bool scene_replay(Scene *scene, GArray *steps, Time saved, Time then, Error *error) {
    bool fine = true;
    for (guint i = 0; fine && i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        fine =
            scene_apply(scene, &step->command, then - (saved - MIN(step->at, saved)), NULL, error);
    }
    g_array_set_size(steps, 0);
    return fine;
}
