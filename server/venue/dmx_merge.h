/* The sources of one universe, and the levels that they come to, by the rules that ETC publishes
 * for sACN receivers. It reads no clock. One thread at a time. */
#pragma once

#include "core/moment.h"
#include "venue/dmx_packet.h"

enum {
    DMX_SOURCES_MAX = 8
};

typedef enum {
    CHANNEL_MOVED,   /* by a source itself */
    CHANNEL_FOUND,   /* it is as it was, or has only passed from one source to another */
    CHANNEL_UNSENT,  /* it is past the end of its owner's frame */
    CHANNEL_UNOWNED, /* no source gives it a priority */
} ChannelState;

typedef struct {
    uint8_t levels[DMX_CHANNELS];
    size_t count;                 /* the channels past this were not sent */
    uint8_t states[DMX_CHANNELS]; /* each a ChannelState */
    bool sampling;                /* a source that outranks these may not have been heard yet */
} DmxFrame;

typedef enum {
    STREAM_DORMANT, /* out of the merge, but known if it comes back */
    STREAM_LIVE,
    STREAM_LOST, /* its last levels count until another source is known to have outlived it */
} StreamState;

typedef struct {
    StreamState state;
    DmxPacket latest; /* without its levels */
    int sequences[2]; /* of its last levels, and of its last priorities; or -1 */
    char sender[16];
    uint8_t levels[DMX_CHANNELS];
    size_t count;
    uint8_t priorities[DMX_CHANNELS];
    bool per_address; /* whether `priorities` stand in for the packet's */
    bool stopped;     /* it said so, and did not just fall silent */
    Time since, heard, expires;
    Time priorities_expire;
    Time probation_ends; /* until then it may turn out to own only some of its channels */
} DmxSource;

/* Starts as all zeros. */
typedef struct {
    DmxSource sources[DMX_SOURCES_MAX];
    size_t count;
    Time now;
    bool sampling;
    Time sampling_ends;
    bool moved[DMX_CHANNELS]; /* by the packet that was just taken */
} DmxMerge;

typedef enum {
    MERGE_TAKEN,
    MERGE_OUT_OF_ORDER,
    MERGE_CROWDED, /* a source was left out, this or a lesser one */
} MergeResult;

/* Begins a sampling period, in which every source has time to be heard. */
void dmx_merge_sample(DmxMerge *merge, Time now);

/* For a packet of the right universe, of any kind but DMX_BROKEN, DMX_IDLE and DMX_POLL. */
MergeResult dmx_merge_take(DmxMerge *merge, const DmxPacket *packet, const char *sender, Time now);

/* Does what time alone brings about. Returns when it next would, or TIME_NEVER. */
Time dmx_merge_advance(DmxMerge *merge, Time now);

size_t dmx_merge_live_count(const DmxMerge *merge);

/* For each channel, the highest level among the sources that give it the highest priority. With no
 * source live, it is the last look. */
DmxFrame dmx_merge_frame(const DmxMerge *merge);
