#include "core/fade.h"

const EaseCurve ease_curves[EASE_COUNT] = {
    [EASE_LINEAR] = {"linear", 1, 0, 0},
    [EASE_IN] = {"in", 0, 1, 0},
    [EASE_OUT] = {"out", 2, -1, 0},
    [EASE_IN_OUT] = {"in_out", 0, 3, -2},
};

static inline double share_elapsed(const Timing *timing, Time now) {
    Time elapsed = now < timing->start ? -1 : timing_elapsed(timing, now);
    if (elapsed < 0) {
        return 0;
    }
    return elapsed >= timing->duration ? 1 : (double)elapsed / (double)timing->duration;
}

double timing_progress(const Timing *timing, Time now) {
    const EaseCurve *curve = &ease_curves[timing->ease];
    double u = share_elapsed(timing, now);
    return u * (curve->c1 + u * (curve->c2 + u * curve->c3));
}

Fade fade_still(Value value, Time now) {
    return (Fade){value, value, {.start = now}};
}

void fade_retarget(Fade *fade, Value to, Timing timing) {
    *fade = (Fade){fade_value(fade, timing.start), to, timing};
}

Value fade_value(const Fade *fade, Time now) {
    if (share_elapsed(&fade->timing, now) == 1) {
        return fade->to;
    }
    double progress = timing_progress(&fade->timing, now);
    Value value;
    for (int i = 0; i < 3; i++) {
        value.v[i] = (float)(fade->from.v[i] * (1 - progress) + fade->to.v[i] * progress);
    }
    return value;
}

double fade_integral(const Fade *fade, Time now) {
    const Timing *timing = &fade->timing;
    const EaseCurve *curve = &ease_curves[timing->ease];
    double u = share_elapsed(timing, now);
    double area = u * u * (curve->c1 / 2 + u * (curve->c2 / 3 + u * curve->c3 / 4));
    /* The seconds that count for `from`; the rest count for `to`. */
    double early = (u - area) * time_to_seconds(timing->duration);
    Time elapsed = timing_elapsed(timing, now);
    double held = time_to_seconds(now - timing->start - elapsed);
    return fade->from.v[0] * early + fade->to.v[0] * (time_to_seconds(elapsed) - early) +
           (held > 0 ? held * fade_value(fade, now).v[0] : 0);
}
