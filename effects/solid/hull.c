#include "solid/hull.h"

#include "solid/params.h"

/* Between these depths of its core, a thing stops burning as paper does and starts to crack. */
static const float THIN = 0.008f, THICK = 0.025f;

static const float THOROUGH_GLOW = 0.25f; /* from which a thing has long smouldered */
static const float FAINTEST_GLOW = 0.18f; /* below which hardly an ember shows */

float smoulder_of(const Actor *actor) {
    return glm_smoothstep(FAINTEST_GLOW, 1, actor_number(actor, SOLID_GLOW));
}

float charred_share(const Actor *actor) {
    return actor->burn ? actor->burn->charred : 0;
}

float thickness_of(const Actor *actor) {
    return glm_smoothstep(THIN, THICK, actor->instance.core / actor_scale(actor));
}

float cracked_share(const Actor *actor) {
    const float roughness =
        actor_number(actor, SOLID_GRAIN) * glm_pow2(actor_number(actor, SOLID_MOTTLE));
    return actor_number(actor, SOLID_JOINTS) * glm_smoothstep(0.5f, 0.8f, roughness);
}

Hull hull_of(const Actor *actor) {
    const Pose *pose = &actor->pose;
    const ShapeInstance *instance = &actor->instance;
    const float scale = actor_scale(actor);
    const vec3s middle = glms_mat3_mulv(
        instance->to_stage, glms_vec3_center(instance->local.low, instance->local.high));
    Hull hull = {.half_size = glms_vec3_scale(box_size(instance->local), scale / 2),
                 .instance = instance->index,
                 .opacity =
                     fminf(pose->params[COMMON_INTENSITY].v[0], 1) * pose->ignited * pose->alive,
                 .scale = scale,
                 .grain = instance->grain,
                 .core = instance->core,
                 .glow = smoulder_of(actor),
                 .burn = actor->burn ? (uint32_t)actor->burn->tile : UNBURNT,
                 .ash = actor->burn ? actor_number(actor, SOLID_BURNING + BURN_ASH) : 0,
                 .convex = pose->shape_count == 1 &&
                           shape_types[pose->shapes[0].shape->kind].solid.unshaded};
    const float smouldered = fminf(actor_number(actor, SOLID_GLOW) / THOROUGH_GLOW, 1);
    hull.soiling = hull.opacity * thickness_of(actor) * fmaxf(smouldered, charred_share(actor));
    hull.pile = smouldered * cracked_share(actor);
    for (int i = 0; i < 3; i++) {
        const vec3s axis = glms_vec3_divs(instance->to_stage.col[i], scale);
        hull.axes[i] =
            glms_vec4(axis, -glms_vec3_dot(axis, glms_vec3_add(instance->centre, middle)));
    }
    return hull;
}
