/* The light that fires cast in one frame, for whatever they shine on. Render thread only. */
#pragma once

#include "core/snapshot.h"
#include "render/frame/view.h"

typedef struct {
    Box box;     /* the glowing volume */
    vec3s color; /* linear; about 1 in the brightest channel for a flame at its defaults */
    float soot;  /* from 0 to 1: how far it blackens the underside of an obstacle in its flames, */
    float reach; /* which rise this far from its middle */
} Light;

typedef struct {
    Light items[SCENE_SLOTS];
    size_t count;
} Lights;

/* Writes the lights, and returns how many. If there are too many, it makes one of all those in each
 * cell of a grid over the picture. */
size_t lights_merge(const Lights *lights, const View *view, Light merged[LAMPS_MAX]);

/* The area that their boxes show from the side, in all. A dim one counts for less. */
float lights_face(const Lights *lights);

/* An object adds one at most. */
static inline void lights_add(Lights *lights, Light light) {
    lights->items[lights->count++] = light;
}
