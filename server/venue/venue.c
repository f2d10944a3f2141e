#include "venue/venue.h"

#include "control/status/status.h"
#include "venue/transport.h"

static const Transport *const TRANSPORTS[] = {&osc_transport, &tuio_transport, &dmx_transport,
                                              &mqtt_transport, &lights_transport};

typedef struct {
    const Transport *transport;
    TransportContext context;
} OpenTransport;

struct Venue {
    OpenTransport lines[G_N_ELEMENTS(TRANSPORTS)]; /* those that were asked for */
    size_t count;
    Waker waker;
    Control *control;
    struct LightOut *light_out;
};

static void answered(void *user, GInetAddress *sender, const GString *reply) {
    const OpenTransport *line = user;
    if (line->transport->answered) {
        line->transport->answered(line->context.self, sender, reply);
    }
}

static void report(void *self, cJSON *reply) {
    const Venue *venue = self;
    for (const OpenTransport *line = venue->lines; line < venue->lines + venue->count; line++) {
        cJSON *json = diagnostics_to_json(line->context.diagnostics);
        line->transport->report(line->context.self, json);
        json_put(reply, line->transport->name, json);
    }
}

Venue *venue_open(const VenueOptions *options, Control *control, GError **error) {
    Venue *venue = g_new0(Venue, 1);
    venue->control = control;
    for (size_t i = 0; i < G_N_ELEMENTS(TRANSPORTS); i++) {
        const Transport *transport = TRANSPORTS[i];
        if (!transport->wanted(options)) {
            continue;
        }
        OpenTransport *line = &venue->lines[venue->count++];
        Diagnostics *diagnostics = diagnostics_new(transport->name);
        InputQueue *queue = input_queue_new(&(InputQueueDesc){
            control, transport->role, &venue->waker, diagnostics, answered, line});
        *line = (OpenTransport){transport,
                                {options, control->vocabulary, control, diagnostics, queue,
                                 &venue->waker, &venue->light_out, NULL}};
        if (!transport->open(&line->context, error)) {
            venue_free(venue);
            return NULL;
        }
    }
    control_set_venue(control, (VenueReport){report, venue});
    return venue;
}

void venue_start(Venue *venue, Waker waker) {
    venue->waker = waker;
    for (const OpenTransport *line = venue->lines; line < venue->lines + venue->count; line++) {
        line->transport->start(line->context.self);
    }
}

Time venue_run(void *self) {
    const Venue *venue = self;
    Time due = TIME_NEVER;
    for (const OpenTransport *line = venue->lines; line < venue->lines + venue->count; line++) {
        Time now = g_get_monotonic_time();
        const Time queue_due = input_queue_run(line->context.queue, now);
        Time tend_at = line->transport->tend ? line->transport->tend(line->context.self, now) : due;
        due = MIN(due, MIN(queue_due, tend_at));
    }
    return due;
}

void venue_stop(Venue *venue) {
    for (const OpenTransport *line = venue->lines; line < venue->lines + venue->count; line++) {
        input_queue_close(line->context.queue);
        line->transport->stop(line->context.self);
    }
}

void venue_free(Venue *venue) {
    control_set_venue(venue->control, (VenueReport){0});
    for (const OpenTransport *line = venue->lines; line < venue->lines + venue->count; line++) {
        input_queue_free(line->context.queue);
        line->transport->free(line->context.self);
        diagnostics_free(line->context.diagnostics);
    }
    g_free(venue);
}
