/* The sink that answers `probe`: each request waits for a frame that lacks nothing. Render thread,
 * except where noted. */
#pragma once

#include "core/probe.h"
#include "output/sink.h"

typedef struct Probes Probes;

extern const SinkType probes_sink;

Probes *probes_new(void);

/* Fails every request, and from now on new ones at once. */
void probes_stop(Probes *probes);

/* Once no thread can ask any more. */
void probes_free(Probes *probes);

/* As Output.probe. Any thread but the render thread. */
bool probes_measure(Probes *probes, const Probe *places, size_t count, ProbeColor *colors,
                    Time deadline);
