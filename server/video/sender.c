#include "video/sender.h"

#include "core/error.h"
#include "core/lock.h"
#include "signals/address.h"
#include "video/writer.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    QUEUE_MAX = 2,
    CHECK_MS = 50,
    RETRY_MS = 1000,
};

static const Time STALLED = 2 * TIME_SECOND;

/* One that failed sooner than this must last twice as long before it counts as mended. */
static const Time FLAPPING = 30 * TIME_SECOND;

typedef struct {
    VideoFrame frame;
    GBytes *pixels;
} QueuedFrame;

struct VideoSender {
    VideoTarget target; /* with a string of its own, since the thread may outlive its owner */
    GThread *thread;
    int stop, arrival; /* eventfds */
    _Atomic FrameLayout wanted;
    _Atomic uint64_t dropped;

    GMutex lock; /* guards the rest */
    GCond ended;
    bool running;
    GQueue queue;
    VideoStatus status;
    uint64_t doubtful; /* frames that were taken by a target on probation */
    Time owed_since;   /* when the first frame was offered after the last was sent; or TIME_NEVER */
};

static void free_queued(void *data) {
    g_autofree QueuedFrame *queued = data;
    g_bytes_unref(queued->pixels);
}

static void clear(void *data) {
    VideoSender *self = data;
    g_free((char *)self->target.address);
    g_free((char *)self->status.target);
    g_queue_clear_full(&self->queue, free_queued);
    close(self->stop);
    close(self->arrival);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->ended);
}

/* The log hears of a loss once, however the tries to mend it fail. */
static void log_state(const VideoSender *self, VideoState state, const char *problem) {
    if (state == VIDEO_LOST) {
        g_warning("video out to %s: %s", self->status.target, problem);
    } else {
        g_message("video out to %s: %s", self->status.target,
                  state == VIDEO_LIVE ? "sending" : "waiting for a reader");
    }
}

static void set_state(VideoSender *self, VideoState state, const char *problem) {
    g_mutex_lock(&self->lock);
    const VideoState was = self->status.state;
    self->status.state = state;
    text_copy(self->status.problem, sizeof self->status.problem, problem);
    g_mutex_unlock(&self->lock);
    if (state != was) {
        log_state(self, state, problem);
    }
}

static void lose_reader(VideoSender *self) {
    LOCK(self);
    self->wanted = LAYOUT_COUNT;
    self->dropped += self->queue.length + self->doubtful;
    self->doubtful = 0;
    self->owed_since = TIME_NEVER;
    g_queue_clear_full(&self->queue, free_queued);
}

static void follow(VideoSender *self, const VideoWriterState *state) {
    g_mutex_lock(&self->lock);
    self->status.layout = state->layout;
    g_mutex_unlock(&self->lock);
    if (state->has_reader) {
        self->wanted = state->layout;
    } else if (!state->calling) {
        lose_reader(self);
        set_state(self, VIDEO_WAITING, "");
    }
}

static QueuedFrame *take_oldest(VideoSender *self) {
    LOCK(self);
    return g_queue_pop_head(&self->queue);
}

static void count_sent(VideoSender *self, const VideoFrame *frame, bool proven) {
    g_mutex_lock(&self->lock);
    self->status.sent += proven ? self->doubtful + 1 : 0;
    self->doubtful = proven ? 0 : self->doubtful + 1;
    self->status.width = frame->width;
    self->status.height = frame->height;
    self->status.delay = g_get_monotonic_time() - frame->at;
    self->owed_since = TIME_NEVER;
    g_mutex_unlock(&self->lock);
    if (proven) {
        set_state(self, VIDEO_LIVE, "");
    }
}

/* Until a frame is offered, the reader leaves, or that long. False if it is time to stop. */
static bool rest(const VideoSender *self, int hang_up, int milliseconds) {
    struct pollfd watched[] = {
        {self->stop, POLLIN, 0}, {self->arrival, POLLIN, 0}, {hang_up, 0, 0}};
    while (poll(watched, G_N_ELEMENTS(watched), milliseconds) < 0 && errno == EINTR) {
    }
    eventfd_read(self->arrival, &(eventfd_t){0});
    return !watched[0].revents;
}

/* Until it fails or it is time to stop. Returns whether it has made files that must be kept. */
static bool feed(VideoSender *self, const VideoWriter *type, void *writer, Time trusted,
                 GError **error) {
    VideoWriterState state = {.hang_up = -1};
    bool fed = false;
    for (int pause = 0;
         !*error && rest(self, state.hang_up, pause) && type->check(writer, &state, error);) {
        follow(self, &state);
        QueuedFrame *queued = take_oldest(self);
        pause = queued ? 0 : CHECK_MS;
        if (queued && type->write(writer, &queued->frame, queued->pixels, error)) {
            const bool proven = !state.fails_late || g_get_monotonic_time() >= trusted;
            count_sent(self, &queued->frame, proven);
            fed = true;
        } else {
            self->dropped += queued != NULL;
        }
        g_clear_pointer(&queued, free_queued);
    }
    return fed && state.records;
}

