/* The sink that shows each frame in the window. Render thread only. */
#pragma once

#include "display/display.h"
#include "output/sink.h"

/* Starts as all zeros, but for `surface`. */
typedef struct {
    Surface *surface;
    GLuint framebuffer;
    Size size;  /* of the window, when it was last painted */
    Time shown; /* and when that was */
    bool painted;
    bool overlapped; /* as that frame is */
} Screen;

extern const SinkType screen_sink;
