/* What an effect is to the renderer. Every callback runs on the render thread. */
#pragma once

#include "core/prefetch.h"
#include "render/frame/burns.h"
#include "render/frame/lights.h"
#include "render/frame/pass.h"
#include "render/frame/quality.h"
#include "render/frame/shutter.h"
#include "render/frame/tiles.h"
#include "render/gl/gpu.h"
#include "render/gl/slices.h"
#include "render/gl/timer.h"

/* An object in one frame, in view space. */
typedef struct {
    Pose pose;
    ShapeInstance instance;
    vec3s draught;         /* its own wind, which its followers feel too */
    const BurnState *burn; /* NULL unless it is a solid that has been lit, or follows one */
    bool is_follower; /* of another actor, whose object it shares; see render/frame/followers.h */
} Actor;

/* What a fire gives off. */
typedef struct {
    float reach;         /* of its flames */
    float sparks, smoke; /* from 0 to 1 */
    Value color;
    bool quiet;   /* its bursts throw no sparks */
    float charge; /* the strength of a burst that went off as it was spawned */

    /* Of a thing that has been lit or doused, and so has no fire of its own. */
    bool flames;
    float soot;   /* of those, from 0 to 1 */
    float vapour; /* steam, or the thin smoke of embers and wicks; from 0 to 1 */
    float flakes; /* of ash among its sparks, from 0 to 1 */
} Exhaust;

/* The actors that stand in the way of fire, in drawing order. */
typedef struct {
    const Actor *const *actors;
    size_t count;
} Obstacles;

typedef struct DrawList DrawList;
typedef struct EffectList EffectList;
typedef struct Passes Passes;
typedef struct Volume Volume;

typedef struct {
    const Snapshot *snapshot;
    Time now;
    bool resumed; /* frames before it were left out, so a simulation has time to make up */
    bool whole;   /* it waits for all that workers make for it, */
    bool lacking; /* or else is told if any of that is missing */
    const EffectList *effects;
    Quality tier;
    int subframes; /* that are averaged, with shifted rays, into the picture; 1 if it is live */
    View view;
    StagePose stage;       /* its wind is in view space */
    const Texture *canvas; /* draw() finds it bound as image 0 */
    Lights *lights;        /* prepare() adds to them; they are all there by draw() */
    Shutter shutter;
    Obstacles obstacles;  /* from prepare() on */
    const Passes *passes; /* NULL unless they are kept apart */
    Tiles *tiles;
    Timer *timer; /* call timer_lap() after each pass */
} Frame;

/* What a renderer keeps in voxels; see render/frame/volume.h. */
typedef enum {
    VOLUME_NONE,
    VOLUME_LIGHT,   /* so that it is traced */
    VOLUME_OUTLINES /* of flames, for a mesh */
} VolumeKind;

typedef struct {
    Quality lowest, highest; /* allocate ahead for every tier from one to the other */
    const EffectType *type;  /* the effect's own */
    uint64_t jumps;          /* as in Snapshot: so many seeks are long past */
    bool passes;             /* whether draw_smoke() will be called */
    VolumeKind volume;       /* unless it is VOLUME_NONE, fill() will be called */
    bool sparing; /* it may leave rare needs until they come, and do without if memory is short */
} EffectSetup;

/* The `defines` of a shader that lights smoke or props. */
static inline const char *lighting_defines(const EffectSetup *setup) {
    return setup->volume == VOLUME_LIGHT ? "#define TRACED\n" : "";
}

