/* What the shaders that make a video shape's field share with C. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    SILHOUETTE_MARGIN = 4, /* texels round the picture */
    VIDEO_GROUP = 8,
    UNIT_EDGES = 2
};

/* Uniform locations. */
enum {
    AT_PICTURE_SIZE,
    AT_CROP,
    AT_KEYING,
    AT_JUMP,
    AT_CORNER,
    AT_SCALES
};
