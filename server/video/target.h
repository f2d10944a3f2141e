/* What a TARGET on the command line stands for. Any thread. */
#pragma once

#include "core/video_out.h"

#include <glib.h>
#include <stdbool.h>

/* How --help names such a value. A config takes the path in one from its own folder. */
#define FLAG_TARGET "TARGET"

typedef enum {
    TARGET_RAW,
    TARGET_FIFO,
    TARGET_V4L2,
    TARGET_PIPEWIRE,
    TARGET_SRT,
    TARGET_PIPELINE,
} TargetKind;

typedef struct {
    TargetKind kind;
    /* Within the text that was read: a path, a device, a node's name, a URL or a pipeline. */
    const char *address;
    FrameLayout layout; /* LAYOUT_ALPHA gives way to LAYOUT_OPAQUE where the target has no alpha */
    int descriptor;     /* in place of a path, for what was the standard output; else 0 */
} VideoTarget;

static inline bool video_target_is_raw(const VideoTarget *target) {
    return target->kind == TARGET_RAW || target->kind == TARGET_FIFO;
}

/* An error names --video-out, and holds no password. */
bool video_target_read(const char *text, VideoTarget *target, GError **error);

bool video_target_is_standard_output(const VideoTarget *target);

/* For the log and for clients: UTF-8, with no URL's query, and of a pipeline only its last element.
 * The caller frees it. */
char *video_target_label(const VideoTarget *target);

/* Starts as all zeros. */
typedef struct {
    char **typed; /* or NULL; freed with the flags */
    VideoTarget targets[LIMIT_VIDEO_OUTPUTS];
    size_t count;
} VideoOutOptions;

/* Appends to an array of GOptionEntry. */
void video_options_declare(VideoOutOptions *options, GArray *flags);

/* Checks what was typed, and fills in the rest. */
bool video_options_read(VideoOutOptions *options, GError **error);
