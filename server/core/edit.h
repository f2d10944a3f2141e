/* A command at work on a scene. Private to core; control thread only. */
#pragma once

#include "core/command.h"
#include "core/scene_data.h"
#include "core/spelling.h"

/* One call of scene_apply(). */
typedef struct {
    Scene *scene;
    Time now;
    size_t visits; /* toward LIMIT_BATCH_VISITS */
    bool stand_in;
    Origin origin;
    uint32_t seed;
    bool spawned;
    GPtrArray *picked; /* the slots that the current step is about */
    Error *error;
} Edit;

/* Runs any command but a batch. On failure the caller rolls back. */
bool edit_step(Edit *edit, const Command *command, Outcome *outcome);

/* Runs an `ignite` or a `douse`. */
bool edit_burn(Edit *edit, const Command *command, Outcome *outcome);

/* Runs a `modulate`; and gives an object that is not yet in the scene its spawn's modulators. */
bool edit_modulate(Edit *edit, const Command *command, Outcome *outcome);
bool edit_modulate_new(Edit *edit, const Command *command, Object *object);

void edit_offer_params(Spelling *spelling, const ParamTable *table);

/* Frees the object's name at once, and lets it die down. */
void edit_retire(Edit *edit, Slot *slot, Time duration);

/* Gives every stand-in a lifetime that ends now. */
void edit_dismiss_stand_ins(Edit *edit);

/* Fills edit->picked with the objects that a name or a glob stands for. */
bool edit_pick(Edit *edit, const char *name);

/* Counts toward LIMIT_BATCH_VISITS. */
bool edit_visit(Edit *edit, size_t objects);

/* Each sets parameters: of the stage, of the picked objects, of an object not yet in the scene. */
bool edit_set_stage(Edit *edit, const Command *command);
bool edit_set_picked(Edit *edit, const Command *command);
bool edit_set_new(Edit *edit, const Command *command, Object *object);

/* Ends a change that was no command, as one `rev` if there was any. */
void scene_commit(Scene *scene, bool stage_changed, Time now);

/* Takes over the reference. */
void scene_put_stage(Scene *scene, const Stage *stage);

/* Puts a copy in the stage's place, to be changed. */
Stage *edit_stage(Edit *edit);

static inline Timing edit_timing(const Edit *edit, const Command *command) {
    return (Timing){.start = edit->now,
                    .duration = command->duration,
                    .ease = command->ease,
                    .origin = edit->origin};
}

static inline Slot *edit_picked(const Edit *edit, guint index) {
    return (Slot *)g_ptr_array_index(edit->picked, index);
}
