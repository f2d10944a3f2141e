/* One target, fed on a thread of its own from a short queue, and opened again for as long as it
 * fails. Any thread, and no call but the last waits for the target. Private to this folder. */
#pragma once

#include "video/target.h"

typedef struct VideoSender VideoSender;

/* The target is copied. */
VideoSender *video_sender_new(const VideoTarget *target);

/* The thread takes the caller's priority, and opens nothing until it is told to begin. */
void video_sender_start_thread(VideoSender *sender);
void video_sender_begin(VideoSender *sender);

/* The layout that it wants the next frame in, or LAYOUT_COUNT if it has no reader. */
FrameLayout video_sender_wants(const VideoSender *sender);

/* `pixels` are the frame's. With the queue full, the oldest there is dropped. */
void video_sender_offer(VideoSender *sender, const VideoFrame *frame, GBytes *pixels);
void video_sender_count_drop(VideoSender *sender);

VideoStatus video_sender_status(VideoSender *sender);

/* So that several can stop side by side. */
void video_sender_stop(VideoSender *sender);

/* A thread that a driver holds on to past the deadline is left behind. */
void video_sender_free(VideoSender *sender, Time deadline);
