#include "core/overrides.h"

#include "core/edit.h"

static bool fades_agree(const Overrides *overrides, const Fade *a, const Fade *b) {
    const float *to = a->to.v;
    return overrides->later ? a->timing.start == b->timing.start
                            : to[0] == b->to.v[0] && to[1] == b->to.v[1] && to[2] == b->to.v[2];
}

static bool part_agrees(const Overrides *overrides, const Object *a, const Object *b, size_t part) {
    if (part == PART_SHAPE) {
        return overrides->later ? a->morph.timing.start == b->morph.timing.start
                                : shape_equal(morph_target(&a->morph), morph_target(&b->morph));
    }
    if (part == PART_BURN) {
        return (overrides->later && a->type->burning) || burn_equal(&a->burn, &b->burn);
    }
    if (part == PART_STEER) {
        return fades_agree(overrides, &a->steer.point.goal, &b->steer.point.goal) &&
               fades_agree(overrides, &a->steer.strength.goal, &b->steer.strength.goal);
    }
    return part >= effect_param_count(a->type) ||
           fades_agree(overrides, &a->params[part], &b->params[part]);
}

/* Those that were put or ended live, unless the show has since come to say something else. */
static void keep_modulators(const Overrides *overrides, const Modulators *was,
                            const Modulators *written, const Modulators **fresh) {
    for (size_t i = 0; i < modulators_count(was); i++) {
        const Modulator *live = &was->items[i];
        const Modulator *before = modulators_find(written, live->param);
        const Modulator *after = modulators_find(*fresh, live->param);
        if (live->timing.origin == ORIGIN_LIVE && modulators_alike(before, after) &&
            (!overrides->later || !before || before->timing.start == after->timing.start)) {
            modulators_put(fresh, live->param, live);
        }
    }
}

static void take_part(Object *object, const Object *from, size_t part) {
    if (part == PART_SHAPE) {
        morph_unref_shapes(&object->morph);
        object->morph = from->morph;
        morph_ref_shapes(&object->morph);
    } else if (part == PART_STEER) {
        object->steer = from->steer;
    } else if (part == PART_BURN) {
        burn_log_unref(object->burn.log);
        object->burn = (Burn){burn_log_ref(from->burn.log), from->burn.clock};
    } else {
        object->params[part] = from->params[part];
    }
    if (part == COMMON_POSITION) {
        travel_unref_parts(&object->travel);
        object->travel = from->travel;
        travel_ref_parts(&object->travel);
    }
}

/* What the show has done to a solid meanwhile comes on top of the burn that it had. */
static void add_later_marks(Burn *burn, const Burn *written, const Burn *fresh) {
    g_autoptr(GPtrArray) later =
        burn_log_list(fresh->log, MIN(burn_mark_count(written), burn_mark_count(fresh)));
    burn->clock = burn->log ? burn->clock : fresh->clock;
    for (guint i = 0; i < later->len && burn_mark_count(burn) + 1 < LIMIT_BURN_MARKS; i++) {
        const BurnLog *log = later->pdata[i];
        BurnMark mark = log->mark;
        mark.at += fresh->clock.start - burn->clock.start;
        burn->log = burn_log_add(burn->log, log->shape, mark);
    }
}

/* Fire burns on through waits, so an edit leaves even a burn that is all the show's own. */
static void keep_parts(Scene *scene, const Overrides *overrides, const Object *was,
                       const Object *written, uint64_t rewritten, Time now) {
    const uint64_t burn = (uint64_t)(!overrides->later && was->burn.log) << PART_BURN;
    const uint64_t kept = (was->overrides | burn) & ~rewritten;
    if (!kept) {
        return;
    }
    Slot *slot = slots_find(&scene->slots, was->name);
    Object *object = object_copy(*slot, MIN(MAX((*slot)->edited, was->edited), now));
    for (size_t part = 0; part < PART_COUNT; part++) {
        if (parts_have(kept, part) && part != PART_MODULATORS) {
            take_part(object, was, part);
        }
    }
    keep_modulators(overrides, was->modulators, written->modulators, &object->modulators);
    if (overrides->later && object->type->burning && parts_have(kept, PART_BURN)) {
        add_later_marks(&object->burn, &written->burn, &(*slot)->burn);
    }
    object->overrides = was->overrides & kept;
    object_set_pacing(object, object_pacing(*slot, now), now);
    slots_put(&scene->slots, slot, object);
}

static void keep_object(Scene *scene, const Overrides *overrides, const Object *written, Time now) {
    Slot *slot = slots_find(&scene->slots, written->name);
    const Object *was = scene_find(overrides->before, written->name);
    if (!slot || (*slot)->origin == ORIGIN_LIVE || (*slot)->type != written->type ||
        (overrides->later && (*slot)->ignition.start != written->ignition.start)) {
        return;
    }
    uint64_t rewritten = 0;
    for (size_t part = 0; part < PART_COUNT; part++) {
        rewritten |= (uint64_t)!part_agrees(overrides, written, *slot, part) << part;
    }
    if (!was || was->origin == ORIGIN_LIVE) {
        if (overrides->later || !rewritten) {
            slots_put(&scene->slots, slot, object_ref(was));
        }
    } else if (was->type == written->type) {
        keep_parts(scene, overrides, was, written, rewritten, now);
    }
}

static bool is_kept(const Overrides *overrides, const Fade *was, const Fade *written,
                    const Fade *fresh) {
    return was->timing.origin == ORIGIN_LIVE && written->timing.origin != ORIGIN_LIVE &&
           fades_agree(overrides, written, fresh);
}

void overrides_keep(Scene *scene, const Overrides *overrides, Time now) {
    g_autoptr(GPtrArray) objects = scene_list(overrides->written);
    for (guint i = 0; i < objects->len; i++) {
        keep_object(scene, overrides, objects->pdata[i], now);
    }
    const Stage *was = scene_stage(overrides->before);
    const Stage *written = scene_stage(overrides->written);
    Stage *stage = edit_stage(&(Edit){.scene = scene, .now = now});
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (is_kept(overrides, &was->params[i], &written->params[i], &stage->params[i]) &&
            (i != STAGE_BACKGROUND_IMAGE ||
             image_equal(written->backdrop[0].image, stage->backdrop[0].image))) {
            stage_take(stage, i, was);
        }
    }
    keep_modulators(overrides, was->modulators, written->modulators, &stage->modulators);
    if (is_kept(overrides, &was->blackout, &written->blackout, &stage->blackout)) {
        stage->blackout = was->blackout;
    }
    slots_commit(&scene->slots);
}

void overrides_return_object(Scene *scene, const Scene *before, const char *name) {
    slots_put(&scene->slots, slots_find(&scene->slots, name), object_ref(scene_find(before, name)));
    scene->version += slots_commit(&scene->slots);
}

void overrides_return_param(Scene *scene, const Scene *before, int index, Time now) {
    stage_take(edit_stage(&(Edit){.scene = scene, .now = now}), index, scene_stage(before));
}

void overrides_return_modulator(Scene *scene, const Scene *before, int index, Time now) {
    const Modulator *was = modulators_find(scene_stage(before)->modulators, index);
    const Modulator ended = {index, .timing = {.start = now}};
    if (modulators_find(scene_stage(scene)->modulators, index)) {
        modulators_put(&edit_stage(&(Edit){.scene = scene, .now = now})->modulators, index,
                       was ? was : &ended);
    }
}
