#include "venue/dmx_merge.h"

#include <glib.h>
#include <string.h>

static const Time SACN_SILENCE = TIME_SECOND * 5 / 2;
static const Time ARTNET_SILENCE = TIME_SECOND * 10; /* an idle console may send once in 4 s */

/* An sACN source at rest repeats its levels and its priorities within a second. */
static const Time REPEAT_PERIOD = TIME_SECOND * 5 / 4;
static const Time SAMPLING_PERIOD = TIME_SECOND * 3 / 2;

/* A desk and its backup that are stopped together do not say so at the very same moment. */
static const Time FAREWELL_GRACE = TIME_SECOND / 4;

/* A packet that is further back than either of these is from a source that has restarted. */
static const int REORDER_WINDOW = 20;
static const Time ARTNET_REORDER_SPAN = TIME_SECOND / 2;

/* Who is who */

/* An order that does not hang on who came first. */
static int compare_identity(const DmxPacket *a, const DmxPacket *b) {
    return a->artnet != b->artnet ? a->artnet - b->artnet
                                  : memcmp(a->source, b->source, sizeof a->source);
}

static bool outranks(const DmxPacket *a, const DmxPacket *b) {
    return a->priority != b->priority ? a->priority > b->priority : compare_identity(a, b) < 0;
}

/* Many sACN libraries make up a new CID each time that a script is run. */
static bool may_be_rerun(const DmxSource *old, const DmxPacket *packet, const char *sender) {
    return !packet->artnet && !old->latest.artnet && !old->per_address &&
           packet->priority == old->latest.priority && g_str_equal(sender, old->sender) &&
           g_str_equal(packet->name, old->latest.name);
}

static bool is_sending(const DmxSource *source) {
    return source->state == STREAM_LIVE && !source->stopped;
}

static DmxSource *find(DmxMerge *merge, const DmxPacket *packet, const char *sender) {
    DmxSource *earlier_run = NULL;
    for (size_t i = 0; i < merge->count; i++) {
        DmxSource *source = &merge->sources[i];
        if (compare_identity(&source->latest, packet) == 0) {
            return source;
        }
        if (packet->kind == DMX_LEVELS && !is_sending(source) &&
            may_be_rerun(source, packet, sender) &&
            (!earlier_run || source->heard > earlier_run->heard)) {
            earlier_run = source;
        }
    }
    return earlier_run;
}

static int steps_behind(const DmxPacket *packet, int sequence) {
    return sequence < 0 || packet->sequence < 0 ? REORDER_WINDOW
                                                : (sequence - packet->sequence) & 0xff;
}

static bool is_out_of_order(const DmxSource *source, const DmxPacket *packet, Time now) {
    if (!is_sending(source) || (packet->sequence <= 1 && packet->port != source->latest.port)) {
        return false;
    }
    /* Levels and priorities should share one count, but nothing is lost if each has its own. */
    const int behind = MAX(steps_behind(packet, source->latest.sequence),
                           steps_behind(packet, source->sequences[packet->kind == DMX_PRIORITIES]));
    /* Art-Net senders that never count put the same number in every packet. */
    return behind < REORDER_WINDOW &&
           (!packet->artnet || (behind > 0 && now - source->heard < ARTNET_REORDER_SPAN));
}

static bool yields_before(const DmxSource *a, const DmxSource *b) {
    if (a->state == STREAM_LIVE && b->state == STREAM_LIVE) {
        return outranks(&b->latest, &a->latest);
    }
    return a->state == b->state ? a->heard < b->heard
                                : a->state == STREAM_DORMANT || b->state == STREAM_LIVE;
}

/* The place for a new source, or NULL if it is the one to be left out. */
static DmxSource *make_room(DmxMerge *merge, const DmxPacket *packet, MergeResult *result) {
    if (merge->count < DMX_SOURCES_MAX) {
        return &merge->sources[merge->count++];
    }
    DmxSource *least = merge->sources;
    for (size_t i = 1; i < merge->count; i++) {
        least = yields_before(&merge->sources[i], least) ? &merge->sources[i] : least;
    }
    if (least->state != STREAM_LIVE) {
        return least;
    }
    *result = MERGE_CROWDED;
    return packet->kind == DMX_LEVELS && outranks(packet, &least->latest) ? least : NULL;
}

/* Coming and going */

size_t dmx_merge_live_count(const DmxMerge *merge) {
    size_t count = 0;
    for (size_t i = 0; i < merge->count; i++) {
        count += merge->sources[i].state == STREAM_LIVE;
    }
    return count;
}

