/* The sink that sends JPEG frames to those who watch. It takes a frame only when somebody does and
 * its encoder is idle. Render thread, except where noted. */
#pragma once

#include "core/output.h"
#include "output/sink.h"

typedef struct Preview Preview;

extern const SinkType preview_sink;

Preview *preview_new(PreviewKind kind);
void preview_free(Preview *preview);

/* As Output.watch. Any thread. */
void preview_watch(Preview *preview, PreviewReady ready, void *user);
