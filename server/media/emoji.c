#include "media/emoji.h"

#include <hb-ot.h>
#include <math.h>
#include <pango/pangocairo.h>

bool emoji_is_color_font(PangoFont *font) {
    hb_font_t *shaper = font ? pango_font_get_hb_font(font) : NULL;
    hb_face_t *face = shaper ? hb_font_get_face(shaper) : NULL;
    return face && (hb_ot_color_has_png(face) || hb_ot_color_has_palettes(face));
}

Ink *emoji_ink(PangoFont *font, PangoGlyphString *glyphs, PangoRectangle box, int longest) {
    const double scale = (double)longest / MAX(box.width, box.height);
    g_autoptr(Bitmap) bitmap =
        bitmap_new(MAX((int)lround(box.width * scale), 1), MAX((int)lround(box.height * scale), 1));
    bitmap->drawn = true;
    cairo_t *cairo = bitmap_open_cairo(bitmap);
    cairo_scale(cairo, (double)bitmap->width * PANGO_SCALE / box.width,
                (double)bitmap->height * PANGO_SCALE / box.height);
    cairo_move_to(cairo, -pango_units_to_double(box.x), -pango_units_to_double(box.y));
    pango_cairo_show_glyph_string(cairo, font, glyphs);
    bitmap_close_cairo(bitmap, cairo);
    return ink_find(bitmap, INK_AUTO);
}
