/* Live video, as the render and control threads get it. Any thread, and no call waits for a
 * reader. */
#pragma once

#include "core/limit.h"
#include "core/moment.h"

#include <stddef.h>

typedef enum {
    LAYOUT_OPAQUE,   /* the picture, with its background */
    LAYOUT_ALPHA,    /* straight alpha, and no background */
    LAYOUT_KEY_FILL, /* twice as wide: that over black on the left, and its alpha in grey beside it
                      */
    LAYOUT_COUNT
} FrameLayout;

typedef struct {
    const uint8_t *rgba; /* top row first */
    int width, height;
    FrameLayout layout;
    Time at;          /* when it was begun */
    double fps;       /* that frames are meant to come at */
    unsigned targets; /* a bit for each that it was asked for by */
} VideoFrame;

static inline size_t video_frame_bytes(const VideoFrame *frame) {
    return (size_t)4 * frame->width * frame->height;
}

typedef enum {
    VIDEO_WAITING, /* for a reader */
    VIDEO_LIVE,
    VIDEO_STALLED,
    VIDEO_LOST,
} VideoState;

typedef struct {
    const char *target; /* in UTF-8, with no password in it */
    VideoState state;
    FrameLayout layout;
    int width, height; /* 0 until it has had a frame */
    uint64_t sent, dropped;
    Time delay;        /* of the last that was sent: from its beginning until it had left */
    char problem[256]; /* why it is lost, in UTF-8 */
} VideoStatus;

typedef struct {
    void *self;
    /* Once for each frame: who has a reader for it. For the others it counts as dropped. */
    void (*ask)(void *self, unsigned targets[LAYOUT_COUNT]);
    /* One of these two follows. `take` copies the frame, which is too slow for the render thread.
     */
    void (*take)(void *self, const VideoFrame *frame);
    void (*drop)(void *self, unsigned targets);
    size_t (*list)(void *self, VideoStatus statuses[LIMIT_VIDEO_OUTPUTS]);
} VideoOut;
