#include "venue/udp_peer.h"

#include "venue/udp.h"

#include <gio/gnetworking.h>
#include <string.h>

enum {
    BURST_BYTES = 1 << 20, /* every universe leaves at once */
    MULTICAST_HOPS = 64,
    RETRY_MS = 2000,
    RENEW_MS = 30000,
};

struct UdpPeer {
    GNetworkAddress *remote;
    GSocket *socket;
    int port; /* its own */
    GCancellable *stop;
    GThread *resolver;

    GMutex lock; /* guards the rest */
    GSocketAddress *address;
    GInetAddress *own; /* that it was last heard from */
    GError *unknown;   /* why there is none, once a look-up has failed */
};

static GSocket *bind_to(GInetAddress *local, GError **error) {
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(local, 0);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
    return socket && g_socket_bind(socket, address, FALSE, error) ? g_steal_pointer(&socket) : NULL;
}

/* Linux sends multicast and broadcast by the interface of the address that is bound. */
UdpPeer *udp_peer_new(GNetworkAddress *remote, GInetAddress *local, GError **error) {
    g_autoptr(GInetAddress) any = g_inet_address_new_any(G_SOCKET_FAMILY_IPV4);
    GSocket *socket = bind_to(local ? local : any, error);
    if (!socket) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_broadcast(socket, TRUE);
    g_socket_set_multicast_ttl(socket, MULTICAST_HOPS);
    g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, BURST_BYTES, NULL);
    UdpPeer *self = g_new(UdpPeer, 1);
    *self = (UdpPeer){remote, socket, udp_port(socket), .stop = g_cancellable_new()};
    g_mutex_init(&self->lock);
    return self;
}

/* An address that was known stays when a look-up fails. */
static bool look_up(UdpPeer *self) {
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    GError *error = NULL;
    GList *found = g_resolver_lookup_by_name_with_flags(
        resolver, g_network_address_get_hostname(self->remote),
        G_RESOLVER_NAME_LOOKUP_FLAGS_IPV4_ONLY, self->stop, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    g_clear_error(&self->unknown);
    self->unknown = error;
    if (found) {
        g_clear_object(&self->address);
        self->address =
            g_inet_socket_address_new(found->data, g_network_address_get_port(self->remote));
        g_resolver_free_addresses(found);
    }
    return !error;
}

static void *resolve_until_stopped(void *data) {
    UdpPeer *self = data;
    GPollFD stop;
    g_cancellable_make_pollfd(self->stop, &stop);
    while (!g_cancellable_is_cancelled(self->stop)) {
        g_poll(&stop, 1, look_up(self) ? RENEW_MS : RETRY_MS);
    }
    g_cancellable_release_fd(self->stop);
    return NULL;
}

void udp_peer_start(UdpPeer *peer) {
    if (peer->remote && g_hostname_is_ip_address(g_network_address_get_hostname(peer->remote))) {
        look_up(peer);
    } else if (peer->remote) {
        peer->resolver = g_thread_new("resolver", resolve_until_stopped, peer);
    }
}

void udp_peer_free(UdpPeer *peer) {
    g_cancellable_cancel(peer->stop);
    g_clear_pointer(&peer->resolver, g_thread_join);
    g_object_unref(peer->stop);
    g_object_unref(peer->socket);
    g_clear_object(&peer->own);
    g_clear_object(&peer->address);
    g_clear_error(&peer->unknown);
    g_mutex_clear(&peer->lock);
    g_free(peer);
}

bool udp_peer_send_to(UdpPeer *peer, GSocketAddress *to, const void *bytes, size_t length,
                      GError **error) {
    return g_socket_send_to(peer->socket, to, bytes, length, NULL, error) >= 0;
}

bool udp_peer_send(UdpPeer *peer, const void *bytes, size_t length, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&peer->lock);
    if (!peer->address && peer->unknown) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_HOST_NOT_FOUND, peer->unknown->message);
    }
    return peer->address && udp_peer_send_to(peer, peer->address, bytes, length, error);
}

/* Only an address of this machine's can be bound. */
bool udp_peer_is_source(UdpPeer *peer, GInetAddress *address, int port) {
    if (port != peer->port) {
        return false;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&peer->lock);
    if (peer->own && g_inet_address_equal(address, peer->own)) {
        return true;
    }
    g_autoptr(GSocket) probe = bind_to(address, NULL);
    if (probe) {
        g_set_object(&peer->own, address);
    }
    return probe != NULL;
}
