#include "output/video.h"

#include "output/grabber.h"

#include <string.h>

enum {
    DEPTH = 3 /* one is on its way from the GPU, one is being copied, and one is to spare */
};

struct VideoSink {
    const VideoOut *out;
    Grabber *grabbers[LAYOUT_COUNT];
    unsigned owed[LAYOUT_COUNT]; /* the targets that have asked for this frame, and not had it */
    Size size; /* of the first picture: a raw stream has no way to tell of another */
};

VideoSink *video_sink_new(const VideoOut *out) {
    VideoSink *self = g_new0(VideoSink, 1);
    self->out = out;
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        self->grabbers[layout] = grabber_new(&(GrabberDesc){layout, DEPTH, out->take, out->self});
    }
    return self;
}

static void each_grabber(VideoSink *self, void (*act)(Grabber *)) {
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        act(self->grabbers[layout]);
    }
}

void video_sink_free(VideoSink *sink) {
    each_grabber(sink, grabber_free);
    g_free(sink);
}

static void open_sink(void *self, const Texture *scratch, GError **error) {
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        grabber_open(((VideoSink *)self)->grabbers[layout], scratch, error);
    }
}

static void close_sink(void *self) {
    each_grabber(self, grabber_close);
}

static void begin(void *self, SinkFrame *frame) {
    VideoSink *sink = self;
    const VideoOut *out = sink->out;
    unsigned *owed = sink->owed;
    out->drop(out->self, owed[LAYOUT_OPAQUE] | owed[LAYOUT_ALPHA] | owed[LAYOUT_KEY_FILL]);
    memset(sink->owed, 0, sizeof sink->owed);
    if (frame->regular) {
        out->ask(out->self, owed);
    }
    frame->needs_cutout |= owed[LAYOUT_ALPHA] || owed[LAYOUT_KEY_FILL];
}

static void draw(void *self, SinkFrame *frame, GError **error) {
    VideoSink *sink = self;
    if (sink->size.width == 0) {
        sink->size = (Size){frame->picture->width, frame->picture->height};
    }
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT && !*error; layout++) {
        const unsigned owed = sink->owed[layout];
        if (owed && grabber_draw(sink->grabbers[layout], frame, sink->size, owed, error)) {
            sink->owed[layout] = 0;
        }
    }
}

static void finish(void *self) {
    each_grabber(self, grabber_finish);
}

static void send_on(void *self) {
    each_grabber(self, grabber_fetch);
}

const SinkType video_sink = {
    "the video output", open_sink, close_sink, begin, draw, finish, send_on};
