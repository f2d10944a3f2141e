/* Finds out whether another socket can take the unicast that is sent to one of ours: Linux gives
 * each such datagram to only one of those that share a port. Any thread. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* For a bound IPv4 UDP socket. False too where the system does not tell. */
bool port_is_contested(GSocket *socket);
