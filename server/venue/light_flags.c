#include "venue/light_flags.h"

#include "core/flag_error.h"
#include "venue/dmx_packet.h"

#include <string.h>

static const struct {
    const char *flag, *form, *help;
    int port, first_universe, last_universe;
} PROTOCOLS[SEND_PROTOCOLS] = {
    [SEND_SACN] = {"sacn-out", "HOST[:PORT]|multicast", "Send the lights' levels by sACN",
                   SACN_PORT, 1, SACN_UNIVERSE_MAX},
    [SEND_ARTNET] = {"artnet-out", "HOST[:PORT]", "Send them by Art-Net", ARTNET_PORT, 0,
                     ARTNET_UNIVERSE_MAX},
    [SEND_OSC] = {"osc-out", "HOST:PORT", "Send them by OSC", 0, 0, LIGHT_UNIVERSE_MAX},
};

void light_options_declare(LightOptions *options, GArray *flags) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    /* clang-format off */
    const GOptionEntry entries[] = {
        {"lights", 0, 0, text, &options->path, "Lamps and LED strips that follow the picture", "FILE"},
        {"mqtt-lights", 0, 0, G_OPTION_ARG_NONE, &options->mqtt, "Publish their levels by MQTT", NULL},
        {"sacn-priority", 0, 0, text, &options->typed_priority, "Of --sacn-out, from 0 to 200 (default: 100)", "N"},
    };
    /* clang-format on */
    g_array_append_val(flags, entries[0]);
    for (SendProtocol protocol = 0; protocol < SEND_PROTOCOLS; protocol++) {
        const GOptionEntry entry = {PROTOCOLS[protocol].flag,
                                    0,
                                    0,
                                    G_OPTION_ARG_FILENAME_ARRAY,
                                    (void *)&options->typed[protocol],
                                    PROTOCOLS[protocol].help,
                                    PROTOCOLS[protocol].form};
        g_array_append_val(flags, entry);
    }
    g_array_append_vals(flags, entries + 1, G_N_ELEMENTS(entries) - 1);
}

static bool is_host(GNetworkAddress *address) {
    const char *host = address ? g_network_address_get_hostname(address) : "";
    return *host && g_network_address_get_port(address) > 0 &&
           strspn(host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_") == strlen(host);
}

static bool read_destination(LightOptions *options, SendProtocol protocol, const char *text,
                             GError **error) {
    if (options->count == LIGHT_DESTINATIONS_MAX) {
        return REFUSE("--sacn-out, --artnet-out and --osc-out may name at most %d hosts",
                      LIGHT_DESTINATIONS_MAX);
    }
    const bool multicast = g_str_equal(text, "multicast");
    GNetworkAddress *address = multicast ? NULL
                                         : (GNetworkAddress *)g_network_address_parse(
                                               text, (guint16)PROTOCOLS[protocol].port, NULL);
    options->destinations[options->count++] = (LightDestination){protocol, address};
    return (multicast ? protocol == SEND_SACN : is_host(address)) ||
           REFUSE("--%s takes %s, where HOST is a name or an IPv4 address; got '%s'",
                  PROTOCOLS[protocol].flag, PROTOCOLS[protocol].form, text);
}

static bool check_universes(const LightOptions *options, SendProtocol protocol, GError **error) {
    const int first = PROTOCOLS[protocol].first_universe;
    const int last = PROTOCOLS[protocol].last_universe;
    for (size_t i = 0; i < options->rig->universe_count; i++) {
        const int universe = options->rig->universes[i];
        if (universe < first || universe > last) {
            return REFUSE("--%s has universes from %d to %d, and %s uses %d",
                          PROTOCOLS[protocol].flag, first, last, options->path, universe);
        }
    }
    return true;
}

static bool read_priority(LightOptions *options, GError **error) {
    const char *text = options->typed_priority;
    guint64 priority = DMX_USUAL_PRIORITY;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, SACN_PRIORITY_MAX, &priority, NULL)) {
        return REFUSE("--sacn-priority takes a number from 0 to %d; got '%s'", SACN_PRIORITY_MAX,
                      text);
    }
    options->priority = (int)priority;
    return !text || options->typed[SEND_SACN] || REFUSE("--sacn-priority needs --sacn-out");
}

bool light_options_read(LightOptions *options, GError **error) {
    const bool sends = light_options_send_dmx(options) || options->typed[SEND_OSC] || options->mqtt;
    if (sends != (options->path != NULL)) {
        return REFUSE("give --lights together with at least one of --sacn-out, --artnet-out, "
                      "--osc-out and --mqtt-lights");
    }
    if (options->path && !(options->rig = light_rig_load(options->path, error))) {
        return false;
    }
    for (SendProtocol protocol = 0; protocol < SEND_PROTOCOLS; protocol++) {
        for (char **text = options->typed[protocol]; text && *text; text++) {
            if (!read_destination(options, protocol, *text, error) ||
                !check_universes(options, protocol, error)) {
                return false;
            }
        }
    }
    return read_priority(options, error);
}

void light_options_clear(LightOptions *options) {
    g_clear_pointer(&options->rig, light_rig_free);
    for (size_t i = 0; i < options->count; i++) {
        g_clear_object(&options->destinations[i].address);
    }
}
