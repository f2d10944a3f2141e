/* Bare frames, to a file, to the standard output or to whoever has a FIFO open. */
#include "video/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20, /* the most that Linux gives to any user */
    LAST_WAIT_MS = 500
};

typedef struct {
    VideoWriterDesc desc;
    int fd; /* -1 while there is no reader */
    bool file;
} RawWriter;

static bool fail(const char *cause, GError **error) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot write there: %s", cause);
    return false;
}

static bool has_hung_up(int fd) {
    return poll(&(struct pollfd){.fd = fd}, 1, 0) > 0;
}

/* With both its ends closed, a FIFO forgets the part of a frame that was left in it. */
static void hang_up(RawWriter *self) {
    if (self->fd >= 0) {
        close(self->fd);
    }
    self->fd = -1;
}

/* As open(), with ENXIO while there is no reader. */
static int open_target(const VideoTarget *target, int flags) {
    if (target->descriptor > 0) {
        const int fd =
            has_hung_up(target->descriptor) ? -1 : fcntl(target->descriptor, F_DUPFD_CLOEXEC, 0);
        fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
        errno = ENXIO;
        return fd;
    }
    if (target->kind == TARGET_FIFO && mkfifo(target->address, 0666) != 0 && errno != EEXIST) {
        return -1;
    }
    return open(target->address, O_WRONLY | O_NONBLOCK | O_CLOEXEC | flags, 0666);
}

static bool look_for_reader(RawWriter *self, int flags, GError **error) {
    self->fd = open_target(self->desc.target, flags);
    if (self->fd < 0) {
        return errno == ENXIO || fail(g_strerror(errno), error);
    }
    struct stat status = {0};
    fstat(self->fd, &status);
    self->file = S_ISREG(status.st_mode);
    fcntl(self->fd, F_SETPIPE_SZ, PIPE_BYTES);
    const char *fault = isatty(self->fd) ? "it is a terminal"
                        : self->desc.target->kind == TARGET_FIFO && !S_ISFIFO(status.st_mode)
                            ? "that is no FIFO; move it out of the way"
                            : NULL;
    if (fault) {
        hang_up(self);
    }
    return !fault || fail(fault, error);
}

/* Only the first try makes a file, lest one take the place of a FIFO that has been deleted. */
static void *open_raw(const VideoWriterDesc *desc, GError **error) {
    RawWriter self = {*desc, -1, false};
    const bool makes = desc->target->kind == TARGET_RAW && !desc->again;
    if (!look_for_reader(&self, makes ? O_CREAT | O_TRUNC : O_APPEND, error)) {
        return NULL;
    }
    if (self.file && makes) {
        g_autofree char *label = video_target_label(desc->target);
        g_warning("video out to %s: that is a file, which grows until the disk is full; to feed "
                  "another program, give fifo:PATH",
                  label);
    }
    return g_memdup2(&self, sizeof self);
}

static bool check(void *data, VideoWriterState *state, GError **error) {
    RawWriter *self = data;
    if (self->fd >= 0 && !self->file && has_hung_up(self->fd)) {
        hang_up(self);
    } else if (self->fd < 0 && !look_for_reader(self, O_APPEND, error)) {
        return false;
    }
    *state = (VideoWriterState){self->desc.target->layout, self->fd >= 0, .hang_up = self->fd};
    return true;
}

/* At a stop, a reader that keeps reading still gets the rest of its frame. */
static bool wait_for_room(const RawWriter *self) {
    struct pollfd watched[] = {{self->fd, POLLOUT, 0}, {self->desc.stop, POLLIN, 0}};
    poll(watched, G_N_ELEMENTS(watched), -1);
    return !watched[1].revents || poll(watched, 1, LAST_WAIT_MS) > 0;
}

/* A pipe takes pages by reference three times as fast as it copies them. The last pipeful is copied
 * all the same: once that is in, the reader has had all that was lent, and the frame can be reused.
 */
static ssize_t write_some(int fd, const uint8_t *bytes, size_t left, int pipe_bytes) {
    if (pipe_bytes <= 0 || left <= (size_t)pipe_bytes) {
        return write(fd, bytes, left);
    }
    const struct iovec lent = {(void *)bytes, left - (size_t)pipe_bytes};
    return vmsplice(fd, &lent, 1, SPLICE_F_NONBLOCK);
}

static bool write_frame(void *data, const VideoFrame *frame, GBytes *pixels G_GNUC_UNUSED,
                        GError **error) {
    RawWriter *self = data;
    const size_t bytes = video_frame_bytes(frame);
    const int pipe_bytes = fcntl(self->fd, F_GETPIPE_SZ);
    for (size_t done = 0; done < bytes;) {
        const ssize_t count = write_some(self->fd, frame->rgba + done, bytes - done, pipe_bytes);
        const int cause = errno;
        if (count >= 0) {
            done += (size_t)count;
        } else if (cause == EPIPE || (cause == EAGAIN && !wait_for_room(self))) {
            hang_up(self);
            return false;
        } else if (cause != EAGAIN && cause != EINTR) {
            const bool whole =
                !self->file || (lseek(self->fd, -(off_t)done, SEEK_END) >= 0 &&
                                ftruncate(self->fd, lseek(self->fd, 0, SEEK_CUR)) == 0);
            return fail(g_strerror(whole ? cause : errno), error);
        }
    }
    return true;
}

static void close_raw(void *self) {
    hang_up(self);
    g_free(self);
}

const VideoWriter raw_writer = {open_raw, check, write_frame, close_raw};
