#include "render/frame/drift.h"

/* For each control point: its share of the rise when free and when fully steered, of the wind's
 * push, and of the steer's pull. Gas leaves the root upward and turns further on. */
static const struct {
    float rise, steered_rise, wind, pull;
} shares[3] = {{0.33f, 0.28f, 0.12f, 0.18f}, {0.67f, 0.28f, 0.5f, 0.62f}, {1, 0.08f, 1, 1}};

/* A steer of strength 1 stretches the flame this much, unless the point is nearer. */
static const float STRETCH = 2;
/* Most tongues burn out well short of the curve's end, so it may run on past the point. */
static const float OVERREACH = 1.4f;
static const float SHRINK_MAX = 0.7f;

Drift drift_of(const Actor *actor, const StagePose *stage, float reach) {
    const float strength = actor->pose.steer_strength;
    vec3s wind = actor_wind(actor, stage);
    if (strength == 0 && glms_vec3_eq(wind, 0)) {
        return (Drift){{{{0, reach * shares[0].rise}},
                        {{0, reach * shares[1].rise}},
                        {{0, reach * shares[2].rise}}}};
    }
    const vec3s to_point = glms_vec3_sub(vec3_of(actor->pose.steer_point), actor->instance.centre);
    const float radius = glms_vec3_max(box_size(actor->instance.bounds)) / 2;
    const float distance = hypotf(glms_vec3_norm(to_point), radius / 2);
    const float grip = fminf(fabsf(strength), 1);

    /* The share of the way to the point that the tip gets. */
    float way = STRETCH * reach * sqrtf(fabsf(strength) * grip) / distance;
    way = strength > 0 ? OVERREACH * tanhf(way / OVERREACH) : -way;
    const float shrink = glm_clamp(way * 0.55f, -0.5f, SHRINK_MAX);

    const float flatten = 1 / powf(1 + glms_vec3_norm2(wind), 0.3f);
    wind = glms_vec3_scale(wind, reach * flatten);

    /* Gas that is pulled straight down does not rise first. */
    const float lift = glm_clamp_zo(1 + copysignf(1, strength) * to_point.y / distance);
    Drift drift;
    for (int i = 0; i < 3; i++) {
        vec3s shift = glms_vec3_scale(to_point, way * shares[i].pull);
        shift = glms_vec3_muladds(wind, shares[i].wind, shift);
        shift.y += reach * flatten * glm_lerp(shares[i].rise, lift * shares[i].steered_rise, grip);
        drift.controls[i] = glms_vec4(shift, shrink * shares[i].pull);
    }
    return drift;
}

Box drift_bounds(const Drift *drift, const ShapeInstance *instance) {
    Box bounds = instance->bounds;
    for (int i = 0; i < 3; i++) {
        const Box moved = {drift_displace(drift->controls[i], instance, instance->bounds.low),
                           drift_displace(drift->controls[i], instance, instance->bounds.high)};
        bounds = box_union(bounds, moved);
    }
    return bounds;
}

float drift_length(const Drift *drift) {
    const vec3s bend = glms_vec3(drift->controls[0]);
    return glms_vec3_norm(bend) + glms_vec3_distance(bend, glms_vec3(drift->controls[2]));
}
