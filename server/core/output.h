/* What the control thread may ask of whatever draws the frames. No call but `probe` waits for a
 * frame. */
#pragma once

#include "core/calibration.h"
#include "core/moment.h"
#include "core/probe.h"
#include "core/qr_code.h"
#include "core/shape.h"
#include "core/wall.h"

#include <glib.h>
#include <stdbool.h>

enum {
    PREVIEW_FPS = 30,
    FRAME_BUCKETS = 10
};

/* The longest that a frame in this bucket of OutputStats took: 1 ms, 2 ms, 4 ms and so on. */
static inline Time frame_bucket_limit(int bucket) {
    return TIME_SECOND / 1000 << bucket;
}

typedef struct {
    uint64_t frames;
    Time last_frame; /* on g_get_monotonic_time(); 0 before the first */
    double fps;
    double frame_ms; /* from the start of a frame until it is done, pacing left out */
    double gpu_ms;
    int width, height;
    const char *mode;                      /* "fullscreen", "window" or "headless" */
    const char *quality;                   /* the tier being drawn */
    bool quality_auto;                     /* whether the renderer picks the tier */
    const char *renderer;                  /* the GL driver's name for the GPU */
    uint64_t frames_within[FRAME_BUCKETS]; /* each counts those of the buckets before it too */
    uint64_t dropped;                      /* turns that went by with no frame */
    Time drawing;                          /* all frames' times together */
    Wall wall;
    Time period;         /* that it aims for, from one frame to the next */
    const char *monitor; /* NULL when it is on none */
    size_t gpu_bytes, gpu_objects;
    double resolution; /* the share of the picture's pixels along each side, that are drawn */
} OutputStats;

typedef enum {
    SHAPE_PENDING, /* not baked yet, or on no object */
    SHAPE_READY,
    SHAPE_FAILED, /* a picture in it cannot be drawn; any rest of it shows */
} ShapeState;

typedef struct {
    ShapeState state;
    /* The box around all that shows, and all that its metaballs may reach. It takes in the shape's
     * own position, rotation and scale, but not the object's. All zeros while it is pending, or if
     * it has no inside. */
    float low[3], high[3];
} ShapeStatus;

typedef enum {
    CAPTURE_PICTURE,
    CAPTURE_CALIBRATED, /* what the projector gets */
    CAPTURE_ALPHA,      /* straight, and with no background */
    CAPTURE_KINDS
} CaptureKind;

typedef enum {
    PREVIEW_SMALL,
    PREVIEW_LARGE,
    PREVIEW_KEY_FILL, /* as large, laid out as LAYOUT_KEY_FILL */
    PREVIEW_KINDS
} PreviewKind;

/* Runs on the render thread. It must be quick, and call nothing in Output. */
typedef void (*OutputChanged)(void *user);

/* Runs on a worker thread, and takes over `png`, which is NULL if no frame could be had. */
typedef void (*CaptureDone)(GBytes *png, void *user);

/* Runs on a worker thread, and must be quick. `jpeg` is only lent. */
typedef void (*PreviewReady)(GBytes *jpeg, void *user);

typedef struct {
    void *self;
    void (*stats)(void *self, OutputStats *stats);
    /* Asks for a frame that shows all that was published before this call. `done` runs exactly
     * once, at the latest when the output stops. */
    void (*capture)(void *self, CaptureKind kind, CaptureDone done, void *user);
    /* Has up to PREVIEW_FPS frames a second sent to `ready`, or none if that is NULL. Once this
     * returns, the earlier `ready` is not running. */
    void (*watch)(void *self, PreviewKind kind, PreviewReady ready, void *user);
    /* Shows a copy of the QR code in place of the last one. */
    void (*post)(void *self, const QrCode *qr_code);
    /* Copies it, for the next frame on. May be NULL. */
    void (*calibrate)(void *self, const Calibration *calibration);

    /* The next four may be NULL, all together. */

    /* Any thread. Takes about a microsecond, and starts no work. An exact solid is always ready;
     * any other shape is baked once an object in a published scene has it, under a blackout too.
     * Bounds may shift by a texel when a shape is baked again, finer or coarser. */
    ShapeStatus (*shape_status)(void *self, const Shape *shape);

    /* What is switched off or left out just now, as at most 16 short sentences in UTF-8. Each was
     * logged as it arose, and goes once it is mended or leaves the stage. The caller frees them. */
    GStrv (*problems)(void *self);

    /* Goes up after each change in what either of those answers. */
    uint64_t (*changes)(void *self);

    /* Has `changed` called after each rise of that count, or nothing if it is NULL. Once this
     * returns, the earlier `changed` is not running. */
    void (*listen)(void *self, OutputChanged changed, void *user);

    /* For a worker, since it does wait: for such a frame as `capture` does. False if none comes by
     * the deadline. It takes at most LIMIT_PROBE_POINTS. May be NULL. */
    bool (*probe)(void *self, const Probe *probes, size_t count, ProbeColor *colors, Time deadline);
} Output;
