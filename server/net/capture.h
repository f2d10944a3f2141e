/* Snapshots on their way from the output to those who asked. Control thread. */
#pragma once

#include "core/output.h"

#include <libwebsockets.h>

enum {
    CAPTURES_MAX = 32
};

typedef struct Captures Captures;
typedef struct Capture Capture;

/* `png` is NULL if no frame could be had, and is only lent. */
typedef void (*CaptureArrived)(GBytes *png, void *user);

/* Wakes `context` whenever there is something for captures_deliver(). */
Captures *captures_new(const Output *output, struct lws_context *context);

/* The output must have answered every capture, and each must have been released. */
void captures_free(Captures *captures);

/* NULL while CAPTURES_MAX are unanswered or unreleased. */
Capture *captures_request(Captures *captures, CaptureKind kind, CaptureArrived arrived, void *user);

/* Runs `arrived` for each capture that is ready. */
void captures_deliver(Captures *captures);

/* May come before `arrived` has run, and then it never does. */
void capture_release(Capture *capture);
