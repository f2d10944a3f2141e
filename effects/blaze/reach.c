#include "blaze/reach.h"

/* Of a source that is turned away, no more than this is covered each way, in view space. */
static const float HALF_DEPTH_MAX = 2.5f;

void reach_update(Reach *reach, Reach next, mat4s to_stage, bool fresh, float settling) {
    const mat3s turn = glms_mat4_pick3(to_stage);
    const float scale = glms_vec3_norm(turn.col[0]);
    next.centre = glms_mat4_mulv3(to_stage, next.centre, 1);
    next.axes = glms_mat3_mul(turn, next.axes);
    next.carry = glms_mat3_mulv(turn, next.carry);
    next.rise *= scale;
    next.spread *= scale;
    next.trail = next.centre;
    if (!fresh) {
        next.trail = glms_vec3_lerp(reach->trail, next.centre, settling);
        next.spread = fmaxf(next.spread, glm_lerp(reach->spread, next.spread, settling));
        if (glms_vec3_norm2(next.carry) < glms_vec3_norm2(reach->carry)) {
            next.carry = glms_vec3_lerp(reach->carry, next.carry, settling);
        }
    }
    *reach = next;
}

static Box swept(Box box, vec3s way) {
    return box_union(box, (Box){glms_vec3_add(box.low, way), glms_vec3_add(box.high, way)});
}

Depths reach_depths(const Reach *reach, Depths depths, const View *view, float least) {
    const Camera *camera = &view->camera;
    vec3s half = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        half = glms_vec3_add(half, glms_vec3_abs(camera_vector(camera, reach->axes.col[axis])));
    }
    half.z = fminf(half.z, HALF_DEPTH_MAX);
    Box box = box_about(camera_point(camera, reach->centre), half);
    box = swept(box, camera_vector(camera, glms_vec3_sub(reach->trail, reach->centre)));
    box = swept(box, camera_vector(camera, reach->carry));
    box = swept(box, (vec3s){{0, reach->rise * camera->zoom, 0}});
    box = view_clip(view, box_grow(box, fmaxf(reach->spread * camera->zoom, least)), 0);
    const bool seen = box.low.x < box.high.x && box.low.y < box.high.y && box.low.z < box.high.z;
    return seen ? depths_with(depths, camera, box) : depths;
}
