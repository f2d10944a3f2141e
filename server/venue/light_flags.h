/* The command line's flags for lamps and strips that follow the picture. Any thread. */
#pragma once

#include "lights/rig.h"

#include <gio/gio.h>

enum {
    LIGHT_DESTINATIONS_MAX = 32
};

typedef enum {
    SEND_SACN,
    SEND_ARTNET,
    SEND_OSC,
    SEND_PROTOCOLS
} SendProtocol;

typedef struct {
    SendProtocol protocol;
    GNetworkAddress *address; /* NULL for sACN's multicast */
} LightDestination;

/* Starts as all zeros. */
typedef struct {
    char *path, **typed[SEND_PROTOCOLS], *typed_priority; /* or NULL; freed with the flags */
    gboolean mqtt;
    LightRig *rig; /* NULL when there are no lights */
    LightDestination destinations[LIGHT_DESTINATIONS_MAX];
    size_t count;
    int priority;
} LightOptions;

/* Appends to an array of GOptionEntry. */
void light_options_declare(LightOptions *options, GArray *flags);

/* Checks what was typed, reads the file, and fills in the rest. */
bool light_options_read(LightOptions *options, GError **error);
void light_options_clear(LightOptions *options);

static inline bool light_options_send_dmx(const LightOptions *options) {
    return options->typed[SEND_SACN] || options->typed[SEND_ARTNET];
}
