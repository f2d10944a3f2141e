#include "venue/osc_walk.h"

#include <math.h>
#include <string.h>

static const char BUNDLE[8] = "#bundle";
static const uint32_t SECONDS_FROM_1900_TO_1970 = 2208988800U;

enum {
    BUNDLE_HEADER_BYTES = 16
};

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(lo_message, lo_message_free, NULL)

static uint32_t word_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool read_message(const OscWalk *walk, const uint8_t *bytes, size_t length, Time when) {
    /* liblo takes a message without type tags for a fault, but old senders mean no arguments. */
    const char *address = (const char *)bytes;
    size_t address_length = strnlen(address, length);
    bool bare = address_length < length && (address_length / 4 + 1) * 4 == length;
    g_auto(lo_message) parsed =
        bare ? lo_message_new() : lo_message_deserialise((void *)bytes, length, NULL);
    if (!parsed) {
        return error_set(walk->fault, ERROR_BAD_REQUEST, "",
                         "a message is cut short, or has a type that is not in OSC 1.0");
    }
    return walk->visit(walk->user, address, parsed, when);
}

/* The tag's seconds wrap in 2036, so it is read as the nearest such moment. */
static Time read_time_tag(const uint8_t *bytes, Time unix_now) {
    if (word_at(bytes) == 0) {
        return 0;
    }
    int64_t second_now = unix_now / TIME_SECOND;
    int32_t ahead = (int32_t)(word_at(bytes) - SECONDS_FROM_1900_TO_1970 - (uint32_t)second_now);
    Time when =
        (second_now + ahead) * TIME_SECOND + time_from_seconds(ldexp(word_at(bytes + 4), -32));
    return when > unix_now ? when : 0;
}

/* liblo opens bundles only inside a server, which would hold timed ones on a clock of its own. */
static bool read_element(const OscWalk *walk, const uint8_t *bytes, size_t length, Time when,
                         int depth) {
    if (length > 0 && bytes[0] == '/') {
        return read_message(walk, bytes, length, when);
    }
    if (length < BUNDLE_HEADER_BYTES || memcmp(bytes, BUNDLE, sizeof BUNDLE) != 0) {
        return error_set(walk->fault, ERROR_BAD_REQUEST, "",
                         "this is neither an OSC message nor a bundle");
    }
    if (depth == OSC_DEPTH_MAX) {
        return error_set(walk->fault, ERROR_LIMIT, "", "bundles may be at most %d deep",
                         OSC_DEPTH_MAX);
    }
    Time tag = read_time_tag(bytes + sizeof BUNDLE, walk->unix_now);
    for (size_t at = BUNDLE_HEADER_BYTES; at < length;) {
        if (length - at < 4 || word_at(bytes + at) > length - at - 4 || word_at(bytes + at) % 4) {
            return error_set(walk->fault, ERROR_BAD_REQUEST, "", "a bundle is cut short");
        }
        size_t size = word_at(bytes + at);
        if (!read_element(walk, bytes + at + 4, size, MAX(when, tag), depth + 1)) {
            return false;
        }
        at += 4 + size;
    }
    return true;
}

bool osc_walk(const OscWalk *walk, const uint8_t *bytes, size_t length) {
    return read_element(walk, bytes, length, 0, 0);
}
