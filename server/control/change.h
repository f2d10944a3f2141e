/* Changes the scene by a command, and tells subscribers and modules. Control thread. */
#pragma once

#include "control/module.h"

/* As scene_apply(). `reply` may be NULL. */
bool control_apply(Control *control, const Command *command, Time now, cJSON *reply, Error *error);

/* Spreads fire, and then does as scene_advance(), with an event for each lifetime that ends. */
Time control_end_lifetimes(Control *control, Time now);

/* When the operator made the blackout that is on, in Unix time. Else TIME_NEVER. One made since the
 * start moves with the system's clock, so setting that does not make it any older. */
Time control_blackout_since(const Control *control);
