#include "net/capture.h"

struct Captures {
    const Output *output;
    struct lws_context *context;
    GAsyncQueue *ready;
    int count;
};

/* The asker and the output each hold a reference. */
struct Capture {
    Captures *captures;
    CaptureArrived arrived; /* NULL once the asker has left */
    void *user;
    GBytes *png;
};

static void clear_capture(void *data) {
    Capture *capture = data;
    capture->captures->count--;
}

Captures *captures_new(const Output *output, struct lws_context *context) {
    Captures *captures = g_new(Captures, 1);
    *captures = (Captures){.output = output, .context = context, .ready = g_async_queue_new()};
    return captures;
}

void captures_free(Captures *captures) {
    captures_deliver(captures);
    g_async_queue_unref(captures->ready);
    g_free(captures);
}

/* Runs on the output's worker thread. Once the capture is queued, it may be freed at any time. */
static void on_captured(GBytes *png, void *user) {
    Capture *capture = user;
    struct lws_context *context = capture->captures->context;
    capture->png = png;
    g_async_queue_push(capture->captures->ready, capture);
    lws_cancel_service(context);
}

Capture *captures_request(Captures *captures, CaptureKind kind, CaptureArrived arrived,
                          void *user) {
    if (captures->count == CAPTURES_MAX) {
        return NULL;
    }
    captures->count++;
    Capture *capture = g_rc_box_new(Capture);
    *capture = (Capture){.captures = captures, .arrived = arrived, .user = user};
    captures->output->capture(captures->output->self, kind, on_captured, g_rc_box_acquire(capture));
    return capture;
}

void captures_deliver(Captures *captures) {
    for (Capture *capture; (capture = g_async_queue_try_pop(captures->ready));) {
        g_autoptr(GBytes) png = capture->png;
        if (capture->arrived) {
            capture->arrived(png, capture->user);
        }
        g_rc_box_release_full(capture, clear_capture);
    }
}

void capture_release(Capture *capture) {
    capture->arrived = NULL;
    g_rc_box_release_full(capture, clear_capture);
}
