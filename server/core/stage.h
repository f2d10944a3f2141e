/* The global parameters, the blackout and the master. Like an object it is edited as a copy, so any
 * thread may read it. Only the control thread counts references. */
#pragma once

#include "core/modulator.h"
#include "core/pose.h"

struct Stage {
    Time edited;
    Fade params[STAGE_COUNT];
    Fade blackout; /* 1 is black */
    Fade master;
    const Modulators *modulators;
    /* The background's picture, then the mix that it takes over from. The fade of
     * STAGE_BACKGROUND_IMAGE is the share of that mix which is left. */
    ImageShare backdrop[BACKDROP_IMAGES];
};

Stage *stage_new(void);
Stage *stage_copy(const Stage *stage, Time now);
const Stage *stage_ref(const Stage *stage);
void stage_unref(const Stage *stage);

/* Whether a blackout is on, or fading in. */
static inline bool stage_is_dark(const Stage *stage) {
    return stage->blackout.to.v[0] > 0;
}

/* The same, but not by a cue. */
static inline bool stage_is_held_dark(const Stage *stage) {
    return stage_is_dark(stage) && stage->blackout.timing.origin == ORIGIN_LIVE;
}

/* Whether nothing shows in this pose of it, whatever its modulators add. */
bool stage_is_black(const Stage *stage, const StagePose *pose);

/* The moment from which its level is 0, or TIME_NEVER. */
Time stage_black_from(const Stage *stage);

/* Fades one parameter. A PARAM_IMAGE takes `image`, and any other takes `value`. */
void stage_set(Stage *stage, int index, Value value, const Image *image, Timing timing);

/* Takes one parameter, with its fade, from another stage. */
void stage_take(Stage *stage, int index, const Stage *from);
