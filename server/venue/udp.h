/* The sockets of one protocol, and the thread that reads them. It keeps out the senders that are
 * not allowed, so that they cost the control thread nothing. */
#pragma once

#include "venue/diagnostics.h"

#include <gio/gio.h>

typedef struct {
    const uint8_t *bytes;
    size_t length;
    GInetAddress *from; /* never an IPv4 address in IPv6 form */
    const char *sender; /* the same as text */
    GSocket *socket;
    int port; /* the sender's */
} Datagram;

typedef struct {
    const char *allow_flag;   /* named to a sender that is turned away */
    const GPtrArray *allowed; /* of GInetAddressMask */
    Diagnostics *diagnostics;
    /* Both run on the thread. `tend` may be NULL; it runs before each wait, and returns when it is
     * next due. */
    void (*received)(void *user, const Datagram *datagram);
    Time (*tend)(void *user, Time now);
    void *user;
} UdpDesc;

typedef struct Udp Udp;

Udp *udp_new(const UdpDesc *desc);

/* Before udp_start(). Others may bind a `shared` port too. The socket lasts as long as `udp`. */
GSocket *udp_bind(Udp *udp, GInetAddress *address, int port, bool shared, GError **error);

/* The one that was chosen, where 0 was asked for. */
int udp_port(GSocket *socket);

void udp_start(Udp *udp, const char *thread_name);
void udp_stop(Udp *udp);
void udp_free(Udp *udp);

/* Any thread. Never waits: what does not fit is lost, as UDP allows. */
void udp_send(GSocket *socket, GInetAddress *to, int port, const void *bytes, size_t length);
