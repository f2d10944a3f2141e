#include "video/sender.h"

#include "core/error.h"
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
    uint64_t doubtful; /* frames that were taken by a target which is not confirmed */
    Time owed_since;   /* when the first frame was offered after the last was sent; or TIME_NEVER */
};

#define LOCK(self) G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&(self)->lock)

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
        g_warning("video out to %s: %s; trying again", self->status.target, problem);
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
    } else {
        lose_reader(self);
        set_state(self, VIDEO_WAITING, "");
    }
}

static QueuedFrame *take_oldest(VideoSender *self) {
    LOCK(self);
    return g_queue_pop_head(&self->queue);
}

static void count_sent(VideoSender *self, const VideoFrame *frame, bool confirmed) {
    g_mutex_lock(&self->lock);
    self->status.sent += confirmed ? self->doubtful + 1 : 0;
    self->doubtful = confirmed ? 0 : self->doubtful + 1;
    self->status.width = frame->width;
    self->status.height = frame->height;
    self->status.delay = g_get_monotonic_time() - frame->at;
    self->owed_since = TIME_NEVER;
    g_mutex_unlock(&self->lock);
    if (confirmed) {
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

/* Until it fails or it is time to stop. */
static void feed(VideoSender *self, const VideoWriter *type, void *writer, GError **error) {
    VideoWriterState state = {.hang_up = -1};
    for (int pause = 0; !*error && rest(self, state.hang_up, pause);) {
        if (!type->check(writer, &state, error)) {
            return;
        }
        follow(self, &state);
        QueuedFrame *queued = take_oldest(self);
        pause = queued ? 0 : CHECK_MS;
        if (queued && type->write(writer, &queued->frame, queued->pixels, error)) {
            count_sent(self, &queued->frame, state.confirmed);
        } else {
            self->dropped += queued != NULL;
        }
        g_clear_pointer(&queued, free_queued);
    }
}

static void *run(void *data) {
    VideoSender *self = data;
    const VideoWriter *type = self->target.kind == TARGET_RAW        ? &raw_writer
                              : self->target.kind == TARGET_PIPEWIRE ? &pipewire_writer
                                                                     : &gstreamer_writer;
    VideoWriterDesc desc = {&self->target, false, self->stop};
    for (int pause = -1; rest(self, -1, pause); pause = RETRY_MS) {
        g_autoptr(GError) error = NULL;
        void *writer = type->open(&desc, &error);
        if (writer) {
            desc.again = true;
            feed(self, type, writer, &error);
        }
        lose_reader(self);
        if (error) {
            g_autofree char *problem = address_redact(error->message);
            set_state(self, VIDEO_LOST, problem);
        }
        g_clear_pointer(&writer, type->close);
    }

    g_mutex_lock(&self->lock);
    self->running = false;
    g_cond_broadcast(&self->ended);
    g_mutex_unlock(&self->lock);
    g_atomic_rc_box_release_full(self, clear);
    return NULL;
}

VideoSender *video_sender_new(const VideoTarget *target, const char *label) {
    VideoSender *self = g_atomic_rc_box_new(VideoSender);
    *self = (VideoSender){.target = {target->kind, g_strdup(target->address), target->layout},
                          .stop = eventfd(0, EFD_CLOEXEC),
                          .arrival = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                          .wanted = LAYOUT_COUNT,
                          .status = {.target = g_strdup(label), .layout = target->layout},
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
