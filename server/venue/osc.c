/* OSC over UDP. */
#include "venue/light_out.h"
#include "venue/osc_message.h"
#include "venue/osc_packet.h"
#include "venue/transport.h"
#include "venue/udp.h"

enum {
    REPLY_BYTES = 60000 /* what fits in a datagram */
};

/* Further than a sequencer looks ahead, or than clocks that are kept in step drift apart. */
static const Time USUAL_LEAD = 10 * TIME_SECOND;

typedef struct {
    const TransportContext *context;
    Udp *udp;
    GSocket *socket;
    int port;
    _Atomic int64_t ignored;
} Osc;

static bool wanted(const VenueOptions *options) {
    return options->osc_port != VENUE_OFF;
}

static void tell_of_lead(Diagnostics *diagnostics, const char *sender, Time lead) {
    const double seconds = time_to_seconds(lead);
    if (seconds > LIMIT_WHEN_DAYS * 24 * 60 * 60) {
        return; /* they are refused, and that says how far ahead they are */
    }
    const bool minutes = seconds >= 120;
    g_autofree char *kind = g_strconcat("the clock of ", sender, NULL);
    diagnostics_problem_of_kind(
        diagnostics, kind,
        "time tags from %s are %.0f %s ahead of this machine's clock, so its commands wait that "
        "long; unless that is meant, set the sender's clock or turn off its time tags, and drop "
        "what waits with `when.clear`",
        sender, minutes ? seconds / 60 : seconds, minutes ? "minutes" : "seconds");
}

static void received(void *self, const Datagram *datagram) {
    Osc *osc = self;
    const TransportContext *context = osc->context;
    if (light_out_sent(*context->light_out, datagram, NULL)) {
        return;
    }
    const Time now = g_get_real_time();
    OscNotes notes;
    GPtrArray *messages =
        osc_packet_read(datagram->bytes, datagram->length, context->vocabulary, now, &notes);
    osc->ignored += notes.ignored;
    if (notes.latest - now > USUAL_LEAD) {
        tell_of_lead(context->diagnostics, datagram->sender, notes.latest - now);
    }
    if (notes.cue_number > 0) {
        diagnostics_problem_of_kind(context->diagnostics, "a numbered go",
                                    OSC_ROOT "go %g from %s fires the next cue, whatever the "
                                             "number; for cue %g, send " OSC_ROOT "cue/%g/go",
                                    notes.cue_number, datagram->sender, notes.cue_number,
                                    notes.cue_number);
    }
    input_queue_post(context->queue, datagram->from, messages);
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
    json_put(json, "ignored", json_integer(((Osc *)self)->ignored));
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
