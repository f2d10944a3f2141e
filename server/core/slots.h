/* Where the scene keeps its objects, with their indexes and the journal that can undo a command.
 * Private to core; control thread only. */
#pragma once

#include "core/object.h"

/* A place for one object, which it keeps for life. NULL while free. */
typedef const Object *Slot;

typedef struct {
    Slot all[SCENE_SLOTS];
    size_t first_free;       /* none before this is free */
    size_t end;              /* none from here on is taken */
    size_t stand_ins, fuels; /* among the named */
    GHashTable *by_name;     /* of Slot pointers, like the two trees */
    GTree *mortal;           /* named objects with a lifetime, the soonest due first */
    GTree *dying;            /* in the same order */
    GArray *journal;
    bool journaled[SCENE_SLOTS];
} Slots;

/* `slots` starts as all zeros. */
void slots_init(Slots *slots);
void slots_clear(Slots *slots);

/* Takes over the reference to `object`. NULL frees the slot. */
void slots_put(Slots *slots, Slot *slot, const Object *object);

/* If every slot is taken, the dying object nearest its end makes way. */
void slots_add(Slots *slots, const Object *object);

/* Keeps, or undoes, every change since either was last called. The first says if there was any. */
bool slots_commit(Slots *slots);
void slots_roll_back(Slots *slots);

/* Each gives NULL when there is none. */
Slot *slots_find(const Slots *slots, const char *name);
Slot *slots_soonest(GTree *queue);

size_t slots_named_count(const Slots *slots);
