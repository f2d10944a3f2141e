/* The `scene.*` commands, which keep whole designs: every object, and the stage. */
#include "control/collections.h"
#include "control/scene_command.h"
#include "protocol/design.h"
#include "protocol/scene_json.h"
#include "store/document.h"

typedef struct {
    const char *name;
    const cJSON *scene;
    Time duration;
} SceneFields;

static const SceneFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static Store *store_of(const Call *call) {
    return call->control->desc.store;
}

/* The scene that the command holds, or else the one that it names. It lasts as the reader does. */
static const cJSON *take_design(Call *call, Command *batch, Error *error) {
    const SceneFields *fields = fields_of(call);
    const char *path = fields->scene ? "scene" : "name";
    cJSON *json = reader_keep(
        &call->reader, fields->scene
                           ? document_given(fields->scene, &scene_collection, error)
                           : document_load(store_of(call), &scene_collection, fields->name, error));
    if (!json) {
        error_within(error, "%s", path);
        return NULL;
    }
    if (!design_read(&call->reader, json, fields->duration, batch, error)) {
        error_within(error, "scene");
        return NULL;
    }
    return json;
}

static bool read_for_loading(void *data, Error *error) {
    Call *call = data;
    return take_design(call, &call->request.command, error) != NULL;
}

static bool light(Call *call, void *data G_GNUC_UNUSED) {
    if (!call_change_scene(call)) {
        return false;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(call->reply, "results");
    return true;
}

static bool clear_reader(void *reader, Error *error G_GNUC_UNUSED) {
    reader_clear(reader);
    g_free(reader);
    return true;
}

/* Freeing a large design takes as long as lighting it, so a worker does that. */
static void discard_design(void *data) {
    Call *call = data;
    workers_start(call->control->workers, LANE_GENERAL, clear_reader, NULL,
                  g_memdup2(&call->reader, sizeof call->reader));
    call->reader = reader_new(call->control->vocabulary);
}

static bool run_load(Call *call) {
    static const JobType job = {LANE_GENERAL, read_for_loading, light, discard_design};
    const SceneFields *fields = fields_of(call);
    if (!fields->name == !fields->scene) {
        return error_set(call->error, fields->name ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "name",
                         "give either the 'name' of a stored scene, or a 'scene'");
    }
    return call_defer(call, &job, call);
}

static bool store_design(const Call *call, const cJSON *json, Error *error) {
    const char *name = fields_of(call)->name;
    json_put_text(call->reply, "name", name);
    return document_save_json(store_of(call), &scene_collection, name, json, error);
}

static bool save_given(void *data, Error *error) {
    Call *call = data;
    Command batch;
    const cJSON *json = take_design(call, &batch, error);
    if (json) {
        command_review(&batch, call->reply);
    }
    return json && store_design(call, json, error);
}

static bool save_live(void *data, Error *error) {
    const FrozenCall *job = data;
    cJSON *written = document_new(&scene_collection);
    bool whole = scene_write_design(&job->frozen, written, error);
    g_autoptr(cJSON) json = json_reread(written);
    /* One that names an asset which only a show has could never be loaded. */
    return whole && design_read(&job->call->reader, json, 0, &(Command){0}, error) &&
           store_design(job->call, json, error);
}

static bool run_save(Call *call) {
    static const JobType given = {LANE_GENERAL, save_given, NULL, NULL};
    static const JobType live = {LANE_GENERAL, save_live, NULL, frozen_call_free};
    return fields_of(call)->scene ? call_defer(call, &given, call)
                                  : call_defer(call, &live, frozen_call_new(call));
}

static bool get_stored(void *data, Error *error) {
    const Call *call = data;
    cJSON *json = document_load(store_of(call), &scene_collection, fields_of(call)->name, error);
    json_put(call->reply, "scene", json);
    return json || error_within(error, "name");
}

static bool get_live(void *data, Error *error) {
    const FrozenCall *job = data;
    cJSON *json = document_new(&scene_collection);
    json_put(job->call->reply, "scene", json);
    return scene_write_design(&job->frozen, json, error);
}

static bool run_get(Call *call) {
    static const JobType stored = {LANE_GENERAL, get_stored, NULL, NULL};
    static const JobType live = {LANE_GENERAL, get_live, NULL, frozen_call_free};
    return fields_of(call)->name ? call_defer(call, &stored, call)
                                 : call_defer(call, &live, frozen_call_new(call));
}

static bool run_list(Call *call) {
    return call_list(call, &scene_collection);
}

static bool run_delete(Call *call) {
    return call_delete(call, &scene_collection, fields_of(call)->name);
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(SceneFields, key), __VA_ARGS__}
#define NAME FIELD(name, file, .required = true, .help = "The scene's name.")
#define AS_GOT "what `scene.get` gave, or the text of such a file."

static const CommandType rows[] = {
    {
        .name = "scene.save", .reply = "`name`; and for a `scene`, any `missing_glyphs`, `missing_fonts` and `warnings`.",
        .run = run_save, .traits = TRAIT_ACTIVE,
        .help = "Stores every object and the stage, in place of any scene of that name.",
        .fields = {NAME, FIELD(scene, document, .help = "In place of the live scene: " AS_GOT)},
    },
    {
        .name = "scene.load", .reply = "`rev`.", .run = run_load, .traits = FOR_VENUE | TRAIT_ACTIVE,
        .help = "Replaces every object and the stage, as one `batch`. A blackout stays.",
        .fields = {
            FIELD(name, file, .help = "A stored scene."),
            FIELD(scene, document, .help = "In place of `name`: " AS_GOT),
            FIELD(duration, seconds, .max = 24 * 60 * 60, .unit = "seconds",
                  .help = "How long the cross-fade takes."),
        },
    },
    {
        .name = "scene.get", .help = "Reads a scene, to be shared.", .run = run_get,
        .reply = "`scene`, with `version`, `stage` and `objects`.",
        .fields = {FIELD(name, file, .help = "A stored scene. Left out, it is the live one.")},
    },
    {
        .name = "scene.list", .help = "Lists the stored scenes.", .run = run_list,
        .reply = "`scenes`, each with `name`, `bytes` and `modified` (Unix seconds).",
    },
    {
        .name = "scene.delete", .help = "Deletes a stored scene.", .reply = "nothing but `ok`.",
        .run = run_delete, .fields = {NAME},
    },
};
/* clang-format on */

const CommandTable scene_commands = COMMAND_TABLE(rows);
