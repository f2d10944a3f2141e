/* Live video to every target that the flags name. Main thread. */
#pragma once

#include "video/target.h"

/* Opens nothing yet; NULL if there are none, which the next two take too. If one is the standard
 * output, whatever else the program prints there goes to the standard error from now on. */
VideoOut *video_out_new(const VideoOutOptions *options);

/* Each target has a thread, at the caller's priority. */
void video_out_start_threads(VideoOut *out);

/* Once the start has worked, so that one that fails empties no file. */
void video_out_begin(VideoOut *out);

/* Once no frame can come. Pipelines get a moment to finish their files. */
void video_out_free(VideoOut *out);
