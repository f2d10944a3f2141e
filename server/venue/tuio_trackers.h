/* The touches of TUIO 1.1 trackers, from the packets that they send. Its memory is fixed, and time
 * is an argument. One thread at a time. */
#pragma once

#include "control/touch/surface.h"
#include "venue/diagnostics.h"

enum {
    TUIO_TRACKERS_MAX = 16,
    TUIO_NAME_BYTES = 128,
};

typedef struct {
    char sender[TUIO_NAME_BYTES];
    char source[TUIO_NAME_BYTES]; /* UTF-8; empty if it gives none */
} TrackerName;

/* What the trackers that are not silent have told. */
typedef struct {
    SurfaceFingers fingers;
    struct {
        TrackerName name;
        int touches;
    } trackers[TUIO_TRACKERS_MAX];
    int tracker_count;
    Time until; /* when a silence may next change it, or TIME_NEVER */
} TuioView;

typedef struct Trackers Trackers;

Trackers *trackers_new(Diagnostics *diagnostics);
void trackers_free(Trackers *trackers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trackers, trackers_free)

/* Returns whether the packet completed a frame. `sender` is its address. */
bool trackers_hear(Trackers *trackers, const char *sender, const uint8_t *bytes, size_t length,
                   Time now);

void trackers_view(const Trackers *trackers, Time now, TuioView *view);
