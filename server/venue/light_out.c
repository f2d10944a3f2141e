/* The lights' levels out, by sACN, Art-Net and OSC, from a thread that mixes them too. */
#include "venue/light_out.h"

#include "venue/light_messages.h"
#include "venue/sacn_identity.h"
#include "venue/transport.h"
#include "venue/udp_peer.h"

#include <stdatomic.h>
#include <string.h>

/* A whole universe takes this long on a DMX cable. */
static const Time SHORTEST_PERIOD = TIME_SECOND / 44 + 1;
/* With no new frame the levels are sent again, well before a receiver would give up. */
static const Time LONGEST_PERIOD = TIME_SECOND * 4 / 5;
static const Time DISCOVERY_PERIOD = 10 * TIME_SECOND;

enum {
    FAREWELLS = 3 /* as E1.31 asks */
};

G_STATIC_ASSERT((int)LIGHT_UNIVERSE_CHANNELS == DMX_CHANNELS &&
                (int)LIMIT_LIGHT_UNIVERSES <= SACN_DISCOVERY_UNIVERSES);

typedef struct {
    SendProtocol protocol;
    bool multicast;
    char *label;
    UdpPeer *peer;
    LightChanges *changes; /* for OSC */
    _Atomic int64_t sent, dropped;
    GError *error; /* the first of this round */
    char *problem; /* of the last round, or NULL; under the lock */
} LightReceiver;

struct LightOut {
    const TransportContext *context;
    Lighting *lighting;
    const LightRig *rig;
    LightReceiver receivers[LIGHT_DESTINATIONS_MAX], *end;
    DmxSender sender;
    GThread *thread;
    Time discovery_due;
    GMutex lock;
};

static bool wanted(const VenueOptions *options) {
    return options->lights.rig != NULL;
}

/* `group` counts only for multicast. */
static void send_packet(LightReceiver *to, int group, const void *bytes, size_t length) {
    GError **error = to->error ? NULL : &to->error;
    bool sent = false;
    if (to->multicast) {
        const uint8_t number[] = {239, 255, (uint8_t)(group >> 8), (uint8_t)group};
        g_autoptr(GInetAddress) host = g_inet_address_new_from_bytes(number, G_SOCKET_FAMILY_IPV4);
        g_autoptr(GSocketAddress) address = g_inet_socket_address_new(host, SACN_PORT);
        sent = udp_peer_send_to(to->peer, address, bytes, length, error);
    } else {
        sent = udp_peer_send(to->peer, bytes, length, error);
    }
    ++*(sent ? &to->sent : &to->dropped);
}

static void send_universes(const LightOut *self, LightReceiver *to, const uint8_t *levels) {
    for (size_t i = 0; i < self->rig->universe_count; i++, levels += DMX_CHANNELS) {
        const int universe = self->rig->universes[i];
        uint8_t packet[DMX_PACKET_BYTES];
        const size_t length = to->protocol == SEND_SACN
                                  ? sacn_write_levels(&self->sender, universe, levels, packet)
                                  : artnet_write_levels(&self->sender, universe, levels, packet);
        send_packet(to, universe, packet, length);
    }
}

typedef struct {
    const LightRig *rig;
    LightReceiver *to;
} OscRound;

static void send_message(void *data, size_t light, GByteArray *channels) {
    const OscRound *round = data;
    g_autoptr(GBytes) packet = light_to_osc(&round->rig->lights[light], channels);
    send_packet(round->to, 0, g_bytes_get_data(packet, NULL), g_bytes_get_size(packet));
}

