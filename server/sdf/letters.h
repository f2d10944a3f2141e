/* Where each letter of a text is, for lighting one after another. Any thread. */
#pragma once

#include "sdf/grid.h"

#include <pango/pango.h>

/* Sets a grid's letters. `ink` is the layout's, whose middle is the grid's, and `scale` takes
 * Pango's units to the grid's. */
void letters_find(SdfGrid *grid, PangoLayout *layout, PangoRectangle ink, double scale);
