/* An object or the stage at one moment, with every fade worked out. These functions only read,
 * and allocate nothing: the render thread calls them for each frame. */
#pragma once

#include "core/effect_type.h"
#include "core/from.h"
#include "core/image.h"
#include "core/moment.h"

typedef struct Object Object;
typedef struct Stage Stage;

/* An interrupted morph goes on from the mix that it had reached, so several shapes can be in
 * play. Past this many, the one that weighs least is let go. */
enum {
    MORPH_SHAPES_MAX = 8
};

typedef struct {
    const Shape *shape; /* lives as long as the object that was posed */
    float weight;       /* above 0; the weights sum to 1 */
} ShapeShare;

/* An object remembers this many of its latest bursts. */
enum {
    BURSTS_MAX = 8
};

typedef struct {
    Time at;
    bool placed; /* false: it comes from the object's own position */
    float point[3];
    float strength;
    Origin origin;
    uint32_t serial; /* counts the object's bursts */
    double phase;    /* the object's, at that moment */
} Burst;

/* An object remembers where it was at this many moments, each a tick after the last. */
enum {
    TRAIL_TICKS = 256
};
#define TRAIL_TICK (TIME_SECOND / 40)

/* A spawn or a removal that has a `from`, and is under way. */
typedef struct {
    From from;
    float progress;
    bool removes;
} Wipe;

typedef struct {
    uint64_t serial; /* counts spawns from 1; never used twice */
    uint64_t rest;   /* unless it is 0, poses with the same differ only in `phase` and `beats` */
    const EffectType *type;
    const Object *object;
    Time still_from;          /* since when it has stood in one place; may be TIME_NEVER */
    Value params[PARAMS_MAX]; /* indexed as effect_param() */
    ShapeShare shapes[MORPH_SHAPES_MAX]; /* the morph's target comes last */
    int shape_count;
    float steer_point[3]; /* follows the commanded point with a little inertia */
    float steer_strength; /* 0 when nothing steers it */
    float ignited;        /* goes from 0 to 1 as the fire spreads */
    float alive;          /* goes from 1 to 0 as it dies down */
    Wipe wipes[2];
    int wipe_count;
    float snuffed;            /* goes from 0 to 1 as `douse` puts it out, */
    float snuffed_for;        /* and this is the seconds since */
    double phase;             /* seconds since the spawn, integrated over `speed` */
    double beats[TEMPOS_MAX]; /* the same for each of its effect's tempos */
    uint32_t salt;            /* a hash of name and `seed`, so that no two objects burn alike */
    float position_level;     /* of the signal that moves it, once that is laid over the pose */
    Burst bursts[BURSTS_MAX]; /* oldest first */
    int burst_count;
} Pose;

/* A dissolve that is interrupted goes on from the two pictures that weighed most. */
enum {
    BACKDROP_IMAGES = 3
};

typedef struct {
    const Image *image; /* may be NULL; lives as long as the stage that was posed */
    float weight;
} ImageShare;

typedef struct {
    Value params[STAGE_COUNT];
    ImageShare backdrop[BACKDROP_IMAGES]; /* the target, then the heavier of those before it */
    float blackout;                       /* 1 is black */
    float master;                         /* the operator's dimmer, over STAGE_BRIGHTNESS */
} StagePose;

const EffectType *object_type(const Object *object);
void object_pose(const Object *object, Time now, Pose *pose);

/* Works out only `phase` and `beats` again. */
void pose_keep_pace(Pose *pose, Time now);

/* Each says that one of those is soon to be called. */
void object_prefetch(const Object *object);
void object_prefetch_pacing(const Object *object);

/* Where it is at any moment from TRAIL_TICKS before its last change of position on. */
Value object_position(const Object *object, Time at);

/* The same, with its modulator. A signal that is no oscillator counts as it is in the pose. */
Value pose_position_at(const Pose *pose, Time at);

void stage_pose(const Stage *stage, Time now, StagePose *pose);

/* What the finished picture is multiplied by. */
static inline float stage_level(const StagePose *pose) {
    return pose->params[STAGE_BRIGHTNESS].v[0] * pose->master * (1 - pose->blackout);
}
