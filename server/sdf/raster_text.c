#include "sdf/raster.h"

#include "media/typeset.h"
#include "sdf/letters.h"

static const double CAPITAL_TEXELS = 96;

/* A stroke of ordinary weight, in capital heights, and the texels across that it needs to show. */
static const double USUAL_STROKE = 0.12;
static const double THINNEST_STROKE = 1.5;

SdfGrid *raster_text(const Shape *text, TexelBudget budget) {
    double capital = 0;
    g_autoptr(PangoLayout) layout = typeset(text, &capital);
    PangoRectangle ink;
    pango_layout_get_extents(layout, &ink, NULL);

    const double widest = shape_number(text, TEXT_WIDTH) / shape_number(text, TEXT_SIZE);
    const double shrunk = widest > 0 ? CLAMP(widest * capital / MAX(ink.width, 1), 1e-4, 1) : 1;
    const double scale = shrunk / capital;
    Raster raster =
        raster_new(ink.width * scale, ink.height * scale, CAPITAL_TEXELS / shrunk, budget);
    raster.grid->gauge = (float)shrunk;
    letters_find(raster.grid, layout, ink, scale);

    /* As a path, since Cairo snaps glyphs to whole pixels and keeps each one that it has drawn. */
    cairo_t *cairo = raster.cairo;
    cairo_scale(cairo, scale * PANGO_SCALE, scale * PANGO_SCALE);
    cairo_move_to(cairo, -(ink.x + ink.width / 2.0) / PANGO_SCALE,
                  -(ink.y + ink.height / 2.0) / PANGO_SCALE);
    pango_cairo_layout_path(cairo, layout);
    cairo_fill_preserve(cairo);

    /* In a coarse grid strokes would fall between the texels, so they are made bolder. */
    const double lacking = THINNEST_STROKE * raster.grid->texel.x - USUAL_STROKE * shrunk;
    if (lacking > 0) {
        cairo_set_line_width(cairo, lacking / scale / PANGO_SCALE);
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
        cairo_stroke(cairo);
    }
    return raster_trace(&raster, 0);
}
