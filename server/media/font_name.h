/* Reads a font's name as people write it, and finds what stands in for a missing one. Any thread.
 */
#pragma once

#include "media/font_case.h"

/* A family, or a list of them, with an optional style. If none of them is there, the description
 * also asks for a serif or a typewriter face if the name tells that it is one. */
PangoFontDescription *font_name_describe(const FontCase *fonts, const char *name);

bool font_name_is_installed(const FontCase *fonts, const char *name);
