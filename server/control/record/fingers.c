#include "control/record/fingers.h"

static const Time PERIOD = TIME_SECOND / 30;

/* A recording that is cut off under a finger must not lean for ever. So each steer lets go by
 * itself, and is said again while the finger rests. */
static const Time HOLD = 2 * TIME_SECOND;
static const Time REFRESH = TIME_SECOND;

struct FingerTrack {
    GHashTable *pulls; /* as they were recorded, by the object's name */
    bool moved, overruled;
    Time last, refreshed;
};

FingerTrack *finger_track_new(void) {
    const FingerTrack track = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                               .moved = true};
    return g_memdup2(&track, sizeof track);
}

void finger_track_free(FingerTrack *track) {
    g_hash_table_unref(track->pulls);
    g_free(track);
}

void finger_track_note(FingerTrack *track, bool overruled) {
    const bool held = g_hash_table_size(track->pulls) > 0;
    track->moved |= !overruled || held;
    track->overruled |= overruled && held;
}

static bool same_pull(const Pull *a, const Pull *b) {
    const float *at = a->point.v;
    return a->strength == b->strength && at[0] == b->point.v[0] && at[1] == b->point.v[1] &&
           at[2] == b->point.v[2];
}

static Command steer_of(const char *name, const Pull *pull, Time hold) {
    return (Command){.kind = COMMAND_STEER,
                     .name = name,
                     .point = {pull != NULL, pull ? pull->point : (Value){{0}}},
                     .strength = pull ? pull->strength : 1,
                     .ease = EASE_IN_OUT,
                     .hold = hold};
}

/* Back to the steer that the fingers lay over. */
static Command release_of(const Object *object, Time now) {
    Pull beneath;
    if (!steer_commanded(&object->steer, now, &beneath)) {
        return steer_of(object->name, NULL, 0);
    }
    const bool lasts = object->steer.release == TIME_NEVER;
    return steer_of(object->name, &beneath,
                    lasts ? 0 : MAX(steer_hold_left(&object->steer, now), TIME_SECOND / 1000));
}

static bool steers_alike(const GArray *steers) {
    const Command *first = &g_array_index(steers, Command, 0);
    for (const Command *steer = first; steer < first + steers->len; steer++) {
        if (steer->point.given != first->point.given || steer->hold != first->hold ||
            !same_pull(&(Pull){steer->point.at, steer->strength},
                       &(Pull){first->point.at, first->strength})) {
            return false;
        }
    }
    return true;
}

static void record(FingerTrack *track, const Scene *scene, bool lifted, Recording *recording,
                   Time now) {
    g_autoptr(GPtrArray) objects = scene_list(scene);
    g_autoptr(GArray) steers = g_array_new(FALSE, FALSE, sizeof(Command));
    g_autoptr(GHashTable) before = track->pulls;
    track->pulls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const bool again = track->overruled || now >= track->refreshed + REFRESH;
    guint recorded = 0;
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (!recording_takes(object, scene)) {
            continue;
        }
        recorded++;
        const Pull *was = g_hash_table_lookup(before, object->name);
        const Pull pull = {object->touch.grip.point.goal.to, object->touch.strength};
        const bool held = object->touch.grip.held && !lifted;
        if (held) {
            g_hash_table_insert(track->pulls, g_strdup(object->name),
                                g_memdup2(&pull, sizeof pull));
        }
        if (held ? again || !was || !same_pull(was, &pull) : was != NULL) {
            const Command steer =
                held ? steer_of(object->name, &pull, HOLD) : release_of(object, now);
            g_array_append_val(steers, steer);
        }
    }
    track->refreshed = again ? now : track->refreshed;
    track->last = now;
    track->moved = track->overruled = false;

    Command *first = (Command *)(void *)steers->data;
    if (steers->len > 1 && steers->len == recorded && steers_alike(steers)) {
        first->name = "*";
        g_array_set_size(steers, 1);
    }
    const Command batch = {.kind = COMMAND_BATCH, .batch = {first, steers->len}};
    if (steers->len > 0) {
        recording_add(recording, steers->len == 1 ? first : &batch, now);
    }
}

static Time next_due(const FingerTrack *track) {
    if (track->moved) {
        return track->last + PERIOD;
    }
    return g_hash_table_size(track->pulls) > 0 ? track->refreshed + REFRESH : TIME_NEVER;
}

Time finger_track_advance(FingerTrack *track, const Scene *scene, Recording *recording, Time now) {
    if (next_due(track) <= now) {
        record(track, scene, false, recording, now);
    }
    return next_due(track);
}

void finger_track_lift(FingerTrack *track, const Scene *scene, Recording *recording, Time now) {
    record(track, scene, true, recording, now);
}
