/* A shape's tree as a list of primitives and of the steps that join them, with every copy written
 * out. Slow to make, and safe on any thread. */
#pragma once

#include "sdf/primitive.h"

typedef enum {
    CSG_PUSH, /* the step puts a primitive's distance on the stack */
    CSG_UNION,
    CSG_SUBTRACT,
    CSG_INTERSECT
} CsgOp;

typedef struct {
    CsgOp op;
    union {
        int primitive;
        float smooth;
    };
} CsgStep;

typedef struct {
    GArray *primitives; /* of Primitive */
    GArray *steps;      /* of RecipeStep, in postfix order; none if the shape has no inside */
    Box box;
    float gauge;        /* for its flames, */
    float core;         /* and the deepest that they should reach into it */
    bool flat;          /* whether it is one outline, made solid in the same way all over */
    float frame_aspect; /* of the first mask in it, as for a grid */
} Csg;

/* It leaves out the shape's own position, rotation and scale, and with `without_moving` its
 * metaballs that move. `grids` has the grid of each drawn shape in it, by `bake_key`, and must
 * outlive it. */
Csg csg_new(const Shape *shape, bool without_moving, GHashTable *grids);
void csg_clear(Csg *csg);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Csg, csg_clear)

float csg_distance(const Primitive *primitives, const CsgStep *steps, size_t count, vec3s point);

/* Copies to `kept` the steps that matter within `radius` of a point, and returns how many. */
size_t csg_prune(const Primitive *primitives, const CsgStep *steps, size_t count, vec3s point,
                 float radius, CsgStep *kept, float *distance);
