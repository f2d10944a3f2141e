#include "sdf/transform.h"

#include <cglm/struct.h>

/* Sixteen nested scales could otherwise pass what a float holds. */
static const float SCALE_MOST = 1e6f;

static mat3s rotation_of(vec3s radians) {
    return glms_mat4_pick3(glms_euler_zyx(radians));
}

Transform transform_of(const Value placing[SHAPE_PLACING_COUNT]) {
    return (Transform){
        rotation_of(glms_vec3_scale(vec3_of(placing[COMMON_ROTATION].v), GLM_PIf / 180)),
        vec3_of(placing[COMMON_POSITION].v), placing[COMMON_SCALE].v[0]};
}

static Transform transform_of_copy(const Shape *repeat, int copy) {
    const int count = (int)shape_number(repeat, REPEAT_COUNT);
    Transform transform = TRANSFORM_IDENTITY;
    if (repeat->options[REPEAT_LAYOUT] == REPEAT_RING) {
        const float angle = 2 * GLM_PIf * (float)copy / (float)count;
        transform.origin = glms_vec3_scale((vec3s){{sinf(angle), cosf(angle), 0}},
                                           shape_number(repeat, REPEAT_RADIUS));
        transform.turn = rotation_of((vec3s){{0, 0, repeat->options[REPEAT_TURN] ? -angle : 0}});
        return transform;
    }
    const int rows = shape_copies(repeat) / count;
    const int row = copy / count;
    transform.origin.x =
        (float)(2 * (copy % count) + 1 - count) / 2 * shape_number(repeat, REPEAT_SPACING);
    transform.origin.y = (float)(2 * row + 1 - rows) / 2 * shape_number(repeat, REPEAT_ROW_SPACING);
    return transform;
}

Transform transform_of_child(const Shape *parent, size_t child, int copy) {
    const Transform own = transform_of(parent->children[child]->placing);
    if (parent->kind != SHAPE_REPEAT) {
        return own;
    }
    const Transform place = transform_of_copy(parent, copy);
    return transform_compose(&place, &own);
}

Transform transform_compose(const Transform *outer, const Transform *inner) {
    return (Transform){glms_mat3_mul(outer->turn, inner->turn),
                       transform_point(outer, inner->origin),
                       glm_clamp(outer->scale * inner->scale, 1 / SCALE_MOST, SCALE_MOST)};
}

Box transform_box(const Transform *transform, Box box) {
    return box_carry(box, glms_mat3_scale(transform->turn, transform->scale), transform->origin);
}
