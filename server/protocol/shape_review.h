/* Finds what texts and pictures lack, which only loading them can tell. Any thread. */
#pragma once

#include "core/image.h"
#include "core/shape.h"
#include "json/json.h"

/* Quick. Whether it holds a text or a picture that could lack anything. */
bool shape_needs_review(const Shape *shape);

/* Slow. Appends the characters that no font covers, and the fonts that are not there. */
void shape_review_texts(const Shape *shape, GString *glyphs, GPtrArray *fonts);

/* Slow. False, with a warning that has no path, if anything else is amiss with that one node. */
bool shape_review_node(const Shape *node, Error *warning);
bool background_review(const Image *image, Error *warning);

/* Adds to the reply's `warnings`, unless they have its message already. */
void warning_put(cJSON *reply, const Error *warning);
