/* Colour glyphs, whose outlines alone would be blank discs, as stencils. Slow. Any thread. */
#pragma once

#include "media/ink.h"

#include <pango/pango.h>

bool emoji_is_color_font(PangoFont *font);

/* `box` holds the glyphs' ink, in Pango's units, and fills the picture that the ink is found in.
 * That is at most `longest` pixels a side. NULL if there is none. */
Ink *emoji_ink(PangoFont *font, PangoGlyphString *glyphs, PangoRectangle box, int longest);
