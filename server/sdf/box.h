/* Boxes whose sides lie along the axes. Any thread. */
#pragma once

/* Not <cglm/struct.h>, which takes longer to compile and to lint than most of our files do. */
#include <cglm/struct/mat3.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>

typedef struct {
    vec3s low, high;
} Box;

/* Holds nothing, so that its union with any box is that box. */
#define BOX_EMPTY ((Box){{{1e30f, 1e30f, 1e30f}}, {{-1e30f, -1e30f, -1e30f}}})

static inline bool box_is_empty(Box box) {
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z);
}

static inline Box box_about(vec3s middle, vec3s half_size) {
    return (Box){glms_vec3_sub(middle, half_size), glms_vec3_add(middle, half_size)};
}

static inline Box box_union(Box a, Box b) {
    return (Box){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static inline Box box_grow(Box box, float margin) {
    return (Box){glms_vec3_subs(box.low, margin), glms_vec3_adds(box.high, margin)};
}

static inline vec3s box_size(Box box) {
    return glms_vec3_sub(box.high, box.low);
}

static inline vec3s box_middle(Box box) {
    return glms_vec3_center(box.low, box.high);
}

/* The box around a box that has been turned and scaled about the origin, and then moved. */
static inline Box box_carry(Box box, mat3s axes, vec3s offset) {
    const vec3s size = box_size(box);
    vec3s reach = GLMS_VEC3_ZERO_INIT;
    for (int axis = 0; axis < 3; axis++) {
        reach = glms_vec3_muladds(glms_vec3_abs(axes.col[axis]), size.raw[axis] / 2, reach);
    }
    return box_about(glms_vec3_add(offset, glms_mat3_mulv(axes, box_middle(box))), reach);
}

static inline vec3s vec3_of(const float v[3]) {
    return (vec3s){{v[0], v[1], v[2]}};
}
