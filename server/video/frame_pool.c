#include "video/frame_pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SPARES_MAX = 3,
    HUGE_PAGE_BYTES = 2 << 20
};

struct FramePool {
    GAsyncQueue *spares;
};

typedef struct {
    GAsyncQueue *spares; /* a reference, while it is in use */
    void *pixels;
} PooledFrame;

static void free_frame(void *data) {
    g_autofree PooledFrame *frame = data;
    free(frame->pixels);
}

/* In huge pages, which are quicker both to copy and to lend to a pipe. */
static PooledFrame *make_frame(size_t bytes) {
    void *pixels = NULL;
    if (posix_memalign(&pixels, HUGE_PAGE_BYTES, bytes) != 0) {
        return NULL;
    }
    madvise(pixels, bytes, MADV_HUGEPAGE);
    return g_memdup2(&(PooledFrame){.pixels = pixels}, sizeof(PooledFrame));
}

FramePool *frame_pool_new(void) {
    return g_memdup2(&(FramePool){g_async_queue_new_full(free_frame)}, sizeof(FramePool));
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
        free_frame(frame);
    }
}

GBytes *frame_pool_copy(FramePool *pool, const void *pixels, size_t bytes) {
    PooledFrame *frame = g_async_queue_try_pop(pool->spares);
    frame = frame ? frame : make_frame(bytes);
    if (!frame) {
        return NULL;
    }
    frame->spares = g_async_queue_ref(pool->spares);
    return g_bytes_new_with_free_func(memcpy(frame->pixels, pixels, bytes), bytes, give_back,
                                      frame);
}
