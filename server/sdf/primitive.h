/* One simple solid or one grid, as it stands among others. shaders/lib/sdf.glsl is the GPU's
 * twin of primitive_distance(). Any thread. */
#pragma once

#include "sdf/grid.h"
#include "sdf/transform.h"

typedef struct {
    uint32_t kind;       /* a ShapeKind, or PRIMITIVE_GRID */
    Transform transform; /* the lengths below are within it */
    vec3s half_size;     /* with the kind it defines a solid; of a grid, only z counts */
    float rounding;      /* the radius of its edges */
    float core;          /* how deep its thick parts are, from surface to middle */
    float gauge;         /* the size by which its flames are measured */
    const SdfGrid *grid;
} Primitive;

/* Whether a shape is one solid with a formula of its own, and so needs no grid. */
bool primitive_is_solid(const Shape *shape);

/* These leave out the shape's own position, rotation and scale. */
Primitive primitive_of_solid(const Shape *shape);
Primitive primitive_of_grid(const Shape *shape, const SdfGrid *grid);

/* With them. False, with a speck in its place, unless it is a solid or `grid` has an inside. */
bool primitive_of_shape(const Shape *shape, const SdfGrid *grid, Primitive *primitive);

Primitive primitive_ball(vec3s centre, float radius);
Primitive primitive_rod(vec3s from, vec3s to, float radius);

/* Negative inside. */
float primitive_distance(const Primitive *primitive, vec3s point);
Box primitive_box(const Primitive *primitive);

/* One of SDF_GRID_ANCHORS points spread through its inside. */
vec3s primitive_anchor(const Primitive *primitive, int index);
