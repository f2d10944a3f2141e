/* What each of the venue's protocols offers to venue.c. Private to this folder. */
#pragma once

#include "venue/flags.h"
#include "venue/input_queue.h"

/* What venue.c gives to a protocol. It outlives the protocol. */
typedef struct {
    const VenueOptions *options;
    const Vocabulary *vocabulary;
    Control *control;
    Diagnostics *diagnostics;
    InputQueue *queue;
    const Waker *waker; /* for what does not go through the queue; it works from start() on */
    struct LightOut **light_out; /* one for all of them; NULL there unless lights are sent */
    void *self;                  /* the protocol's own, set by open() */
} TransportContext;

typedef struct {
    const char *name;
    Role role;
    bool (*wanted)(const VenueOptions *options);
    /* Binds and reads files, but starts no thread. free() follows even if it fails. */
    bool (*open)(TransportContext *context, GError **error);
    void (*start)(void *self);
    void (*stop)(void *self);
    void (*free)(void *self);

    /* These run on the control thread, and all but `report` may be NULL. */
    void (*report)(void *self, cJSON *json);
    void (*answered)(void *self, GInetAddress *sender, const GString *reply);
    Time (*tend)(void *self, Time now); /* returns when it is next due */
} Transport;

extern const Transport osc_transport, tuio_transport, dmx_transport, mqtt_transport,
    lights_transport;
