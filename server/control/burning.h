/* Runs the spread of fire in the live scene, and tells clients of it. Control thread. */
#pragma once

#include "control/module.h"

Spreader *burning_new(Control *control);

/* As spread_advance(). */
Time burning_advance(Control *control, Time now);