static void report_loss(VideoSender *self, const GError *error, bool for_good) {
    g_autofree char *cause = address_redact(error->message);
    g_autofree char *problem = g_strdup_printf(
        "%.*s; %s", (int)strlen(cause) - g_str_has_suffix(cause, "."), cause,
        for_good ? "it is not started again, which would write over its files" : "trying again");
    set_state(self, VIDEO_LOST, problem);
}

static const VideoWriter *writer_for(const VideoTarget *target) {
    if (video_target_is_raw(target)) {
        return &raw_writer;
    }
    return target->kind == TARGET_PIPEWIRE ? &pipewire_writer : &gstreamer_writer;
}

static void *run(void *data) {
    VideoSender *self = data;
    const VideoWriter *type = writer_for(&self->target);
    VideoWriterDesc desc = {&self->target, false, self->stop};
    Time probation = 0;
    bool recorded = false;
    for (int pause = -1; !recorded && rest(self, -1, pause); pause = RETRY_MS) {
        const Time began = g_get_monotonic_time();
        g_autoptr(GError) error = NULL;
        void *writer = type->open(&desc, &error);
        desc.again |= writer != NULL;
        recorded = writer && feed(self, type, writer, began + probation, &error);
        lose_reader(self);
        if (error) {
            report_loss(self, error, recorded);
        }
        const Time lasted = g_get_monotonic_time() - began;
        probation = lasted < FLAPPING ? MAX(2 * lasted, TIME_SECOND) : 0;
        g_clear_pointer(&writer, type->close);
    }

    g_mutex_lock(&self->lock);
    self->running = false;
    g_cond_broadcast(&self->ended);
    g_mutex_unlock(&self->lock);
    g_atomic_rc_box_release_full(self, clear);
    return NULL;
}

VideoSender *video_sender_new(const VideoTarget *target) {
    VideoSender *self = g_atomic_rc_box_new(VideoSender);
    *self = (VideoSender){
        .target = {target->kind, g_strdup(target->address), target->layout, target->descriptor},
        .stop = eventfd(0, EFD_CLOEXEC),
        .arrival = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .wanted = LAYOUT_COUNT,
        .status = {.target = video_target_label(target), .layout = target->layout},
        .owed_since = TIME_NEVER};
    g_mutex_init(&self->lock);
    g_cond_init(&self->ended);
    return self;
}

void video_sender_start_thread(VideoSender *sender) {
    LOCK(sender);
    sender->running = true;
    sender->thread = g_thread_new("video out", run, g_atomic_rc_box_acquire(sender));
}

void video_sender_begin(VideoSender *sender) {
    eventfd_write(sender->arrival, 1);
}

FrameLayout video_sender_wants(const VideoSender *sender) {
    return sender->wanted;
}

void video_sender_offer(VideoSender *sender, const VideoFrame *frame, GBytes *pixels) {
    QueuedFrame *queued = g_new(QueuedFrame, 1);
    *queued = (QueuedFrame){*frame, g_bytes_ref(pixels)};
    g_mutex_lock(&sender->lock);
    g_queue_push_tail(&sender->queue, queued);
    const bool unwanted = sender->wanted != frame->layout;
    QueuedFrame *dropped = unwanted                           ? g_queue_pop_tail(&sender->queue)
                           : sender->queue.length > QUEUE_MAX ? g_queue_pop_head(&sender->queue)
                                                              : NULL;
    sender->owed_since = unwanted ? TIME_NEVER : MIN(sender->owed_since, g_get_monotonic_time());
    g_mutex_unlock(&sender->lock);
    sender->dropped += dropped != NULL;
    g_clear_pointer(&dropped, free_queued);
    if (!unwanted) {
        eventfd_write(sender->arrival, 1);
    }
}

void video_sender_count_drop(VideoSender *sender) {
    sender->dropped++;
}

/* By the clock, so that it is true even while a reader holds on to the thread. */
VideoStatus video_sender_status(VideoSender *sender) {
    LOCK(sender);
    VideoStatus status = sender->status;
    status.dropped = sender->dropped;
    if (status.state != VIDEO_LOST && g_get_monotonic_time() - STALLED > sender->owed_since) {
        status.state = VIDEO_STALLED;
    }
    return status;
}

void video_sender_stop(VideoSender *sender) {
    eventfd_write(sender->stop, 1);
}

void video_sender_free(VideoSender *sender, Time deadline) {
    g_mutex_lock(&sender->lock);
    while (sender->running && g_cond_wait_until(&sender->ended, &sender->lock, deadline)) {
    }
    const bool running = sender->running;
    g_mutex_unlock(&sender->lock);
    if (running) {
        g_thread_unref(sender->thread);
    } else {
        g_clear_pointer(&sender->thread, g_thread_join);
    }
    g_atomic_rc_box_release_full(sender, clear);
}