typedef struct {
    EffectType type;
    Pass pass; /* that its light goes to */

    /* Compiles and allocates all that the effect will need at any size. It returns its state even
     * when it sets `error`, and destroy() must be able to free that. */
    void *(*create)(const EffectSetup *setup, GError **error);
    void (*destroy)(void *state);

    /* Optional. Allocates what depends on the size of the largest canvas or on the wall's aspect,
     * in place of any before. It follows create(), and a simulation must live through it. */
    void (*resize)(void *state, int width, int height, float aspect, GError **error);

    /* Optional. Brings a simulation up to frame->now, before any prepare(). It may gather
     * `draw_list` anew for the moment of each step. */
    void (*simulate)(void *state, Frame *frame, DrawList *draw_list);

    /* Once a frame, even with no actors. They come in drawing order: by layer, then from back to
     * front. It must not allocate. */
    void (*prepare)(void *state, Frame *frame, const Actor *const *actors, size_t count);

    /* Optional. Puts the fire, smoke or props of its `count` actors in the volume, after every
     * prepare(). It may be called again in a frame, and must then do the same. */
    void (*fill)(void *state, Frame *frame, Volume *volume, size_t count);

    /* Lays the actors of one layer over the canvas. */
    void (*draw)(void *state, Frame *frame, size_t first, size_t count);

    /* Optional. Draws only the part of that which belongs in the pass of smoke, just before it. */
    void (*draw_smoke)(void *state, Frame *frame, size_t first, size_t count);

    /* Optional. An effect that has a history forgets it, and goes on as if just created. */
    void (*restart)(void *state);

    /* Optional. An effect whose objects share one volume is drawn once a frame, with or without
     * actors, in the layer that this returns. */
    int (*shared_layer)(const void *state);

    /* Optional. Whether it looks the same at every phase. */
    bool (*is_still)(const Pose *pose);

    /* Optional. A fire has an exhaust. An effect that follows fires says how many parts it has in
     * one, and then adjusts for each a copy of the fire's actor that has this effect's defaults.
     * How many must not hang on the fire's phase, since a fire at rest is not asked again. */
    Exhaust (*exhaust)(const Actor *actor);
    int (*follows)(const Actor *leader, const Exhaust *exhaust);
    void (*follow)(Actor *follower, int number, const Exhaust *exhaust, const StagePose *stage);
} Effect;

struct EffectList {
    const Effect *const *effects; /* within a layer, drawn in this order */
    size_t count;
};

/* The value of one of the effect's own parameters, by its row in the effect's table. */
static inline Value actor_param(const Actor *actor, int row) {
    return actor->pose.params[COMMON_COUNT + row];
}

static inline float actor_number(const Actor *actor, int row) {
    return actor_param(actor, row).v[0];
}

static inline void actor_set_number(Actor *actor, int row, float number) {
    actor->pose.params[COMMON_COUNT + row].v[0] = number;
}

static inline void actor_set_param(Actor *actor, int row, Value value) {
    actor->pose.params[COMMON_COUNT + row] = value;
}

static inline float actor_scale(const Actor *actor) {
    return actor->pose.params[COMMON_SCALE].v[0];
}

/* The wind that it feels: the stage's and its own. */
static inline vec3s actor_wind(const Actor *actor, const StagePose *stage) {
    return glms_vec3_add(vec3_of(stage->params[STAGE_WIND].v), actor->draught);
}

/* How far it stands in the way of fire, from 0 to 1. */
static inline float pose_blocks(const Pose *pose) {
    const int index = pose->type->blocks;
    return index ? pose->params[index].v[0] * pose->ignited * pose->alive : 0;
}

/* For a loop that has come to `index`. It leaves out the shapes and bursts, which few read. */
static inline void actors_look_ahead(const Actor *const *actors, size_t index, size_t count) {
    if (index + 2 < count) {
        const Actor *actor = actors[index + 2];
        prefetch(actor, offsetof(Pose, shapes));
        prefetch(&actor->pose.shape_count, offsetof(Pose, bursts) - offsetof(Pose, shape_count));
        prefetch(&actor->instance, sizeof *actor - offsetof(Actor, instance));
    }
}

/* The cost of the costliest instance among them. */
static inline int actors_cost(const Actor *const *actors, size_t count) {
    int cost = 1;
    for (size_t i = 0; i < count; i++) {
        cost = MAX(cost, actors[i]->instance.cost);
    }
    return cost;
}

static inline int actor_layer(const Actor *actor) {
    return (int)actor->pose.params[COMMON_LAYER].v[0];
}
