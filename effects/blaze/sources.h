/* What feeds the grid in one step, and what stands in its way. Render thread only. */
#pragma once

#include "blaze/grid.h"
#include "blaze/owners.h"

typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);

typedef struct {
    uint32_t count;
    float fastest;      /* the speed of the gas that leaves any source, in stage units a second */
    float frozen_reach; /* how far to either side a blaze at speed 0 is seen */
} Feeding;

/* Takes the blazes as they are at `now`, and finds each an owner. */
Feeding sources_gather(Sources *sources, Owners *owners, const View *view,
                       const Actor *const *actors, size_t count, Time now);

/* Finds where those and the obstacles lie in the grid, `dt` seconds after the last call, and sends
 * them to the GPU. Returns the number of obstacles there. */
uint32_t sources_place(Sources *sources, const Grid *grid, const View *view, Obstacles obstacles,
                       float dt);

/* After that, a digest of where they all lie, to a small part of a cell. */
uint64_t sources_layout(const Sources *sources);

void sources_bind(const Sources *sources);
