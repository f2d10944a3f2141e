/* OSC over UDP. */
#include "venue/osc_packet.h"
#include "venue/transport.h"
#include "venue/udp.h"

enum {
    REPLY_BYTES = 60000 /* what fits in a datagram */
};

typedef struct {
    const TransportContext *context;
    Udp *udp;
    GSocket *socket;
    int port;
} Osc;

static bool wanted(const VenueOptions *options) {
    return options->osc_port != VENUE_OFF;
}

static void received(void *self, const Datagram *datagram) {
    const TransportContext *context = ((Osc *)self)->context;
    input_queue_post(
        context->queue, datagram->from,
        osc_packet_read(datagram->bytes, datagram->length, context->vocabulary, g_get_real_time()));
}

static bool open_port(TransportContext *context, GError **error) {
    const VenueOptions *options = context->options;
    Osc *osc = context->self = g_new0(Osc, 1);
    osc->context = context;
    osc->udp = udp_new(&(UdpDesc){.allow_flag = "--osc-allow",
                                  .allowed = options->osc.allowed,
                                  .diagnostics = context->diagnostics,
                                  .received = received,
                                  .user = osc});
    osc->socket = udp_bind(osc->udp, options->osc.bind, options->osc_port, false, error);
    if (!osc->socket) {
        g_prefix_error(error, "cannot take OSC; check --osc-port and --osc-bind: ");
        return false;
    }
    osc->port = udp_port(osc->socket);
    return true;
}

static void start(void *self) {
    const Osc *osc = self;
    g_autofree char *address = g_inet_address_to_string(osc->context->options->osc.bind);
    diagnostics_news(osc->context->diagnostics, "listening at %s, UDP port %d", address, osc->port);
    udp_start(osc->udp, "osc");
}

static void stop(void *self) {
    udp_stop(((Osc *)self)->udp);
}

static void free_osc(void *self) {
    udp_free(((Osc *)self)->udp);
    g_free(self);
}

static void report(void *self, cJSON *json) {
    json_put(json, "port", json_integer(((Osc *)self)->port));
}

static void answered(void *self, GInetAddress *sender, const GString *reply) {
    const Osc *osc = self;
    int port = osc->context->options->osc_reply_port;
    if (port == VENUE_OFF) {
        return;
    }
    g_autoptr(GString) excuse = NULL;
    if (reply->len > REPLY_BYTES) {
        Error error;
        error_set(&error, ERROR_TOO_LARGE, "", "the reply is over %d bytes; ask over the WebSocket",
                  REPLY_BYTES);
        reply = excuse = g_string_new("");
        control_write_refusal(&error, excuse);
    }
    g_autoptr(GBytes) packet = osc_packet_write(OSC_REPLY, reply->str);
    udp_send(osc->socket, sender, port, g_bytes_get_data(packet, NULL), g_bytes_get_size(packet));
}

const Transport osc_transport = {.name = "osc",
                                 .role = ROLE_VENUE,
                                 .wanted = wanted,
                                 .open = open_port,
                                 .start = start,
                                 .stop = stop,
                                 .free = free_osc,
                                 .report = report,
                                 .answered = answered};
