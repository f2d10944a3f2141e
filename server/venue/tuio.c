/* TUIO 1.1 over UDP. Only the latest touches matter, so they pass to the control thread as one
 * value that each frame replaces, and no flood builds a queue. */
#include "core/decimal.h"
#include "venue/transport.h"
#include "venue/tuio_trackers.h"
#include "venue/udp.h"

typedef struct {
    const TransportContext *context;
    Udp *udp;
    int port;
    Trackers *trackers; /* the socket's thread's, as is the next */
    Time due;

    GMutex lock;
    TuioView view;
    bool fresh; /* the control thread has not had `view` yet */
} Tuio;

static bool wanted(const VenueOptions *options) {
    return options->tuio_port != VENUE_OFF;
}

static void publish(Tuio *tuio, Time now) {
    TuioView view;
    trackers_view(tuio->trackers, now, &view);
    tuio->due = view.until;
    g_mutex_lock(&tuio->lock);
    const bool wakes = !tuio->fresh && view.fingers.count + tuio->view.fingers.count > 0;
    tuio->view = view;
    tuio->fresh |= wakes;
    g_mutex_unlock(&tuio->lock);
    if (wakes) {
        tuio->context->waker->wake(tuio->context->waker->self);
    }
}

static void received(void *self, const Datagram *datagram) {
    Tuio *tuio = self;
    const Time now = g_get_monotonic_time();
    if (trackers_hear(tuio->trackers, datagram->sender, datagram->bytes, datagram->length, now)) {
        publish(tuio, now);
    }
}

static Time notice_silence(void *self, Time now) {
    Tuio *tuio = self;
    if (now >= tuio->due) {
        publish(tuio, now);
    }
    return tuio->due;
}

static bool open_port(TransportContext *context, GError **error) {
    const VenueOptions *options = context->options;
    Tuio *tuio = context->self = g_new0(Tuio, 1);
    g_mutex_init(&tuio->lock);
    tuio->context = context;
    tuio->trackers = trackers_new(context->diagnostics);
    tuio->udp = udp_new(&(UdpDesc){.allow_flag = "--osc-allow",
                                   .allowed = options->osc.allowed,
                                   .diagnostics = context->diagnostics,
                                   .received = received,
                                   .tend = notice_silence,
                                   .user = tuio});
    GSocket *socket = udp_bind(tuio->udp, options->osc.bind, options->tuio_port, false, error);
    if (!socket) {
        g_prefix_error(error, "cannot take TUIO; check --tuio-port and --osc-bind: ");
        return false;
    }
    tuio->port = udp_port(socket);
    return true;
}

static void start(void *self) {
    const Tuio *tuio = self;
    g_autofree char *address = g_inet_address_to_string(tuio->context->options->osc.bind);
    diagnostics_news(tuio->context->diagnostics, "listening at %s, UDP port %d", address,
                     tuio->port);
    udp_start(tuio->udp, "tuio");
}

static void stop(void *self) {
    udp_stop(((Tuio *)self)->udp);
}

static void free_tuio(void *self) {
    g_autofree Tuio *tuio = self;
    udp_free(tuio->udp);
    trackers_free(tuio->trackers);
    g_mutex_clear(&tuio->lock);
}

static void report(void *self, cJSON *json) {
    Tuio *tuio = self;
    g_mutex_lock(&tuio->lock);
    const TuioView view = tuio->view;
    g_mutex_unlock(&tuio->lock);

    json_put(json, "port", json_integer(tuio->port));
    cJSON *trackers = cJSON_AddArrayToObject(json, "trackers");
    for (int i = 0; i < view.tracker_count; i++) {
        cJSON *row = cJSON_CreateObject();
        cJSON_AddStringToObject(row, "from", view.trackers[i].name.sender);
        cJSON_AddStringToObject(row, "source", view.trackers[i].name.source);
        json_put(row, "touches", json_integer(view.trackers[i].touches));
        cJSON_AddItemToArray(trackers, row);
    }
    cJSON *touches = cJSON_AddArrayToObject(json, "touches");
    for (int i = 0; i < view.fingers.count; i++) {
        const SurfacePoint at = view.fingers.points[i];
        cJSON_AddItemToArray(touches, cJSON_CreateDoubleArray(
                                          (double[]){decimal_value(at.x), decimal_value(at.y)}, 2));
    }
}

static Time hand_over(void *self, Time now) {
    Tuio *tuio = self;
    SurfaceFingers fingers;
    g_mutex_lock(&tuio->lock);
    const bool fresh = tuio->fresh;
    fingers = tuio->view.fingers;
    tuio->fresh = false;
    g_mutex_unlock(&tuio->lock);
    if (fresh) {
        touch_surface(tuio->context->control, &fingers, now);
    }
    return TIME_NEVER;
}

const Transport tuio_transport = {.name = "tuio",
                                  .role = ROLE_VENUE,
                                  .wanted = wanted,
                                  .open = open_port,
                                  .start = start,
                                  .stop = stop,
                                  .free = free_tuio,
                                  .report = report,
                                  .tend = hand_over};
