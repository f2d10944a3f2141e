/* How fast fire crosses a bed under one set of conditions: by creeping to the next cell, and by
 * the leaps of its flames over gaps. Lengths are in the object's own units. Any thread. */
#pragma once

#include "burn/bed.h"
#include "core/burn.h"

enum {
    PACE_CREEPS = 26,
    PACE_LEAPS = 9
};

typedef struct {
    int stride;  /* to a neighbouring cell */
    float delay; /* seconds */
} Creep;

typedef struct {
    vec3s step; /* one pitch long */
    int steps;
    float delay; /* seconds a step */
} Leap;

typedef struct {
    Creep creeps[PACE_CREEPS];
    Leap leaps[PACE_LEAPS];
    float rate;                  /* pitches a second, sideways in still air */
    float burn_time, ember_time; /* at its speed */
} Pace;

Pace pace_of(const Bed *bed, const BurnConditions *conditions);

/* From a mark's point to the object's own coordinates. */
Transform pace_transform(const BurnConditions *conditions);

/* Which way flames stand on the stage. */
vec3s flame_way(vec3s wind);

/* How much longer than usual fire takes to reach a node, which makes a front ragged. */
float pace_slowness(const Bed *bed, const BedNode *node, uint32_t salt);

uint32_t burn_hash(uint32_t seed);

/* From 0 to 1. */
static inline float burn_chance(uint32_t seed) {
    return (float)(burn_hash(seed) >> 8) / (1 << 24);
}
