/* Edits cues in the text of a show file, and leaves every other byte as it was. It does not judge
 * whether the result can be played. One thread at a time. */
#pragma once

#include "show/script.h"

typedef enum {
    CUE_ADD,
    CUE_SET,
    CUE_MOVE,
    CUE_DELETE
} CueEditKind;

typedef struct {
    CueEditKind kind;
    int id;           /* 0 lets CUE_ADD choose one */
    int before;       /* 0 is the end */
    const cJSON *cue; /* an object, or a string with its text */
    const cJSON *was; /* the same; if the cue is not like this, that is a conflict. May be NULL. */
    bool followers;   /* the cues below move with it, down to the next wait */
} CueEdit;

typedef struct Splice Splice;

/* `script` has cues, and outlives it. No id so far is above `last_id`. */
Splice *splice_new(const Script *script, int last_id);
void splice_free(Splice *splice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Splice, splice_free)

/* Returns the cue's id, or 0. The commands that take the edit back go to the front of `undo`. */
int splice_apply(Splice *splice, const CueEdit *edit, cJSON *undo, Error *error);

/* The text as it now is, with its ids. */
Script splice_result(const Splice *splice);
