/* One thing in the scene. Once it is there it never changes: an edit works on a copy, so any
 * thread may read it. Only the control thread counts references. */
#pragma once

#include "core/burn.h"
#include "core/limit.h"
#include "core/modulator.h"
#include "core/morph.h"
#include "core/steer.h"
#include "core/tempo.h"
#include "core/travel.h"

/* What a command can change in an object: each parameter by its index, and then these. */
enum {
    PART_SHAPE = PARAMS_MAX,
    PART_STEER,
    PART_BURN,
    PART_MODULATORS, /* each of which knows its own writer */
    PART_COUNT
};

static inline bool parts_have(uint64_t parts, size_t part) {
    return parts >> part & 1;
}

struct Object {
    char name[LIMIT_NAME_BYTES + 1]; /* empty once it is dying */
    bool stand_in, harmless;
    Origin origin;
    uint32_t name_hash; /* outlasts the name, so that it burns the same as it dies */
    uint64_t serial;
    uint64_t
        edition; /* no other object has it, nor any copy; unlike an address, it is never reused */
    const EffectType *type;
    Time edited;
    uint64_t overrides; /* of a show's object: a bit for each part that was last set live */
    Timing ignition;
    Fade alive; /* from 1 to 0; starts at TIME_NEVER while no end is set */
    From lit_from, dies_from;
    double phase; /* when the fade of `speed` starts */
    Count counts[TEMPOS_MAX];
    Travel travel; /* while it has a spline, the fade of `position` gives only its timing and end */
    Morph morph;
    Steer steer;
    Touch touch;
    Burn burn;
    const Modulators *modulators;
    Burst bursts[BURSTS_MAX];
    int burst_count;
    Fade params[]; /* indexed as effect_param() */
};

/* With every parameter at its table's default, and no end. */
Object *object_new(const EffectType *type, const char *name, const Shape *shape, Timing ignition);
Object *object_copy(const Object *object, Time now);

/* Both let NULL pass. */
const Object *object_ref(const Object *object);
void object_unref(const Object *object);

bool object_is_dying(const Object *object);

bool object_is_flammable(const Object *object);
bool object_is_snuffed(const Object *object);

/* Whether it counts toward LIMIT_FLAMMABLE. */
static inline bool object_is_fuel(const Object *object) {
    return object->type->burning && (object->burn.log || object_is_flammable(object));
}

/* Whether it will neither move nor fade from `now` on. */
bool object_is_settled(const Object *object, Time now);

/* Its pose at `now` holds, but for `phase` and `beats`, until this moment; which may be `now`. */
Time object_rests_until(const Object *object, Time now);

/* When it gives up its name or, if it has done so, when it is out. May be TIME_NEVER. */
Time object_due(const Object *object);

Pacing object_pacing(const Object *object, Time now);
void object_set_pacing(Object *object, Pacing pacing, Time now);

/* How much faster each of those runs while the modulator's signal is at 1. What an oscillator adds
 * is part of object_pacing(). */
Pacing object_swing(const Object *object, const Modulator *modulator);

/* Keeps `overrides` up to date. object_set() does it by itself. */
void object_note_writer(Object *object, size_t part, Origin writer);

void object_set(Object *object, size_t index, Value value, Timing timing);
void object_burst(Object *object, Burst burst);

/* Any seed but 0 makes it burn differently. */
void object_vary(Object *object, uint32_t seed);

double object_phase(const Object *object, Time now);

/* From `start` it dies down over `duration`. */
void object_end(Object *object, Time start, Time duration, Origin origin);

/* Lays one of its object's modulators over a pose. */
void pose_modulate(Pose *pose, const Modulator *modulator, float level);

/* For sorting pointers to objects into the order spawned. */
int object_compare_serials(const void *left, const void *right);
