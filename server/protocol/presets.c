#include "protocol/presets.h"

#include "core/scene.h"
#include "protocol/modulator_json.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"

#include <string.h>

enum {
    FORMAT_VERSION = 1
};

static void lay_over(Reader *reader, const Preset *under, const Shape **shape, Settings *params) {
    if (!*shape) {
        *shape = under->shape;
    }

    Setting *items = reader_alloc(reader, under->params.count + params->count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < params->count; i++) {
        items[count++] = params->items[i];
    }
    /* Settings that fill the limit cannot all be the effect's, so the scene will refuse them. */
    for (size_t i = 0; i < under->params.count && count < LIMIT_SETTINGS; i++) {
        if (!settings_find(params, under->params.items[i].name)) {
            items[count++] = under->params.items[i];
        }
    }
    *params = (Settings){items, count};
}

static void lay_modulators_over(Reader *reader, ModulatorSpecs under, ModulatorSpecs *own) {
    if (under.count == 0) {
        return;
    }
    ModulatorSpec *items = reader_alloc(reader, under.count + own->count, sizeof *items);
    size_t count = 0;
    for (const ModulatorSpec *spec = under.items; spec < under.items + under.count; spec++) {
        bool covered = false;
        for (size_t i = 0; i < own->count; i++) {
            covered |= !own->items[i].param || g_strcmp0(own->items[i].param, spec->param) == 0;
        }
        if (!covered) {
            items[count++] = *spec;
        }
    }
    for (size_t i = 0; i < own->count; i++) {
        items[count++] = own->items[i];
    }
    *own = (ModulatorSpecs){items, count};
}

static bool can_spawn(const EffectType *type, const Preset *preset, Error *error) {
    Scene *scene = scene_new();
    Command spawn = {.kind = COMMAND_SPAWN,
                     .effect = type,
                     .shape = preset->shape,
                     .params = preset->params,
                     .modulators = preset->modulators};
    bool spawned = scene_apply(scene, &spawn, 0, NULL, error);
    scene_free(scene);
    return spawned;
}

static bool read_preset(Reader *reader, const cJSON *json, const EffectPresets *effect,
                        Preset *preset, Error *error) {
    enum {
        HELP,
        SHAPE,
        PARAMS,
        MODULATE,
        KEY_COUNT = 7 /* the rest are for a preset in a file of its own */
    };
    static const char *const keys[KEY_COUNT] = {"help",    "shape",  "params", "modulate",
                                                "version", "effect", "name"};
    const cJSON *members[KEY_COUNT] = {0};
    if (!json || !cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "", "it must be there, and be an object");
    }
    if (!names_sort_members(NAMES(keys, KEY_COUNT), json, "a preset", members, error)) {
        return false;
    }

    Preset own = {.name = json->string, .help = cJSON_GetStringValue(members[HELP])};
    if (members[SHAPE] && !(own.shape = shape_from_json(reader, members[SHAPE], error))) {
        return error_within(error, "shape");
    }
    if (members[PARAMS] && !settings_from_json(reader, members[PARAMS], &own.params, error)) {
        return error_within(error, "params");
    }
    if (members[MODULATE] &&
        !modulator_specs_from_json(reader, members[MODULATE], &own.modulators, error)) {
        return false;
    }
    lay_over(reader, &effect->bare, &own.shape, &own.params);
    *preset = own;
    return can_spawn(effect->type, preset, error);
}

