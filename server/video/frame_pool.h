/* Copies of frames, in memory that is used again: faulting in a new 4K frame takes longer than
 * copying it. Any thread. Private to this folder. */
#pragma once

#include <glib.h>

typedef struct FramePool FramePool;

FramePool *frame_pool_new(void);

/* Its copies may outlive it. */
void frame_pool_free(FramePool *pool);

/* NULL if there is no memory. Every copy from one pool must have the same size. */
GBytes *frame_pool_copy(FramePool *pool, const void *pixels, size_t bytes);
