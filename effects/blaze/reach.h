/* The part of the stage that one owner's gas is likely to be in, which the grid is laid to cover.
 * It is an estimate, since asking the GPU would stall it. Any thread. */
#pragma once

#include "blaze/frustum.h"
#include "render/frame/view.h"

/* All in the stage's own space, so that it holds while the camera moves. */
typedef struct {
    vec3s centre;
    mat3s axes;  /* from there to the sides of the source */
    vec3s trail; /* follows the centre, as slowly as the gas clears */
    vec3s carry; /* how far the gas is blown, thrown or pulled */
    float rise, spread;
} Reach;

/* `reach` has the last, unless it is `fresh`. `next` is in view space, and needs no trail.
 * `settling` is the share of the gas that has cleared since. */
void reach_update(Reach *reach, Reach next, mat4s to_stage, bool fresh, float settling);

/* Widens the depths to take it in, if it can be seen. It spreads by `least` or more. */
Depths reach_depths(const Reach *reach, Depths depths, const View *view, float least);
