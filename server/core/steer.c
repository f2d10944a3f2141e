#include "core/steer.h"

#include <float.h>

/* The spring's rate, per second: it covers 98% of a jump in 0.2 s. */
static const double RATE = 30;

/* Seconds after which what is left of a jump is below a float's precision. */
static const double SETTLED = 0.75;

/* A shorter fade is followed as a jump, because its steep cubic would cost all precision. */
static const Time SHORTEST_FADE = TIME_SECOND / 1000;

/* A pull this weak cannot be seen, so its point can move at once. */
static const float SLACK = 0.001f;

/* Where a spring that has been trailing the goal's cubic for ever would be after `seconds`:
 * f - 2 f'/r + 3 f''/r^2 - 4 f'''/r^3. */
static Motion steady_trail(const Fade *goal, int axis, double seconds) {
    const EaseCurve *curve = &ease_curves[goal->timing.ease];
    double duration = time_to_seconds(goal->timing.duration);
    double span = (double)goal->to.v[axis] - goal->from.v[axis];
    double u = seconds / duration;
    double lag = 1 / (RATE * duration);

    double f0 = u * (curve->c1 + u * (curve->c2 + u * curve->c3));
    double f1 = curve->c1 + u * (2 * curve->c2 + u * 3 * curve->c3);
    double f2 = 2 * curve->c2 + u * 6 * curve->c3;
    double f3 = 6 * curve->c3;
    return (Motion){
        goal->from.v[axis] + span * (f0 - lag * (2 * f1 - lag * (3 * f2 - lag * 4 * f3))),
        span / duration * (f1 - lag * (2 * f2 - lag * 3 * f3)),
    };
}

/* A spring starts at `initial`, off a steady path that runs from `path_start` to `path_now`. */
static Motion converge(Motion initial, Motion path_start, Motion path_now, double seconds) {
    if (seconds > SETTLED) {
        return path_now;
    }
    double offset = initial.value - path_start.value;
    double drift = initial.velocity - path_start.velocity + RATE * offset;
    double decay = exp(-RATE * seconds);
    double gap = (offset + drift * seconds) * decay;
    return (Motion){path_now.value + gap, path_now.velocity + drift * decay - RATE * gap};
}

static Motion follower_motion(const Follower *follower, int axis, Time now) {
    const Fade *goal = &follower->goal;
    Motion motion = follower->initial[axis];
    double seconds = fmax(time_to_seconds(timing_elapsed(&goal->timing, now)), 0);
    if (goal->timing.duration >= SHORTEST_FADE) {
        double fading = fmin(seconds, time_to_seconds(goal->timing.duration));
        motion =
            converge(motion, steady_trail(goal, axis, 0), steady_trail(goal, axis, fading), fading);
        seconds -= fading;
    }
    Motion rest = {goal->to.v[axis], 0};
    return converge(motion, rest, rest, seconds);
}

static void follower_retarget(Follower *follower, Value to, Timing timing) {
    for (int axis = 0; axis < 3; axis++) {
        follower->initial[axis] = follower_motion(follower, axis, timing.start);
    }
    fade_retarget(&follower->goal, to, timing);
}

static Follower follower_still(Value value, Time now) {
    return (Follower){fade_still(value, now), {{value.v[0], 0}, {value.v[1], 0}, {value.v[2], 0}}};
}

Time steer_hold_left(const Steer *steer, Time now) {
    const Timing *timing = &steer->strength.goal.timing;
    return steer->release - timing->start - timing_elapsed(timing, now);
}

static bool hold_has_run_out(const Steer *steer, Time now) {
    return steer->release != TIME_NEVER && steer_hold_left(steer, now) <= 0;
}

/* The strength as it stands at `now`, a hold that has run out included. */
static Follower strength_at(const Steer *steer, Time now) {
    Follower strength = steer->strength;
    if (steer->held && hold_has_run_out(steer, now)) {
        Timing timing = strength.goal.timing;
        timing.start = steer->release;
        follower_retarget(&strength, (Value){{0}}, timing);
    }
    return strength;
}

static void retarget_strength(Steer *steer, float strength, Timing timing) {
    steer->strength = strength_at(steer, timing.start);
    follower_retarget(&steer->strength, (Value){{strength}}, timing);
}

void steer_pull(Steer *steer, Pull pull, Timing timing, Time release) {
    if (fabsf(steer_posed(steer, timing.start).strength) < SLACK) {
        steer->point = follower_still(pull.point, timing.start);
    } else {
        follower_retarget(&steer->point, pull.point, timing);
    }
    retarget_strength(steer, pull.strength, timing);
    steer->held = true;
    steer->release = release;
}

void steer_let_go(Steer *steer, Timing timing) {
    retarget_strength(steer, 0, timing);
    steer->held = false;
}

bool steer_commanded(const Steer *steer, Time now, Pull *pull) {
    pull->point = fade_value(&steer->point.goal, now);
    pull->strength = fade_value(&steer->strength.goal, now).v[0];
    return steer->held && !hold_has_run_out(steer, now);
}

static bool is_used(const Steer *steer) {
    return steer->held || steer->strength.goal.from.v[0] != 0 ||
           steer->strength.initial[0].value != 0;
}

Pull steer_posed(const Steer *steer, Time now) {
    if (!is_used(steer)) {
        return (Pull){steer->point.goal.to, 0};
    }
    Follower strength = strength_at(steer, now);
    Pull pull = {.strength = (float)follower_motion(&strength, 0, now).value};
    for (int axis = 0; axis < 3; axis++) {
        pull.point.v[axis] = (float)follower_motion(&steer->point, axis, now).value;
    }
    return pull;
}

Pull touch_posed(const Touch *touch, Pull beneath, Time now) {
    if (touch->strength == 0) {
        return beneath;
    }
    const Pull grip = steer_posed(&touch->grip, now);
    if (grip.strength <= 0) {
        return beneath;
    }
    const float over = grip.strength * touch->strength;
    const float under = (1 - grip.strength) * beneath.strength;
    const float share = fabsf(over) / (fabsf(over) + fabsf(under) + FLT_MIN);
    Pull pull = {.strength = over + under};
    for (int axis = 0; axis < 3; axis++) {
        pull.point.v[axis] = share * grip.point.v[axis] + (1 - share) * beneath.point.v[axis];
    }
    return pull;
}

bool steer_is_settled(const Steer *steer, Time now) {
    Timing last = steer->strength.goal.timing;
    last.start = steer->held && steer->release != TIME_NEVER ? steer->release : last.start;
    return !is_used(steer) || timing_is_over(&last, now - STEER_SETTLES);
}

bool steer_rests(const Steer *steer, Time now) {
    return !is_used(steer) || (steer_is_settled(steer, now) &&
                               timing_is_over(&steer->point.goal.timing, now - STEER_SETTLES));
}
