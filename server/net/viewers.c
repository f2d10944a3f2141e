#include "net/viewers.h"

#include "net/frame.h"

enum {
    /* More guests than this take turns, so that a crowd costs no more to serve than they do. */
    GUESTS_PER_FRAME = 64,
    /* Pings are numbered round within ASCII: libwebsockets hangs up on a pong that is not UTF-8. */
    PING_NUMBERS = 16
};

static const Time PERIOD = TIME_SECOND / PREVIEW_FPS;

typedef struct {
    struct lws_context *context;
    GAsyncQueue *arrived; /* of GBytes, from the encoder */
    GBytes *newest;
    guint turn;
    GQueue all;
    guint guests;
} PreviewStream;

struct Viewers {
    const Output *output;
    PreviewStream streams[PREVIEW_KINDS];
    ViewerStats stats;
};

Viewers *viewers_new(const Output *output, struct lws_context *context) {
    Viewers *viewers = g_new0(Viewers, 1);
    viewers->output = output;
    for (PreviewKind kind = 0; kind < PREVIEW_KINDS; kind++) {
        viewers->streams[kind] = (PreviewStream){
            .context = context, .arrived = g_async_queue_new_full((GDestroyNotify)g_bytes_unref)};
    }
    return viewers;
}

void viewers_free(Viewers *viewers) {
    for (PreviewKind kind = 0; kind < PREVIEW_KINDS; kind++) {
        g_async_queue_unref(viewers->streams[kind].arrived);
        g_bytes_unref(viewers->streams[kind].newest);
    }
    g_free(viewers);
}

ViewerStats viewers_stats(const Viewers *viewers) {
    return viewers->stats;
}

/* Runs on the encoder's thread. */
static void on_encoded(GBytes *jpeg, void *user) {
    PreviewStream *stream = user;
    g_async_queue_push(stream->arrived, g_bytes_ref(jpeg));
    lws_cancel_service(stream->context);
}

/* One frame at a time, but for those that a long round trip would hide: a distant viewer gets
 * several at once, and one whose frames are slow to get through does not. */
static int window(const Viewer *viewer) {
    Time in_transit = viewer->latest - viewer->quickest;
    Time hidden = (viewer->quickest + PERIOD / 2) / MAX(in_transit, PERIOD);
    return (int)MIN(1 + hidden, VIEWER_WINDOW_MAX);
}

static int pings_since(const Viewer *viewer, guint8 number) {
    return (viewer->pings + PING_NUMBERS - number) % PING_NUMBERS;
}

bool viewer_is_ready(const Viewer *viewer) {
    return viewer->offered && pings_since(viewer, viewer->pongs) < window(viewer);
}

static void wake_if_ready(const Viewer *viewer) {
    if (viewer_is_ready(viewer)) {
        lws_callback_on_writable(viewer->wsi);
    }
}

static bool take_newest(PreviewStream *stream) {
    bool any = false;
    for (GBytes *jpeg; (jpeg = g_async_queue_try_pop(stream->arrived)); any = true) {
        g_bytes_unref(stream->newest);
        stream->newest = jpeg;
    }
    return any;
}

static void offer_newest(PreviewStream *stream, ViewerStats *stats) {
    guint turns = (stream->guests + GUESTS_PER_FRAME - 1) / GUESTS_PER_FRAME;
    guint turn = stream->turn++;
    for (GList *link = stream->all.head; link; link = link->next) {
        Viewer *viewer = link->data;
        bool passed_over = viewer->guest && turn++ % MAX(turns, 1) != 0;
        stats->skipped += passed_over || viewer->offered;
        viewer->offered |= !passed_over;
        wake_if_ready(viewer);
    }
}

void viewers_deliver(Viewers *viewers) {
    for (PreviewKind kind = 0; kind < PREVIEW_KINDS; kind++) {
        if (take_newest(&viewers->streams[kind])) {
            offer_newest(&viewers->streams[kind], &viewers->stats);
        }
    }
}

void viewer_start(Viewers *viewers, Viewer *viewer, PreviewKind kind, struct lws *wsi, bool guest) {
    if (viewer->wsi && viewer->kind == kind) {
        return;
    }
    viewer_stop(viewers, viewer);
    PreviewStream *stream = &viewers->streams[kind];
    viewer->wsi = wsi;
    viewer->kind = kind;
    viewer->guest = guest;
    viewer->link.data = viewer;
    viewers->stats.count++;
    stream->guests += guest;
    g_queue_push_tail_link(&stream->all, &viewer->link);
    viewers->output->watch(viewers->output->self, kind, on_encoded, stream);
}

void viewer_stop(Viewers *viewers, Viewer *viewer) {
    if (!viewer->wsi) {
        return;
    }
    PreviewStream *stream = &viewers->streams[viewer->kind];
    viewer->wsi = NULL;
    viewer->offered = false;
    viewers->stats.count--;
    stream->guests -= viewer->guest;
    g_queue_unlink(&stream->all, &viewer->link);
    if (stream->all.length == 0) {
        viewers->output->watch(viewers->output->self, viewer->kind, NULL, NULL);
        take_newest(stream); /* or the next viewer would be shown it */
    }
}

static void write_ping(Viewer *viewer, GString *out) {
    viewer->pings = (viewer->pings + 1) % PING_NUMBERS;
    viewer->pinged[viewer->pings % VIEWER_WINDOW_MAX] = g_get_monotonic_time();
    frame_append(out, FRAME_PING, &viewer->pings, sizeof viewer->pings);
}

void viewer_write(Viewers *viewers, Viewer *viewer, GString *out) {
    if (!viewer->quickest) {
        write_ping(viewer, out); /* with no frame ahead of it, it times the distance alone */
    }
    GBytes *newest = viewers->streams[viewer->kind].newest;
    frame_append(out, FRAME_BINARY, g_bytes_get_data(newest, NULL), g_bytes_get_size(newest));
    write_ping(viewer, out);
    viewer->offered = false;
    viewers->stats.sent++;
}

/* A client may answer only the latest of several pings. */
void viewer_hear_pong(Viewer *viewer, const guint8 *payload, size_t length) {
    if (length != sizeof viewer->pongs || *payload >= PING_NUMBERS ||
        pings_since(viewer, *payload) >= pings_since(viewer, viewer->pongs)) {
        return;
    }
    viewer->pongs = *payload;
    viewer->latest = MAX(g_get_monotonic_time() - viewer->pinged[*payload % VIEWER_WINDOW_MAX], 1);
    if (!viewer->quickest || viewer->latest < viewer->quickest) {
        viewer->quickest = viewer->latest;
    }
    wake_if_ready(viewer);
}
