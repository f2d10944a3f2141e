/* The ways in which a picture can be drawn, from the cheapest to the best: a tier, and a canvas
 * that may be smaller than the picture. Any thread. */
#pragma once

#include "render/frame/quality.h"

enum {
    RUNGS_MAX = 48
};

typedef struct {
    Quality tier;
    double share; /* of the picture's pixels along each side, that the canvas has */
    bool whole;   /* it is the tier's own canvas, and so its top rung */
} Rung;

typedef struct {
    Rung rungs[RUNGS_MAX];
    int count;
} Ladder;

/* For a wall that is `rows` high. If it is `smooth`, smaller canvases fill in below each tier. */
Ladder ladder_of(Quality lowest, Quality highest, int rows, bool smooth);

/* That tier's top rung, or the nearest that there is. */
int ladder_top(const Ladder *ladder, Quality tier);
