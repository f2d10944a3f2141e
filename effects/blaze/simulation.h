/* Keeps the fire in time: fixed steps, whatever the frame rate, in the grid of the tier being
 * drawn, and none at all while nothing burns. Render thread only. */
#pragma once

#include "blaze/fluid.h"
#include "blaze/sources.h"

typedef struct {
    EffectSetup setup;
    float aspect;
    GridKeep keep;
    Fluid fluid;
    Owners *owners;
    Sources *sources;
    Grid grids[QUALITY_TIERS];

    Grid outgrown;        /* holds the fire from a change of aspect until the next step */
    Grid *grid;           /* the one with the fire in it; NULL while nothing burns */
    Time epoch;           /* steps are counted from here */
    int64_t steps;        /* taken since then */
    int parts;            /* into which the last was split */
    uint32_t parts_taken; /* since the fire was lit */
    double elapsed;       /* simulated seconds since the fire was lit */
    double billows;       /* their cycles since then */
    uint64_t jumps;       /* the scene's, as last seen */
    Time reached;         /* the moment of the last step */
    double cold;          /* for this many more simulated seconds, a warm-up is owed */
    float frozen_reach;   /* as in Feeding */
} Simulation;

/* It must be cleared even if this sets `error`. */
void simulation_init(Simulation *self, const EffectSetup *setup, GError **error);
void simulation_clear(Simulation *self);

/* Allocates the grids for a wall of that aspect. The fire carries over. */
void simulation_resize(Simulation *self, float aspect, GError **error);

/* Puts the fire out at once, and lets time start again. */
void simulation_restart(Simulation *self);

/* Takes the steps that are due by frame->now, each with the blazes as they are at its moment. */
void simulation_advance(Simulation *self, Frame *frame, DrawList *draw_list);

/* How long ago the last step was, in lengths of its last part. Only while something burns. */
float simulation_since_step(const Simulation *self, Time now);
