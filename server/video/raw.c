/* Bare frames, to a file or to whoever has a FIFO open. Each reader starts at a whole frame. */
#include "video/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20 /* the most that Linux gives to any user */
};

typedef struct {
    VideoWriterDesc desc;
    int fd; /* -1 while a FIFO has no reader */
    bool file;
} RawWriter;

static bool fail(int cause, GError **error) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot write there: %s",
                g_strerror(cause));
    return false;
}

/* A FIFO that has been deleted is waited for, lest a file take its place and fill the disk. */
static bool open_path(RawWriter *self, int flags, GError **error) {
    self->fd = open(self->desc.target->address, O_WRONLY | O_NONBLOCK | O_CLOEXEC | flags, 0666);
    if (self->fd < 0) {
        return errno == ENXIO || fail(errno, error);
    }
    struct stat status;
    self->file = fstat(self->fd, &status) == 0 && S_ISREG(status.st_mode);
    fcntl(self->fd, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

static void *open_raw(const VideoWriterDesc *desc, GError **error) {
    RawWriter self = {*desc, -1, false};
    if (!open_path(&self, desc->again ? O_APPEND : O_CREAT | O_TRUNC, error)) {
        return NULL;
    }
    if (self.file && !desc->again) {
        g_autofree char *label = video_target_label(desc->target);
        g_warning("video out to %s: that is a file, which grows until the disk is full; to feed "
                  "another program, make it a FIFO with mkfifo",
                  label);
    }
    return g_memdup2(&self, sizeof self);
}

/* With both its ends closed, a FIFO forgets the part of a frame that was left in it. */
static void hang_up(RawWriter *self) {
    if (self->fd >= 0) {
        close(self->fd);
    }
    self->fd = -1;
}

static bool check(void *data, VideoWriterState *state, GError **error) {
    RawWriter *self = data;
    if (self->fd >= 0 && !self->file && poll(&(struct pollfd){.fd = self->fd}, 1, 0) > 0) {
        hang_up(self);
    } else if (self->fd < 0 && !open_path(self, O_APPEND, error)) {
        return false;
    }
    *state = (VideoWriterState){self->desc.target->layout, self->fd >= 0, true, self->fd};
    return true;
}

/* False if it is time to stop. */
static bool wait_for_room(const RawWriter *self) {
    struct pollfd watched[] = {{self->fd, POLLOUT, 0}, {self->desc.stop, POLLIN, 0}};
    poll(watched, G_N_ELEMENTS(watched), -1);
    return !watched[1].revents;
}

static bool write_frame(void *data, const VideoFrame *frame, GBytes *pixels G_GNUC_UNUSED,
                        GError **error) {
    RawWriter *self = data;
    const size_t bytes = video_frame_bytes(frame);
    for (size_t done = 0; done < bytes;) {
        const ssize_t count = write(self->fd, frame->rgba + done, bytes - done);
        const int cause = errno;
        if (count >= 0) {
            done += (size_t)count;
        } else if (cause == EPIPE || (cause == EAGAIN && !wait_for_room(self))) {
            hang_up(self);
            return false;
        } else if (cause != EAGAIN && cause != EINTR) {
            const off_t whole = lseek(self->fd, 0, SEEK_END) - (off_t)done;
            return fail(self->file && ftruncate(self->fd, whole) != 0 ? errno : cause, error);
        }
    }
    return true;
}

static void close_raw(void *self) {
    hang_up(self);
    g_free(self);
}

const VideoWriter raw_writer = {open_raw, check, write_frame, close_raw};
