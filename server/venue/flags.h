/* The command line's flags for OSC, TUIO, DMX and MQTT. Any thread. */
#pragma once

#include "core/moment.h"
#include "venue/broker_url.h"
#include "venue/light_flags.h"

#include <gio/gio.h>

enum {
    VENUE_OFF = -1
};

/* As typed, or NULL. */
typedef struct {
    char *osc_port, *osc_bind, **osc_allow, *osc_reply_port, *tuio_port;
    char *sacn, *artnet, *dmx_bind, **dmx_allow, *dmx_patch, *dmx_loss, *dmx_fade;
    char *mqtt, *mqtt_name, *mqtt_password_file, *mqtt_ca;
} VenueFlags;

typedef struct {
    GInetAddress *bind;
    GPtrArray *allowed; /* of GInetAddressMask */
} Listener;

/* Starts as all zeros. */
typedef struct {
    VenueFlags typed;
    int osc_port, osc_reply_port, tuio_port; /* or VENUE_OFF */
    int sacn, artnet;                        /* a universe, or VENUE_OFF */
    Listener osc, dmx;                       /* TUIO shares the first */
    bool dmx_fades;                          /* when the signal is lost */
    Time dmx_fade;
    BrokerUrl broker; /* without a host when MQTT is off */
    char *node;
    LightOptions lights;
} VenueOptions;

/* Appends to an array of GOptionEntry. */
void venue_options_declare(VenueOptions *options, GArray *flags);

/* Checks what was typed, and fills in the rest. `bind` and `port` are those of the WebSocket. */
bool venue_options_read(VenueOptions *options, const char *bind, int port, GError **error);

/* All but what was typed, which is freed with the flags. */
void venue_options_clear(VenueOptions *options);
