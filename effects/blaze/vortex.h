/* The ring of air that rolls a fireball into a mushroom. A real one is spun up in a skin far
 * thinner than the cells, so the grid is told of it. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "shaders/blaze/shared.h"

/* On the stage. All zeros is none. */
typedef struct {
    vec3s centre;
    float size; /* the radius of the fuel that it began as */
    float age;  /* seconds */
} Vortex;

Vortex vortex_about(vec3s centre, float size);

/* It climbs, and drifts with the wind. */
void vortex_advance(Vortex *vortex, vec3s wind, float dt);

/* Its `grip` is 0 once it has died away. */
GpuVortex vortex_seen(const Vortex *vortex, const Camera *camera);
