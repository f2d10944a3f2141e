/* What a sink is to the frame loop: something that adds to each finished picture, or takes it
 * somewhere. Every callback runs on the render thread, and any but draw() may be NULL. */
#pragma once

#include "core/pose.h"
#include "core/wall.h"
#include "display/size.h"
#include "render/gl/gpu.h"

/* A sink that has had no work for this long gives back the memory that it took for that. */
#define SINK_IDLE_SPAN (10 * TIME_SECOND)

/* One frame, on its way down the sinks. */
typedef struct {
    bool regular; /* false for one that comes between two others, for a snapshot */

    /* Sinks may set these in begin(). */
    bool sideways;     /* the picture is to be drawn with its width and height swapped */
    bool needs_raster; /* somebody wants what the projector gets */
    bool needs_cutout;

    Time now;
    Time next;  /* when the frame after it is due */
    double fps; /* the rate aimed at */
    StagePose stage;
    Wall wall;
    float level;            /* of brightness, master and blackout together */
    const Texture *picture; /* top row first */
    const Texture *cutout; /* the same with straight alpha and no background; NULL if that failed */
    const Texture *raster; /* the picture as calibrated; NULL if that changes nothing, or failed */
    Size raster_size;
    bool complete; /* no shape or background is missing */
    bool black;    /* the picture is; a sink that draws on it clears this, and sets the next two */
    bool marked;   /* a sink has drawn on it */
    bool changed;  /* false if all is as in the last frame */
    /* The next frame may begin, and have its picture drawn, before this one's finish(). A sink that
     * answers somebody from this frame clears it in draw(). */
    bool overlapped;
} SinkFrame;

typedef struct {
    const char *name; /* as in "the preview is switched off" */

    /* Compiles and allocates, and frees that again. close() also follows an open() that failed or
     * was left out, and both come round again for a new context, or for another try after memory
     * ran out. Drivers finish compiling a program when it first runs, so open() runs each on
     * `scratch`, a tiny picture. */
    void (*open)(void *self, const Texture *scratch, GError **error);
    void (*close)(void *self);

    /* Before the frame's scene is taken, even while the sink is switched off. */
    void (*begin)(void *self, SinkFrame *frame);

    /* Queues its work on the GPU, and waits for none of it. An error, or a failed allocation,
     * switches the sink off. */
    void (*draw)(void *self, SinkFrame *frame, GError **error);

    /* Once the GPU has finished the frame. The last sink comes first. */
    void (*finish)(void *self);

    /* Ahead of any finish(), and waiting for nothing: sends the picture on its way, to the screen
     * or by a large copy from the GPU, which then runs between two frames and is no part of either.
     */
    void (*send)(void *self);
} SinkType;

static inline const Texture *sink_frame_output(const SinkFrame *frame) {
    return frame->raster ? frame->raster : frame->picture;
}
