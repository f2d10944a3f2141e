/* A socket that sends to one IPv4 host, whose name is looked up again and again on a thread of its
 * own: a controller may be switched on late, or get another address. No call but the last waits. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct UdpPeer UdpPeer;

/* It sends from `local`, or from any address with NULL. `remote` may be NULL for one that is only
 * used with udp_peer_send_to(). */
UdpPeer *udp_peer_new(GNetworkAddress *remote, GInetAddress *local, GError **error);
void udp_peer_start(UdpPeer *peer);
void udp_peer_free(UdpPeer *peer);

/* One thread at a time. What does not fit is lost, as UDP allows, and is an error. Until the
 * first look-up has ended, it is false with none. */
bool udp_peer_send(UdpPeer *peer, const void *bytes, size_t length, GError **error);
bool udp_peer_send_to(UdpPeer *peer, GSocketAddress *to, const void *bytes, size_t length,
                      GError **error);

/* Whether a datagram from there is one of its own. Any thread. */
bool udp_peer_is_source(UdpPeer *peer, GInetAddress *address, int port);
