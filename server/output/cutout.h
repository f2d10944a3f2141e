/* The sink that makes the picture again with alpha, in the frames in which another asks for that.
 * Render thread only. */
#pragma once

#include "output/sink.h"
#include "render/renderer.h"

/* Starts as all zeros but for the renderer, which must be set before it is opened. */
typedef struct {
    const Renderer *renderer;
    Texture texture; /* only while it is in use */
    Time used;
} Cutout;

extern const SinkType cutout_sink;
