/* One shape as a distance field, in its object's coordinates. shaders/lib/sdf.glsl is the GPU's
 * twin of sdf_distance(). Any thread. */
#pragma once

#include "render/shapes/sdf_cache.h"
#include "sdf/primitive.h"

enum {
    SDF_ANCHORS = SDF_GRID_ANCHORS
};

typedef struct {
    Primitive primitive;
    int corner[2]; /* of its grid, in the texture */
    const vec4s
        *balls; /* metaballs that merge with the primitive, within the primitive's transform */
    int ball_count;
    bool hollow; /* there is nothing to it but the balls */
    bool blank;  /* a shape with no inside is a speck, for a morph to shrink to; alone it is not
                    shown */
    Box box;
    float core;  /* how deep its thick parts are, from surface to middle */
    float gauge; /* the size by which its flames are measured */
} Sdf;

bool sdf_needs_grid(const Shape *shape);

/* `stored` counts only if the shape needs a grid. */
Sdf sdf_from_shape(const Shape *shape, const CachedGrid *stored);

/* Adds the shape's metaballs that move, which it writes to `balls`. */
void sdf_add_balls(Sdf *sdf, const Shape *shape, double phase, uint32_t salt, vec4s *balls);

/* If it holds a mask, scales it as that picture would be as a background, and returns true. */
bool sdf_fit_frame(Sdf *sdf, Framing framing);

/* Between its lines; 0 for text and exact solids. */
static inline float sdf_spacing(const Sdf *sdf) {
    const Primitive *primitive = &sdf->primitive;
    return primitive->grid ? primitive->grid->spacing * primitive->transform.scale : 0;
}

/* Negative inside. */
float sdf_distance(const Sdf *sdf, vec3s point);

/* One of SDF_ANCHORS points spread through its inside. */
vec3s sdf_anchor(const Sdf *sdf, int index);

/* As Output.shape_status. */
ShapeStatus sdf_status(Feedback *feedback, const Shape *shape);
