/* Finds the messages in the bytes of one OSC packet. A function of its arguments alone, so any
 * thread. */
#pragma once

#include "core/error.h"
#include "core/moment.h"

#include <lo/lo.h>

enum {
    OSC_DEPTH_MAX = 8, /* of bundles within bundles */
    OSC_RGBA = 'r',    /* a type that liblo has no name for; its value is four bytes */
};

#define OSC_UNREADABLE "a message is cut short, or has a type that is not in OSC 1.1"

typedef struct {
    const char *address; /* may be any bytes */
    lo_message message;  /* NULL if it is OSC_UNREADABLE, which spoils no other in its bundle */
    const char *types;   /* one for each argument; those of an array count one by one */
    Time when;           /* the Unix time of a tag in the future, and else 0 */
} OscElement;

typedef struct {
    /* The element is only lent. False ends the walk. */
    bool (*visit)(void *user, const OscElement *element);
    void *user;
    Time unix_now;
    Error *fault; /* is set if the packet is broken */
} OscWalk;

/* Visits each message in order, as far as the first fault. */
bool osc_walk(const OscWalk *walk, const uint8_t *bytes, size_t length);
