/* The GStreamer pipeline that stands for a device, an SRT URL or a user's own. Private to this
 * folder. */
#pragma once

#include "video/target.h"

#include <gst/gst.h>

/* The names of the appsrc that each starts with, and of the sink in all but a user's own. */
#define PIPELINE_IN "hearth_in"
#define PIPELINE_OUT "hearth_out"

/* Starts GStreamer if need be. An error names the package of a plug-in that is missing. */
GstElement *target_pipeline_new(const VideoTarget *target, GError **error);

/* Whether alpha gets through every element that takes raw video. The pipeline must be ready. */
bool target_pipeline_keeps_alpha(GstElement *pipeline);

bool target_pipeline_writes_files(GstElement *pipeline);
