/* The `preset.*` commands. */
#include "control/call.h"
#include "protocol/modulator_json.h"
#include "protocol/scene_json.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"
#include "store/document.h"

typedef struct {
    const char *name;
    const char *from;
    const cJSON *preset;
    const char *help;
    const EffectType *effect;
} PresetFields;

static const PresetFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static UserPresets *own_of(const Call *call) {
    return call->control->vocabulary->presets->own;
}

static cJSON *preset_to_json(const EffectType *type, const Shape *shape, cJSON *params,
                             cJSON *modulators) {
    cJSON *json = document_new(&preset_collection);
    json_put_text(json, "effect", type->name);
    json_put(json, "shape", shape_to_json(shape));
    json_put(json, "params", params);
    json_put(json, "modulate", modulators);
    return json;
}

static bool check_vacant(const Call *call, const EffectType *type, Error *error) {
    const char *name = fields_of(call)->name;
    g_autoptr(cJSON) earlier = user_presets_find(own_of(call), name);
    const char *holder = json_text_at(earlier, "effect");
    if (holder && !g_str_equal(holder, type->name)) {
        return error_set(error, ERROR_NAME_IN_USE, "name",
                         "'%s' is a preset of %.64s; choose another name, or delete it first", name,
                         holder);
    }
    return earlier || !presets_built_in(call->control->vocabulary->presets, type, name) ||
           error_set(error, ERROR_NAME_IN_USE, "name",
                     "'%s' is a built-in preset of %s; choose another name", name, type->name);
}

static bool store_preset(Call *call, cJSON *json, Error *error) {
    const PresetFields *fields = fields_of(call);
    const EffectType *type = NULL;
    if (fields->help) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, "help");
        cJSON_AddStringToObject(json, "help", fields->help);
    }
    if (!presets_read_own(&call->reader, json, &type, &(Preset){0}, error)) {
        return error_within(error, "preset");
    }
    json_put_text(call->reply, "name", fields->name);
    json_put_text(call->reply, "effect", type->name);
    return check_vacant(call, type, error) &&
           user_presets_save(own_of(call), fields->name, json, error);
}

static bool save_given(void *data, Error *error) {
    g_autoptr(cJSON) json = document_given(fields_of(data)->preset, &preset_collection, error);
    return json ? store_preset(data, json, error) : error_within(error, "preset");
}

typedef struct {
    Call *call;
    const Object *object;
} Model;

static bool save_model(void *data, Error *error) {
    const Model *model = data;
    const Object *object = model->object;
    g_autoptr(cJSON) json = json_reread(preset_to_json(object->type, morph_target(&object->morph),
                                                       settled_params(object, model->call->now),
                                                       settled_modulators(object)));
    return store_preset(model->call, json, error);
}

static void free_model(void *data) {
    g_autofree Model *model = data;
    object_unref(model->object);
}

static bool run_save(Call *call) {
    static const JobType given = {LANE_PRESETS, save_given, NULL, NULL};
    static const JobType live = {LANE_PRESETS, save_model, NULL, free_model};
    const PresetFields *fields = fields_of(call);
    if (!fields->from == !fields->preset) {
        return error_set(call->error, fields->from ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "from",
                         "give either 'from', the name of an object, or 'preset', its JSON");
    }
    if (fields->preset) {
        return call_defer(call, &given, call);
    }
    const Object *object = scene_find(call->control->desc.scene, fields->from);
    if (object) {
        return call_defer(call, &live,
                          g_memdup2(&(Model){call, object_ref(object)}, sizeof(Model)));
    }
    return error_set(call->error, ERROR_NOT_FOUND, "from",
                     "there is no object named '%.64s'; `state` lists those that there are",
                     fields->from);
}

static cJSON *built_in_to_json(const EffectType *type, const Preset *preset) {
    cJSON *json = preset_to_json(type, preset->shape, settings_to_json(&preset->params),
                                 modulator_specs_to_json(preset->modulators));
    json_put_text(json, "help", preset->help);
    return json;
}

