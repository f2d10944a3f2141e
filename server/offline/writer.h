/* Where rendered frames go: PNG files, a video or standard output. Main thread. */
#pragma once

#include "display/size.h"

#include <stdint.h>

typedef struct FileFormat FileFormat;

/* The part of a file of sound that goes with the frames, in seconds. */
typedef struct {
    const char *path; /* NULL for none */
    double from, length;
} Soundtrack;

typedef struct {
    const FileFormat *format;
    const char *path;
    Size size;
    double fps;
    bool alpha;
    bool still;    /* there is one frame, so its file takes no number */
    int64_t first; /* the number of the first frame */
    Soundtrack soundtrack;
} WriterDesc;

struct FileFormat {
    const char *name;
    const char *ending; /* of a path that asks for it */
    double fps;         /* the default */
    double fps_most;    /* 0 for any */
    bool alpha;         /* whether it can hold one */
    bool even;          /* whether each side must be */

    /* For ffmpeg: the filters without and with alpha, and the encoder's flags. */
    const char *filters[2];
    const char *flags;
    const char *sound_flags; /* NULL if it holds no sound */

    void *(*open)(const WriterDesc *desc, GError **error); /* `desc` outlives the writer */
    bool (*add)(void *writer, const uint8_t *rgba, GError **error);
    bool (*finish)(void *writer, GError **error);
    void (*free)(void *writer); /* what was not finished is deleted */
};

extern const FileFormat png_format, mp4_format, webm_format, gif_format, prores_format;

/* What `path` asks for, or NULL. */
const FileFormat *format_for(const char *path);

/* Whether `path` is a folder or could be one, rather than a file. */
bool names_folder(const char *path);

static inline size_t frame_bytes(Size size) {
    return (size_t)size.width * (size_t)size.height * 4;
}
