/* The showers of one frame: each actor's steady stream, and each of its bursts that is still in the
 * air. They share a bounded amount of work. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "render/shapes/emitter.h"
#include "shaders/sparks/shared.h"
#include "sparks/barriers.h"

enum {
    SHOWERS_MAX = SCENE_SLOTS * (1 + BURSTS_MAX),
    MARKS_MAX = 1 << 16
};

typedef struct {
    Shower items[SHOWERS_MAX + 1]; /* the one past the last gives only `first_slot` */
    size_t count;
    size_t firsts[SCENE_SLOTS + 1]; /* of each actor */
    vec4s marks[MARKS_MAX];         /* along the trails of those that move */
    size_t mark_count;
    uint32_t heeded[SHOWERS_MAX * HEEDED_MAX]; /* indices of barriers, in a run for each shower */
    size_t heeded_count;
    float slot_cost; /* in slots of a stage without obstacles */
    float effort;    /* the most pixels that one of the largest sparks may touch */
    float light;     /* of them all, in sparks of that size */
} Showers;

void showers_gather(Showers *showers, const Frame *frame, const Barriers *barriers,
                    const Actor *const *actors, size_t count);

/* What an actor's sparks shine on other things. */
Light showers_light(const Showers *showers, size_t index, const Actor *actor);
