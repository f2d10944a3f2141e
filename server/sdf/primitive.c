#include "sdf/primitive.h"

static const float SPECK = 1e-3f;

/* A volume is not cut to any depth. */
static const float UNCUT = 1e15f;

/* The flames on a pen's stroke stop growing with its length at this many radii. */
static const float ROD_GAUGE = 7.5f;

bool primitive_is_solid(const Shape *shape) {
    return shape_types[shape->kind].solid.core > 0 || shape->kind == SHAPE_LINE;
}

static vec3s solid_half_size(const Shape *shape) {
    const ShapeType *type = &shape_types[shape->kind];
    vec3s half = GLMS_VEC3_ZERO_INIT;
    for (size_t i = 0; i < MIN(type->numbers.count, 2); i++) {
        const bool vector = type->numbers.rows[i].type == PARAM_VECTOR;
        for (int axis = 0; axis < 3; axis++) {
            half.raw[axis] +=
                type->solid.half_size[axis][i] * shape->numbers[i].v[vector ? axis : 0];
        }
    }
    return half;
}

/* A long thin bar carries taller flames than its thickness alone would give it. */
static float gauge_of(vec3s half) {
    const float least = glms_vec3_min(half);
    const float most = glms_vec3_max(half);
    const float middle = half.x + half.y + half.z - least - most;
    return 2 * powf(least, 0.45f) * powf(glm_max(middle, least), 0.35f) * powf(most, 0.2f);
}

Primitive primitive_ball(vec3s centre, float radius) {
    Primitive ball = {
        SHAPE_SPHERE, TRANSFORM_IDENTITY, glms_vec3_broadcast(radius), radius, radius, 2 * radius,
        NULL};
    ball.transform.origin = centre;
    return ball;
}

Primitive primitive_rod(vec3s from, vec3s to, float radius) {
    Primitive rod = primitive_ball(glms_vec3_center(from, to), radius);
    const float span = glms_vec3_distance(from, to);
    rod.kind = SHAPE_CAPSULE;
    rod.half_size.y += span / 2;
    rod.gauge = ROD_GAUGE * radius;
    if (span > 1e-6f) {
        /* A rod that lies in the picture's plane is turned about z alone. */
        const vec3s along = glms_vec3_divs(glms_vec3_sub(to, from), span);
        const vec3s front = fabsf(along.z) < 0.9f ? GLMS_ZUP : GLMS_XUP;
        const vec3s across = glms_vec3_normalize(glms_vec3_cross(along, front));
        rod.transform.turn = (mat3s){.col = {across, along, glms_vec3_cross(across, along)}};
    }
    return rod;
}

Primitive primitive_of_solid(const Shape *shape) {
    if (shape->kind == SHAPE_LINE) {
        return primitive_rod(vec3_of(shape->numbers[LINE_FROM].v),
                             vec3_of(shape->numbers[LINE_TO].v), shape_number(shape, LINE_RADIUS));
    }
    const vec3s half = solid_half_size(shape);
    const float least = glms_vec3_min(half);
    const ShapeSolid *solid = &shape_types[shape->kind].solid;
    return (Primitive){.kind = shape->kind,
                       .transform = TRANSFORM_IDENTITY,
                       .half_size = half,
                       .rounding = solid->round ? least : 0,
                       .core = solid->core * least,
                       .gauge = gauge_of(half)};
}

Primitive primitive_of_grid(const Shape *shape, const SdfGrid *grid) {
    Primitive primitive = {.kind = PRIMITIVE_GRID,
                           .transform = TRANSFORM_IDENTITY,
                           .half_size.z = grid->size[2] > 1 ? UNCUT : grid->half_depth,
                           .rounding = grid->rounding,
                           .gauge = grid->gauge,
                           .grid = grid};
    const bool sized = shape->kind == SHAPE_TEXT ||
                       (shape->kind == SHAPE_IMAGE && !shape->options[IMAGE_FRAME]) ||
                       shape_types[shape->kind].holds == SHAPE_HOLDS_MODEL;
    primitive.transform.scale = sized ? shape_number(shape, 0) : 1;
    primitive.transform.origin = glms_vec3_scale(grid->centre, primitive.transform.scale);
    if (shape->kind == SHAPE_TEXT) {
        primitive.half_size.z = shape_number(shape, TEXT_DEPTH) * grid->gauge / 2;
    } else if (shape->kind == SHAPE_IMAGE) {
        primitive.half_size.z = shape_number(shape, IMAGE_DEPTH) / primitive.transform.scale / 2;
    } else if (shape->kind == SHAPE_VIDEO) {
        primitive.half_size.z = shape_number(shape, VIDEO_DEPTH) / 2;
    }
    primitive.core = glm_min(grid->core, primitive.half_size.z);
    if (primitive.gauge == 0) {
        const vec2s size = grid->island.x > 0 ? grid->island : glms_vec2(box_size(grid->ink));
        primitive.gauge = glm_min(gauge_of((vec3s){{size.x / 2, size.y / 2, primitive.core}}),
                                  12 * primitive.core);
    }
    return primitive;
}

