/* How a picture lies over the stage: a background, and a mask that must keep its register with it.
 * Any thread. */
#pragma once

#include "core/pose.h"

#include <math.h>

typedef struct {
    float aspect;   /* of the wall */
    float fill;     /* STAGE_BACKGROUND_FILL */
    float distance; /* STAGE_CAMERA_DISTANCE */
} Framing;

static inline Framing framing_of(const StagePose *stage, float aspect) {
    return (Framing){aspect, stage->params[STAGE_BACKGROUND_FILL].v[0],
                     stage->params[STAGE_CAMERA_DISTANCE].v[0]};
}

/* A picture's height, as a share of the wall's. */
static inline float framing_height(Framing framing, float picture_aspect) {
    const float fitted = framing.aspect / picture_aspect;
    return fminf(1, fitted) + framing.fill * fabsf(fitted - 1);
}
