/* A piece of sound or one picture, as a source gives it. */
#pragma once

#include "core/moment.h"

enum {
    SOUND_RATE = 48000 /* samples a second */
};

typedef struct {
    Time at; /* of the picture, or of the first sample */

    const float *samples; /* with the channels interleaved */
    int count, channels;  /* the first is of each of those */

    const uint8_t *rgba; /* top row first, with no gap between rows */
    int width, height;
} Chunk;

static inline Time sound_span(int64_t samples) {
    return samples * TIME_SECOND / SOUND_RATE;
}
