/* The sink that measures the same places in every frame, for the lamps that follow them. Render
 * thread only. */
#pragma once

#include "output/light_sampler.h"

/* Starts as all zeros but for the follower. */
typedef struct {
    const ProbeFollower *follower;
    LightSampler sampler;
    ProbeReading reading;
} LightsSink;

extern const SinkType lights_sink;
