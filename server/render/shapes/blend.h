/* The shapes of a morph as one distance field, in their object's coordinates. Each is stretched to
 * the box that lies between theirs, so that shapes of any two sizes overlap. Any thread. */
#pragma once

#include "render/shapes/sdf.h"

/* An SDF, and how it enters the blend. */
typedef struct {
    Sdf sdf;
    const Shape *shape;
    float weight;
    vec3s squeeze, shift; /* from the blend's coordinates to the SDF's */
    float gain;           /* its weight, and the way back for its distances */
    bool framed;          /* whether it holds a mask */
} BlendTarget;

typedef struct {
    const BlendTarget *targets;
    int count;
    Box box;
} SdfBlend;

/* Each target has its SDF, shape and weight; this scales the weights to a sum of 1. */
SdfBlend blend_of(BlendTarget *targets, int count);

/* A plain mix of two fields is empty wherever the shapes do not overlap. This is the swell that
 * leaves the SDFs' anchors, on average, as deep in the blend as each was in its own SDF: so some
 * anchor is always inside, and at either end of a morph the swell is zero. */
float blend_swell(const SdfBlend *blend);

/* Whether two mixes are sure to have the same swell. */
bool blend_alike(const SdfBlend *a, const SdfBlend *b);

vec3s blend_anchor(const SdfBlend *blend, int index);