static bool read_file(Reader *reader, const cJSON *json, EffectPresets *effect, Error *error) {
    enum {
        VERSION,
        DEFAULT,
        PRESETS,
        KEY_COUNT
    };
    static const char *const keys[KEY_COUNT] = {"version", "default", "presets"};
    const cJSON *members[KEY_COUNT] = {0};
    if (cJSON_IsObject(json) &&
        !names_sort_members(NAMES(keys, KEY_COUNT), json, "the file", members, error)) {
        return false;
    }
    if (cJSON_GetNumberValue(members[VERSION]) != FORMAT_VERSION ||
        !cJSON_IsObject(members[PRESETS])) {
        return error_set(error, ERROR_BAD_VALUE, "", "it needs \"version\": %d and \"presets\"",
                         FORMAT_VERSION);
    }

    Shape sphere = shape_default(SHAPE_SPHERE);
    effect->bare.shape = reader_shape(reader, &sphere);
    if (!read_preset(reader, members[DEFAULT], effect, &effect->bare, error)) {
        return error_within(error, "default");
    }

    effect->named =
        reader_alloc(reader, (size_t)cJSON_GetArraySize(members[PRESETS]), sizeof(Preset));
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, members[PRESETS]) {
        if (!read_preset(reader, item, effect, &effect->named[effect->count++], error)) {
            return error_within(error, "presets.%s", item->string);
        }
    }
    return true;
}

Vocabulary *vocabulary_new(const Catalog *catalog, const CommandSet *commands, Store *store) {
    Presets *presets = g_new0(Presets, 1);
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    *vocabulary = (Vocabulary){catalog, commands, presets, store};
    presets->catalog = catalog;
    presets->own = user_presets_new(store);
    presets->reader = reader_new(vocabulary);
    presets->files = g_ptr_array_new_with_free_func(json_free);
    presets->effects = reader_alloc(&presets->reader, catalog->count, sizeof(EffectPresets));
    for (size_t i = 0; i < catalog->count; i++) {
        const EffectType *type = catalog->types[i];
        g_autofree char *path = g_strdup_printf("effects/%s/presets.json", type->name);
        cJSON *json = json_embedded(path);
        g_ptr_array_add(presets->files, json);

        presets->effects[i] = (EffectPresets){.name = type->name, .type = type};
        Error error;
        if (!read_file(&presets->reader, json, &presets->effects[i], &error)) {
            g_error("%s: %s: %s", path, error.path, error.message);
        }
    }
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary) {
    Presets *presets = vocabulary->presets;
    user_presets_free(presets->own);
    reader_clear(&presets->reader);
    g_ptr_array_unref(presets->files);
    g_free(presets);
    g_free(vocabulary);
}

Names presets_effect_names(const Presets *presets) {
    return NAMES(presets->effects, presets->catalog->count);
}

static const EffectPresets *presets_of(const Presets *presets, const EffectType *type) {
    const EffectPresets *effect = presets->effects;
    while (effect->type != type) {
        effect++;
    }
    return effect;
}

const Preset *presets_built_in(const Presets *presets, const EffectType *type, const char *name) {
    const EffectPresets *effect = presets_of(presets, type);
    for (size_t i = 0; i < effect->count; i++) {
        if (g_str_equal(effect->named[i].name, name)) {
            return &effect->named[i];
        }
    }
    return NULL;
}

cJSON *presets_names(const Presets *presets, const EffectPresets *effect) {
    cJSON *names = names_to_json(NAMES(effect->named, effect->count));
    g_auto(GStrv) own = user_presets_names(presets->own, effect->name);
    for (char **name = own; *name; name++) {
        if (!presets_built_in(presets, effect->type, *name)) {
            cJSON_AddItemToArray(names, cJSON_CreateString(*name));
        }
    }
    return names;
}

bool presets_read_own(Reader *reader, const cJSON *json, const EffectType **type, Preset *preset,
                      Error *error) {
    const Presets *presets = reader->vocabulary->presets;
    const cJSON *name = json_at(json, "effect");
    if (!name) {
        return error_set(error, ERROR_MISSING_FIELD, "effect", "a preset needs its 'effect'");
    }
    int index =
        names_choose(presets_effect_names(presets), name, "effect", ERROR_UNKNOWN_EFFECT, error);
    if (index < 0) {
        return error_within(error, "effect");
    }
    *type = presets->effects[index].type;
    return read_preset(reader, json, &presets->effects[index], preset, error);
}

/* A user's preset as one Reader has read it, since a batch may name it thousands of times. */
typedef struct {
    const EffectType *type; /* NULL if there is none of that name */
    Preset preset;
} OpenPreset;

