#include "render/shapes/sdf.h"

#include "sdf/metaballs.h"

bool sdf_needs_grid(const Shape *shape) {
    return !primitive_is_solid(shape) && shape->kind != SHAPE_METABALLS;
}

Sdf sdf_from_shape(const Shape *shape, const CachedGrid *stored) {
    Sdf sdf = {.corner = {stored->corner[0], stored->corner[1]}};
    sdf.blank = !primitive_of_shape(shape, stored->grid, &sdf.primitive);
    sdf.box = primitive_box(&sdf.primitive);
    sdf.core = sdf.primitive.core * sdf.primitive.transform.scale;
    sdf.gauge = sdf.primitive.gauge * sdf.primitive.transform.scale;
    return sdf;
}

void sdf_add_balls(Sdf *sdf, const Shape *shape, double phase, uint32_t salt, vec4s *balls) {
    const Transform transform = transform_of(shape->placing);
    const Box roam = metaballs_pose(shape, &transform, phase, salt, balls);
    float radius = 0;
    for (vec4s *ball = balls; ball < balls + shape->balls; ball++) {
        radius += ball->w / (float)shape->balls;
        *ball = glms_vec4(transform_point_inverse(&sdf->primitive.transform, glms_vec3(*ball)),
                          ball->w / sdf->primitive.transform.scale);
    }
    sdf->balls = balls;
    sdf->ball_count = shape->balls;
    sdf->hollow = sdf->blank;
    sdf->blank = false;
    sdf->box = sdf->hollow ? roam : box_union(sdf->box, roam);
    sdf->core = sdf->hollow ? radius : sdf->core;
    sdf->gauge = glm_max(sdf->gauge, 3 * radius);
}

bool sdf_fit_frame(Sdf *sdf, Framing framing) {
    const SdfGrid *grid = sdf->primitive.grid;
    if (!grid || grid->frame_aspect == 0) {
        return false;
    }
    Transform fit = TRANSFORM_IDENTITY;
    fit.scale = framing_height(framing, grid->frame_aspect);
    sdf->primitive.transform = transform_compose(&fit, &sdf->primitive.transform);
    sdf->box = transform_box(&fit, sdf->box);
    sdf->core *= fit.scale;
    sdf->gauge *= fit.scale;
    return true;
}

float sdf_distance(const Sdf *sdf, vec3s point) {
    float distance = sdf->hollow ? FLT_MAX : primitive_distance(&sdf->primitive, point);
    const Transform *transform = &sdf->primitive.transform;
    for (const vec4s *ball = sdf->balls; ball && ball < sdf->balls + sdf->ball_count; ball++) {
        const float radius = ball->w * transform->scale;
        const float gap = glms_vec3_distance(point, transform_point(transform, glms_vec3(*ball)));
        distance = smooth_least(distance, gap - radius, METABALLS_MELT * radius);
    }
    return distance;
}

vec3s sdf_anchor(const Sdf *sdf, int index) {
    if (sdf->ball_count == 0 || (!sdf->hollow && index % 2 == 0)) {
        return primitive_anchor(&sdf->primitive, index);
    }
    const vec4s ball = sdf->balls[index * sdf->ball_count / SDF_ANCHORS];
    return transform_point(&sdf->primitive.transform, glms_vec3(ball));
}

ShapeStatus sdf_status(Feedback *feedback, const Shape *shape) {
    BakeNote note = {0};
    if (sdf_needs_grid(shape) &&
        !feedback_find_bake(feedback, shape->bake_key, &note, sizeof note)) {
        return (ShapeStatus){.state = SHAPE_PENDING};
    }
    Sdf sdf = sdf_from_shape(shape, &(CachedGrid){.grid = &note.grid});
    vec4s balls[METABALLS_MOVING_MAX];
    if (metaballs_moving(shape) > 0) {
        sdf_add_balls(&sdf, shape, 0, 0, balls);
    }
    Framing framing;
    if (feedback_find_framing(feedback, &framing)) {
        sdf_fit_frame(&sdf, framing);
    }
    ShapeStatus status = {.state = note.failed ? SHAPE_FAILED : SHAPE_READY};
    if (!sdf.blank) {
        glm_vec3_copy(sdf.box.low.raw, status.low);
        glm_vec3_copy(sdf.box.high.raw, status.high);
    }
    return status;
}
