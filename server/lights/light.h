/* One lamp, strip or grid: where its points lie in the picture, and on which DMX channels. Any
 * thread. */
#pragma once

#include "core/limit.h"
#include "core/param.h"
#include "core/probe.h"

#include <stdbool.h>

enum {
    LIGHT_UNIVERSE_CHANNELS = 512,
    LIGHT_UNIVERSE_MAX = 63999,
    LIGHT_LAYOUT_MAX = 32
};

/* What a letter of a layout stands for. */
#define EMITTERS "rgbwadf-"
enum {
    EMITTER_RED = 'r',
    EMITTER_GREEN = 'g',
    EMITTER_BLUE = 'b',
    EMITTER_WHITE = 'w',
    EMITTER_AMBER = 'a',
    EMITTER_DIMMER = 'd',
    EMITTER_FULL = 'f', /* this and the next take one channel, whatever `bytes` is */
    EMITTER_UNUSED = '-',
};

typedef struct {
    char name[LIMIT_NAME_BYTES + 1];
    char layout[LIGHT_LAYOUT_MAX + 1];
    int bytes; /* of each level: 1 or 2 */
    int universe, channel;

    Value from, to; /* the first point, and the corner or end that is furthest from it */
    int columns, rows;
    bool vertical;   /* it is wired column by column */
    bool serpentine; /* every second row, or column, runs back */
    float radius;

    float gain, gamma, smoothing;
    Value floor;
} LightFixture;

typedef struct {
    int universe, channel; /* the channel counts from 1 */
} LightAddress;

static inline int light_points(const LightFixture *light) {
    return light->columns * light->rows;
}

static inline int light_emitter_channels(const LightFixture *light, char emitter) {
    return emitter == EMITTER_FULL || emitter == EMITTER_UNUSED ? 1 : light->bytes;
}

/* The channels that one point takes. */
int light_footprint(const LightFixture *light);

/* A point that would not fit in what is left of a universe starts the next one. */
LightAddress light_address(const LightFixture *light, int point);

Probe light_probe(const LightFixture *light, int point);

/* Half the distance between neighbours, so that together they see all of their line or area. */
float light_usual_radius(const LightFixture *light);
