/* One universe of DMX, over sACN, Art-Net or both. */
#include "venue/dmx_sockets.h"
#include "venue/faders.h"
#include "venue/light_out.h"
#include "venue/port_sharing.h"
#include "venue/transport.h"

static const Time JOIN_PERIOD = 2 * TIME_SECOND; /* a cable may be plugged in at any time */
static const Time POLL_REPLY_PERIOD = TIME_SECOND / 50;

typedef struct {
    const TransportContext *context;
    Patch *patch;
    Faders *faders;
    Udp *udp;
    DmxSockets sockets;
    bool signal;
    bool sacn_contested, artnet_contested;
    Time next_join, next_poll_reply;
    Time merge_due;

    GMutex lock; /* the DMX thread writes the rest, and `report` reads it */
    DmxMerge merge;
    int64_t out_of_order;
    int other_universe; /* the latest that was not ours, or VENUE_OFF */
} Dmx;

static bool wanted(const VenueOptions *options) {
    return options->sacn != VENUE_OFF || options->artnet != VENUE_OFF;
}

static const char *first_sender(const DmxMerge *merge) {
    const DmxSource *source = merge->sources;
    while (source->state != STREAM_LIVE) {
        source++;
    }
    return source->sender;
}

static void follow(Dmx *dmx) {
    const TransportContext *context = dmx->context;
    const VenueOptions *options = context->options;
    bool signal = dmx_merge_live_count(&dmx->merge) > 0;
    if (signal || dmx->signal) {
        DmxFrame frame = dmx_merge_frame(&dmx->merge);
        input_queue_post(context->queue, NULL, faders_follow(dmx->faders, &frame));
        if (options->dmx_fades) {
            input_queue_post(
                context->queue, NULL,
                faders_fade_out(dmx->faders, signal ? &frame : NULL, options->dmx_fade));
        }
    }
    if (signal && !dmx->signal) {
        diagnostics_news(context->diagnostics, "signal from %s", first_sender(&dmx->merge));
    } else if (!signal && dmx->signal) {
        diagnostics_news(context->diagnostics, "the signal is lost; %s",
                         options->dmx_fades ? "fading out" : "holding the last look");
    }
    dmx->signal = signal;
}

static void take(Dmx *dmx, const DmxPacket *packet, const char *sender) {
    const VenueOptions *options = dmx->context->options;
    bool ours = packet->universe == (packet->artnet ? options->artnet : options->sacn);
    MergeResult result = MERGE_TAKEN;
    g_mutex_lock(&dmx->lock);
    if (ours) {
        result = dmx_merge_take(&dmx->merge, packet, sender, g_get_monotonic_time());
        dmx->out_of_order += result == MERGE_OUT_OF_ORDER;
    } else {
        dmx->other_universe = packet->universe;
    }
    g_mutex_unlock(&dmx->lock);
    if (result == MERGE_CROWDED) {
        diagnostics_problem(dmx->context->diagnostics,
                            "there are more than %d sources; those of least priority are left out",
                            DMX_SOURCES_MAX);
    }
    if (ours) {
        follow(dmx);
    }
}

/* Consoles send a universe only to the nodes that say that they want it. */
static void answer_poll(Dmx *dmx, GInetAddress *from) {
    /* Several consoles may poll at once, but a flood is not echoed. */
    Time now = g_get_monotonic_time();
    if (dmx->next_poll_reply > now + TIME_SECOND) {
        return;
    }
    dmx->next_poll_reply = MAX(dmx->next_poll_reply, now) + POLL_REPLY_PERIOD;
    g_autoptr(GInetAddress) own = dmx_sockets_own_address(&dmx->sockets, from);
    if (!own) {
        return;
    }
    g_autofree char *name = g_strconcat("hearth on ", g_get_host_name(), NULL);
    uint8_t reply[ARTNET_POLL_REPLY_BYTES];
    artnet_write_poll_reply(&(ArtnetNode){g_inet_address_to_bytes(own),
                                          dmx->context->options->artnet, name, dmx->signal,
                                          dmx_merge_live_count(&dmx->merge) > 1},
                            reply);
    udp_send(dmx->sockets.artnet, from, ARTNET_PORT, reply, sizeof reply);
}

static void received(void *self, const Datagram *datagram) {
    Dmx *dmx = self;
    bool sacn = datagram->socket == dmx->sockets.sacn || datagram->socket == dmx->sockets.group;
    DmxPacket packet = sacn ? sacn_read(datagram->bytes, datagram->length)
                            : artnet_read(datagram->bytes, datagram->length,
                                          g_inet_address_to_bytes(datagram->from));
    if (light_out_sent(*dmx->context->light_out, datagram, sacn ? packet.source : NULL)) {
        return;
    }
    if (packet.kind == DMX_BROKEN) {
        diagnostics_problem(dmx->context->diagnostics,
                            "%s sent a packet that is not %s, or is cut short", datagram->sender,
                            sacn ? "sACN" : "Art-Net");
    } else if (packet.kind == DMX_POLL) {
        answer_poll(dmx, datagram->from);
    } else if (packet.kind != DMX_IDLE) {
        packet.port = datagram->port;
        take(dmx, &packet, datagram->sender);
    }
}

/* Sharing does no harm to multicast, so it is told again only while nothing arrives. */
static void check_port(const Dmx *dmx, GSocket *socket, bool *contested, const char *remedy) {
    const bool known = *contested;
    *contested = socket && port_is_contested(socket);
    if (*contested && !(known && dmx->signal)) {
        diagnostics_problem(dmx->context->diagnostics,
                            "another program on this machine shares UDP port %d, and unicast "
                            "reaches only one of the two; send %s, or give each its own address "
                            "with --dmx-bind",
                            udp_port(socket), remedy);
    }
}