void dmx_merge_sample(DmxMerge *merge, Time now) {
    merge->sampling = true;
    merge->sampling_ends = now + SAMPLING_PERIOD;
}

static bool is_on_probation(const DmxMerge *merge, const DmxSource *source) {
    return source->state != STREAM_DORMANT && merge->now < source->probation_ends;
}

/* The first levels after a silence may be a backup's, a moment ahead of its desk's. Only a source
 * that is known to have been alone, or on top, is followed at once. */
static void end_silence(DmxMerge *merge, const DmxSource *first, bool stranger) {
    bool rivals = stranger;
    for (size_t i = 0; i < merge->count; i++) {
        DmxSource *source = &merge->sources[i];
        rivals |= source != first && source->state == STREAM_LOST && !source->stopped &&
                  (source->per_address || source->latest.priority >= first->latest.priority);
        source->state = STREAM_DORMANT;
    }
    if (rivals) {
        dmx_merge_sample(merge, merge->now);
    }
}

/* When a cable is pulled, the desk may time out before its backup does. So a loss takes effect only
 * once each of the others has been heard since, or is lost too, and one of them is left. */
static bool is_outlived(const DmxMerge *merge, const DmxSource *lost) {
    bool survivor = false;
    bool in_doubt = false;
    for (size_t i = 0; i < merge->count; i++) {
        const DmxSource *other = &merge->sources[i];
        if (other->state != STREAM_LIVE || is_on_probation(merge, other)) {
            continue;
        }
        if (other->since > lost->heard && may_be_rerun(lost, &other->latest, other->sender)) {
            return true;
        }
        const bool heard_since = !other->stopped && other->heard >= lost->expires;
        survivor |= heard_since;
        in_doubt |= !heard_since;
    }
    return survivor && !in_doubt;
}

/* A source that is first heard late in the period draws it out, but a stream of them cannot. */
static Time advance_sampling(DmxMerge *merge) {
    Time end = merge->sampling_ends;
    for (size_t i = 0; i < merge->count; i++) {
        if (is_on_probation(merge, &merge->sources[i])) {
            end = MAX(end, merge->sources[i].probation_ends);
        }
    }
    end = MIN(end, merge->sampling_ends + SAMPLING_PERIOD);
    merge->sampling &= merge->now < end;
    return merge->sampling ? end : TIME_NEVER;
}

/* A script may come and go before any wait is over, and still leaves its look. */
static void begin_silence(DmxMerge *merge) {
    merge->sampling = false;
    for (size_t i = 0; i < merge->count; i++) {
        merge->sources[i].probation_ends = 0;
    }
}

static Time settle(DmxMerge *merge) {
    Time next = TIME_NEVER;
    bool any_lost = false;
    for (size_t i = 0; i < merge->count; i++) {
        DmxSource *source = &merge->sources[i];
        if (source->state == STREAM_LIVE && source->expires <= merge->now) {
            source->state = STREAM_LOST;
            any_lost = true;
        }
        next = source->state == STREAM_LIVE ? MIN(next, source->expires) : next;
        next = is_on_probation(merge, source) ? MIN(next, source->probation_ends) : next;
    }
    if (any_lost && dmx_merge_live_count(merge) == 0) {
        begin_silence(merge);
        return TIME_NEVER;
    }
    for (size_t i = 0; i < merge->count; i++) {
        DmxSource *source = &merge->sources[i];
        if (source->state == STREAM_LOST && is_outlived(merge, source)) {
            source->state = STREAM_DORMANT;
        }
    }
    const Time sampled = advance_sampling(merge);
    return MIN(next, sampled);
}

Time dmx_merge_advance(DmxMerge *merge, Time now) {
    merge->now = now;
    memset(merge->moved, false, sizeof merge->moved);
    return settle(merge);
}

/* Packets */