/* The log hears of it as it begins. */
static void note_problem(LightOut *self, LightReceiver *to) {
    g_autoptr(GError) error = g_steal_pointer(&to->error);
    char *problem =
        error ? g_strdup_printf(
                    "cannot send to %s: %s%s", to->label, error->message,
                    to->multicast ? "; give --dmx-bind this machine's address on that network" : "")
              : NULL;
    if (problem && !to->problem) {
        diagnostics_problem_of_kind(self->context->diagnostics, to->label, "%s", problem);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    g_free(to->problem);
    to->problem = problem;
}

static void send_round(LightOut *self, const uint8_t *levels, Time now) {
    const bool announces = now >= self->discovery_due;
    for (LightReceiver *to = self->receivers; to < self->end; to++) {
        if (to->protocol == SEND_OSC) {
            light_changes_run(to->changes, levels, now, send_message, &(OscRound){self->rig, to});
        } else if (to->protocol == SEND_SACN || !self->sender.terminated) {
            send_universes(self, to, levels);
        }
        if (to->multicast && announces) {
            uint8_t packet[SACN_DISCOVERY_BYTES];
            send_packet(to, SACN_DISCOVERY_UNIVERSE, packet,
                        sacn_write_discovery(&self->sender, self->rig->universes,
                                             self->rig->universe_count, packet));
        }
        note_problem(self, to);
    }
    self->discovery_due = announces ? now + DISCOVERY_PERIOD : self->discovery_due;
    self->sender.round++;
}

/* Many receivers hold their last levels for ever, so those are black. */
static void say_farewell(LightOut *self, Time soonest) {
    g_autofree uint8_t *black = g_malloc0(light_rig_channels(self->rig));
    self->discovery_due = TIME_NEVER;
    for (int i = 0; i < 2 * FAREWELLS; i++) {
        g_usleep((gulong)MAX(soonest - g_get_monotonic_time(), 0));
        const Time now = g_get_monotonic_time();
        self->sender.terminated = i >= FAREWELLS;
        send_round(self, black, now);
        soonest = now + SHORTEST_PERIOD;
    }
}

static void *send_until_stopped(void *data) {
    LightOut *self = data;
    Time last = g_get_monotonic_time();
    for (const uint8_t *levels; (levels = lighting_await(self->lighting, last + SHORTEST_PERIOD,
                                                         last + LONGEST_PERIOD));) {
        last = g_get_monotonic_time();
        send_round(self, levels, last);
    }
    say_farewell(self, last + SHORTEST_PERIOD);
    return NULL;
}

static bool add_receiver(LightOut *self, const LightDestination *destination, GError **error) {
    const VenueOptions *options = self->context->options;
    GNetworkAddress *address = destination->address;
    const bool dmx = destination->protocol != SEND_OSC;
    UdpPeer *peer =
        udp_peer_new(address, dmx && options->typed.dmx_bind ? options->dmx.bind : NULL, error);
    if (!peer) {
        g_prefix_error(error, "cannot send the lights' levels; check --dmx-bind: ");
        return false;
    }
    LightReceiver *to = self->end++;
    to->protocol = destination->protocol;
    to->multicast = !address;
    to->label = address ? g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(address))
                        : g_strdup("multicast");
    to->peer = peer;
    to->changes = dmx ? NULL : light_changes_new(self->rig);
    return true;
}

static bool open_receivers(TransportContext *context, GError **error) {
    const LightOptions *options = &context->options->lights;
    LightOut *self = context->self = *context->light_out = g_new0(LightOut, 1);
    self->context = context;
    g_mutex_init(&self->lock);
    self->lighting = context->control->desc.lighting;
    self->rig = options->rig;
    self->end = self->receivers;
    self->sender.priority = options->priority;
    g_autofree char *name = g_strconcat("hearth on ", g_get_host_name(), NULL);
    text_copy(self->sender.name, sizeof self->sender.name, name);
    if (options->typed[SEND_SACN]) {
        sacn_identity_load(context->control->desc.store, self->sender.cid);
    }
    for (size_t i = 0; i < options->count; i++) {
        if (!add_receiver(self, &options->destinations[i], error)) {
            return false;
        }
    }
    return true;
}

static void start(void *data) {
    LightOut *self = data;
    for (const LightReceiver *to = self->receivers; to < self->end; to++) {
        udp_peer_start(to->peer);
    }
    self->thread = g_thread_new("lights", send_until_stopped, self);
}

static void stop(void *data) {
    LightOut *self = data;
    lighting_stop(self->lighting);
    g_clear_pointer(&self->thread, g_thread_join);
}

static void free_receivers(void *data) {
    g_autofree LightOut *self = data;
    for (LightReceiver *to = self->receivers; to < self->end; to++) {
        g_free(to->label);
        g_free(to->problem);
        udp_peer_free(to->peer);
        g_clear_pointer(&to->changes, light_changes_free);
    }
    g_mutex_clear(&self->lock);
}

static void report(void *data, cJSON *json) {
    static const char *const protocols[SEND_PROTOCOLS] = {"sacn", "artnet", "osc"};
    LightOut *self = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    cJSON *list = cJSON_AddArrayToObject(json, "outputs");
    for (const LightReceiver *to = self->receivers; to < self->end; to++) {
        cJSON *output = cJSON_CreateObject();
        json_put_text(output, "protocol", protocols[to->protocol]);
        json_put_text(output, "to", to->label);
        json_put(output, "sent", json_integer(to->sent));
        json_put(output, "dropped", json_integer(to->dropped));
        json_put(output, "problem", to->problem ? cJSON_CreateString(to->problem) : NULL);
        cJSON_AddItemToArray(list, output);
    }
}

bool light_out_sent(const LightOut *out, const Datagram *datagram, const uint8_t *cid) {
    for (const LightReceiver *to = out ? out->receivers : NULL; out && to < out->end; to++) {
        /* A CID tells it even after a gateway has passed the packet on. */
        if ((to->protocol == SEND_SACN && cid &&
             memcmp(cid, out->sender.cid, SACN_CID_BYTES) == 0) ||
            udp_peer_is_source(to->peer, datagram->from, datagram->port)) {
            return true;
        }
    }
    return false;
}

const Transport lights_transport = {.name = "lights",
                                    .role = ROLE_VENUE,
                                    .wanted = wanted,
                                    .open = open_receivers,
                                    .start = start,
                                    .stop = stop,
                                    .free = free_receivers,
                                    .report = report};
