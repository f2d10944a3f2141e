/* The sink that hands each regular frame to the live video's targets, in the layouts that they ask
 * for. Render thread only. */
#pragma once

#include "core/video_out.h"
#include "output/sink.h"

typedef struct VideoSink VideoSink;

extern const SinkType video_sink;

/* `out` must outlive it. */
VideoSink *video_sink_new(const VideoOut *out);
void video_sink_free(VideoSink *sink);
