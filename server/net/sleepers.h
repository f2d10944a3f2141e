/* poll() at a cost that does not grow with the descriptors on which nothing happens. One that has
 * long been quiet is put to sleep in an epoll set, which does no more than wake it: every answer
 * still comes from the kernel's poll(). One thread to a set. */
#pragma once

#include <poll.h>

typedef struct Sleepers Sleepers;

/* If the kernel gives no epoll set, none ever sleeps. */
Sleepers *sleepers_new(void);
void sleepers_free(Sleepers *self);

/* Must be told of each descriptor before it is first polled, as its number may have been in use. */
void sleepers_admit(Sleepers *self, int fd);

/* As poll(), of descriptors that all differ. It may return 0 before the time is up. */
int sleepers_poll(Sleepers *self, struct pollfd *fds, nfds_t count, int milliseconds);

/* How many descriptors the last call handed to the kernel. */
unsigned sleepers_awake(const Sleepers *self);

/* The kernel's own. */
int plain_poll(struct pollfd *fds, nfds_t count, int milliseconds);
