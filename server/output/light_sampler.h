/* Measures the light at some places in a frame's picture, on the GPU. Render thread only. */
#pragma once

#include "core/probe.h"
#include "output/sink.h"
#include "render/gl/readback.h"

typedef struct {
    GLuint program;
    GpuBuffer probes, colors;
    Readback readback;
    size_t count;
} LightSampler;

/* For up to `room` places, as a sink's open() and close(). */
void light_sampler_open(LightSampler *sampler, size_t room, const Texture *scratch, GError **error);
void light_sampler_close(LightSampler *sampler);

/* They hold until the next are set. */
void light_sampler_set(LightSampler *sampler, const Probe *probes, size_t count);

void light_sampler_draw(LightSampler *sampler, const SinkFrame *frame);

/* Once the GPU has finished: a colour for each, until the next draw. NULL if there was none. */
const ProbeColor *light_sampler_collect(LightSampler *sampler);
