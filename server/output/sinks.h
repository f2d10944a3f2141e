/* The chain of sinks that each frame goes down. One that fails is switched off and reported, and
 * the frame goes on. Render thread only. */
#pragma once

#include "core/feedback.h"
#include "output/sink.h"

typedef struct Sinks Sinks;

Sinks *sinks_new(Feedback *feedback);
/* They must be closed. */
void sinks_free(Sinks *sinks);

/* At the end of the chain. `self` stays the caller's. */
void sinks_add(Sinks *sinks, const SinkType *type, void *self);

/* Each calls what SinkType has of that name. */
void sinks_open(Sinks *sinks);
void sinks_close(Sinks *sinks);
void sinks_begin(Sinks *sinks, SinkFrame *frame);
void sinks_draw(Sinks *sinks, SinkFrame *frame);
void sinks_send(Sinks *sinks);
void sinks_finish(Sinks *sinks);
