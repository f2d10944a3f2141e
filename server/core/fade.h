/* A value on its way to another, as a function of time alone. Any thread. */
#pragma once

#include "core/moment.h"
#include "core/param.h"

#include <math.h>
#include <stdbool.h>

typedef enum {
    EASE_LINEAR,
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_COUNT
} Ease;

/* Every ease is a cubic, c1 u + c2 u^2 + c3 u^3, so its integral and its lag have closed forms. */
typedef struct {
    const char *name;
    double c1, c2, c3;
} EaseCurve;

extern const EaseCurve ease_curves[EASE_COUNT];

typedef struct {
    Time start;
    Time duration;
    Ease ease;
    Origin origin;
    bool held; /* time stands still for it from `held_at` on */
    Time held_at;
} Timing;

/* Since the start; below 0 before it. */
static inline Time timing_elapsed(const Timing *timing, Time now) {
    return (timing->held && timing->held_at < now ? timing->held_at : now) - timing->start;
}

/* One that is held changes no more than one that has ended. */
static inline bool timing_is_over(const Timing *timing, Time now) {
    return timing->held || now - timing->start >= timing->duration;
}

/* From 0 to 1, eased. With no duration it is 1 from the start on. */
double timing_progress(const Timing *timing, Time now);

typedef struct {
    Value from, to;
    Timing timing;
} Fade;

/* At rest on `value` from `now` on. */
Fade fade_still(Value value, Time now);

/* Heads for `to` from wherever it is when `timing` starts. */
void fade_retarget(Fade *fade, Value to, Timing timing);

Value fade_value(const Fade *fade, Time now);

/* As fade_value(), in whole steps for an integer. */
static inline Value fade_param(const Fade *fade, const Param *param, Time now) {
    const Timing *timing = &fade->timing;
    /* Nearly all have ended, and a frame may ask for a hundred thousand. */
    const bool ended = !timing->held && now - timing->start >= timing->duration;
    Value value = ended ? fade->to : fade_value(fade, now);
    if (param->type == PARAM_INTEGER) {
        value.v[0] = roundf(value.v[0]);
    }
    return value;
}

/* Of the first component, over the seconds from the fade's start until `now`. */
double fade_integral(const Fade *fade, Time now);
