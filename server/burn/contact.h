/* Where flames touch fuel. A flame counts as a cone that stands on its source, since the simulated
 * one differs from run to run. Points are on the stage. Any thread. */
#pragma once

#include "burn/fuel.h"

typedef struct {
    const Object *object;
    Transform transform;
    Primitive shape;  /* of a fire; */
    const Fuel *fuel; /* or of a solid that burns */
    vec3s way;        /* from root to tip */
    float width;      /* to either side, at the root */
    Box box;
    GArray *roots; /* of vec3s: some places that flame, once they are needed */
} Plume;

void plume_clear(void *plume);

/* A solid that may catch. */
typedef struct {
    const Object *object;
    const Fuel *fuel;
    Transform transform;
    Box box;
} Tinder;

/* `wind` is the stage's. The first is false if the fire has no flames just now. */
bool plume_of_fire(const Pose *pose, const Primitive *shape, vec3s wind, Time now, Plume *plume);
Plume plume_of_fuel(const Tinder *burning);

Tinder tinder_of(const Object *object, const Fuel *fuel, Time now);

/* Whether a node could be lit, and is not about to be by a flame beside it. */
bool tinder_is_apt(const Tinder *tinder, int node);

/* Finds a dry, apt place in the flames. Of a large source, each tick tries another part. */
bool contact_find(Plume *plume, const Tinder *tinder, Effort *effort, vec3s *point);
