/* A file's cues as they were read, so that an edit has to read only those that it changes. Once it
 * is filled, any thread may hold a reference. */
#pragma once

#include "protocol/reader.h"
#include "show/script.h"
#include "show/timeline.h"

/* What a reading has allocated. It lasts while any cache has a cue from it. */
typedef struct {
    cJSON *json;
    Reader reader;
} CueMemory;

typedef struct {
    Cue cue;       /* with no time, and no `written` */
    bool anchored; /* its `offset` is its own, and not that of the cue above */
    Time after;
    bool commands; /* whether it has the next */
    Command command;
    bool nameless; /* it spawns something that the cues above have a say in the name of */
    CueMemory *memory;
} CachedCue;

typedef struct {
    CachedCue *cues; /* in the order of the text */
    CueMemory *own;
    GHashTable *memories;
} CueCache;

CueCache *cue_cache_new(const Vocabulary *vocabulary);
CueCache *cue_cache_ref(CueCache *cache);
void cue_cache_unref(CueCache *cache);

/* What `earlier`, which may be NULL, has of a cue that an edit has left as it was; else NULL. */
const CachedCue *cue_cache_find(const CueCache *earlier, const ScriptCue *cue);

/* Copies one that was found. */
void cue_cache_take(CueCache *cache, size_t index, const CachedCue *found);

/* The script's text without the cues that `earlier` has. */
GString *cue_cache_rest(const CueCache *earlier, const Script *script);
