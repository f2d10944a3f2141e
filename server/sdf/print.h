/* The colours of an `image` shape. Any thread. */
#pragma once

#include "sdf/derived.h"

enum {
    PRINT_SIDE = 1024,
    PRINT_LEVELS = 7
};

/* Makes a square of RGBA bytes, top row first, that the box round the shape's ink is stretched to.
 * Its mipmaps follow it. It is white if the picture cannot be drawn. */
extern const Derivation print_derivation;
