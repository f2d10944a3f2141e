/* Fetches pixels from the GPU behind a fence, so that nothing waits for them. Render thread only.
 */
#pragma once

#include "render/gl/gpu.h"

#include <stdint.h>

typedef struct {
    GpuBuffer buffer;
    GLsync fence; /* while a copy is on its way */
    bool mapped;
} Readback;

/* Check gpu_allocated() before using it. */
Readback readback_new(size_t bytes);
void readback_free(Readback *readback);

/* Each starts a copy, in place of any before. A texture comes as 8-bit RGBA. */
void readback_texture(Readback *readback, const Texture *texture);
void readback_buffer(Readback *readback, const GpuBuffer *buffer);

/* NULL unless a copy has just arrived, or does within `patience` microseconds. Any thread may read
 * it until the next is started. */
const uint8_t *readback_collect(Readback *readback, int64_t patience);
