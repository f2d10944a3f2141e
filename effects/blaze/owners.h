/* The owners of the gas in the grid. An owner keeps a blaze's parameters for as long as its gas
 * lasts, also after the blaze is removed. Render thread only. */
#pragma once

#include "blaze/fireballs.h"
#include "blaze/frustum.h"
#include "shaders/blaze/shared.h"

/* How long gas has to burn for flames to stand. */
#define STAND_SECONDS 1.5

typedef struct Owners Owners;

Owners *owners_new(const EffectType *type);
void owners_free(Owners *owners);

/* For when the grid has been emptied. In a warm-up, slow blazes burn at full speed until they
 * stand. */
void owners_forget(Owners *owners, bool to_warm_up);

/* Starts a step of `dt` seconds. */
void owners_begin(Owners *owners, const View *view, const StagePose *stage, float dt);

/* Each returns the number of an owner: a blaze's, or that of one of its fireballs. */
uint32_t owners_take(Owners *owners, const Actor *actor);
uint32_t owners_take_fireball(Owners *owners, const Actor *actor, const Fireball *ball);

const GpuOwner *owners_get(const Owners *owners, uint32_t number);

typedef struct {
    bool any;           /* the grid may hold gas */
    bool sinks;         /* some of that is heavier than air */
    bool dense;         /* some of its smoke billows even in thick slices */
    float billowing;    /* from 0 to 1, as any of its smoke is dense enough to show detail */
    float billow_speed; /* the greatest `speed` of such smoke */
    Depths depths;      /* at which that can be seen */
} GasLeft;

/* Ends the step. Gas needs more room if it may have to go round things. */
GasLeft owners_end(Owners *owners, bool obstructed);

/* Sends them to the GPU, if they have changed, and binds them. */
void owners_bind(Owners *owners);

/* How deep a baked shape's strokes look. An exact solid has none, and gets more than any. Lines
 * that lie far apart count as bolder, since flames cannot crowd them as they would small print. */
static inline float stroke_of(const ShapeInstance *instance, const View *view) {
    const float stroke = glm_clamp(0.25f * instance->spacing, instance->core, 3 * instance->core);
    return instance->grain > 0 ? stroke * view_seen(view, instance->centre).z : 1;
}

/* 0 for letters and logos, which are thin strokes of little depth, and 1 for a thick shape. */
static inline float bulk_of(const ShapeInstance *instance) {
    const float depth = box_size(instance->local).z * glms_vec3_norm(instance->to_stage.col[2]);
    return glm_smoothstep(0.02f, 0.05f, instance->core) *
           fmaxf(glm_smoothstep(0.14f, 0.24f, instance->core / instance->gauge),
                 glm_smoothstep(0.45f, 0.8f, depth / instance->gauge));
}
