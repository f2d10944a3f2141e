#include "core/modulator.h"

#include <string.h>

bool modulator_spec_check(const ModulatorSpec *spec, Error *error) {
    if (spec->signal.kind == SIGNAL_NONE) {
        return true;
    }
    if (!spec->param) {
        return error_set(error, ERROR_MISSING_FIELD, "param",
                         "modulate needs 'param', the name of the parameter to drive");
    }
    return spec->amount.kind != LITERAL_OTHER ||
           error_set(error, ERROR_MISSING_FIELD, "amount",
                     "modulate needs 'amount', what is added while the signal is at 1");
}

const Modulators *modulators_ref(const Modulators *list) {
    return list ? g_rc_box_acquire((Modulators *)list) : NULL;
}

static void unref_waves(void *data) {
    const Modulators *list = data;
    for (size_t i = 0; i < list->count; i++) {
        wave_unref(list->items[i].wave);
    }
}

void modulators_unref(const Modulators *list) {
    if (list) {
        g_rc_box_release_full((Modulators *)list, unref_waves);
    }
}

const Modulator *modulators_find(const Modulators *list, int param) {
    for (size_t i = 0; i < modulators_count(list); i++) {
        if (list->items[i].param == param) {
            return &list->items[i];
        }
    }
    return NULL;
}

void modulators_put(const Modulators **list, int param, const Modulator *modulator) {
    if (!modulator && !modulators_find(*list, param)) {
        return;
    }
    const size_t most = modulators_count(*list) + 1;
    Modulators *copy = g_rc_box_alloc0(sizeof *copy + most * sizeof(Modulator));
    for (int index = 0; index < PARAMS_MAX; index++) {
        const Modulator *kept = index == param ? modulator : modulators_find(*list, index);
        if (kept) {
            copy->items[copy->count++] = *kept;
            wave_ref(kept->wave);
        }
    }
    modulators_unref(*list);
    *list = copy;
    if (copy->count == 0) {
        g_clear_pointer(list, modulators_unref);
    }
}

Modulators *modulators_edit(const Modulators **list) {
    modulators_put(list, (*list)->items->param, (*list)->items);
    return (Modulators *)*list;
}

static bool signals_equal(const Signal *a, const Signal *b) {
    return a->kind == b->kind && strcmp(a->name, b->name) == 0 && a->wave == b->wave &&
           a->rate == b->rate && a->phase == b->phase;
}

bool modulators_alike(const Modulator *a, const Modulator *b) {
    if (!a || !b) {
        return a == b;
    }
    const float *amount = a->amount.v;
    return signals_equal(&a->signal, &b->signal) && a->easing.attack == b->easing.attack &&
           a->easing.release == b->easing.release && amount[0] == b->amount.v[0] &&
           amount[1] == b->amount.v[1] && amount[2] == b->amount.v[2];
}

static double period_of(const Modulator *modulator) {
    return wave_period(modulator->signal.wave, modulator->signal.rate);
}

static double place_of(const Modulator *modulator, Time now) {
    return modulator->signal.phase +
           time_to_seconds(timing_elapsed(&modulator->timing, now)) / period_of(modulator);
}

float modulator_phase(const Modulator *modulator, Time now) {
    const double place = place_of(modulator, now);
    return (float)(place - floor(place));
}

/* Noise differs between the parameters of one object too. */
static double salted_place(const Modulator *modulator, uint32_t salt, Time now) {
    const uint32_t mixed = (salt + (uint32_t)modulator->param) * 2654435761u;
    return place_of(modulator, now) +
           (modulator->signal.wave == WAVE_NOISE ? mixed / (double)UINT32_MAX : 0);
}

float modulator_level(const Modulator *modulator, uint32_t salt, Time now) {
    return wave_level(modulator->wave, salted_place(modulator, salt, now));
}

double modulator_area(const Modulator *modulator, uint32_t salt, Time now) {
    return period_of(modulator) * wave_area(modulator->wave, salted_place(modulator, salt, now));
}

Value modulator_apply(const Modulator *modulator, const Param *param, Value value, float level) {
    for (int i = 0; i < param_components(param->type); i++) {
        const float sum = value.v[i] + modulator->amount.v[i] * level;
        value.v[i] =
            CLAMP(param->type == PARAM_INTEGER ? roundf(sum) : sum, param->min, param->max);
    }
    return value;
}
