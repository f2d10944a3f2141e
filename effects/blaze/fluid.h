/* Steps the simulation in a grid. Render thread only. */
#pragma once

#include "blaze/pressure.h"
#include "render/gl/timer.h"
#include "render/shapes/instance.h"

typedef struct {
    GLuint survey, burn, borne, adopt;
    GLuint flow, obstructed_flow;
    InstanceProgram matter, outline;
    Pressure pressure;
} Fluid;

/* Does nothing if `error` is already set. */
Fluid fluid_new(const EffectType *type, GError **error);

/* The sources, their owners and their instances must be bound. `cost` is the costliest instance's.
 */
void fluid_step(const Fluid *fluid, Grid *grid, const GridStep *step, int cost, Timer *timer);

/* Finds the last step's pressure, if that is still to do. A picture does not need it, and whatever
 * does calls this first. */
void fluid_settle(const Fluid *fluid, Grid *grid, Timer *timer);

/* Empties a grid in which a fire has burnt. */
void fluid_wipe(const Fluid *fluid, Grid *grid, Timer *timer);

/* Lays `grid` in that frustum, with the fire of `old`. It must be `old` itself, or empty. Take a
 * step before drawing it. */
void fluid_adopt(const Fluid *fluid, Grid *grid, const Frustum *frustum, Grid *old, Timer *timer);
