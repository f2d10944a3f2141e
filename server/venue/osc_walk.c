#include "venue/osc_walk.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const char BUNDLE[8] = "#bundle";
static const uint32_t SECONDS_FROM_1900_TO_1970 = 2208988800U;

/* Senders count from 1970, from 2001 or from their own start. Each of those comes out years from
 * now, which is further than anyone plans. */
static const int32_t OTHER_EPOCH_SECONDS = 365 * 24 * 60 * 60;

enum {
    BUNDLE_HEADER_BYTES = 16
};

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(lo_message, lo_message_free, NULL)

static uint32_t word_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Of a string with its NUL, in whole words. More than `length` if it has no end there. */
static size_t padded_size(const uint8_t *bytes, size_t length) {
    return (strnlen((const char *)bytes, length) / 4 + 1) * 4;
}

/* liblo knows neither arrays nor colours. It gets a copy without the brackets, in which a colour is
 * MIDI, as that is four bytes too. `bytes` start at the type tags. */
static lo_message read_arguments(const uint8_t *bytes, size_t length, GString *types) {
    const size_t tags_size = padded_size(bytes, length);
    if (tags_size > length || bytes[0] != ',') {
        return NULL;
    }
    g_autoptr(GString) copy = g_string_new_len("/\0\0\0,", 5);
    for (const char *tag = (const char *)bytes + 1; *tag; tag++) {
        if (*tag != '[' && *tag != ']') {
            g_string_append_c(types, *tag);
            g_string_append_c(copy, *tag == OSC_RGBA ? (char)LO_MIDI : *tag);
        }
    }
    g_string_append_len(copy, "\0\0\0\0", (gssize)(4 - copy->len % 4));
    g_string_append_len(copy, (const char *)bytes + tags_size, (gssize)(length - tags_size));
    return lo_message_deserialise(copy->str, copy->len, NULL);
}

static bool read_message(const OscWalk *walk, const uint8_t *bytes, size_t length, Time when) {
    g_autofree char *address = g_strndup((const char *)bytes, length);
    g_autoptr(GString) types = g_string_new("");
    const size_t size = padded_size(bytes, length);
    g_auto(lo_message) message = NULL;
    if (size <= length) {
        /* Old senders leave out the type tags when there are no arguments. */
        message =
            size == length ? lo_message_new() : read_arguments(bytes + size, length - size, types);
    }
    return walk->visit(walk->user, &(OscElement){address, message, types->str, when});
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
    return when > unix_now && ahead < OTHER_EPOCH_SECONDS ? when : 0;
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
