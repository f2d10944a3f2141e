#include "video/video.h"

#include "video/frame_pool.h"
#include "video/sender.h"

#include <fcntl.h>
#include <unistd.h>

static const Time LAST_WAIT = 2 * TIME_SECOND;

typedef struct {
    VideoOut out;
    VideoSender *senders[LIMIT_VIDEO_OUTPUTS];
    size_t count;
    FramePool *pools[LAYOUT_COUNT];
} VideoTargets;

static void ask(void *data, unsigned targets[LAYOUT_COUNT]) {
    const VideoTargets *self = data;
    for (size_t i = 0; i < self->count; i++) {
        const FrameLayout layout = video_sender_wants(self->senders[i]);
        if (layout < LAYOUT_COUNT) {
            targets[layout] |= 1U << i;
        } else {
            video_sender_count_drop(self->senders[i]);
        }
    }
}

static void drop(void *data, unsigned targets) {
    const VideoTargets *self = data;
    for (size_t i = 0; i < self->count; i++) {
        if (targets & 1U << i) {
            video_sender_count_drop(self->senders[i]);
        }
    }
}

/* The GPU's own memory cannot be lent to a reader, which may keep it for ever. */
static void take(void *data, const VideoFrame *frame) {
    VideoTargets *self = data;
    g_autoptr(GBytes) pixels =
        frame_pool_copy(self->pools[frame->layout], frame->rgba, video_frame_bytes(frame));
    if (!pixels) {
        drop(self, frame->targets);
        return;
    }
    VideoFrame copy = *frame;
    copy.rgba = g_bytes_get_data(pixels, NULL);
    for (size_t i = 0; i < self->count; i++) {
        if (frame->targets & 1U << i) {
            video_sender_offer(self->senders[i], &copy, pixels);
        }
    }
}

static size_t list(void *data, VideoStatus statuses[LIMIT_VIDEO_OUTPUTS]) {
    const VideoTargets *self = data;
    for (size_t i = 0; i < self->count; i++) {
        statuses[i] = video_sender_status(self->senders[i]);
    }
    return self->count;
}

static VideoSender *make_sender(VideoTarget target) {
    if (video_target_is_standard_output(&target)) {
        target.descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    return video_sender_new(&target);
}

VideoOut *video_out_new(const VideoOutOptions *options) {
    if (options->count == 0) {
        return NULL;
    }
    VideoTargets *self = g_new(VideoTargets, 1);
    *self = (VideoTargets){{self, ask, take, drop, list}, .count = options->count};
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        self->pools[layout] = frame_pool_new();
    }
    for (size_t i = 0; i < self->count; i++) {
        self->senders[i] = make_sender(options->targets[i]);
    }
    return &self->out;
}

static void each_sender(const VideoOut *out, void (*act)(VideoSender *)) {
    const VideoTargets *self = out ? out->self : NULL;
    for (size_t i = 0; self && i < self->count; i++) {
        act(self->senders[i]);
    }
}

void video_out_start_threads(VideoOut *out) {
    each_sender(out, video_sender_start_thread);
}

void video_out_begin(VideoOut *out) {
    each_sender(out, video_sender_begin);
}

void video_out_free(VideoOut *out) {
    g_autofree VideoTargets *self = out->self;
    const Time deadline = g_get_monotonic_time() + LAST_WAIT;
    each_sender(out, video_sender_stop);
    for (size_t i = 0; i < self->count; i++) {
        video_sender_free(self->senders[i], deadline);
    }
    for (FrameLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        frame_pool_free(self->pools[layout]);
    }
}
