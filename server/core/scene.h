/* The objects and the stage. One thread writes: the control thread. */
#pragma once

#include "core/command.h"
#include "core/snapshot.h"

Scene *scene_new(void);
void scene_free(Scene *scene);

/* Shares the objects of `scene`, so the two must stay on one thread. */
Scene *scene_copy(const Scene *scene);

/* Adds the objects of such a copy, as far on as if they had never left, and takes its stage but for
 * the blackout and the master. All that is in `scene` must be dying. It counts as one `rev`. */
void scene_resume(Scene *scene, const Scene *kept, Time now);

/* From now on a missing object's name gets no suggestion, which costs a look at every object. */
void scene_stop_suggesting(Scene *scene);

/* While it is latched, no command or cue changes a blackout that was made live. */
void scene_latch_blackout(Scene *scene, bool latched);
bool scene_blackout_is_latched(const Scene *scene);

/* Applies all of `command`, or none of it. `outcomes` is NULL or has room for each of
 * command_steps(). A `now` before an earlier call's starts the fades that far back. */
bool scene_apply(Scene *scene, const Command *command, Time now, Outcome *outcomes, Error *error);

/* No command and no cue moves the master, so this is no change to `rev`. */
void scene_set_master(Scene *scene, float level, Timing timing);

/* What fire does by itself: one thing catches from another, or its conditions change. */
typedef struct {
    char name[LIMIT_NAME_BYTES + 1];
    Time time;
    Origin origin;   /* of its cause */
    bool improvised; /* whether anything done live had a part in that */
    BurnMark mark;   /* whose `at` counts from `time` */
} SpreadMark;

/* Neither is a change to `rev`. The second takes back the marks that were made after one moment and
 * up to another, as far as the scene has not changed since. */
void scene_mark_burn(Scene *scene, const SpreadMark *mark);
void scene_unmark_burns(Scene *scene, Time after, Time until);

/* For an object whose effect can be lit. */
BurnConditions scene_burn_conditions(const Scene *scene, const Object *object, Time now);

/* Told of each lifetime that ends, as the removal that it amounts to. */
typedef void (*Expired)(const Command *removal, void *user);

/* Ends lifetimes, in order, and lets go of what has died down. scene_apply() does this too, but
 * tells nobody. `expired` may be NULL. Returns when it is next due, or TIME_NEVER. */
Time scene_advance(Scene *scene, Time now, Expired expired, void *user);

/* Goes up by one with each command that changes something, and with each lifetime that ends. */
uint64_t scene_rev(const Scene *scene);

/* Goes up with any change at all. */
uint64_t scene_version(const Scene *scene);

/* Of the objects that count toward LIMIT_FLAMMABLE. */
size_t scene_fuel_count(const Scene *scene);

const Stage *scene_stage(const Scene *scene);

/* These leave out the dying. The list is in the order spawned, and good until the next change. */
const Object *scene_find(const Scene *scene, const char *name);
size_t scene_count(const Scene *scene);
GPtrArray *scene_list(const Scene *scene);
