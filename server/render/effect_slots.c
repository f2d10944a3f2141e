#include "render/effect_slots.h"

#include "render/frame/volume.h"
#include "render/post/passes.h"

typedef struct {
    const Effect *effect;
    void *state; /* NULL while it is switched off */
    bool broken; /* for good, since a shader does not compile */
    bool asleep; /* until it has an actor */
    const Actor *const *actors;
    size_t count, drawn;
} EffectSlot;

struct EffectSlots {
    Feedback *feedback;
    EffectLimits limits;
    Time last_retry;
    bool sparing;   /* since they were first put to sleep */
    uint64_t jumps; /* the scene's, in the frame before */
    EffectSlot *end, all[];
};

EffectSlots *effect_slots_new(const EffectList *effects, Feedback *feedback) {
    EffectSlots *slots = g_malloc0(sizeof *slots + effects->count * sizeof *slots->all);
    slots->feedback = feedback;
    slots->end = slots->all + effects->count;
    for (size_t i = 0; i < effects->count; i++) {
        slots->all[i].effect = effects->effects[i];
    }
    return slots;
}

static void destroy(EffectSlot *slot) {
    if (slot->state) {
        slot->effect->destroy(g_steal_pointer(&slot->state));
    }
}

void effect_slots_free(EffectSlots *slots) {
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        destroy(slot);
        feedback_withdraw(slots->feedback, slot);
    }
    g_free(slots);
}

/* Returns false if the failure is not the effect's alone: a lower tier is to be tried, or there is
 * nobody to tell. */
static bool switch_off(const EffectSlots *self, EffectSlot *slot, const GError *cause,
                       bool may_drop_tier) {
    destroy(slot);
    const bool memory = g_error_matches(cause, RENDER_ERROR, RENDER_ERROR_MEMORY);
    if (!self->feedback || (memory && may_drop_tier)) {
        return false;
    }
    slot->broken = !memory;
    feedback_report(self->feedback, slot, "%s is switched off: %s", slot->effect->type.name,
                    cause->message);
    return true;
}

static bool allocate(const EffectSlots *self, EffectSlot *slot, bool may_drop_tier,
                     GError **error) {
    const Effect *effect = slot->effect;
    const EffectLimits *limits = &self->limits;
    g_autoptr(GError) cause = NULL;
    if (!slot->state) {
        slot->state = effect->create(&(EffectSetup){limits->lowest, limits->highest, &effect->type,
                                                    self->jumps, limits->passes, limits->volume,
                                                    self->sparing},
                                     &cause);
    }
    if (!cause && effect->resize) {
        effect->resize(slot->state, limits->width, limits->height, limits->aspect, &cause);
    }
    if (gpu_allocated(effect->type.name, &cause) && !cause) {
        feedback_withdraw(self->feedback, slot);
    } else if (!switch_off(self, slot, cause, may_drop_tier)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    return true;
}

bool effect_slots_allocate(EffectSlots *slots, EffectLimits limits, GError **error) {
    const bool resized = limits.width != slots->limits.width ||
                         limits.height != slots->limits.height ||
                         limits.aspect != slots->limits.aspect;
    slots->limits = limits;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        if (!slot->broken && !slot->asleep && (resized || !slot->state) &&
            !allocate(slots, slot, limits.highest > QUALITY_LOW, error)) {
            return false;
        }
    }
    return true;
}

bool effect_slots_release(EffectSlots *slots) {
    bool any = false;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        any |= slot->state != NULL;
        destroy(slot);
    }
    return any;
}

void effect_slots_sleep(EffectSlots *slots) {
    slots->sparing = true;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        destroy(slot);
        slot->asleep = true;
        if (!slot->broken) {
            feedback_withdraw(slots->feedback, slot);
        }
    }
}

static bool is_on_stage(const EffectType *type, const Snapshot *snapshot) {
    size_t i = 0;
    while (i < snapshot->count && object_type(snapshot->objects[i]) != type) {
        i++;
    }
    return i < snapshot->count;
}

void effect_slots_take_actors(EffectSlots *slots, const DrawList *draw_list) {
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        slot->actors = draw_list_of(draw_list, &slot->effect->type, &slot->count);
    }
}

