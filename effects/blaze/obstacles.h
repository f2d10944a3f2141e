/* The obstacles that lie in a grid, and how each moves. Any thread. */
#pragma once

#include "blaze/grid.h"
#include "render/frame/effect.h"

typedef struct {
    uint64_t serial;
    mat4s to_stage; /* from its own space */
} ObstaclePose;

typedef struct {
    GpuObstacle gpu[OBSTACLES_MAX];
    ObstaclePose poses[OBSTACLES_MAX];
    uint32_t count;
} ObstacleList;

/* The list holds them as they were `dt` seconds before, or none. If there are too many, the nearest
 * of the topmost layers are kept. */
void obstacles_place(ObstacleList *list, Obstacles obstacles, const Grid *grid, const View *view,
                     float dt);
