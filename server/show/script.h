/* A show file's text, with where each cue is written and the id that it keeps through edits. Once
 * its ids are given it never changes, and any thread may hold a copy. */
#pragma once

#include "json/json.h"

typedef struct {
    int id; /* 0 until it is given one */
    uint32_t start, length;
    uint32_t was; /* after a splice that left it alone: its place before that, from 1; else 0 */
} ScriptCue;

typedef struct {
    GBytes *text;
    GArray *cues; /* in the order of the text; NULL if that is not JSON */
    int id;       /* of the cue that opens it in a playlist */
} Script;

/* `text` is valid JSON. */
Script script_new(GBytes *text);
Script script_copy(const Script *script);
void script_clear(Script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

static inline const ScriptCue *script_cue(const Script *script, size_t index) {
    return script->cues && index < script->cues->len
               ? &g_array_index(script->cues, ScriptCue, index)
               : NULL;
}

static inline const char *script_text(const Script *script, const ScriptCue *cue) {
    return (const char *)g_bytes_get_data(script->text, NULL) + cue->start;
}

/* After an edit by hand: a cue takes the id of one that was written the same; or else had its
 * label, did the same to the same object, or stood in its place. */
void script_inherit_ids(Script *script, const Script *earlier);

/* Gives those that have none the ids after `*last`, and leaves that at the highest. */
void script_give_ids(Script *script, int *last);

/* Sets the error for an id that no cue has, and returns false. */
bool script_refuse_id(int id, const char *field, Error *error);
