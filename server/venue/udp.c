#include "venue/udp.h"

#include <gio/gnetworking.h>
#include <string.h>

enum {
    SOCKETS_MAX = 8,
    DATAGRAM_BYTES = 1 << 16,
    BACKLOG_BYTES = 1 << 20, /* a console sends all of its universes in one burst */
};

struct Udp {
    UdpDesc desc;
    GSocket *sockets[SOCKETS_MAX];
    guint count;
    GCancellable *stop;
    GThread *thread;
    char buffer[DATAGRAM_BYTES];
};

Udp *udp_new(const UdpDesc *desc) {
    Udp *udp = g_new0(Udp, 1);
    udp->desc = *desc;
    udp->stop = g_cancellable_new();
    return udp;
}

GSocket *udp_bind(Udp *udp, GInetAddress *address, int port, bool shared, GError **error) {
    g_assert(udp->count < SOCKETS_MAX);
    g_autoptr(GSocketAddress) local = g_inet_socket_address_new(address, (guint16)port);
    g_autoptr(GSocket) socket = g_socket_new(g_inet_address_get_family(address),
                                             G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
    if (!socket || !g_socket_bind(socket, local, shared, error)) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_option(socket, SOL_SOCKET, SO_RCVBUF, BACKLOG_BYTES, NULL);
    return udp->sockets[udp->count++] = g_steal_pointer(&socket);
}

int udp_port(GSocket *socket) {
    g_autoptr(GSocketAddress) local = g_socket_get_local_address(socket, NULL);
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(local));
}

/* A socket on `::` sees IPv4 senders as ::ffff:a.b.c.d. */
static GInetAddress *unmapped(GInetAddress *address) {
    static const uint8_t prefix[12] = {[10] = 0xff, [11] = 0xff};
    const uint8_t *bytes = g_inet_address_to_bytes(address);
    bool mapped = g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV6 &&
                  memcmp(bytes, prefix, sizeof prefix) == 0;
    return mapped ? g_inet_address_new_from_bytes(bytes + sizeof prefix, G_SOCKET_FAMILY_IPV4)
                  : g_object_ref(address);
}

static bool is_allowed(const GPtrArray *masks, GInetAddress *address) {
    for (guint i = 0; i < masks->len; i++) {
        if (g_inet_address_mask_matches(g_ptr_array_index(masks, i), address)) {
            return true;
        }
    }
    return false;
}

static void receive(Udp *udp, GSocket *socket) {
    const UdpDesc *desc = &udp->desc;
    g_autoptr(GSocketAddress) peer = NULL;
    gssize length =
        g_socket_receive_from(socket, &peer, udp->buffer, sizeof udp->buffer, NULL, NULL);
    if (length < 0) {
        return;
    }
    g_autoptr(GInetAddress) from =
        unmapped(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(peer)));
    g_autofree char *sender = g_inet_address_to_string(from);
    if (!is_allowed(desc->allowed, from)) {
        diagnostics_problem(desc->diagnostics, "%s is ignored; to let it in, add it to %s", sender,
                            desc->allow_flag);
        return;
    }
    diagnostics_heard(desc->diagnostics, sender);
    desc->received(desc->user,
                   &(Datagram){(const uint8_t *)udp->buffer, (size_t)length, from, sender, socket,
                               g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(peer))});
}

static int milliseconds_to_wait(const UdpDesc *desc) {
    Time now = g_get_monotonic_time();
    Time due = desc->tend ? desc->tend(desc->user, now) : TIME_NEVER;
    return due == TIME_NEVER ? -1 : (int)(MAX(due - now, 0) / 1000 + 1);
}

static void *listen_until_stopped(void *data) {
    Udp *udp = data;
    GPollFD watched[SOCKETS_MAX + 1];
    for (guint i = 0; i < udp->count; i++) {
        watched[i] = (GPollFD){.fd = g_socket_get_fd(udp->sockets[i]), .events = G_IO_IN};
    }
    g_cancellable_make_pollfd(udp->stop, &watched[udp->count]);
    while (!g_cancellable_is_cancelled(udp->stop)) {
        g_poll(watched, udp->count + 1, milliseconds_to_wait(&udp->desc));
        for (guint i = 0; i < udp->count; i++) {
            if (watched[i].revents) {
                receive(udp, udp->sockets[i]);
            }
        }
    }
    g_cancellable_release_fd(udp->stop);
    return NULL;
}

void udp_start(Udp *udp, const char *thread_name) {
    udp->thread = g_thread_new(thread_name, listen_until_stopped, udp);
}

void udp_stop(Udp *udp) {
    g_cancellable_cancel(udp->stop);
    g_clear_pointer(&udp->thread, g_thread_join);
}

void udp_free(Udp *udp) {
    for (guint i = 0; i < udp->count; i++) {
        g_object_unref(udp->sockets[i]);
    }
    g_object_unref(udp->stop);
    g_free(udp);
}

void udp_send(GSocket *socket, GInetAddress *to, int port, const void *bytes, size_t length) {
    g_autoptr(GSocketAddress) peer = g_inet_socket_address_new(to, (guint16)port);
    g_socket_send_to(socket, peer, bytes, length, NULL, NULL);
}
