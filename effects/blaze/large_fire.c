#include "blaze/large_fire.h"

#include "blaze/params.h"

/* Each is against an ordinary flame's. */
static const float BROAD_EDDIES = 1.75f;
static const float ROLLING_LIFT = 0.42f;
static const float ROLLING_SOOT = 2.6f;
static const float ROLLING_GLOW = 0.62f; /* once that soot is dense enough to glow */
static const float ROLLING_BURN = 0.72f; /* or it would hide the upper flames */

vec2s footprint_of(const ShapeInstance *instance) {
    const vec3s size = box_size(instance->local);
    return (vec2s){{size.x * glms_vec3_norm(instance->to_stage.col[0]),
                    size.z * glms_vec3_norm(instance->to_stage.col[2])}};
}

void large_fire_adjust(GpuOwner *owner, const Actor *actor) {
    const vec2s footprint = footprint_of(&actor->instance);
    const float wild = 1 - glm_smoothstep(0.1f, 0.4f, owner->legibility);
    const float broad = glm_smoothstep(0.75f, 1.3f, fmaxf(footprint.x, footprint.y));
    owner->eddy *= glm_lerp(1, BROAD_EDDIES, broad * wild);

    const float jet = glms_vec3_norm(vec3_of(actor_param(actor, BLAZE_JET).v));
    const float tall = glm_smoothstep(0.5f, 1, actor_number(actor, FIRE_HEIGHT) * owner->gauge);
    const float sooty =
        glm_smoothstep(0.7f, 0.9f, actor_number(actor, BLAZE_SMOKE)) * (1 - fminf(owner->fumes, 1));
    const float rolling =
        fmaxf(broad, glm_smoothstep(4, 7, jet)) * tall * sooty * wild * (1 - owner->cling);
    const float lift = fminf(owner->lift, glm_lerp(1, ROLLING_LIFT, rolling));
    owner->burn *= sqrtf(lift / owner->lift) * glm_lerp(1, ROLLING_BURN, rolling);
    owner->lift = lift;
    owner->soot *= glm_lerp(1, ROLLING_SOOT, rolling);
    owner->glow *= glm_lerp(1, ROLLING_GLOW, rolling * rolling * rolling);
    owner->squat = glm_lerp(owner->squat, BILLOWY, rolling);
}