bool effect_slots_wake(EffectSlots *slots, const Frame *frame) {
    bool any = false;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        const EffectType *type = &slot->effect->type;
        /* An object has no actor until its shape is made. */
        if (slot->asleep &&
            (slot->count > 0 || (frame->lacking && is_on_stage(type, frame->snapshot)))) {
            slot->asleep = false;
            any = true;
        }
    }
    slots->jumps = any ? slots->jumps : frame->snapshot->jumps;
    return any;
}

static bool awaits_memory(const EffectSlot *slot) {
    return !slot->state && !slot->broken && !slot->asleep;
}

bool effect_slots_lacking(const EffectSlots *slots) {
    bool any = false;
    for (const EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        any |= awaits_memory(slot);
    }
    return any;
}

bool effect_slots_retry(EffectSlots *slots, Time now) {
    if (now - slots->last_retry < RETRY_PERIOD) {
        return false;
    }
    slots->last_retry = now;
    bool any = false;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        if (awaits_memory(slot)) {
            allocate(slots, slot, false, NULL);
            any |= slot->state != NULL;
        }
    }
    return any;
}

void effect_slots_restart(EffectSlots *slots) {
    slots->jumps = 0;
    for (const EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        if (slot->state && slot->effect->restart) {
            slot->effect->restart(slot->state);
        }
    }
}

/* Drivers put off allocating until they draw, so memory can run out in any frame. */
static void check_memory(const EffectSlots *self, EffectSlot *slot) {
    g_autoptr(GError) cause = NULL;
    if (self->feedback && !gpu_allocated("it", &cause)) {
        switch_off(self, slot, cause, false);
    }
}

void effect_slots_simulate(EffectSlots *slots, Frame *frame, DrawList *draw_list) {
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        if (slot->state && slot->effect->simulate) {
            slot->effect->simulate(slot->state, frame, draw_list);
            check_memory(slots, slot);
        }
    }
}

void effect_slots_prepare(EffectSlots *slots, Frame *frame) {
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        slot->drawn = 0;
        if (slot->state && !slices_abandoned()) {
            slot->effect->prepare(slot->state, frame, slot->actors, slot->count);
        }
        if (slot->state && slot->count > 0) {
            check_memory(slots, slot);
        }
    }
}

static void fill(const EffectSlots *self, Frame *frame, Volume *volume) {
    for (const EffectSlot *slot = self->all; slot < self->end; slot++) {
        if (slot->state && slot->effect->fill) {
            slot->effect->fill(slot->state, frame, volume, slot->count);
        }
    }
    volume_add_unseen_fires(volume, frame);
}

void effect_slots_fill(EffectSlots *slots, Frame *frame, Volume *volume) {
    volume_measure(volume);
    fill(slots, frame, volume);
    volume_lay_out(volume, frame);
    fill(slots, frame, volume);
}

static bool draw_layer(const EffectSlots *self, EffectSlot *slot, Frame *frame, int layer) {
    const size_t first = slot->drawn;
    while (slot->drawn < slot->count && actor_layer(slot->actors[slot->drawn]) == layer) {
        slot->drawn++;
    }
    const Effect *effect = slot->effect;
    if (!slot->state ||
        (effect->shared_layer ? effect->shared_layer(slot->state) != layer
                              : slot->drawn == first) ||
        slices_abandoned()) {
        return false;
    }
    if (frame->passes && effect->draw_smoke) {
        texture_image(frame->canvas, 0, GL_READ_WRITE);
        effect->draw_smoke(slot->state, frame, first, slot->drawn - first);
        passes_take_smoke(frame->passes);
    }
    texture_image(frame->canvas, 0, GL_READ_WRITE);
    effect->draw(slot->state, frame, first, slot->drawn - first);
    if (frame->passes) {
        passes_take(frame->passes, effect->pass);
    }
    check_memory(self, slot);
    slices_continue(); /* the GPU can start while the rest of the frame is worked out */
    return true;
}

bool effect_slots_draw_layer(EffectSlots *slots, Frame *frame, int layer) {
    bool any = false;
    for (EffectSlot *slot = slots->all; slot < slots->end; slot++) {
        any |= draw_layer(slots, slot, frame, layer);
    }
    return any;
}