static const OpenPreset *open_own(Reader *reader, const char *name, Error *error) {
    if (!reader->opened) {
        reader->opened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    OpenPreset *own = g_hash_table_lookup(reader->opened, name);
    if (own) {
        return own;
    }
    own = reader_alloc(reader, 1, sizeof *own);
    const cJSON *json =
        reader_keep(reader, user_presets_find(reader->vocabulary->presets->own, name));
    Error cause;
    if (json && !presets_read_own(reader, json, &own->type, &own->preset, &cause)) {
        error_set(error, cause.code, "", "in the preset '%s', at %s: %s", name, cause.path,
                  cause.message);
        return NULL;
    }
    g_hash_table_insert(reader->opened, g_strdup(name), own);
    return own;
}

static void refuse_unknown(const Presets *presets, const EffectPresets *effect, const cJSON *name,
                           Error *error) {
    g_autoptr(cJSON) known = presets_names(presets, effect);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const cJSON *word = known->child; word; word = word->next) {
        g_ptr_array_add(words, word->valuestring);
    }
    g_autofree char *what = g_strconcat(effect->name, " preset", NULL);
    error_set(error, ERROR_UNKNOWN_PRESET, "", "it was being saved; try again");
    names_choose(NAMES(words->pdata, words->len), name, what, ERROR_UNKNOWN_PRESET, error);
}

/* The effect that has a preset of that name, or NULL. */
static const EffectType *owner_of(Reader *reader, const char *name) {
    const Presets *presets = reader->vocabulary->presets;
    const OpenPreset *own = name ? open_own(reader, name, &(Error){0}) : NULL;
    const EffectType *owner = own ? own->type : NULL;
    for (size_t i = 0; name && !owner && i < presets->catalog->count; i++) {
        const EffectType *type = presets->effects[i].type;
        owner = presets_built_in(presets, type, name) ? type : NULL;
    }
    return owner;
}

void presets_explain_effect(Reader *reader, const char *name, Error *error) {
    const EffectType *owner = owner_of(reader, name);
    if (owner) {
        error_set(error, error->code, "",
                  "there is no effect '%s'; it is a preset of %s, so write \"effect\": \"%s\", "
                  "\"preset\": \"%s\"",
                  name, owner->name, owner->name, name);
    } else if (name && names_find(NAMES(shape_types, SHAPE_KIND_COUNT), name) >= 0) {
        const size_t length = strlen(error->message);
        g_snprintf(error->message + length, sizeof error->message - length,
                   "; '%s' is a shape, and belongs in 'shape'", name);
    }
}

/* A user's comes first, so that a later hearth with a preset of that name changes nothing. */
static const Preset *choose(Reader *reader, const EffectPresets *effect, const cJSON *name,
                            Error *error) {
    const char *word = cJSON_GetStringValue(name);
    static const OpenPreset none;
    const OpenPreset *own = word ? open_own(reader, word, error) : &none;
    if (own && own->type == effect->type) {
        return &own->preset;
    }
    const Preset *built_in =
        word ? presets_built_in(reader->vocabulary->presets, effect->type, word) : NULL;
    if (built_in || !own) {
        return built_in;
    }
    const EffectType *owner = owner_of(reader, word);
    if (owner) {
        error_set(error, ERROR_UNKNOWN_PRESET, "", "'%s' is a preset of %s, not of %s", word,
                  owner->name, effect->name);
    } else {
        refuse_unknown(reader->vocabulary->presets, effect, name, error);
    }
    return NULL;
}

bool presets_apply(Reader *reader, const cJSON *name, Command *spawn, Error *error) {
    const EffectPresets *effect = presets_of(reader->vocabulary->presets, spawn->effect);
    const Preset *preset = name ? choose(reader, effect, name, error) : &effect->bare;
    if (!preset) {
        return error_within(error, "preset");
    }
    lay_over(reader, preset, &spawn->shape, &spawn->params);
    lay_modulators_over(reader, preset->modulators, &spawn->modulators);
    return true;
}
