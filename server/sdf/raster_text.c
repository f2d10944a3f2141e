#include "sdf/raster.h"

#include "media/emoji.h"
#include "media/typeset.h"
#include "sdf/letters.h"

static const double CAPITAL_TEXELS = 96;

/* A stroke of ordinary weight, in capital heights, and the texels across that it needs to show. */
static const double USUAL_STROKE = 0.12;
static const double THINNEST_STROKE = 1.5;

enum {
    EMOJI_SIDE = 192, /* pixels; more than the fonts that are made of pictures have */
    EMOJI_SIDE_MIN = 24
};

/* From the left end of the run's baseline. */
static void paint_emoji(cairo_t *cairo, const PangoGlyphItem *run, double x, double y) {
    PangoFont *font = run->item->analysis.font;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        PangoGlyphString one = {1, run->glyphs->glyphs + i, run->glyphs->log_clusters + i, 1};
        PangoRectangle box;
        pango_glyph_string_extents(&one, font, &box, NULL);
        double texels = pango_units_to_double(box.width);
        cairo_user_to_device_distance(cairo, &texels, &(double){0});
        const int side = (int)CLAMP(2 * texels, EMOJI_SIDE_MIN, EMOJI_SIDE);
        g_autoptr(Ink) ink =
            box.width > 0 && box.height > 0 ? emoji_ink(font, &one, box, side) : NULL;
        if (ink) {
            cairo_save(cairo);
            cairo_translate(cairo, x + pango_units_to_double(box.x),
                            y + pango_units_to_double(box.y));
            cairo_scale(cairo, pango_units_to_double(box.width) / ink->picture_width,
                        pango_units_to_double(box.height) / ink->picture_height);
            ink_paint(ink, cairo, ink->left, ink->top);
            cairo_restore(cairo);
        }
        x += pango_units_to_double(one.glyphs->geometry.width);
    }
}

/* Paints the emoji, and adds the letters to the path. */
static void draw_runs(cairo_t *cairo, PangoLayout *layout) {
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
    do {
        const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
        PangoRectangle room;
        pango_layout_iter_get_run_extents(iter, NULL, &room);
        const double x = pango_units_to_double(room.x);
        const double y = pango_units_to_double(pango_layout_iter_get_baseline(iter));
        if (run && emoji_is_color_font(run->item->analysis.font)) {
            paint_emoji(cairo, run, x, y);
        } else if (run) {
            cairo_move_to(cairo, x, y);
            pango_cairo_glyph_string_path(cairo, run->item->analysis.font, run->glyphs);
        }
    } while (pango_layout_iter_next_run(iter));
}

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
    cairo_translate(cairo, -(ink.x + ink.width / 2.0) / PANGO_SCALE,
                    -(ink.y + ink.height / 2.0) / PANGO_SCALE);
    draw_runs(cairo, layout);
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
