/* Flat shapes, drawn with Cairo and traced into grids. Slow, and safe on any thread. */
#pragma once

#include "core/error.h"
#include "core/shape.h"
#include "media/ink.h"
#include "sdf/grid.h"

#include <cairo.h>

/* A sheet to draw one on. Cairo's origin is its middle, with y down, in the shape's own units. */
typedef struct {
    cairo_t *cairo;
    SdfGrid *grid;
} Raster;

/* For ink of that size, with `density` texels to the unit or as many as are allowed. */
Raster raster_new(double width, double height, double density, TexelBudget budget);

/* Frees the rest. `tube` is as for contour_trace(), but in the shape's units. */
SdfGrid *raster_trace(Raster *raster, float tube);

/* Its unit is the height of a capital letter. */
SdfGrid *raster_text(const Shape *text, TexelBudget budget);

/* Its unit is the longer side of the ink; or, for a mask, half the picture's height, and then its
 * origin is the picture's middle. A picture that cannot be decoded is blank, and sets `error`. */
SdfGrid *raster_image(const Shape *image, TexelBudget budget, Error *error);

/* A ring, a star or a heart. */
SdfGrid *raster_symbol(const Shape *shape, TexelBudget budget);
