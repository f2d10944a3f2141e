/* Turns the bytes of one OSC packet into commands. A function of its arguments alone, so any
 * thread. */
#pragma once

#include "protocol/message.h"

#define OSC_REPLY "/hearth/reply"

enum {
    OSC_COMMANDS_MAX = 256 /* from one packet */
};

/* What is no fault of any one command, but may be worth telling. */
typedef struct {
    int ignored;       /* messages that were meant for other programs */
    Time latest;       /* the furthest `when` that a time tag gave, or 0 */
    double cue_number; /* what /hearth/go was given, if that is unlike a button; else 0 */
} OscNotes;

/* A message for each command or faulty message, in order. A packet that is broken or past a limit
 * gives one fault and nothing else. A time tag later than `unix_now` becomes a `when`. */
GPtrArray *osc_packet_read(const uint8_t *bytes, size_t length, const Vocabulary *vocabulary,
                           Time unix_now, OscNotes *notes);

/* An OSC message with one string. */
GBytes *osc_packet_write(const char *address, const char *text);