static void take_levels(DmxMerge *merge, DmxSource *source, const DmxPacket *packet) {
    const Time now = merge->now;
    const bool stranger = !packet->artnet && source->count == 0;
    if (dmx_merge_live_count(merge) == 0) {
        end_silence(merge, source, stranger);
    }
    if (stranger && !source->per_address && source->state != STREAM_LIVE) {
        source->probation_ends = now + SAMPLING_PERIOD;
    }
    /* Priorities lapse only while levels keep coming, or a pulled cable would hand a source all the
     * channels that are not its own. */
    if (source->state != STREAM_LIVE || now - source->heard > REPEAT_PERIOD) {
        source->priorities_expire = MAX(source->priorities_expire, now + SAMPLING_PERIOD);
    }
    source->per_address &= now < source->priorities_expire;

    for (size_t channel = 0; channel < MIN(source->count, packet->count); channel++) {
        merge->moved[channel] = source->levels[channel] != packet->levels[channel];
    }
    memcpy(source->levels, packet->levels, packet->count);
    source->count = packet->count;
    source->since = source->state == STREAM_LIVE ? source->since : now;
    source->state = STREAM_LIVE;
    source->stopped = false;
    source->heard = now;
    source->expires = now + (packet->artnet ? ARTNET_SILENCE : SACN_SILENCE);
}

static void take_priorities(DmxSource *source, const DmxPacket *packet, Time now) {
    for (size_t channel = 0; channel < DMX_CHANNELS; channel++) {
        source->priorities[channel] =
            channel < packet->count ? MIN(packet->levels[channel], SACN_PRIORITY_MAX) : 0;
    }
    source->per_address = true;
    source->priorities_expire = now + SACN_SILENCE;
    source->probation_ends = 0;
}

MergeResult dmx_merge_take(DmxMerge *merge, const DmxPacket *packet, const char *sender, Time now) {
    dmx_merge_advance(merge, now);
    MergeResult result = MERGE_TAKEN;
    DmxSource *source = find(merge, packet, sender);
    if (!source) {
        const bool opens = packet->kind == DMX_LEVELS || packet->kind == DMX_PRIORITIES;
        source = opens ? make_room(merge, packet, &result) : NULL;
        if (!source) {
            return result;
        }
        *source = (DmxSource){.sequences = {-1, -1}, .heard = now};
    } else if (is_out_of_order(source, packet, now)) {
        return MERGE_OUT_OF_ORDER;
    }
    source->latest.sequence = source->sequences[packet->kind == DMX_PRIORITIES] = packet->sequence;
    if (packet->kind == DMX_LEVELS || (packet->kind == DMX_PRIORITIES && source->count == 0)) {
        source->latest = *packet;
        source->latest.levels = NULL;
        g_strlcpy(source->sender, sender, sizeof source->sender);
    }
    if (packet->kind == DMX_LEVELS) {
        take_levels(merge, source, packet);
    } else if (packet->kind == DMX_PRIORITIES) {
        take_priorities(source, packet, now);
    } else if (packet->kind == DMX_FAREWELL) {
        source->stopped = true;
        source->expires = MIN(source->expires, now + FAREWELL_GRACE);
    }
    settle(merge);
    return result;
}

/* Levels */

/* 0 is "not mine", so a packet's priority of 0 counts as 1. */
static int priority_of(const DmxSource *source, size_t channel) {
    return source->per_address ? source->priorities[channel] : MAX(source->latest.priority, 1);
}

static void lay_over(DmxFrame *frame, uint8_t best[DMX_CHANNELS], const DmxSource *source) {
    for (size_t channel = 0; channel < DMX_CHANNELS; channel++) {
        const int priority = priority_of(source, channel);
        if (priority > best[channel]) {
            best[channel] = (uint8_t)priority;
            frame->levels[channel] = 0;
            frame->states[channel] = CHANNEL_UNSENT;
        }
        if (priority > 0 && priority == best[channel] && channel < source->count) {
            frame->levels[channel] = MAX(frame->levels[channel], source->levels[channel]);
            frame->states[channel] = CHANNEL_FOUND;
        }
    }
}

DmxFrame dmx_merge_frame(const DmxMerge *merge) {
    DmxFrame frame = {.sampling = merge->sampling};
    memset(frame.states, CHANNEL_UNOWNED, sizeof frame.states);
    uint8_t best[DMX_CHANNELS] = {0};
    for (size_t i = 0; i < merge->count; i++) {
        const DmxSource *source = &merge->sources[i];
        if (source->state != STREAM_DORMANT &&
            (merge->sampling || !is_on_probation(merge, source))) {
            lay_over(&frame, best, source);
        }
    }
    for (size_t channel = 0; channel < DMX_CHANNELS; channel++) {
        if (frame.states[channel] == CHANNEL_FOUND) {
            frame.states[channel] = merge->moved[channel] ? CHANNEL_MOVED : CHANNEL_FOUND;
            frame.count = channel + 1;
        }
    }
    return frame;
}
