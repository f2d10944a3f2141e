/* A picture with its soft edges made sharp, so that each pixel has the colour of one side or the
 * other, and the areas of one colour that this leaves. Any thread. */
#pragma once

#include "media/bitmap.h"
#include "media/cover.h"

#include <stdlib.h>

/* Red, green and blue with alpha multiplied in, and alpha. */
typedef struct {
    uint8_t v[4];
} Tint;

static inline Tint tint_of(const uint8_t *rgba) {
    return (Tint){{(uint8_t)(rgba[0] * rgba[3] / 255), (uint8_t)(rgba[1] * rgba[3] / 255),
                   (uint8_t)(rgba[2] * rgba[3] / 255), rgba[3]}};
}

static inline int tint_contrast(Tint a, Tint b) {
    const int red_green = MAX(abs(a.v[0] - b.v[0]), abs(a.v[1] - b.v[1]));
    const int blue_alpha = MAX(abs(a.v[2] - b.v[2]), abs(a.v[3] - b.v[3]));
    return MAX(red_green, blue_alpha);
}

typedef struct {
    int width, height;
    Tint *tints;
    int *areas; /* each pixel's, counted from 0; a gradient is one area */
    int area_count;
} Flats;

Flats flats_new(const Bitmap *bitmap);
void flats_clear(Flats *flats);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flats, flats_clear)

typedef struct {
    int shortest; /* an edge within fewer pixels is left out, */
    int contrast; /* and so is one with less than this on average */
    /* Half the line's width between two neighbouring pixels, or 0 for none there. */
    float (*radius_at)(int pixel, int neighbour, const void *user);
    const void *user;
} EdgePen;

/* Draws a line along the edges between colours. */
void flats_draw_edges(const Flats *flats, EdgePen pen, Cover *lines);
