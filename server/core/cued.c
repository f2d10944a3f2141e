#include "core/cued.h"

#include "core/edit.h"
#include "core/retime.h"

#include <string.h>

void cued_hold(Scene *scene, bool hold, Time now) {
    const Retiming retiming = {.action = hold ? RETIME_HOLD : RETIME_RELEASE, .now = now};
    Slots *slots = &scene->slots;
    for (Slot *slot = slots->all; slot < slots->all + slots->end; slot++) {
        Object *object = *slot ? object_copy(*slot, now) : NULL;
        if (object && retime_object(&retiming, object)) {
            object_set_pacing(object, object_pacing(*slot, now), now);
            slots_put(slots, slot, object);
        } else {
            object_unref(object);
        }
    }
    Stage *stage = stage_copy(scene->globals.stage, now);
    bool changed = retime_stage(&retiming, stage);
    scene_put_stage(scene, stage);
    scene_commit(scene, changed, now);
}

void cued_slew(Scene *scene, Time ahead, Time now) {
    const Retiming retiming = {RETIME_SHIFT, now, {[ORIGIN_ONCE] = -ahead, [ORIGIN_LAP] = -ahead}};
    Slots *slots = &scene->slots;
    for (Slot *slot = slots->all; slot < slots->all + slots->end; slot++) {
        const Object *was = *slot;
        if (!was ||
            (object_is_settled(was, now) && object_due(was) == TIME_NEVER && !was->modulators)) {
            continue;
        }
        Object *object = object_copy(was, was->edited);
        retime_object(&retiming, object);
        object->burn.clock = was->burn.clock;
        memcpy(object->bursts, was->bursts, sizeof object->bursts);
        object_set_pacing(object, object_pacing(was, now), now);
        slots_put(slots, slot, object);
    }
    slots_commit(slots);
    retime_stage(&retiming, edit_stage(&(Edit){.scene = scene, .now = scene_stage(scene)->edited}));
    scene->version++;
}

static bool is_cued(const Fade *fade) {
    return fade->timing.origin != ORIGIN_LIVE;
}

static bool is_cued_modulator(const Stage *stage, int index) {
    return modulator_is_cued(modulators_find(stage->modulators, index));
}

static bool strike_stage(Stage *stage, Timing timing) {
    bool changed = is_cued(&stage->blackout);
    if (changed) {
        fade_retarget(&stage->blackout, (Value){{0}}, timing);
    }
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (is_cued(&stage->params[i])) {
            stage_set(stage, i, stage_params.rows[i].initial, NULL, timing);
            changed = true;
        }
        if (is_cued_modulator(stage, i)) {
            modulators_put(&stage->modulators, i, NULL);
            changed = true;
        }
    }
    return changed;
}

void cued_strike(Scene *scene, const Strike *strike, Time now) {
    scene_advance(scene, now, NULL, NULL);
    Edit edit = {.scene = scene, .now = now, .origin = strike->origin};
    Slots *slots = &scene->slots;
    for (Slot *slot = slots->all; slot < slots->all + slots->end; slot++) {
        if (!*slot || (*slot)->origin < strike->of) {
            continue;
        }
        bool as_lit = strike->duration == CUED_AS_LIT;
        Time duration = as_lit ? (*slot)->ignition.duration : strike->duration;
        if (!object_is_dying(*slot) || (!as_lit && object_due(*slot) > now + duration)) {
            edit_retire(&edit, slot, duration);
        }
    }
    Timing timing = {.start = now, .duration = strike->stage_duration, .origin = strike->origin};
    scene_commit(scene, strike->stage && strike_stage(edit_stage(&edit), timing), now);
}

void cued_claim_burn(Scene *scene, const char *name, bool held) {
    Slot *slot = slots_find(&scene->slots, name);
    if (!slot || !(*slot)->burn.log || (*slot)->burn.clock.origin != ORIGIN_LIVE) {
        return;
    }
    Object *object = object_copy(*slot, (*slot)->edited);
    object->burn.clock.origin = MAX(object->origin, ORIGIN_ONCE);
    object->burn.clock.held = held;
    object->burn.clock.held_at = object->edited;
    slots_put(&scene->slots, slot, object);
    scene->version += slots_commit(&scene->slots);
}

void cued_jump(Scene *scene) {
    scene->jumps++;
    scene->version++;
}

static const Object *find(const Scene *scene, const Object *like) {
    const Object *found = scene_find(scene, like->name);
    return found && found->type == like->type ? found : NULL;
}

