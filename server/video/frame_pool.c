#include "video/frame_pool.h"

#include <string.h>

enum {
    SPARES_MAX = 3
};

struct FramePool {
    GAsyncQueue *spares;
};

typedef struct {
    GAsyncQueue *spares; /* a reference, while it is in use */
    _Alignas(max_align_t) char pixels[];
} PooledFrame;

FramePool *frame_pool_new(void) {
    return g_memdup2(&(FramePool){g_async_queue_new_full(g_free)}, sizeof(FramePool));
}

void frame_pool_free(FramePool *pool) {
    g_async_queue_unref(pool->spares);
    g_free(pool);
}

static void give_back(void *data) {
    PooledFrame *frame = data;
    g_autoptr(GAsyncQueue) spares = frame->spares;
    if (g_async_queue_length(spares) < SPARES_MAX) {
        g_async_queue_push(spares, frame);
    } else {
        g_free(frame);
    }
}

GBytes *frame_pool_copy(FramePool *pool, const void *pixels, size_t bytes) {
    PooledFrame *frame = g_async_queue_try_pop(pool->spares);
    frame = frame ? frame : g_try_malloc(sizeof *frame + bytes);
    if (!frame) {
        return NULL;
    }
    frame->spares = g_async_queue_ref(pool->spares);
    return g_bytes_new_with_free_func(memcpy(frame->pixels, pixels, bytes), bytes, give_back,
                                      frame);
}
