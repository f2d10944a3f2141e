/* Finds the messages in the bytes of one OSC packet. A function of its arguments alone, so any
 * thread. */
#pragma once

#include "core/error.h"
#include "core/moment.h"

#include <lo/lo.h>

enum {
    OSC_DEPTH_MAX = 8 /* of bundles within bundles */
};

typedef struct {
    /* The address may be any bytes, and the message is only lent. `when` is the Unix time of a tag
     * that is later than `unix_now`, and else 0. False ends the walk. */
    bool (*visit)(void *user, const char *address, lo_message message, Time when);
    void *user;
    Time unix_now;
    Error *fault; /* is set if the packet is broken */
} OscWalk;

/* Visits each message in order, as far as the first fault. */
bool osc_walk(const OscWalk *walk, const uint8_t *bytes, size_t length);