static bool get(void *data, Error *error) {
    Call *call = data;
    const PresetFields *fields = fields_of(call);
    const EffectType *type = fields->effect;
    g_autoptr(cJSON) json = user_presets_load(own_of(call), fields->name, error);
    if (json && type && g_strcmp0(json_text_at(json, "effect"), type->name) != 0) {
        g_clear_pointer(&json, cJSON_Delete);
        error_set(error, ERROR_NOT_FOUND, "", "'%s' is not a preset of %s", fields->name,
                  type->name);
    }
    const Preset *built_in =
        type ? presets_built_in(call->control->vocabulary->presets, type, fields->name) : NULL;
    if (!json && !built_in) {
        return error_within(error, "name");
    }
    json_put(call->reply, "preset",
             json ? g_steal_pointer(&json) : built_in_to_json(type, built_in));
    return true;
}

static cJSON *add_row(cJSON *rows, const char *name, const char *effect, const char *help,
                      bool built_in) {
    cJSON *row = cJSON_CreateObject();
    json_put(row, "name", cJSON_CreateString(name));
    json_put(row, "effect", effect ? cJSON_CreateString(effect) : NULL);
    json_put(row, "help", help ? cJSON_CreateString(help) : NULL);
    json_put(row, "built_in", cJSON_CreateBool(built_in));
    cJSON_AddItemToArray(rows, row);
    return row;
}

static void list_own(const Call *call, const char *name, cJSON *rows) {
    g_autoptr(cJSON) json = user_presets_find(own_of(call), name);
    cJSON *row =
        add_row(rows, name, json_text_at(json, "effect"), json_text_at(json, "help"), false);
    g_auto(Reader) reader = reader_new(call->control->vocabulary);
    Error fault;
    if (!presets_read_own(&reader, json, &(const EffectType *){NULL}, &(Preset){0}, &fault)) {
        cJSON_AddStringToObject(row, "problem", fault.message);
    }
}

static bool list(void *data, Error *error G_GNUC_UNUSED) {
    const Call *call = data;
    const Presets *presets = call->control->vocabulary->presets;
    cJSON *rows = cJSON_AddArrayToObject(call->reply, "presets");
    for (size_t e = 0; e < presets->catalog->count; e++) {
        const EffectPresets *effect = &presets->effects[e];
        for (size_t i = 0; i < effect->count; i++) {
            add_row(rows, effect->named[i].name, effect->name, effect->named[i].help, true);
        }
    }
    user_presets_reload(presets->own);
    g_auto(GStrv) names = user_presets_names(presets->own, NULL);
    for (char **name = names; *name; name++) {
        list_own(call, *name, rows);
    }
    return true;
}

static bool erase(void *data, Error *error) {
    return user_presets_delete(own_of(data), fields_of(data)->name, error) ||
           error_within(error, "name");
}

static bool run_get(Call *call) {
    static const JobType job = {LANE_PRESETS, get, NULL, NULL};
    return call_defer(call, &job, call);
}

static bool run_list(Call *call) {
    static const JobType job = {LANE_PRESETS, list, NULL, NULL};
    return call_defer(call, &job, call);
}

static bool run_delete(Call *call) {
    static const JobType job = {LANE_PRESETS, erase, NULL, NULL};
    return call_defer(call, &job, call);
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(PresetFields, key), __VA_ARGS__}
#define NAME FIELD(name, file, .required = true, .help = "The preset's name.")

static const CommandType rows[] = {
    {
        .name = "preset.save", .reply = "`name` and `effect`.", .run = run_save, .traits = TRAIT_ACTIVE,
        .help = "Stores a preset of your own for `spawn`, in place of any of that name and effect.",
        .fields = {
            NAME,
            FIELD(from, name, .help = "The object whose effect, shape, parameters and modulators it takes."),
            FIELD(preset, document,
                  .help = "In place of `from`: what `preset.get` gave, or the text of such a file."),
            FIELD(help, text, .help = "A few words about it."),
        },
    },
    {
        .name = "preset.get", .help = "Reads a preset, to be shared.", .run = run_get,
        .reply = "`preset`, with `version`, `effect`, `shape`, `params`, and any `modulate` and `help`.",
        .fields = {NAME, FIELD(effect, effect, .help = "Needed only for a built-in preset.")},
    },
    {
        .name = "preset.list", .help = "Lists the built-in presets and your own.", .run = run_list,
        .reply = "`presets`, each with `name`, `effect`, `built_in` and any `help`; and a `problem` "
                 "if it cannot be spawned.",
    },
    {
        .name = "preset.delete", .help = "Deletes a preset of your own.", .run = run_delete,
        .reply = "nothing but `ok`.", .fields = {NAME},
    },
};
/* clang-format on */

const CommandTable preset_commands = COMMAND_TABLE(rows);