bool primitive_of_shape(const Shape *shape, const SdfGrid *grid, Primitive *primitive) {
    const bool solid = primitive_is_solid(shape);
    const bool inked = grid && grid->inked;
    *primitive = solid   ? primitive_of_solid(shape)
                 : inked ? primitive_of_grid(shape, grid)
                         : primitive_ball(GLMS_VEC3_ZERO, SPECK);
    if (shape->placed) {
        const Transform transform = transform_of(shape->placing);
        primitive->transform = transform_compose(&transform, &primitive->transform);
    }
    return solid || inked;
}

static float own_distance(const Primitive *primitive, vec3s point) {
    return primitive->grid ? extruded_distance(sdf_grid_distance(primitive->grid, point), point.z,
                                               primitive->half_size.z, primitive->rounding)
                           : solid_distance(primitive->kind, primitive->half_size, point);
}

float primitive_distance(const Primitive *primitive, vec3s point) {
    return primitive->transform.scale *
           own_distance(primitive, transform_point_inverse(&primitive->transform, point));
}

Box primitive_box(const Primitive *primitive) {
    Box box = box_about(GLMS_VEC3_ZERO, primitive->half_size);
    if (!primitive->grid) { /* a round edge reaches no farther when it is turned */
        const Box skeleton =
            transform_box(&primitive->transform, box_grow(box, -primitive->rounding));
        return box_grow(skeleton, primitive->rounding * primitive->transform.scale);
    }
    box = primitive->grid->ink;
    if (primitive->grid->size[2] == 1) {
        box.low.z = -primitive->half_size.z;
        box.high.z = primitive->half_size.z;
    }
    return transform_box(&primitive->transform, box);
}

static float fraction(float positive) {
    return positive - (float)(int)positive;
}

static vec3s own_anchor(const Primitive *primitive, int index) {
    /* Steps of the plastic number's powers fill a square evenly. */
    const float along = ((float)index + 0.5f) / SDF_GRID_ANCHORS * 2 - 1;
    const float u = fraction(0.5f + 0.754878f * (float)index);
    const float v = fraction(0.5f + 0.569840f * (float)index);
    const vec3s half = primitive->half_size;
    float radius = 0.9f * sqrtf(v);
    switch (primitive->kind) {
    case SHAPE_BOX:
        return glms_vec3_mul(half, (vec3s){{along, 2 * u - 1, 2 * v - 1}});
    case SHAPE_TORUS: {
        const float ring = half.x - half.z + half.z * (u - 0.5f);
        return (vec3s){
            {ring * sinf(GLM_PIf * along), ring * cosf(GLM_PIf * along), half.z * (v - 0.5f)}};
    }
    case PRIMITIVE_GRID: {
        const float depth = primitive->grid->size[2] > 1 ? 0 : half.z - primitive->rounding;
        return glms_vec3_add(primitive->grid->anchors[index], (vec3s){{0, 0, depth * (v - 0.5f)}});
    }
    case SHAPE_CONE:
        radius *= (1 - along) / 2;
        break;
    case SHAPE_CYLINDER:
        break;
    default:
        radius *= sqrtf(1 - along * along);
    }
    const float turn = 2 * GLM_PIf * u;
    vec3s anchor = glms_vec3_mul(half, (vec3s){{radius * cosf(turn), along, radius * sinf(turn)}});
    /* A solid that has no case above may not fill its ellipsoid. */
    for (int i = 0; i < 8 && own_distance(primitive, anchor) > 0; i++) {
        anchor = glms_vec3_scale(anchor, 0.8f);
    }
    return anchor;
}

vec3s primitive_anchor(const Primitive *primitive, int index) {
    return transform_point(&primitive->transform, own_anchor(primitive, index));
}
