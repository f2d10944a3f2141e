/* Rewrites what drawing programs put in an SVG and librsvg does not draw, and names what cannot be
 * drawn at all. It lifts the XML parser's limits, so it belongs under the caps of confine.h. */
#pragma once

#include "core/error.h"

/* NULL if it is not XML. Each flaw that remains is appended to `flaws`, in words. */
GBytes *svg_mend(const char *text, size_t size, GString *flaws, Error *error);
