/* Measures that set a fire beside film. Any thread. */
#pragma once

#include "picture.h"

/* Of the pixels that are flame: those whose luma is over 60 of 255. Add frames to a zeroed one. */
typedef struct {
    double pixels;
    double white;      /* how many have every channel over 200 */
    double dark;       /* a luma under 150 */
    double cream;      /* one from 200 to 235 */
    double cream_blue; /* the sum of their blue, which is 164 on film and 105 in a yellow fire */
    double red;        /* less than 0.4 as much green as red; film's darkest have 0.55 */
} Look;

void look_add(Look *look, const Picture *picture, Region region);

/* The sum of the squared steps in luma from each pixel to the next one across, and up. */
typedef struct {
    double across, up;
} Sharpness;

Sharpness sharpness(const Picture *picture, Region region);

/* The most that green falls from one band to the next above it, against that at the region's foot.
 */
double seam_in(const Picture *picture, Region region);

/* How like each frame is to the one `lag` before it, from -1 to 1: the correlation of luma, over
 * the pixels that vary by more than 20 of 255. */
double likeness(const Picture *const *frames, int count, int lag);
