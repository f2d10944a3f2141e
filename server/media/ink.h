/* Decides which pixels of a picture are the logo, and which its background. Any thread. */
#pragma once

#include "media/bitmap.h"

enum {
    INK_FRINGE = 2 /* pixels kept around the ink, for its soft edge */
};

typedef struct {
    int width, height; /* of the ink, without its fringe */
    int left, top;     /* of that, in the picture that it was found in */
    int picture_width, picture_height;
    int stride;     /* a multiple of 4 */
    uint8_t *cover; /* with the fringe, top row first; above 127 is ink */
} Ink;

typedef struct {
    float threshold; /* 0.5 is the cut that the picture itself suggests */
    bool invert;
    bool opaque; /* all that is not transparent is ink, whatever its colour */
} InkChoice;

/* NULL if there is none. */
Ink *ink_find(const Bitmap *bitmap, InkChoice choice);
void ink_free(Ink *ink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ink, ink_free)
