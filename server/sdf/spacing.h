/* How far apart the lines of a figure are. Slow, and safe on any thread. */
#pragma once

#include "sdf/grid.h"

/* The gap between one line and the next where they are closer than most, as seen from the front.
 * Where no line faces another, it is the figure's length. The grid must have an inside. */
float spacing_of_lines(const SdfGrid *grid);
