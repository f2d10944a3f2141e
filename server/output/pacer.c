#include "output/pacer.h"

#include <glib.h>
#include <stdbool.h>

static const double DEFAULT_FPS = 60;

/* Monitors report whole hertz. Aiming a little higher leaves the timing to vsync where that works,
 * and is still a limit where it does not. */
static const double VSYNC_HEADROOM = 1.03;

/* However many captures are asked for, the extra frames come no faster than this. */
static const Time HURRIED_PERIOD = TIME_SECOND / 60;

Pacer pacer_make(double fps, double refresh_rate) {
    bool follows_monitor = refresh_rate > 0 && (fps == 0 || fps >= refresh_rate);
    if (follows_monitor) {
        return (Pacer){.fps = refresh_rate,
                       .period = time_from_seconds(1 / (refresh_rate * VSYNC_HEADROOM))};
    }
    double rate = fps > 0 ? fps : DEFAULT_FPS;
    return (Pacer){.fps = rate, .period = time_from_seconds(1 / rate)};
}

void pacer_frame_began(Pacer *pacer, Time now) {
    if (now >= pacer->due) {
        /* A little lateness is made up, so that the rate is exact; after a stall there is no rush
         * of frames. */
        bool stalled = now - pacer->due > pacer->period / 2;
        if (pacer->due > 0) {
            pacer->missed += (uint64_t)((now - pacer->due + pacer->period / 2) / pacer->period);
        }
        pacer->due = (stalled ? now : pacer->due) + pacer->period;
    }
    pacer_frame_hurried(pacer, now);
}

void pacer_frame_hurried(Pacer *pacer, Time now) {
    pacer->soonest = MIN(pacer->due, now + HURRIED_PERIOD);
}
