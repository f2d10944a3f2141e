/* The distances to the exact solids, for C and GLSL alike. Any thread. */
#pragma once

#include "core/shape.h"

#include <cglm/types-struct.h>
#include <cglm/util.h>

/* The kind of every primitive that has a grid. */
enum {
    PRIMITIVE_GRID = SHAPE_KIND_COUNT
};

/* How far apart two metaballs start to merge, in radii. */
static const float METABALLS_MELT = 1.4f;

/* Far quicker than hypotf(), whose care over overflow is not needed here. */
static inline float length_2d(float x, float y) {
    return sqrtf(x * x + y * y);
}

/* The distance to where two fields at right angles are both negative. */
static inline float intersection(float a, float b) {
    return length_2d(glm_max(a, 0.0f), glm_max(b, 0.0f)) + glm_min(glm_max(a, b), 0.0f);
}

/* The lesser of two distances, with the crease between them filled in where they differ by less
 * than `width`. It is at most a quarter of that less than either. */
static inline float smooth_least(float a, float b, float width) {
    const float overlap = width - fabsf(a - b);
    return glm_min(a, b) - (overlap > 0.0f ? overlap * overlap / (4.0f * width) : 0.0f);
}

/* Negative inside. The solid has its middle at the origin, and reaches `extent` each way. */
static inline float solid_distance(uint32_t kind, vec3s extent, vec3s point) {
    const float above = fabsf(point.y) - extent.y;
    const float axial = length_2d(point.x, point.z);
    if (kind == SHAPE_BOX) {
        return intersection(intersection(fabsf(point.x) - extent.x, above),
                            fabsf(point.z) - extent.z);
    }
    if (kind == SHAPE_TORUS) {
        return length_2d(length_2d(point.x, point.y) - extent.x + extent.z, point.z) - extent.z;
    }
    if (kind == SHAPE_CYLINDER) {
        return intersection(axial - extent.x, above);
    }
    if (kind == SHAPE_CONE) {
        const float slope = 2.0f * extent.y * axial + extent.x * (point.y - extent.y);
        return glm_max(slope / length_2d(2.0f * extent.y, extent.x), above);
    }
    /* A sphere is a capsule with no waist. */
    return length_2d(axial, glm_max(above + extent.x, 0.0f)) - extent.x;
}

/* A flat outline that is `across` away, made solid to `half_depth` and rounded. */
static inline float extruded_distance(float across, float z, float half_depth, float rounding) {
    return intersection(across + rounding, fabsf(z) - half_depth + rounding) - rounding;
}
