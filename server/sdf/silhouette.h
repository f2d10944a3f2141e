/* What a video shape takes of one frame, and the little that the CPU has to know of it. Any thread.
 */
#pragma once

#include "core/shape.h"
#include "core/video_feed.h"
#include "sdf/grid.h"

/* A pixel is inside where `sign` times its strength less the `threshold` is above 0. */
typedef struct {
    const uint8_t *plane;
    int width, height;     /* 0 if there is no picture */
    float sign, threshold; /* strengths run from 0 to 1 */
    bool mirror;
    int crop[4]; /* the first column and row that count as it is seen, y up; and the first past them
                  */
} Silhouette;

Silhouette silhouette_of(const Shape *video, const KeyedFrame *frame);

/* Each is a grid with no texels, which the GPU fills in, and with a mask's units. The inside of the
 * first is all that the crop leaves. */
SdfGrid silhouette_frame(const Silhouette *silhouette);
SdfGrid silhouette_survey(const Silhouette *silhouette);
