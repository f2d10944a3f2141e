#include "render/cast.h"

#include "render/followers.h"
#include "render/understudy.h"

#include <string.h>

enum {
    ACTORS_MAX = SCENE_SLOTS * (1 + FOLLOWERS_MAX)
};

struct Cast {
    Figures *figures;
    Understudies *understudies;
    Actor actors[ACTORS_MAX];
    const Actor *order[ACTORS_MAX];
    const Actor *scratch[ACTORS_MAX];
    size_t count;
};

Cast *cast_new(void) {
    Cast *cast = g_new0(Cast, 1);
    cast->figures = figures_new();
    cast->understudies = understudies_new();
    return cast;
}

void cast_free(Cast *cast) {
    figures_free(cast->figures);
    understudies_free(cast->understudies);
    g_free(cast);
}

static bool drawn_before(const Actor *a, const Actor *b) {
    if (a->pose.type != b->pose.type) {
        return (uintptr_t)a->pose.type < (uintptr_t)b->pose.type;
    }
    if (actor_layer(a) != actor_layer(b)) {
        return actor_layer(a) < actor_layer(b);
    }
    if (a->figure.centre.z != b->figure.centre.z) {
        return a->figure.centre.z < b->figure.centre.z;
    }
    return a->pose.serial < b->pose.serial;
}

static bool in_order(const Cast *cast) {
    size_t next = 1;
    while (next < cast->count && drawn_before(cast->order[next - 1], cast->order[next])) {
        next++;
    }
    return next >= cast->count;
}

/* A merge sort of its own, since qsort() allocates. */
static void sort(Cast *cast) {
    if (in_order(cast)) {
        return;
    }
    for (size_t width = 1; width < cast->count; width *= 2) {
        for (size_t start = 0; start < cast->count; start += 2 * width) {
            const size_t middle = MIN(start + width, cast->count);
            const size_t end = MIN(middle + width, cast->count);
            for (size_t out = start, left = start, right = middle; out < end; out++) {
                const bool from_left =
                    right == end ||
                    (left < middle && drawn_before(cast->order[left], cast->order[right]));
                cast->scratch[out] = cast->order[from_left ? left++ : right++];
            }
        }
        memcpy(cast->order, cast->scratch, cast->count * sizeof(const Actor *));
    }
}

void cast_begin_frame(Cast *cast, Time now) {
    figures_begin_frame(cast->figures, now);
    understudies_begin_frame(cast->understudies);
}

void cast_restart(Cast *cast) {
    understudies_forget(cast->understudies);
}

bool cast_ready(Cast *cast, const Snapshot *snapshot, Time now) {
    figures_begin_frame(cast->figures, now);
    bool ready = true;
    for (size_t i = 0; i < snapshot->count; i++) {
        Pose pose;
        object_pose(snapshot->objects[i], now, &pose);
        for (int shape = 0; shape < pose.shape_count; shape++) {
            ready &= figures_prepare(cast->figures, pose.shapes[shape].shape);
        }
    }
    return ready && figures_settled(cast->figures);
}

bool cast_gather(Cast *cast, const Snapshot *snapshot, const EffectType *only, Time now) {
    StagePose stage;
    const Camera camera = camera_shoot(snapshot->stage, now, &stage);
    figures_begin(cast->figures);
    cast->count = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (only && object_type(snapshot->objects[i]) != only) {
            continue;
        }
        Actor *actor = &cast->actors[cast->count];
        object_pose(snapshot->objects[i], now, &actor->pose);
        actor->is_follower = false;
        camera_pose(&camera, &actor->pose);
        understudies_cover(cast->understudies, cast->figures, i, &actor->pose);
        if (actor->pose.alive > 0 && figures_add(cast->figures, &actor->pose, &actor->figure)) {
            cast->order[cast->count++] = actor;
        }
    }
    sort(cast);
    return figures_finish(cast->figures);
}

void cast_add_followers(Cast *cast, const EffectList *effects, const StagePose *stage) {
    const size_t leaders = cast->count;
    for (size_t i = 0; i < leaders; i++) {
        cast->count += followers_of(cast->order[i], effects, stage, &cast->actors[cast->count]);
    }
    for (size_t i = leaders; i < cast->count; i++) {
        cast->order[i] = &cast->actors[i];
    }
    if (cast->count > leaders) {
        sort(cast);
    }
}

const Actor *const *cast_of(const Cast *cast, const EffectType *type, size_t *count) {
    size_t first = 0;
    while (first < cast->count && cast->order[first]->pose.type != type) {
        first++;
    }
    *count = 0;
    while (first + *count < cast->count && cast->order[first + *count]->pose.type == type) {
        ++*count;
    }
    return cast->order + first;
}

double cast_longest_phase(const Cast *cast) {
    double longest = 0;
    for (size_t i = 0; i < cast->count; i++) {
        longest = MAX(longest, cast->order[i]->pose.phase);
    }
    return longest;
}
