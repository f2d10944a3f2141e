/* The packets of sACN (ANSI E1.31) and Art-Net 4. Functions of their arguments alone, so any
 * thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DMX_CHANNELS = 512,
    DMX_USUAL_PRIORITY = 100,
    SACN_PORT = 5568,
    SACN_PRIORITY_MAX = 200,
    SACN_UNIVERSE_MAX = 63999,
    SACN_CID_BYTES = 16,
    SACN_DISCOVERY_UNIVERSE = 64214,
    SACN_DISCOVERY_UNIVERSES = 512, /* that one packet lists */
    SACN_DISCOVERY_BYTES = 1144,
    DMX_PACKET_BYTES = 638, /* of a whole universe, at most */
    ARTNET_PORT = 6454,
    ARTNET_UNIVERSE_MAX = 32767,
    ARTNET_POLL_REPLY_BYTES = 239,
};

typedef enum {
    DMX_BROKEN, /* not of this protocol, or not whole */
    DMX_IDLE,   /* nothing for us, such as discovery, synchronisation or a preview */
    DMX_LEVELS,
    DMX_PRIORITIES, /* one for each channel, in `levels` */
    DMX_OTHER_CODE, /* from a source that is alive, but neither of those */
    DMX_FAREWELL,   /* the source has stopped */
    DMX_POLL,
} DmxKind;

typedef struct {
    DmxKind kind;
    bool artnet;
    int universe;
    uint8_t source[16]; /* sACN's CID; for Art-Net the sender's address and physical port */
    char name[64];      /* as sent, so perhaps not UTF-8 */
    int priority;
    int sequence;          /* -1 when the sender does not count */
    const uint8_t *levels; /* within the packet */
    size_t count;
    int port; /* the sender's, for whoever has the datagram to fill in */
} DmxPacket;

DmxPacket sacn_read(const uint8_t *bytes, size_t length);
DmxPacket artnet_read(const uint8_t *bytes, size_t length, const uint8_t sender[4]);

typedef struct {
    const uint8_t *address; /* IPv4 */
    int universe;
    const char *name;
    bool receiving, merging;
} ArtnetNode;

void artnet_write_poll_reply(const ArtnetNode *node, uint8_t reply[ARTNET_POLL_REPLY_BYTES]);

/* This server, as a source of levels. Art-Net has a use only for the round. */
typedef struct {
    uint8_t cid[SACN_CID_BYTES];
    char name[64];
    int priority;
    uint64_t round; /* how many times it has sent its universes */
    bool terminated;
} DmxSender;

/* Each returns the packet's length. */
size_t sacn_write_levels(const DmxSender *sender, int universe, const uint8_t levels[DMX_CHANNELS],
                         uint8_t packet[DMX_PACKET_BYTES]);
size_t artnet_write_levels(const DmxSender *sender, int universe,
                           const uint8_t levels[DMX_CHANNELS], uint8_t packet[DMX_PACKET_BYTES]);
size_t sacn_write_discovery(const DmxSender *sender, const int *universes, size_t count,
                            uint8_t packet[SACN_DISCOVERY_BYTES]);
