/* A show, read from its files and checked. Reading takes long and uses the disk, so it belongs on a
 * worker. A show that has been read is used by one thread at a time. */
#pragma once

#include "core/timecode.h"
#include "protocol/presets.h"
#include "show/cue_cache.h"
#include "show/dry_run.h"
#include "store/formats.h"

enum {
    SHOW_TEXTS_AT_LOAD = 200 /* reviewed while a load waits */
};

/* The folder of the shows that are built in, as a resource. */
#define SHOWS_BUILT_IN "/hearth/clients/shows"

typedef enum {
    SHOW_AS_WRITTEN,
    SHOW_ONCE,
    SHOW_LOOPED
} ShowRepeat;

/* Where a show comes from: `text` if there is one, else `path`, else the stored or built-in show
 * called `name`. */
typedef struct {
    GBytes *text; /* with a NUL after its end */
    char *path;
    char *name;
    ShowRepeat repeat;
    bool demo; /* it is the built-in one, and what it spawns gives way to a user */
} ShowSource;

ShowSource show_source_copy(const ShowSource *source);
void show_source_clear(ShowSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShowSource, show_source_clear)

/* From a command line: a file if there is one, and else a name. */
ShowSource show_source_for(const char *typed, Store *store);

/* Takes over `text`. */
GBytes *show_text(char *text);

typedef struct {
    char *title;   /* what messages call it, or NULL */
    char *path;    /* where an edit would show, or NULL */
    char *folder;  /* of the assets beside it, or NULL */
    char *stamp;   /* show_stamp() just before it was read */
    GBytes *text;  /* NULL if it could not be read */
    bool unseen;   /* whoever sent it has not seen this text, so its lines are not told */
    Script script; /* empty unless that is JSON */
    CueCache *cache;
    cJSON *json; /* the cache's; after an edit it lacks the cues that were not read again */
} ShowFile;

typedef struct {
    const ShowFile *file;
    long cue;          /* counted in its file from 1; 0 outside the cues */
    long line, column; /* 0 for a file that could not be read */
    bool may_pass;     /* what is done live could put it right */
    Error error;       /* its path starts at the cue, if there is one */
} ShowFault;

typedef struct {
    ShowSource source;
    char *name;
    Time guard; /* below 0 if the file sets none */
    TimecodeBase timecode;
    GPtrArray *files;
    GArray *faults; /* in the order of the files and their text */
    Timeline timeline;
    DryRun *dry_run;
    uint64_t loaded; /* the playback's revision when it, or what it is an edit of, was loaded */
} Show;

/* Never NULL. It gives up after `most_faults`. */
Show *show_read(const ShowSource *source, const Vocabulary *vocabulary, size_t most_faults);

/* As if the source's file held `script`, whose ids it takes. `earlier` is the cache of the
 * file that this was spliced from, or NULL. */
Show *show_read_edited(const ShowSource *source, const Script *script, const CueCache *earlier,
                       const Vocabulary *vocabulary);
void show_free(Show *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Show, show_free)

static inline ShowFile *show_file(const Show *show, size_t index) {
    return show->files->pdata[index];
}

/* 0 until the show is loaded. */
int show_cue_id(const Show *show, const Cue *cue);

/* Its index in the timeline, or -1. */
ptrdiff_t show_find_cue(const Show *show, int id);

/* False, with the first fault that nothing done live could put right, if there is one. */
bool show_is_playable(const Show *show, Error *error);

/* Of ShowFault, though none keeps the show from playing: what texts and pictures lack, at the first
 * cue with each. That is slow, so it looks at `most_texts` at most, and a picture counts as ten.
 * `ids` is the set of the cues to look at, or NULL for all. */
GArray *show_review(const Show *show, size_t most_texts, GHashTable *ids);

/* The same for globs that match nothing, and objects that never come into the picture. What is done
 * live, or a wider screen, may make either right. It plays the show dry once more. */
GArray *show_review_staging(const Show *show);

/* "opening.json:12:9: cue 3: there is no ...". */
char *show_fault_line(const ShowFault *fault);
cJSON *show_fault_json(const ShowFault *fault);

/* The text of a stored or built-in show. */
GBytes *show_fetch(Store *store, const char *name, Error *error);

/* Differs once the file has been saved again. */
char *show_stamp(const char *path);
