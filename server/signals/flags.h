/* The command line's flags for sound, timecode and cameras. Any thread. */
#pragma once

#include "core/limit.h"

#include <glib.h>
#include <stdbool.h>

/* How --help names a value that is an address, or a name and one. A config takes them as paths. */
#define FLAG_SOURCE "SOURCE"
#define FLAG_NAMED_SOURCE "NAME=SOURCE"

typedef struct {
    char name[LIMIT_NAME_BYTES + 1];
    const char *address;
} VideoOption;

/* Starts as all zeros. */
typedef struct {
    char *audio, *timecode, **video_in; /* as typed, or NULL; freed with the flags */
    gboolean allow_flashing;
    int timecode_channel; /* from 0, or -1 */
    VideoOption videos[LIMIT_VIDEO_SOURCES];
    size_t video_count;
} SignalOptions;

/* Appends to an array of GOptionEntry. A render takes files, and no timecode. */
void signal_options_declare(SignalOptions *options, bool live, GArray *flags);

/* Checks what was typed, and fills in the rest. */
bool signal_options_read(SignalOptions *options, GError **error);
