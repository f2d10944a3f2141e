/* Places in the picture whose light is measured. Any thread. */
#pragma once

#include "core/moment.h"

#include <stddef.h>

#define PROBE_USUAL_RADIUS 0.1f
#define PROBE_REACH 100.0f /* the most that a place or a radius may be */

/* A disc in the picture, where y runs from -1 to 1. Its middle counts most. */
typedef struct {
    float x, y, radius;
} Probe;

/* The mean light of as much of the disc as is in the picture, in sRGB from 0 to 1. */
typedef struct {
    float rgb[3];
    float seen; /* 1, or 0 for a disc that is wholly outside */
} ProbeColor;

typedef struct {
    Time at;
    float level; /* what the picture was multiplied by; at 0, `colors` is NULL */
    const ProbeColor *colors;
} ProbeReading;

/* Something that wants the same places measured in every frame. */
typedef struct {
    const Probe *probes;
    size_t count;
    void *self;
    /* On the render thread, as the frame is shown. It must be quick. The reading is only lent. */
    void (*take)(void *self, const ProbeReading *reading);
} ProbeFollower;
