/* The curve that gas follows from where it is born, bent by steering and wind.
 * shaders/lib/drift.glsl is the GPU's twin. Any thread. */
#pragma once

#include "render/frame/effect.h"

/* `reach` is how far the gas rises when nothing disturbs it. */
Drift drift_of(const Actor *actor, const StagePose *stage, float reach);

static inline vec3s drift_displace(vec4s control, const ShapeInstance *instance, vec3s origin) {
    const vec3s inward = glms_vec3_sub(instance->centre, origin);
    return glms_vec3_muladds(inward, control.w, glms_vec3_add(origin, glms_vec3(control)));
}

/* Where gas born at `origin` is at `age`, from 0 to 1. */
static inline vec3s drift_carry(const Drift *drift, const ShapeInstance *instance, vec3s origin,
                                float age) {
    vec4s at = glms_vec4_scale(drift->controls[0], 3 * age * (1 - age) * (1 - age));
    at = glms_vec4_muladds(drift->controls[1], 3 * age * age * (1 - age), at);
    at = glms_vec4_muladds(drift->controls[2], age * age * age, at);
    return drift_displace(at, instance, origin);
}

/* A box around the whole way of all the instance's gas. */
Box drift_bounds(const Drift *drift, const ShapeInstance *instance);

/* About how far the instance's centre is carried. */
float drift_length(const Drift *drift);
