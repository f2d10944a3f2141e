#include "core/tempo.h"

#include <glib.h>

/* Gauss-Legendre nodes and weights on 0..1, which are exact for a product of two cubics. */
static const struct {
    double at, weight;
} nodes[] = {{0.0694318442029737, 0.1739274225687269},
             {0.3300094782075719, 0.3260725774312731},
             {0.6699905217924281, 0.3260725774312731},
             {0.9305681557970263, 0.1739274225687269}};

/* In doubles, which a count that has run for months needs. */
static double number_at(const Fade *fade, Time at) {
    const double progress = timing_progress(&fade->timing, at);
    return fade->from.v[0] + ((double)fade->to.v[0] - fade->from.v[0]) * progress;
}

static double pace_at(const Tempo *tempo, const Fade *params, Time at) {
    const double speed = number_at(&params[COMMON_SPEED], at);
    const double own = number_at(&params[COMMON_COUNT + tempo->row], at);
    return tempo_pace(tempo, speed, own);
}

static double integral(const Tempo *tempo, const Fade *params, Time from, Time to) {
    double mean = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(nodes) && to > from; i++) {
        const Time at = from + llround(nodes[i].at * (double)(to - from));
        mean += nodes[i].weight * pace_at(tempo, params, at);
    }
    return mean * time_to_seconds(to - from);
}

static Time end_within(const Fade *fade, Time from, Time to) {
    const Timing *timing = &fade->timing;
    return CLAMP(timing->start + MIN(timing_elapsed(timing, to), timing->duration), from, to);
}

double tempo_beats(const Tempo *tempo, Count count, const Fade *params, Time now) {
    now = MAX(now, count.since);
    const Time one = end_within(&params[COMMON_SPEED], count.since, now);
    const Time other = end_within(&params[COMMON_COUNT + tempo->row], count.since, now);
    const Time sooner = MIN(one, other);
    const Time later = MAX(one, other);
    return count.beats + integral(tempo, params, count.since, sooner) +
           integral(tempo, params, sooner, later) +
           pace_at(tempo, params, now) * time_to_seconds(now - later);
}
