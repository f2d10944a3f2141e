/* The far end of the preview streams: the newest frame of each, and which clients have room for it.
 *
 * A WebSocket ping follows each frame, and the pong says that the frame has arrived. So no buffer
 * on the way, a proxy's included, fills with old frames for replies to queue behind.
 * Control thread. */
#pragma once

#include "core/output.h"

#include <libwebsockets.h>

enum {
    VIEWER_WINDOW_MAX = 4 /* frames on their way to one viewer */
};

/* One client's place in the stream. Starts as all zeros. */
typedef struct {
    struct lws *wsi; /* NULL while it does not watch */
    PreviewKind kind;
    GList link;
    bool guest;
    bool offered;                   /* whether a frame waits that it has not had */
    guint8 pings, pongs;            /* the number of the latest of each */
    Time pinged[VIEWER_WINDOW_MAX]; /* by the ping's number */
    Time quickest, latest;          /* round trips; 0 until one is known */
} Viewer;

typedef struct {
    int count;
    uint64_t sent, skipped; /* frames, of all viewers together */
} ViewerStats;

typedef struct Viewers Viewers;

/* Wakes `context` whenever there is something for viewers_deliver(). */
Viewers *viewers_new(const Output *output, struct lws_context *context);
void viewers_free(Viewers *viewers);
void viewers_deliver(Viewers *viewers);
ViewerStats viewers_stats(const Viewers *viewers);

/* Each may be repeated. */
void viewer_start(Viewers *viewers, Viewer *viewer, PreviewKind kind, struct lws *wsi, bool guest);
void viewer_stop(Viewers *viewers, Viewer *viewer);

bool viewer_is_ready(const Viewer *viewer);

/* Appends the WebSocket frames for a viewer that is ready. */
void viewer_write(Viewers *viewers, Viewer *viewer, GString *out);

void viewer_hear_pong(Viewer *viewer, const guint8 *payload, size_t length);
