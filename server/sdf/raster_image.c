#include "sdf/raster.h"

#include "media/media.h"
#include "sdf/islands.h"

enum {
    DECODED_SIDE_MAX = 2048, /* for a logo that is small within its picture */
    MASK_SIDE = 2048,        /* a mask spans the screen, and its parts may be small */
    MASK_SIDE_MAX = 4096,
    TRACED_SIDE_MIN = 256,
};

static Ink *decode_ink(const Shape *image, int longest, Error *error) {
    Error cause;
    g_autoptr(Bitmap) bitmap = media_decode(image->files[0].bytes, longest, &cause);
    if (!bitmap) {
        error_set(error, cause.code, "", "asset '%s' is left out: %s", image->asset, cause.message);
        return NULL;
    }
    return ink_find(bitmap, ink_choice_of(image));
}

static int longer_side(const Ink *ink) {
    return MAX(ink->width, ink->height);
}

/* Decodes it again, and larger, if its ink takes less than `least` of it. */
static Ink *find_ink(const Shape *image, int side, int side_max, double least, Error *error) {
    Ink *ink = image->file_count > 0 ? decode_ink(image, side, error) : NULL;
    if (ink && MAX(ink->picture_width, ink->picture_height) == side &&
        longer_side(ink) < (int)(least * side)) {
        ink_free(ink);
        ink = decode_ink(image, side_max, error);
    }
    return ink;
}

/* `unit` is in the picture's pixels. */
static Raster draw_ink(const Ink *ink, double unit, TexelBudget budget) {
    const double density = unit / longer_side(ink) * MAX(longer_side(ink), TRACED_SIDE_MIN);
    const Raster raster = raster_new(ink->width / unit, ink->height / unit, density, budget);
    cairo_scale(raster.cairo, 1 / unit, 1 / unit);
    ink_paint(ink, raster.cairo, -ink->width / 2.0, -ink->height / 2.0);
    return raster;
}

static SdfGrid *trace_logo(const Ink *ink, TexelBudget budget) {
    Raster raster = draw_ink(ink, longer_side(ink), budget);
    return raster_trace(&raster, 0);
}

/* The margins take no texels: the grid covers the ink, and is put where that was. */
static SdfGrid *trace_mask(const Ink *ink, TexelBudget budget) {
    const float height = (float)ink->picture_height;
    Raster raster = draw_ink(ink, height / 2, budget);
    SdfGrid *grid = raster.grid;
    grid->centre.x = (float)(2 * ink->left + ink->width - ink->picture_width) / height;
    grid->centre.y = (float)(ink->picture_height - 2 * ink->top - ink->height) / height;
    sdf_grid_set_frame(grid, (float)ink->picture_width / height);
    raster_trace(&raster, 0);
    if (grid->inked) {
        grid->island = islands_typical_size(grid);
    }
    return grid;
}

SdfGrid *raster_image(const Shape *image, TexelBudget budget, Error *error) {
    const bool mask = image->options[IMAGE_FRAME];
    g_autoptr(Ink) ink = mask ? find_ink(image, MASK_SIDE, MASK_SIDE_MAX, 0.5, error)
                              : find_ink(image, INK_SIDE, DECODED_SIDE_MAX, 0.2, error);
    return ink ? (mask ? trace_mask : trace_logo)(ink, budget) : sdf_grid_blank();
}
