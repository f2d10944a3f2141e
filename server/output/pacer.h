/* When each frame is due. It reads no clock and never sleeps. One thread at a time. */
#pragma once

#include "core/moment.h"

typedef struct {
    double fps; /* the rate aimed at */
    Time period;
    Time due;        /* of the next regular frame */
    Time soonest;    /* of the next frame, if someone is waiting for it */
    uint64_t missed; /* turns that went by with no frame */
} Pacer;

/* Either rate may be 0: `fps` when none was asked for, `refresh_rate` when it is unknown. */
Pacer pacer_make(double fps, double refresh_rate);

void pacer_frame_began(Pacer *pacer, Time now);

/* For a frame that was begun ahead of its turn, and so leaves that turn to the next. */
void pacer_frame_hurried(Pacer *pacer, Time now);
