/* Runs the spread of fire in the live scene, and tells clients of it. Control thread. */
#pragma once

#include "burn/spread.h"
#include "control/module.h"

Spreader *burning_new(Control *control);

/* As spread_advance(), in short steps once the server runs. */
Time burning_advance(Control *control, Time now);

/* After a restart: passes fire on as it would have since the scene was saved. */
void burning_make_up(Control *control, Time then, Time now);

/* Of BurnShares by object, for those whose fronts are at hand. */
GHashTable *burning_shares(Control *control, Time now);

/* Whether a restart could not work out from the show how far its solids have burnt. */
bool burning_outruns_show(const Control *control);
