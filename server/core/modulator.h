/* What drives parameters from signals, on top of their fades. A list never changes, so any thread
 * may read one. Only the control thread counts references. */
#pragma once

#include "core/effect_type.h"
#include "core/fade.h"
#include "core/limit.h"
#include "core/literal.h"
#include "core/wave.h"

typedef struct {
    enum {
        SIGNAL_NONE,
        SIGNAL_NAMED,
        SIGNAL_WAVE
    } kind;
    char name[LIMIT_NAME_BYTES + 1];
    WaveKind wave;
    float rate;  /* Hz */
    float phase; /* the share of its pattern that it starts at; below 0 if that was left out */
} Signal;

/* A modulator as a client asked for it. */
typedef struct {
    const char *param; /* NULL, with SIGNAL_NONE, stands for all */
    Signal signal;
    Literal amount; /* LITERAL_OTHER if it was left out */
    Easing easing;
} ModulatorSpec;

typedef struct {
    const ModulatorSpec *items;
    size_t count;
} ModulatorSpecs;

/* Checks that it lacks no field. */
bool modulator_spec_check(const ModulatorSpec *spec, Error *error);

/* One with SIGNAL_NONE only records that a show's was ended live. */
typedef struct {
    int param; /* its index */
    Signal signal;
    Value amount;
    Easing easing;
    Timing timing;    /* its start and origin; an oscillator counts from it */
    const Wave *wave; /* of an oscillator */
} Modulator;

/* `type` is its object's, or NULL for the stage. */
static inline const Param *modulator_param(const Modulator *modulator, const EffectType *type) {
    return type ? effect_param(type, (size_t)modulator->param)
                : &stage_params.rows[modulator->param];
}

/* NULL is the empty list. It has at most one for each parameter. */
typedef struct {
    size_t count;
    Modulator items[];
} Modulators;

static inline size_t modulators_count(const Modulators *list) {
    return list ? list->count : 0;
}

const Modulators *modulators_ref(const Modulators *list);
void modulators_unref(const Modulators *list);

/* NULL if there is none for that parameter. */
const Modulator *modulators_find(const Modulators *list, int param);

static inline bool modulator_is_on(const Modulator *modulator) {
    return modulator && modulator->signal.kind != SIGNAL_NONE;
}

static inline bool modulator_is_cued(const Modulator *modulator) {
    return modulator && modulator->timing.origin != ORIGIN_LIVE;
}

static inline bool modulators_any(const Modulators *list) {
    bool any = false;
    for (size_t i = 0; i < modulators_count(list) && !any; i++) {
        any = modulator_is_on(&list->items[i]);
    }
    return any;
}

/* Puts another list in this one's place, where the parameter has a copy of `modulator`, or none if
 * that is NULL. */
void modulators_put(const Modulators **list, int param, const Modulator *modulator);

/* Puts a copy in the list's place, to be changed. It must not be empty. */
Modulators *modulators_edit(const Modulators **list);

/* Whether both do the same, whenever they started. Either may be NULL. */
bool modulators_alike(const Modulator *a, const Modulator *b);

/* Of an oscillator: the share of its pattern that it has reached, its level, and the integral of
 * that over seconds, from any start. `salt` gives each object its own noise. */
float modulator_phase(const Modulator *modulator, Time now);
float modulator_level(const Modulator *modulator, uint32_t salt, Time now);
double modulator_area(const Modulator *modulator, uint32_t salt, Time now);

/* What a parameter that is set to `value` shows as, while the signal is at `level`. */
Value modulator_apply(const Modulator *modulator, const Param *param, Value value, float level);
