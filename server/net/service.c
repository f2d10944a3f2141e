/* libwebsockets hands every socket to poll() in each round. Its other loops are no way out: under
 * libev a busy socket starves timers and buffered input, libuv's does not see a paused client hang
 * up, GLib's polls as well, and Debian 12's build has no hooks for a loop of our own. So the
 * program defines poll(), which the dynamic linker prefers to the C library's. For every caller but
 * lws_service() with a crowd, it is the kernel's. */
#include "net/service.h"

enum {
    CROWD = 32 /* descriptors; fewer are as quick to poll outright */
};

static _Thread_local Sleepers *serving;

/* Under another name in C, since <poll.h> may define poll() inline. */
int service_poll(struct pollfd *fds, nfds_t count, int milliseconds) __asm__("poll");

int service_poll(struct pollfd *fds, nfds_t count, int milliseconds) {
    return serving && count >= CROWD ? sleepers_poll(serving, fds, count, milliseconds)
                                     : plain_poll(fds, count, milliseconds);
}

void service_once(struct lws_context *context, Sleepers *sleepers) {
    serving = sleepers;
    lws_service(context, 0);
    serving = NULL;
}
