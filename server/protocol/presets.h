/* Each effect's built-in presets, read from effects/NAME/presets.json, and the way to users' own.
 * Any thread, once they are loaded. */
#pragma once

#include "core/command.h"
#include "protocol/reader.h"
#include "protocol/user_presets.h"
#include "json/names.h"

/* A named preset already holds whatever it takes from the effect's default. */
typedef struct {
    const char *name;
    const char *help;
    const Shape *shape;
    Settings params;
    ModulatorSpecs modulators;
} Preset;

typedef struct {
    const char *name;
    const EffectType *type;
    Preset bare; /* what a spawn gets when it names no preset */
    Preset *named;
    size_t count;
} EffectPresets;

struct Presets {
    const Catalog *catalog;
    UserPresets *own;
    EffectPresets *effects; /* in the catalog's order */
    GPtrArray *files;
    Reader reader;
};

/* Loads the presets. The built-in ones are part of the program, so a fault in one is fatal. */
Vocabulary *vocabulary_new(const Catalog *catalog, const CommandSet *commands, Store *store);
void vocabulary_free(Vocabulary *vocabulary);

Names presets_effect_names(const Presets *presets);

/* NULL if the effect has none of that name. */
const Preset *presets_built_in(const Presets *presets, const EffectType *type, const char *name);

/* The names that a spawn of the effect may give. */
cJSON *presets_names(const Presets *presets, const EffectPresets *effect);

/* Reads a user's preset, which points into `json`, and checks that it can be spawned. */
bool presets_read_own(Reader *reader, const cJSON *json, const EffectType **type, Preset *preset,
                      Error *error);

/* Fills in what `spawn` leaves out from a preset of its effect. `name` is a JSON string, or NULL
 * for the default. */
bool presets_apply(Reader *reader, const cJSON *name, Command *spawn, Error *error);

/* Adds to an error about an unknown effect, if `name` is a preset's or a shape's. It may be NULL.
 */
void presets_explain_effect(Reader *reader, const char *name, Error *error);
