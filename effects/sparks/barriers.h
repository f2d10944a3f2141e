/* The obstacles of one frame as sparks meet them, and which of them each shower heeds. Any thread.
 */
#pragma once

#include "render/frame/effect.h"
#include "render/shapes/emitter.h"
#include "shaders/sparks/shared.h"

typedef struct {
    Barrier items[SCENE_SLOTS];
    Box boxes[SCENE_SLOTS];
    size_t count;
    vec4s marks[BARRIER_MARKS_MAX]; /* along the trails of those that move */
    size_t mark_count;
    float first_lag; /* how long ago the first mark of each was laid, in marks */
    int cost;        /* of the costliest instance */
} Barriers;

void barriers_gather(Barriers *barriers, const Frame *frame);

/* Writes the indices of those that loom largest from `source`, and returns how many. */
uint32_t barriers_choose(const Barriers *barriers, Box source, uint32_t chosen[HEEDED_MAX]);
