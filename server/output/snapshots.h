/* The sink that answers requests for a picture: each waits for a frame that lacks nothing, and a
 * worker makes its PNG. Render thread, except where noted. */
#pragma once

#include "core/output.h"
#include "output/sink.h"

typedef struct Snapshots Snapshots;

extern const SinkType snapshots_sink;

Snapshots *snapshots_new(void);

/* Answers every request, and from now on refuses new ones at once. */
void snapshots_stop(Snapshots *snapshots);

/* Call after snapshots_stop(), once no thread can ask any more. */
void snapshots_free(Snapshots *snapshots);

/* Any thread. */
void snapshots_request(Snapshots *snapshots, CaptureKind kind, CaptureDone done, void *user);

/* Sleeps until `deadline`, or only until `soonest` if a request that a frame could serve is waiting
 * or arrives. Returns whether one is. */
bool snapshots_wait(Snapshots *snapshots, Time soonest, Time deadline);
