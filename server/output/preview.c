#include "output/preview.h"

#include "display/jpeg.h"
#include "output/grabber.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    int area; /* in pixels, at most */
    int quality;
    FrameLayout layout;
} PreviewFormat;

static const PreviewFormat FORMATS[PREVIEW_KINDS] = {
    [PREVIEW_SMALL] = {640 * 360, 75, LAYOUT_OPAQUE},
    [PREVIEW_LARGE] = {1920 * 1080, 90, LAYOUT_OPAQUE},
    [PREVIEW_KEY_FILL] = {1920 * 1080, 90, LAYOUT_KEY_FILL},
};

static const Time PERIOD = TIME_SECOND / PREVIEW_FPS;

/* A frame this early still counts, so that jitter does not make the stream limp. */
static const Time SLACK = TIME_SECOND / 250;

struct Preview {
    PreviewFormat format;
    Grabber *grabber;
    Time due;
    bool asked; /* for this frame */

    atomic_bool watched;
    GMutex lock;        /* guards the rest */
    PreviewReady ready; /* NULL while nobody watches */
    void *user;
};

static void encode(void *data, const VideoFrame *frame) {
    Preview *preview = data;
    g_autoptr(GBytes) jpeg =
        jpeg_encode(frame->rgba, (Size){frame->width, frame->height}, preview->format.quality);
    g_mutex_lock(&preview->lock);
    if (preview->ready) {
        preview->ready(jpeg, preview->user);
    }
    g_mutex_unlock(&preview->lock);
}

Preview *preview_new(PreviewKind kind) {
    Preview *preview = g_new0(Preview, 1);
    preview->format = FORMATS[kind];
    preview->grabber = grabber_new(&(GrabberDesc){preview->format.layout, 1, encode, preview});
    g_mutex_init(&preview->lock);
    return preview;
}

void preview_free(Preview *preview) {
    grabber_free(preview->grabber);
    g_mutex_clear(&preview->lock);
    g_free(preview);
}

void preview_watch(Preview *preview, PreviewReady ready, void *user) {
    g_mutex_lock(&preview->lock);
    preview->ready = ready;
    preview->user = user;
    preview->watched = ready != NULL;
    g_mutex_unlock(&preview->lock);
}

/* The short side is rounded first, so that the long one can make up for it. */
static Size shrunk(const Texture *picture, int area) {
    const double zoom = fmin(sqrt((double)area / picture->width / picture->height), 1);
    const int shorter = MIN(picture->width, picture->height);
    const double fitted = round(shorter * zoom) / shorter;
    return (Size){(int)lround(picture->width * fitted), (int)lround(picture->height * fitted)};
}

static void open_preview(void *self, const Texture *scratch, GError **error) {
    grabber_open(((Preview *)self)->grabber, scratch, error);
}

static void close_preview(void *self) {
    grabber_close(((Preview *)self)->grabber);
}

static void begin(void *self, SinkFrame *frame) {
    Preview *preview = self;
    preview->asked = preview->watched && g_get_monotonic_time() >= preview->due - SLACK;
    frame->needs_cutout |= preview->asked && preview->format.layout != LAYOUT_OPAQUE;
}

static void draw(void *self, SinkFrame *frame, GError **error) {
    Preview *preview = self;
    const Time now = frame->now;
    if (preview->asked && grabber_draw(preview->grabber, frame,
                                       shrunk(frame->picture, preview->format.area), 0, error)) {
        preview->due = (now - preview->due > PERIOD ? now : preview->due) + PERIOD;
    }
}

static void finish(void *self) {
    grabber_finish(((Preview *)self)->grabber);
}

static void send_on(void *self) {
    grabber_fetch(((Preview *)self)->grabber);
}

const SinkType preview_sink = {"the preview", open_preview, close_preview, begin,
                               draw,          finish,       send_on};
