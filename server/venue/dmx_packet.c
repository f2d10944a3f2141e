#include "venue/dmx_packet.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static int big_endian(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

static void put_big_endian(uint8_t *bytes, size_t number) {
    bytes[0] = (uint8_t)(number >> 8);
    bytes[1] = (uint8_t)number;
}

/* sACN */

enum { /* offsets in a data packet */
    SACN_ROOT_VECTOR = 18,
    SACN_CID = 22,
    SACN_FRAMING_VECTOR = 40,
    SACN_NAME = 44,
    SACN_PRIORITY = 108,
    SACN_SEQUENCE = 111,
    SACN_OPTIONS = 112,
    SACN_UNIVERSE = 113,
    SACN_DMP_VECTOR = 117,
    SACN_COUNT = 123, /* with the start code */
    SACN_START_CODE = 125,
    SACN_LEVELS = 126,
};

enum {
    SACN_PER_ADDRESS_PRIORITY = 0xdd, /* a start code */
    SACN_LAYER_FLAGS = 0x7000,
    SACN_PREVIEW = 0x80,
    SACN_TERMINATED = 0x40,
};

enum { /* offsets in a packet of universe discovery */
    DISCOVERY_VECTOR = 114,
    DISCOVERY_UNIVERSES = 120,
};

#define SACN_PREAMBLE "\0\x10\0\0ASC-E1.17\0\0\0"
#define ROOT_DATA "\0\0\0\x04"
#define ROOT_EXTENDED "\0\0\0\x08"
#define FRAMING_DATA "\0\0\0\x02"
#define FRAMING_DISCOVERY "\0\0\0\x02"
#define DISCOVERY_LIST "\0\0\0\x01"
#define DMP_CHANNELS                                                                               \
    "\x02\xa1\0\0\0\x01" /* set properties, of a byte each, from 0 in steps of 1                   \
                          */

#define PUT(bytes, literal) memcpy(bytes, literal, sizeof(literal) - 1)
#define HOLDS(bytes, literal) (memcmp(bytes, literal, sizeof(literal) - 1) == 0)

static DmxKind sacn_kind(const uint8_t *bytes, size_t length) {
    if (length < SACN_CID || !HOLDS(bytes, SACN_PREAMBLE)) {
        return DMX_BROKEN;
    }
    if (HOLDS(bytes + SACN_ROOT_VECTOR, ROOT_EXTENDED)) {
        return DMX_IDLE;
    }
    if (length < SACN_LEVELS || !HOLDS(bytes + SACN_ROOT_VECTOR, ROOT_DATA) ||
        !HOLDS(bytes + SACN_FRAMING_VECTOR, FRAMING_DATA) ||
        !HOLDS(bytes + SACN_DMP_VECTOR, DMP_CHANNELS)) {
        return DMX_BROKEN;
    }
    size_t count = (size_t)big_endian(bytes + SACN_COUNT);
    if (count < 1 || count > DMX_CHANNELS + 1 || SACN_START_CODE + count > length ||
        bytes[SACN_PRIORITY] > SACN_PRIORITY_MAX) {
        return DMX_BROKEN;
    }
    if (bytes[SACN_OPTIONS] & SACN_PREVIEW) {
        return DMX_IDLE;
    }
    if (bytes[SACN_OPTIONS] & SACN_TERMINATED) {
        return DMX_FAREWELL;
    }
    if (bytes[SACN_START_CODE] == SACN_PER_ADDRESS_PRIORITY) {
        return DMX_PRIORITIES;
    }
    return bytes[SACN_START_CODE] == 0 ? DMX_LEVELS : DMX_OTHER_CODE;
}

DmxPacket sacn_read(const uint8_t *bytes, size_t length) {
    DmxPacket packet = {.kind = sacn_kind(bytes, length)};
    if (packet.kind == DMX_BROKEN || packet.kind == DMX_IDLE) {
        return packet;
    }
    packet.universe = big_endian(bytes + SACN_UNIVERSE);
    packet.priority = bytes[SACN_PRIORITY];
    packet.sequence = bytes[SACN_SEQUENCE];
    packet.levels = bytes + SACN_LEVELS;
    packet.count = (size_t)big_endian(bytes + SACN_COUNT) - 1;
    memcpy(packet.source, bytes + SACN_CID, sizeof packet.source);
    memcpy(packet.name, bytes + SACN_NAME, sizeof packet.name - 1);
    return packet;
}

