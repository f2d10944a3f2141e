/* A show while it is being read. Private to the files that read shows. */
#pragma once

#include "show/file.h"

typedef struct {
    Show *show;
    const Vocabulary *vocabulary;
    size_t most_faults;
    GHashTable *unlit;       /* names whose spawn is at fault, each with its effect or NULL */
    GHashTable *blamed;      /* cues that failed in the first lap */
    const Script *edited;    /* stands in for the first file; may be NULL */
    const CueCache *earlier; /* the same */
    unsigned batch_retries;
} ShowReading;

/* Adds the file to the show, parsed. NULL, with a fault, if that fails. `list` is the playlist
 * that names it, or NULL. */
ShowFile *show_open(ShowReading *reading, const ShowSource *source, const ShowFile *list);
void show_file_free(ShowFile *file);

/* Of a show in a playlist; 0 if it cannot be read. It parses nothing. */
size_t show_size(const ShowReading *reading, const char *name, const ShowFile *list);

/* Its place is found later, from its cue and path. Returns whether there is room for more. */
bool show_blame(ShowReading *reading, const ShowFile *file, long cue, const Error *error);

/* A new array of those faults, each with its line and column, in the order of the text. */
GArray *show_place_faults(const Show *show, const GArray *found);

/* Appends the cues of the last file opened to the timeline, after `opening` if there is one. */
void show_read_cues(ShowReading *reading, const cJSON *cues, uint32_t seed, TimecodeBase timecode,
                    const Cue *opening);

void show_play_dry(ShowReading *reading);
