/* What `flame` hands to its shaders. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    FLAME_OCTAVES = 3,
    FLAME_BRICK = 4, /* voxels along each side of the bricks that grids are made of */
};

/* Lengths are in stage units. */
typedef struct {
    VEC3 low; /* of the box that it burns in */
    float gauge;
    VEC3 high;
    float skin; /* the depth over which fuel rises by 1 at the plume's surface */
    VEC3 centre;
    float glow;
    VEC3 grid_origin; /* its first voxel; the grid holds the whole box */
    uint32_t instance;
    VEC3 voxel_size;
    uint32_t first_brick;
    IVEC3 corner; /* in the atlas */
    float eddy;   /* the size of its swirls */
    IVEC3 voxels;
    float thin;  /* 1 for strokes, such as letters', and 0 for a solid */
    VEC3 facing; /* out of the shape's front; 0 if that is turned from the eye */
    float pixel; /* the finest detail that can be shown, in eddies */
    Drift drift;
    VEC4 octaves[FLAME_OCTAVES]; /* how far each octave of noise has drifted */
    VEC2 flow;                   /* the way that the gas goes, across the picture */
    VEC2 rise;                   /* of its free gas, as seen, in a second */
    VEC2 flight;                 /* and of the whole flame */
    float small;                 /* 1 for fine print, and 0 for a title */
    float shallow; /* less than 1 for a shape so deep that its glow would drown its sheets */
    float travel;  /* the length of its drift */
    float stray;   /* the furthest that the fine octaves may carry the gas */
    float sway;    /* and the coarse one */
    float step;
} FlameItem;
