/* What each kind of target offers to the thread that feeds it. Any call may take long. Private to
 * this folder. */
#pragma once

#include "video/target.h"

typedef struct {
    const VideoTarget *target; /* outlives the writer */
    bool again;                /* it has been open before */
    int stop;                  /* a descriptor that becomes readable when it is time to stop */
} VideoWriterDesc;

typedef struct {
    FrameLayout layout; /* that its frames are to have */
    bool has_reader;
    bool calling;    /* it looks for its reader, and fails if it finds none */
    bool fails_late; /* it may take many frames before it tells of a failure */
    bool records;    /* it writes files, which another start would write over */
    int hang_up;     /* a descriptor whose error means that the reader has left; or -1 */
} VideoWriterState;

typedef struct {
    void *(*open)(const VideoWriterDesc *desc, GError **error);
    /* Between frames, and at least ten times a second. After an error from this or the next, the
     * writer is closed. */
    bool (*check)(void *self, VideoWriterState *state, GError **error);
    /* False if the frame was dropped. It may keep a reference to `pixels`, which are the frame's.
     */
    bool (*write)(void *self, const VideoFrame *frame, GBytes *pixels, GError **error);
    void (*close)(void *self);
} VideoWriter;

extern const VideoWriter raw_writer, pipewire_writer, gstreamer_writer;
