/* The fingers on a touch wall, which belong to no client. Control thread. */
#pragma once

#include "control/module.h"

enum {
    SURFACE_FINGERS = 10 * LIMIT_FINGERS
};

/* A place in the whole picture, from (0, 0) at its top left to (1, 1). */
typedef struct {
    float x, y;
} SurfacePoint;

typedef struct {
    int count;
    SurfacePoint points[SURFACE_FINGERS];
} SurfaceFingers;

/* Replaces all of the wall's fingers. Like a client's, they lift unless this is called again within
 * two seconds. */
void touch_surface(Control *control, const SurfaceFingers *fingers, Time now);
