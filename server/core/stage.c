#include "core/stage.h"

#include <stdlib.h>

Stage *stage_new(void) {
    Stage *stage = g_rc_box_new0(Stage);
    for (int i = 0; i < STAGE_COUNT; i++) {
        stage->params[i] = fade_still(stage_params.rows[i].initial, 0);
    }
    stage->master = fade_still((Value){{1}}, 0);
    return stage;
}

Stage *stage_copy(const Stage *stage, Time now) {
    Stage *copy = g_rc_box_dup(sizeof *stage, (Stage *)stage);
    copy->edited = now;
    modulators_ref(copy->modulators);
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        image_ref(copy->backdrop[i].image);
    }
    return copy;
}

const Stage *stage_ref(const Stage *stage) {
    return g_rc_box_acquire((Stage *)stage);
}

static void put_backdrop(Stage *stage, const ImageShare shares[BACKDROP_IMAGES]) {
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        image_ref(shares[i].image);
    }
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        image_unref(stage->backdrop[i].image);
        stage->backdrop[i] = shares[i];
    }
}

static void clear(gpointer stage) {
    modulators_unref(((Stage *)stage)->modulators);
    put_backdrop(stage, (const ImageShare[BACKDROP_IMAGES]){{0}});
}

void stage_unref(const Stage *stage) {
    g_rc_box_release_full((Stage *)stage, clear);
}

static void mix_backdrop(const Stage *stage, Time now, ImageShare mix[BACKDROP_IMAGES]) {
    const float left = fade_value(&stage->params[STAGE_BACKGROUND_IMAGE], now).v[0];
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        mix[i] = (ImageShare){stage->backdrop[i].image,
                              i == 0 ? 1 - left : left * stage->backdrop[i].weight};
    }
}

static int heaviest_first(const void *a, const void *b) {
    const float gap = ((const ImageShare *)b)->weight - ((const ImageShare *)a)->weight;
    return (gap > 0) - (gap < 0);
}

static void dissolve(Stage *stage, const Image *image, Timing timing) {
    ImageShare mix[BACKDROP_IMAGES];
    mix_backdrop(stage, timing.start, mix);
    qsort(mix, BACKDROP_IMAGES, sizeof *mix, heaviest_first);
    const float share = mix[0].weight / (mix[0].weight + mix[1].weight);
    const ImageShare shares[BACKDROP_IMAGES] = {
        {image, 1}, {mix[0].image, share}, {share < 1 ? mix[1].image : NULL, 1 - share}};
    put_backdrop(stage, shares);
    stage->params[STAGE_BACKGROUND_IMAGE] = (Fade){.from = {{1}}, .timing = timing};
}

void stage_set(Stage *stage, int index, Value value, const Image *image, Timing timing) {
    if (index == STAGE_BACKGROUND_IMAGE) {
        dissolve(stage, image, timing);
    } else {
        fade_retarget(&stage->params[index], value, timing);
    }
}

void stage_take(Stage *stage, int index, const Stage *from) {
    stage->params[index] = from->params[index];
    if (index == STAGE_BACKGROUND_IMAGE) {
        put_backdrop(stage, from->backdrop);
    }
}

void stage_pose(const Stage *stage, Time now, StagePose *pose) {
    Time at = MAX(now, stage->edited);
    for (int i = 0; i < STAGE_COUNT; i++) {
        pose->params[i] = fade_param(&stage->params[i], &stage_params.rows[i], at);
    }
    mix_backdrop(stage, at, pose->backdrop);
    pose->blackout = fade_value(&stage->blackout, at).v[0];
    pose->master = fade_value(&stage->master, at).v[0];
}

/* Whether a signal may light it though its `brightness` is 0. */
static bool is_driven(const Stage *stage) {
    return modulator_is_on(modulators_find(stage->modulators, STAGE_BRIGHTNESS));
}

bool stage_is_black(const Stage *stage, const StagePose *pose) {
    return is_driven(stage) ? pose->master * (1 - pose->blackout) == 0 : stage_level(pose) == 0;
}

static Time reaches(const Fade *fade, float value) {
    const Time end = fade->timing.start + fade->timing.duration;
    const bool held = fade->timing.held && fade->timing.held_at < end;
    return fade->to.v[0] == value && !held ? end : TIME_NEVER;
}

Time stage_black_from(const Stage *stage) {
    const Time dark = MIN(reaches(&stage->blackout, 1), reaches(&stage->master, 0));
    return is_driven(stage) ? dark : MIN(dark, reaches(&stage->params[STAGE_BRIGHTNESS], 0));
}