/* As it would be had no lap been skipped. */
static Pacing pacing_of(const DryScene *dry_scene, const Object *object) {
    Pacing pacing = object_pacing(object, dry_scene->time);
    if (dry_scene->laps_skipped == 0 || object->origin != ORIGIN_ONCE) {
        return pacing;
    }
    const Object *first = find(dry_scene->lap_start, object);
    const Object *last = find(dry_scene->lap_end, object);
    if (!first || !last) {
        return pacing;
    }
    Time end = dry_scene->lap_end_time;
    Pacing from = object_pacing(first, end - dry_scene->lap_length);
    Pacing to = object_pacing(last, end);
    pacing_add(&to, from, -1);
    pacing_add(&pacing, to, (double)dry_scene->laps_skipped);
    return pacing;
}

/* In the order spawned, which decides how objects at one depth are drawn. */
static GPtrArray *copy_objects(const Scene *scene, const DryScene *dry_scene,
                               const Retiming *retiming) {
    const Slots *from = &dry_scene->scene->slots;
    GPtrArray *copies = g_ptr_array_new();
    for (const Slot *slot = from->all; slot < from->all + from->end; slot++) {
        if (!*slot) {
            continue;
        }
        Object *object = object_copy(*slot, (*slot)->edited + retiming->shifts[ORIGIN_LAP]);
        retime_object(retiming, object);
        const Object *burning = dry_scene->smooth ? find(scene, object) : NULL;
        Pacing rehearsal = pacing_of(dry_scene, *slot);
        Pacing pacing = burning ? object_pacing(burning, retiming->now) : rehearsal;
        object_set_pacing(object, pacing, retiming->now);
        for (Burst *burst = object->bursts; burst < object->bursts + object->burst_count; burst++) {
            double base = burst->origin == ORIGIN_LAP ? object_phase(*slot, dry_scene->time)
                                                      : rehearsal.phase;
            burst->phase += pacing.phase - base;
        }
        g_ptr_array_add(copies, object);
    }
    g_ptr_array_sort(copies, object_compare_serials);
    return copies;
}

static void adopt_objects(Scene *scene, const DryScene *dry_scene, const Retiming *retiming) {
    Slots *slots = &scene->slots;
    g_autoptr(GPtrArray) copies = copy_objects(scene, dry_scene, retiming);
    for (Slot *slot = slots->all; slot < slots->all + slots->end; slot++) {
        /* What an earlier show left to die down is no longer a show's. */
        if (*slot && (*slot)->origin != ORIGIN_LIVE &&
            !(object_is_dying(*slot) && (*slot)->alive.timing.origin == ORIGIN_LIVE)) {
            slots_put(slots, slot, NULL);
        }
    }
    for (guint i = 0; i < copies->len; i++) {
        Object *object = g_ptr_array_index(copies, i);
        Slot *holder = slots_find(slots, object->name);
        if (holder) {
            slots_put(slots, holder, NULL);
        }
        if (slots_named_count(slots) - slots->stand_ins < LIMIT_OBJECTS ||
            object_is_dying(object)) {
            object->serial = ++scene->globals.spawns;
            slots_add(slots, object);
        } else {
            object_unref(object);
        }
    }
}

static void adopt_stage(Scene *scene, const DryScene *dry_scene, const Retiming *retiming) {
    Stage *from = stage_copy(dry_scene->scene->globals.stage, retiming->now);
    retime_stage(retiming, from);
    Stage *stage = stage_copy(scene->globals.stage, retiming->now);
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (is_cued(&stage->params[i]) || is_cued(&from->params[i])) {
            stage_take(stage, i, from);
        }
        if (is_cued_modulator(stage, i) || is_cued_modulator(from, i)) {
            modulators_put(&stage->modulators, i, modulators_find(from->modulators, i));
        }
    }
    if (is_cued(&stage->blackout) || (!stage_is_dark(stage) && is_cued(&from->blackout))) {
        stage->blackout = from->blackout;
    }
    scene_put_stage(scene, stage);
    stage_unref(from);
}

void cued_adopt(Scene *scene, const DryScene *dry_scene, Time now) {
    Time shift = now - dry_scene->time;
    Time older = shift - dry_scene->laps_skipped * dry_scene->lap_length;
    const Retiming retiming = {
        .action = RETIME_SHIFT,
        .now = now,
        .shifts = {[ORIGIN_LIVE] = older, [ORIGIN_ONCE] = older, [ORIGIN_LAP] = shift}};
    adopt_objects(scene, dry_scene, &retiming);
    adopt_stage(scene, dry_scene, &retiming);
    scene->jumps += !dry_scene->smooth;
    scene_commit(scene, true, now);
}
