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