static Time tend_sources(void *self, Time now) {
    Dmx *dmx = self;
    if (now >= dmx->next_join) {
        dmx_sockets_join(&dmx->sockets, dmx->context->diagnostics);
        check_port(dmx, dmx->sockets.sacn, &dmx->sacn_contested, "sACN by multicast");
        check_port(dmx, dmx->sockets.artnet, &dmx->artnet_contested, "Art-Net by broadcast");
        dmx->next_join = now + JOIN_PERIOD;
    }
    const bool changes = now >= dmx->merge_due;
    g_mutex_lock(&dmx->lock);
    const Time due = dmx_merge_advance(&dmx->merge, now);
    g_mutex_unlock(&dmx->lock);
    if (changes) {
        follow(dmx);
    }
    dmx->merge_due = due;
    return MIN(due, dmx->next_join);
}

static bool has_dimmer(const Patch *patch) {
    for (size_t i = 0; i < patch->count; i++) {
        if (patch->entries[i].dimmer) {
            return true;
        }
    }
    return false;
}

static bool load_patch(Dmx *dmx, GError **error) {
    const TransportContext *context = dmx->context;
    const char *path = context->options->typed.dmx_patch;
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    g_autoptr(GBytes) bytes = file ? g_file_load_bytes(file, NULL, NULL, error) : patch_built_in();
    if (!bytes) {
        g_prefix_error(error, "--dmx-patch: ");
        return false;
    }
    Error fault;
    dmx->patch = patch_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                            context->vocabulary, &fault);
    if (!dmx->patch) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s",
                    path ? path : "the built-in patch", fault.message);
        return false;
    }
    if (context->options->dmx_fades && !has_dimmer(dmx->patch)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "%s has no channel for brightness, intensity or a signal, so --dmx-loss fade "
                    "has nothing "
                    "to fade",
                    path);
        return false;
    }
    dmx->faders = faders_new(dmx->patch, context->vocabulary);
    return true;
}

static bool open_universe(TransportContext *context, GError **error) {
    Dmx *dmx = context->self = g_new0(Dmx, 1);
    dmx->context = context;
    dmx->other_universe = VENUE_OFF;
    g_mutex_init(&dmx->lock);
    dmx->udp = udp_new(&(UdpDesc){.allow_flag = "--dmx-allow",
                                  .allowed = context->options->dmx.allowed,
                                  .diagnostics = context->diagnostics,
                                  .received = received,
                                  .tend = tend_sources,
                                  .user = dmx});
    if (!load_patch(dmx, error)) {
        return false;
    }
    if (!dmx_sockets_open(&dmx->sockets, context->options, dmx->udp, error)) {
        g_prefix_error(error, "cannot take DMX; check --dmx-bind: ");
        return false;
    }
    dmx_sockets_join(&dmx->sockets, context->diagnostics);
    return true;
}

static void start(void *self) {
    Dmx *dmx = self;
    dmx_merge_sample(&dmx->merge, g_get_monotonic_time());
    g_autofree char *address = g_inet_address_to_string(dmx->context->options->dmx.bind);
    diagnostics_news(dmx->context->diagnostics, "listening at %s", address);
    udp_start(dmx->udp, "dmx");
}

static void stop(void *self) {
    udp_stop(((Dmx *)self)->udp);
}

static void free_dmx(void *self) {
    Dmx *dmx = self;
    udp_free(dmx->udp);
    g_clear_pointer(&dmx->faders, faders_free);
    g_clear_pointer(&dmx->patch, patch_free);
    g_mutex_clear(&dmx->lock);
    g_free(dmx);
}

static cJSON *source_to_json(const DmxSource *source) {
    g_autofree char *name = g_utf8_make_valid(source->latest.name, -1);
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "protocol", source->latest.artnet ? "artnet" : "sacn");
    cJSON_AddStringToObject(json, "from", source->sender);
    cJSON_AddStringToObject(json, "name", name);
    json_put(json, "priority", json_integer(source->latest.priority));
    json_put(json, "per_address", cJSON_CreateBool(source->per_address));
    return json;
}

static void put_universe(cJSON *json, const char *key, int universe) {
    json_put(json, key, universe == VENUE_OFF ? cJSON_CreateNull() : json_integer(universe));
}

static void report(void *self, cJSON *json) {
    Dmx *dmx = self;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&dmx->lock);
    put_universe(json, "sacn", dmx->context->options->sacn);
    put_universe(json, "artnet", dmx->context->options->artnet);
    put_universe(json, "other_universe", dmx->other_universe);
    json_put(json, "out_of_order", json_integer(dmx->out_of_order));
    cJSON *sources = cJSON_AddArrayToObject(json, "sources");
    for (size_t i = 0; i < dmx->merge.count; i++) {
        if (dmx->merge.sources[i].state == STREAM_LIVE) {
            cJSON_AddItemToArray(sources, source_to_json(&dmx->merge.sources[i]));
        }
    }

    json_put(json, "sampling", cJSON_CreateBool(dmx->merge.sampling));
    DmxFrame frame = sources->child ? dmx_merge_frame(&dmx->merge) : (DmxFrame){0};
    cJSON *levels = cJSON_AddObjectToObject(json, "levels");
    for (size_t i = 0; i < frame.count; i++) {
        if (frame.levels[i] > 0) {
            char channel[24];
            g_snprintf(channel, sizeof channel, "%zu", i + 1);
            cJSON_AddItemToObject(levels, channel, json_integer(frame.levels[i]));
        }
    }
}

const Transport dmx_transport = {.name = "dmx",
                                 .role = ROLE_VENUE,
                                 .wanted = wanted,
                                 .open = open_universe,
                                 .start = start,
                                 .stop = stop,
                                 .free = free_dmx,
                                 .report = report};
