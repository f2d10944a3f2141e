/* A count that runs at the pace of `speed` and of one more parameter. It is integrated, since time
 * multiplied by a pace would race whenever the pace changed. Any thread. */
#pragma once

#include "core/effect_type.h"
#include "core/fade.h"

typedef struct {
    double beats;
    Time since; /* neither fade may have been changed after this */
} Count;

/* An object's phase, and the count of each of its effect's tempos. */
typedef struct {
    double phase;
    double beats[TEMPOS_MAX];
} Pacing;

static inline void pacing_add(Pacing *sum, Pacing part, double times) {
    sum->phase += part.phase * times;
    for (int i = 0; i < TEMPOS_MAX; i++) {
        sum->beats[i] += part.beats[i] * times;
    }
}

/* In beats a second. */
static inline double tempo_pace(const Tempo *tempo, double speed, double own) {
    return tempo->is_period ? speed / own : speed * own;
}

/* `params` are an object's, indexed as effect_param(). */
double tempo_beats(const Tempo *tempo, Count count, const Fade *params, Time now);
