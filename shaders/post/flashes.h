/* What the guard against flashing remembers. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    FLASHES_A_SECOND = 3,
    FLASH_DIM_SIDE = 8, /* pixels of a group that dims */
};

/* All zeros is a picture that has been black for long. */
typedef struct {
    uint32_t groups[3];                    /* to dim with; none if there is no need */
    float gain;                            /* of the picture's bytes */
    uint32_t counts_for[FLASHES_A_SECOND]; /* microseconds, of each of the last flashes */
    uint32_t lit;                          /* whether it last rose, rather than fell, */
    float extreme;                         /* and the highest or lowest luminance since */
} GpuFlashes;
