/* What the scene knows of an effect: its name and its parameters. Constant, so any thread. */
#pragma once

#include "core/param.h"
#include "core/shape.h"

enum {
    TEMPOS_MAX = 2
};

/* One of an effect's own parameters that sets the pace of something, as `speed` does of all. */
typedef struct {
    int row;
    bool is_period; /* in seconds a beat, and never 0; otherwise in beats a second */
} Tempo;

/* clang-format off */
#define WIND_PARAM {"wind", PARAM_VECTOR, {{0}}, -4, 4, "", "motion", \
    "Its own draught, which is added to the stage's."}
/* clang-format on */

/* How far a fire's flames reach from its shape, for what they may light. */
typedef struct {
    float gauges; /* upward, in the size by which the shape's flames are measured, */
    float units;  /* and in the object's own units */
    float width;  /* the same, to either side */
    Value jet;    /* stage units further on */
} FlameReach;

/* Its presets and default shape are data, embedded as /hearth/effects/NAME/presets.json. */
typedef struct {
    const char *name;
    const char *help;
    ParamTable own;   /* these follow the common parameters */
    const char *main; /* the few parameters that matter most, with spaces between; optional */
    bool bursts;      /* whether it draws what `burst` asks for */
    bool snuffs;      /* whether `douse` puts it out whole, and `ignite` lights it again */
    FlameReach (*flames)(
        const Value *params); /* indexed as effect_param(); NULL if it is no fire */
    /* Indices as for effect_param(), or 0 if it has no such parameter. */
    int wind;    /* of its own draught, a WIND_PARAM */
    int blocks;  /* of how far it stands in the way of fire, from 0 to 1 */
    int burning; /* of BURN_FLAMMABLE; such an effect has a `wind` too */
    Tempo tempos[TEMPOS_MAX];
    int tempo_count;
} EffectType;

typedef struct {
    const EffectType *const *types;
    size_t count;
} Catalog;

/* An effect's parameters by one index: the common ones, then its own. */
size_t effect_param_count(const EffectType *type);
static inline const Param *effect_param(const EffectType *type, size_t index) {
    return index < COMMON_COUNT ? &common_params.rows[index]
                                : &type->own.rows[index - COMMON_COUNT];
}

/* -1 when the effect has no such parameter. */
int effect_param_index(const EffectType *type, const char *name);

/* Whether that parameter is `speed`, or a tempo. */
bool effect_param_paces(const EffectType *type, int index);
