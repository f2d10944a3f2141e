/* A picture as pixels. Any thread. */
#pragma once

#include "core/error.h"

#include <cairo.h>
#include <stdint.h>

typedef struct {
    int width, height;
    int full_width, full_height; /* of the picture in the file, when it stands upright */
    uint8_t *rgba;               /* top row first; sRGB; alpha is not multiplied in */
    bool drawn;                  /* from shapes, as an SVG is */
    char flaws[400];             /* what the file has that is not in it, in words; or empty */
} Bitmap;

/* Whether a file of that many pixels may be decoded. */
bool bitmap_check_size(uint32_t width, uint32_t height, Error *error);

/* Transparent black. */
Bitmap *bitmap_new(int width, int height);
void bitmap_free(Bitmap *bitmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bitmap, bitmap_free)

/* For drawing on a new one, whose pixels are Cairo's until it is closed. */
cairo_t *bitmap_open_cairo(Bitmap *bitmap);
void bitmap_close_cairo(Bitmap *bitmap, cairo_t *cairo);