/* Each layer's vector follows its flags, and its length from there to the packet's end. */
static void start_sacn(const DmxSender *sender, size_t third_vector, uint8_t *packet,
                       size_t length) {
    memset(packet, 0, length);
    PUT(packet, SACN_PREAMBLE);
    const size_t vectors[] = {SACN_ROOT_VECTOR, SACN_FRAMING_VECTOR, third_vector};
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        put_big_endian(packet + vectors[i] - 2, SACN_LAYER_FLAGS | (length - vectors[i] + 2));
    }
    memcpy(packet + SACN_CID, sender->cid, sizeof sender->cid);
    memcpy(packet + SACN_NAME, sender->name, sizeof sender->name);
}

size_t sacn_write_levels(const DmxSender *sender, int universe, const uint8_t levels[DMX_CHANNELS],
                         uint8_t packet[DMX_PACKET_BYTES]) {
    const size_t length = SACN_LEVELS + DMX_CHANNELS;
    start_sacn(sender, SACN_DMP_VECTOR, packet, length);
    PUT(packet + SACN_ROOT_VECTOR, ROOT_DATA);
    PUT(packet + SACN_FRAMING_VECTOR, FRAMING_DATA);
    PUT(packet + SACN_DMP_VECTOR, DMP_CHANNELS);
    packet[SACN_PRIORITY] = (uint8_t)sender->priority;
    packet[SACN_SEQUENCE] = (uint8_t)sender->round;
    packet[SACN_OPTIONS] = sender->terminated ? SACN_TERMINATED : 0;
    put_big_endian(packet + SACN_UNIVERSE, (size_t)universe);
    put_big_endian(packet + SACN_COUNT, DMX_CHANNELS + 1);
    memcpy(packet + SACN_LEVELS, levels, DMX_CHANNELS);
    return length;
}

static int compare_universes(const void *a, const void *b) {
    return big_endian(a) - big_endian(b);
}

size_t sacn_write_discovery(const DmxSender *sender, const int *universes, size_t count,
                            uint8_t packet[SACN_DISCOVERY_BYTES]) {
    const size_t length = DISCOVERY_UNIVERSES + 2 * count;
    start_sacn(sender, DISCOVERY_VECTOR, packet, length);
    PUT(packet + SACN_ROOT_VECTOR, ROOT_EXTENDED);
    PUT(packet + SACN_FRAMING_VECTOR, FRAMING_DISCOVERY);
    PUT(packet + DISCOVERY_VECTOR, DISCOVERY_LIST);
    for (size_t i = 0; i < count; i++) {
        put_big_endian(packet + DISCOVERY_UNIVERSES + 2 * i, (size_t)universes[i]);
    }
    qsort(packet + DISCOVERY_UNIVERSES, count, 2, compare_universes);
    return length;
}

/* Art-Net */

static const char ARTNET_ID[8] = "Art-Net";

enum { /* offsets in ArtDmx */
    ARTNET_OPCODE = 8,
    ARTNET_VERSION = 10,
    ARTNET_SEQUENCE = 12,
    ARTNET_PHYSICAL = 13,
    ARTNET_SUB_UNI = 14,
    ARTNET_NET = 15,
    ARTNET_COUNT = 16,
    ARTNET_LEVELS = 18,
};

enum { /* offsets in ArtPollReply */
    REPLY_ADDRESS = 10,
    REPLY_PORT = 14,
    REPLY_NET = 18,
    REPLY_SUB_NET = 19,
    REPLY_OEM = 20,
    REPLY_STATUS_1 = 23,
    REPLY_SHORT_NAME = 26,
    REPLY_LONG_NAME = 44,
    REPLY_REPORT = 108,
    REPLY_PORT_COUNT = 173,
    REPLY_PORT_TYPE = 174,
    REPLY_GOOD_OUTPUT = 182,
    REPLY_UNIVERSE = 190,
    REPLY_STYLE = 200,
    REPLY_BIND_ADDRESS = 207,
    REPLY_BIND_INDEX = 211,
    REPLY_STATUS_2 = 212,
};

enum {
    PROTOCOL_VERSION = 14,
    OP_POLL = 0x2000,
    OP_POLL_REPLY = 0x2100,
    OP_DMX = 0x5000,
    OEM_UNKNOWN = 0x00ff,
    STATUS_NORMAL_AND_SET_LOCALLY = 0xd0,
    STATUS_15_BIT_ADDRESSES = 0x08,
    PORT_GIVES_DMX = 0x80,
    OUTPUT_RECEIVING = 0x80,
    OUTPUT_MERGING = 0x08,
    STYLE_MEDIA_SERVER = 2,
};

