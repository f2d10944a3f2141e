#include "core/retime.h"

static bool retime(const Retiming *retiming, Timing *timing) {
    if (timing->start == TIME_NEVER) {
        return false;
    }
    if (retiming->action == RETIME_SHIFT) {
        timing->start += retiming->shifts[timing->origin];
        return true;
    }
    bool hold = retiming->action == RETIME_HOLD;
    if (timing->origin == ORIGIN_LIVE || timing->held == hold) {
        return false;
    }
    timing->start += hold ? 0 : retiming->now - timing->held_at;
    timing->held = hold;
    timing->held_at = retiming->now;
    return true;
}

static bool retime_fades(const Retiming *retiming, Fade *fades, size_t count) {
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        changed |= retime(retiming, &fades[i].timing);
    }
    return changed;
}

static bool retime_modulators(const Retiming *retiming, const Modulators **list) {
    Modulators *copy = *list ? modulators_edit(list) : NULL;
    bool changed = false;
    for (size_t i = 0; i < modulators_count(copy); i++) {
        changed |= retime(retiming, &copy->items[i].timing);
    }
    return changed;
}

static bool retime_steer(const Retiming *retiming, Steer *steer) {
    Timing *strength = &steer->strength.goal.timing;
    Time before = strength->start;
    bool changed = retime(retiming, strength);
    if (steer->release != TIME_NEVER) {
        steer->release += strength->start - before;
    }
    return retime(retiming, &steer->point.goal.timing) || changed;
}

bool retime_object(const Retiming *retiming, Object *object) {
    const Fade *position = &object->params[COMMON_POSITION];
    if (retiming->action == RETIME_SHIFT) {
        travel_shift(&object->travel, retiming->shifts[position->timing.origin]);
    } else if (position->timing.held) {
        travel_record(&object->travel, position, retiming->now);
    }
    bool changed = retime_fades(retiming, object->params, effect_param_count(object->type));
    changed |= retime(retiming, &object->ignition);
    changed |= retime(retiming, &object->alive.timing);
    changed |= retime(retiming, &object->morph.timing);
    changed |= object->burn.log && retime(retiming, &object->burn.clock);
    changed |= retime_steer(retiming, &object->steer);
    changed |= retime_modulators(retiming, &object->modulators);

    /* What has been thrown flies on through a pause, as the fire does. */
    for (int i = 0; i < object->burst_count; i++) {
        object->bursts[i].at += retiming->shifts[object->bursts[i].origin];
    }
    return changed;
}

bool retime_stage(const Retiming *retiming, Stage *stage) {
    bool changed = retime_fades(retiming, stage->params, STAGE_COUNT);
    changed |= retime_modulators(retiming, &stage->modulators);
    return retime(retiming, &stage->blackout.timing) || changed;
}
