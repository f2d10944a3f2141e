/* Takes whole frames off the GPU for a sink, between one frame and the next, and lends each to a
 * function on a thread of its own. Render thread only. */
#pragma once

#include "core/video_out.h"
#include "output/sink.h"

typedef struct {
    FrameLayout layout;
    int depth; /* how many frames may be on their way at once: 1 to 3 */
    void (*take)(void *user, const VideoFrame *frame);
    void *user;
} GrabberDesc;

typedef struct Grabber Grabber;

/* It has no thread, and holds no memory of the GPU's, until it is given a frame. */
Grabber *grabber_new(const GrabberDesc *desc);
void grabber_free(Grabber *grabber);

/* The sink calls each of these from its own hook of that name. */
void grabber_open(Grabber *grabber, const Texture *scratch, GError **error);
void grabber_close(Grabber *grabber);
void grabber_fetch(Grabber *grabber);
void grabber_finish(Grabber *grabber);

/* From the sink's draw(). The picture is fitted into `size`, which is that of each half of a key
 * and fill. False if the frame is left out, since too many are on their way or with an error. */
bool grabber_draw(Grabber *grabber, const SinkFrame *frame, Size size, unsigned targets,
                  GError **error);
