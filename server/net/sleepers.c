#include "net/sleepers.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    DROWSY = 16, /* polls with nothing to tell, after which a descriptor is put to sleep */
    ASLEEP,
    WAKE_BATCH = 64
};

struct Sleepers {
    int epoll;
    GArray *quiet;  /* a guint8 for each descriptor: its polls so far up to DROWSY, or ASLEEP */
    GArray *awake;  /* of struct pollfd; the last is the epoll set */
    GArray *places; /* of nfds_t: where the caller has each of the others */
};

Sleepers *sleepers_new(void) {
    Sleepers *self = g_new(Sleepers, 1);
    *self = (Sleepers){epoll_create1(EPOLL_CLOEXEC), g_array_new(FALSE, TRUE, sizeof(guint8)),
                       g_array_new(FALSE, FALSE, sizeof(struct pollfd)),
                       g_array_new(FALSE, FALSE, sizeof(nfds_t))};
    return self;
}

void sleepers_free(Sleepers *self) {
    if (self->epoll >= 0) {
        close(self->epoll);
    }
    g_array_unref(self->quiet);
    g_array_unref(self->awake);
    g_array_unref(self->places);
    g_free(self);
}

static guint8 *quiet_of(Sleepers *self, int fd) {
    if ((guint)fd >= self->quiet->len) {
        g_array_set_size(self->quiet, (guint)fd + 1);
    }
    return &g_array_index(self->quiet, guint8, fd);
}

void sleepers_admit(Sleepers *self, int fd) {
    *quiet_of(self, fd) = 0;
}

unsigned sleepers_awake(const Sleepers *self) {
    return self->places->len;
}

int plain_poll(struct pollfd *fds, nfds_t count, int milliseconds) {
    const struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    return ppoll(fds, count, milliseconds < 0 ? NULL : &span, NULL);
}

/* An alarm rings once, so one that is no longer wanted need not be taken away. */
static bool set_alarm(const Sleepers *self, int fd) {
    struct epoll_event alarm = {EPOLLIN | EPOLLONESHOT, {.fd = fd}};
    return epoll_ctl(self->epoll, EPOLL_CTL_MOD, fd, &alarm) == 0 ||
           epoll_ctl(self->epoll, EPOLL_CTL_ADD, fd, &alarm) == 0;
}

/* Counts one more poll. Only a descriptor that waits for input alone may sleep. */
static bool sleeps(Sleepers *self, const struct pollfd *entry) {
    guint8 *quiet = quiet_of(self, entry->fd);
    if (entry->events != POLLIN) {
        *quiet = 0;
    } else if (*quiet < DROWSY) {
        ++*quiet;
    } else if (*quiet == DROWSY) {
        *quiet = set_alarm(self, entry->fd) ? ASLEEP : 0;
    }
    return *quiet == ASLEEP;
}

/* Returns what happened to the epoll set, or -1. */
static int poll_awake(Sleepers *self, struct pollfd *fds, nfds_t count, int milliseconds) {
    g_array_set_size(self->awake, 0);
    g_array_set_size(self->places, 0);
    for (nfds_t i = 0; i < count; i++) {
        fds[i].revents = 0;
        if (fds[i].fd >= 0 && !sleeps(self, &fds[i])) {
            g_array_append_val(self->awake, fds[i]);
            g_array_append_val(self->places, i);
        }
    }
    const struct pollfd alarms = {.fd = self->epoll, POLLIN};
    g_array_append_val(self->awake, alarms);
    struct pollfd *awake = &g_array_index(self->awake, struct pollfd, 0);
    return plain_poll(awake, self->awake->len, milliseconds) < 0 ? -1
                                                                 : awake[self->places->len].revents;
}

static void wake_those_called(Sleepers *self) {
    struct epoll_event alarms[WAKE_BATCH];
    for (int count = WAKE_BATCH; count == WAKE_BATCH;) {
        count = epoll_wait(self->epoll, alarms, WAKE_BATCH, 0);
        for (int i = 0; i < count; i++) {
            *quiet_of(self, alarms[i].data.fd) = 0;
        }
    }
}

int sleepers_poll(Sleepers *self, struct pollfd *fds, nfds_t count, int milliseconds) {
    int rung = poll_awake(self, fds, count, milliseconds);
    if (rung > 0) {
        wake_those_called(self);
        rung = poll_awake(self, fds, count, 0);
    }
    if (rung < 0) {
        return -1;
    }
    int ready = 0;
    for (guint i = 0; i < self->places->len; i++) {
        const struct pollfd *entry = &g_array_index(self->awake, struct pollfd, i);
        if (entry->revents) {
            fds[g_array_index(self->places, nfds_t, i)].revents = entry->revents;
            *quiet_of(self, entry->fd) = 0;
            ready++;
        }
    }
    return ready;
}
