/* The separate parts of a flat shape, such as the windows in a mask. Slow, and safe on any thread.
 */
#pragma once

#include "sdf/grid.h"

/* The width and height of a typical one. Each counts by its area, so that specks hardly do. The
 * grid must be flat, and have an inside. */
vec2s islands_typical_size(const SdfGrid *grid);
