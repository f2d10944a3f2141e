/* A figure is an object's shape as it stands in one frame: morphed, placed on the stage, and lit
 * as far as the fire has spread. Shaders read it through lib/figure.glsl. Render thread only. */
#pragma once

#include "core/pose.h"
#include "render/mix.h"

/* Lengths are in stage units. */
typedef struct {
    uint32_t index; /* for the shaders' figure_at() */
    Box bounds;
    Box local;      /* the same, before the object's rotation, scale and position */
    vec3s centre;   /* the object's position, which need not be the middle of its shape */
    float core;     /* how deep its thick parts are, from surface to middle */
    float gauge;    /* the size by which its flames are measured */
    float grain;    /* between its samples, over which to take a normal; 0 if it is exact */
    int part_count; /* the least FIGURE_PARTS with which a shader can draw it */
    int price;      /* of a distance to it, which is 1 just when it has one part */

    mat3s to_stage; /* rotation and scale */
    Mix mix;
} Figure;

typedef struct Figures Figures;

Figures *figures_new(void);
void figures_free(Figures *figures);

/* Takes in the lattices that the workers have finished. */
void figures_begin_frame(Figures *figures, Time now);

/* Forgets the figures added so far. */
void figures_begin(Figures *figures);

/* Whether a shape can be drawn; if not, a worker is set to make it. */
bool figures_prepare(Figures *figures, const Shape *shape);

/* Whether no shape is being made, or made again. Until then a frame depends on the workers' speed.
 */
bool figures_settled(const Figures *figures);

/* False if there is nothing to show, because none of its shapes is ready or has any inside. */
bool figures_add(Figures *figures, const Pose *pose, Figure *figure);

/* Sends the figures to the GPU and binds them. False if a shape was not ready. */
bool figures_finish(Figures *figures);

/* One of PART_ANCHORS points spread through the figure, which glide along as it morphs. */
vec3s figure_anchor(const Figure *figure, int index);
