/* Decides which pixels of a picture are the logo, and which its background. Any thread. */
#pragma once

#include "core/shape.h"
#include "media/bitmap.h"

enum {
    INK_SIDE = 704, /* pixels at which a logo is decoded, to find its ink */
    INK_FRINGE = 2  /* pixels kept around the ink, for its soft edge */
};

typedef struct {
    int width, height; /* of the ink, without its fringe */
    int left, top;     /* of that, in the picture that it was found in */
    int picture_width, picture_height;
    int stride;     /* a multiple of 4 */
    uint8_t *cover; /* with the fringe, top row first; above 127 is ink */
} Ink;

typedef struct {
    ImageInk kind;
    float threshold; /* 0.5 is the cut that the picture itself suggests */
    bool invert;
    bool mask; /* its border is part of it, and it is seen far larger than a logo */
} InkChoice;

#define INK_AUTO ((InkChoice){IMAGE_INK_AUTO, .threshold = 0.5f})

InkChoice ink_choice_of(const Shape *image);

/* NULL if there is none. */
Ink *ink_find(const Bitmap *bitmap, InkChoice choice);
void ink_free(Ink *ink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ink, ink_free)

/* Paints it a pixel to the unit, with the corner of the ink, and not of its fringe, at that point.
 */
void ink_paint(const Ink *ink, cairo_t *cairo, double left, double top);