DmxPacket artnet_read(const uint8_t *bytes, size_t length, const uint8_t sender[4]) {
    if (length < ARTNET_SEQUENCE || memcmp(bytes, ARTNET_ID, sizeof ARTNET_ID) != 0) {
        return (DmxPacket){.kind = DMX_BROKEN};
    }
    int opcode = bytes[ARTNET_OPCODE] | bytes[ARTNET_OPCODE + 1] << 8;
    if (opcode != OP_DMX) {
        return (DmxPacket){.kind = opcode == OP_POLL ? DMX_POLL : DMX_IDLE};
    }
    size_t count = length < ARTNET_LEVELS ? 0 : (size_t)big_endian(bytes + ARTNET_COUNT);
    if (count > DMX_CHANNELS || ARTNET_LEVELS + count > length) {
        return (DmxPacket){.kind = DMX_BROKEN};
    }
    return (DmxPacket){
        .kind = DMX_LEVELS,
        .artnet = true,
        .universe = (bytes[ARTNET_NET] & 0x7f) << 8 | bytes[ARTNET_SUB_UNI],
        .source = {sender[0], sender[1], sender[2], sender[3], bytes[ARTNET_PHYSICAL]},
        .priority = DMX_USUAL_PRIORITY,
        .sequence = bytes[ARTNET_SEQUENCE] ? bytes[ARTNET_SEQUENCE] : -1,
        .levels = bytes + ARTNET_LEVELS,
        .count = count,
    };
}

size_t artnet_write_levels(const DmxSender *sender, int universe,
                           const uint8_t levels[DMX_CHANNELS], uint8_t packet[DMX_PACKET_BYTES]) {
    memset(packet, 0, ARTNET_LEVELS);
    memcpy(packet, ARTNET_ID, sizeof ARTNET_ID);
    packet[ARTNET_OPCODE + 1] = OP_DMX >> 8;
    put_big_endian(packet + ARTNET_VERSION, PROTOCOL_VERSION);
    packet[ARTNET_SEQUENCE] = (uint8_t)(1 + sender->round % UINT8_MAX); /* 0 would mean none */
    packet[ARTNET_SUB_UNI] = (uint8_t)universe;
    packet[ARTNET_NET] = (uint8_t)(universe >> 8);
    put_big_endian(packet + ARTNET_COUNT, DMX_CHANNELS);
    memcpy(packet + ARTNET_LEVELS, levels, DMX_CHANNELS);
    return ARTNET_LEVELS + DMX_CHANNELS;
}

void artnet_write_poll_reply(const ArtnetNode *node, uint8_t reply[ARTNET_POLL_REPLY_BYTES]) {
    memset(reply, 0, ARTNET_POLL_REPLY_BYTES);
    memcpy(reply, ARTNET_ID, sizeof ARTNET_ID);
    reply[ARTNET_OPCODE + 1] = OP_POLL_REPLY >> 8;
    memcpy(reply + REPLY_ADDRESS, node->address, 4);
    reply[REPLY_PORT] = ARTNET_PORT & 0xff;
    reply[REPLY_PORT + 1] = ARTNET_PORT >> 8;
    reply[REPLY_NET] = (uint8_t)(node->universe >> 8);
    reply[REPLY_SUB_NET] = (uint8_t)(node->universe >> 4 & 0xf);
    reply[REPLY_OEM + 1] = OEM_UNKNOWN;
    reply[REPLY_STATUS_1] = STATUS_NORMAL_AND_SET_LOCALLY;
    g_strlcpy((char *)reply + REPLY_SHORT_NAME, "hearth", REPLY_LONG_NAME - REPLY_SHORT_NAME);
    g_strlcpy((char *)reply + REPLY_LONG_NAME, node->name, REPLY_REPORT - REPLY_LONG_NAME);
    g_strlcpy((char *)reply + REPLY_REPORT, "#0001 [0000] ready",
              REPLY_PORT_COUNT - 1 - REPLY_REPORT);
    reply[REPLY_PORT_COUNT] = 1;
    reply[REPLY_PORT_TYPE] = PORT_GIVES_DMX;
    reply[REPLY_GOOD_OUTPUT] =
        (node->receiving ? OUTPUT_RECEIVING : 0) | (node->merging ? OUTPUT_MERGING : 0);
    /* Only the low four bits count, but OLA looks for the sub-net in the high four. */
    reply[REPLY_UNIVERSE] = (uint8_t)(node->universe & 0xff);
    reply[REPLY_STYLE] = STYLE_MEDIA_SERVER;
    memcpy(reply + REPLY_BIND_ADDRESS, node->address, 4);
    reply[REPLY_BIND_INDEX] = 1;
    reply[REPLY_STATUS_2] = STATUS_15_BIT_ADDRESSES;
}
