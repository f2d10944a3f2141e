#include "venue/flags.h"

#include "core/flag_error.h"
#include "venue/dmx_packet.h"

#include <string.h>

enum {
    USUAL_PORT = 8451,
    FADE_SECONDS = 3,
    FADE_SECONDS_MAX = 3600,
};

#define PRIVATE_NETWORKS                                                                           \
    "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,169.254.0.0/16,::1,fc00::/7,fe80::/10"
#define LIGHTING_NETWORK "2.0.0.0/8" /* where Art-Net equipment is when it leaves the factory */

void venue_options_declare(VenueOptions *options, GArray *flags) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg list = G_OPTION_ARG_FILENAME_ARRAY;
    VenueFlags *to = &options->typed;
    /* clang-format off */
    const GOptionEntry entries[] = {
        {"osc-port", 0, 0, text, &to->osc_port, "Take OSC on this UDP port", "N"},
        {"osc-bind", 0, 0, text, &to->osc_bind, "The address for OSC and TUIO (default: as --bind)", "ADDR"},
        {"osc-allow", 0, 0, list, &to->osc_allow, "Who may send OSC and TUIO (default: private networks)", "ADDR[/BITS],..."},
        {"osc-reply-port", 0, 0, text, &to->osc_reply_port, "Answer OSC on this port of the sender", "N"},
        {"tuio-port", 0, 0, text, &to->tuio_port, "Take TUIO touches on this UDP port, usually 3333", "N"},
        {"sacn", 0, 0, text, &to->sacn, "Take DMX over sACN, from 1 to 63999", "UNIVERSE"},
        {"artnet", 0, 0, text, &to->artnet, "Take DMX over Art-Net, from 0 to 32767", "UNIVERSE"},
        {"dmx-bind", 0, 0, text, &to->dmx_bind, "The address for DMX (default: as --bind)", "ADDR"},
        {"dmx-allow", 0, 0, list, &to->dmx_allow, "Who may send DMX (default: private networks)", "ADDR[/BITS],..."},
        {"dmx-patch", 0, 0, text, &to->dmx_patch, "What each channel does (default: built in)", "FILE"},
        {"dmx-loss", 0, 0, text, &to->dmx_loss, "When the signal is lost: hold (default) or fade", "WHAT"},
        {"dmx-fade", 0, 0, text, &to->dmx_fade, "How long that fade takes (default: 3)", "SECONDS"},
        {"mqtt", 0, 0, text, &to->mqtt, "A broker: mqtt[s]://[USER@]HOST[:PORT][/PREFIX]", "URL"},
        {"mqtt-name", 0, 0, text, &to->mqtt_name, "This server in topics (default: the host name)", "NODE"},
        {"mqtt-password-file", 0, 0, text, &to->mqtt_password_file, "Holds the password; or set HEARTH_MQTT_PASSWORD", "FILE"},
        {"mqtt-ca", 0, 0, text, &to->mqtt_ca, "Who signed an mqtts broker (default: the system's)", "FILE"},
    };
    /* clang-format on */
    g_array_append_vals(flags, entries, G_N_ELEMENTS(entries));
    light_options_declare(&options->lights, flags);
}

static bool read_number(const char *flag, const char *text, int least, int most, int *number,
                        GError **error) {
    gint64 value = VENUE_OFF;
    if (text && !g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        return REFUSE("%s takes a number from %d to %d; got '%s'", flag, least, most, text);
    }
    *number = (int)value;
    return true;
}

/* A network may be given by any address in it, as `ip address` prints one. */
static GInetAddressMask *read_mask(const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(parts[0]);
    if (!address) {
        return NULL;
    }
    size_t size = g_inet_address_get_native_size(address);
    guint64 bits = size * 8;
    if (parts[1] && !g_ascii_string_to_unsigned(parts[1], 10, 0, size * 8, &bits, NULL)) {
        return NULL;
    }
    g_autofree uint8_t *bytes = g_memdup2(g_inet_address_to_bytes(address), size);
    for (size_t bit = bits; bit < size * 8; bit++) {
        bytes[bit / 8] &= ~(0x80U >> bit % 8);
    }
    g_autoptr(GInetAddress) network =
        g_inet_address_new_from_bytes(bytes, g_inet_address_get_family(address));
    return g_inet_address_mask_new(network, (guint)bits, NULL);
}

static bool read_allowed(Listener *listener, const char *flag, char **typed, const char *otherwise,
                         GError **error) {
    g_autofree char *list = typed ? g_strjoinv(",", typed) : g_strdup(otherwise);
    g_auto(GStrv) words = g_strsplit_set(list, ", ", -1);
    listener->allowed = g_ptr_array_new_with_free_func(g_object_unref);
    for (char **word = words; *word; word++) {
        GInetAddressMask *mask = **word ? read_mask(*word) : NULL;
        if (mask) {
            g_ptr_array_add(listener->allowed, mask);
        } else if (**word) {
            return REFUSE("%s takes addresses and networks, such as 10.0.0.5,192.168.1.0/24; got "
                          "'%s'",
                          flag, *word);
        }
    }
    return listener->allowed->len > 0 || REFUSE("%s cannot be empty", flag);
}

static bool read_bind(Listener *listener, const char *flag, const char *typed, const char *bind,
                      GError **error) {
    const char *text = typed ? typed : bind;
    if (!text) {
        text = "0.0.0.0";
    }
    listener->bind =
        g_inet_address_new_from_string(g_str_equal(text, "localhost") ? "127.0.0.1" : text);
    return listener->bind ||
           REFUSE("%s takes an IP address; got '%s'", typed ? flag : "--bind", text);
}

static bool read_osc(VenueOptions *options, const char *bind, GError **error) {
    const VenueFlags *typed = &options->typed;
    if (!read_number("--osc-port", typed->osc_port, 0, G_MAXUINT16, &options->osc_port, error) ||
        !read_number("--osc-reply-port", typed->osc_reply_port, 1, G_MAXUINT16,
                     &options->osc_reply_port, error) ||
        !read_number("--tuio-port", typed->tuio_port, 0, G_MAXUINT16, &options->tuio_port, error)) {
        return false;
    }
    if (typed->osc_reply_port && !typed->osc_port) {
        return REFUSE("--osc-reply-port needs --osc-port");
    }
    if (!typed->osc_port && !typed->tuio_port) {
        return !(typed->osc_bind || typed->osc_allow) ||
               REFUSE("--osc-bind and --osc-allow need --osc-port or --tuio-port");
    }
    if (options->tuio_port > 0 && options->tuio_port == options->osc_port) {
        return REFUSE("--tuio-port and --osc-port must differ; both are %d", options->osc_port);
    }
    return read_bind(&options->osc, "--osc-bind", typed->osc_bind, bind, error) &&
           read_allowed(&options->osc, "--osc-allow", typed->osc_allow, PRIVATE_NETWORKS, error);
}

static bool read_loss(VenueOptions *options, GError **error) {
    const VenueFlags *typed = &options->typed;
    options->dmx_fades = g_strcmp0(typed->dmx_loss, "fade") == 0;
    options->dmx_fade = FADE_SECONDS * TIME_SECOND;
    if (typed->dmx_loss && !options->dmx_fades && !g_str_equal(typed->dmx_loss, "hold")) {
        return REFUSE("--dmx-loss takes hold or fade; got '%s'", typed->dmx_loss);
    }
    if (!typed->dmx_fade) {
        return true;
    }
    char *end = NULL;
    double seconds = g_ascii_strtod(typed->dmx_fade, &end);
    if (*end || end == typed->dmx_fade || !(seconds >= 0 && seconds <= FADE_SECONDS_MAX)) {
        return REFUSE("--dmx-fade takes seconds from 0 to %d; got '%s'", FADE_SECONDS_MAX,
                      typed->dmx_fade);
    }
    options->dmx_fade = time_from_seconds(seconds);
    return options->dmx_fades || REFUSE("--dmx-fade needs --dmx-loss fade");
}

static bool read_dmx(VenueOptions *options, const char *bind, GError **error) {
    const VenueFlags *typed = &options->typed;
    if (!read_number("--sacn", typed->sacn, 1, SACN_UNIVERSE_MAX, &options->sacn, error) ||
        !read_number("--artnet", typed->artnet, 0, ARTNET_UNIVERSE_MAX, &options->artnet, error)) {
        return false;
    }
    const bool listens = typed->sacn || typed->artnet;
    if (!listens && (typed->dmx_allow || typed->dmx_patch || typed->dmx_loss || typed->dmx_fade ||
                     (typed->dmx_bind && !light_options_send_dmx(&options->lights)))) {
        return REFUSE("the --dmx flags need --sacn or --artnet");
    }
    if (!listens && !typed->dmx_bind) {
        return true;
    }
    const char *inherited = g_strcmp0(bind, "::") == 0 ? NULL : bind;
    if (!read_bind(&options->dmx, "--dmx-bind", typed->dmx_bind, inherited, error)) {
        return false;
    }
    if (g_inet_address_get_family(options->dmx.bind) != G_SOCKET_FAMILY_IPV4) {
        return REFUSE("DMX comes over IPv4; give --dmx-bind an IPv4 address, or 0.0.0.0 for all");
    }
    return read_allowed(&options->dmx, "--dmx-allow", typed->dmx_allow,
                        PRIVATE_NETWORKS "," LIGHTING_NETWORK, error) &&
           read_loss(options, error);
}

static bool read_mqtt(VenueOptions *options, int port, GError **error) {
    const VenueFlags *typed = &options->typed;
    if (!typed->mqtt) {
        return !(typed->mqtt_name || typed->mqtt_password_file || typed->mqtt_ca ||
                 options->lights.mqtt) ||
               REFUSE("the other --mqtt flags need --mqtt");
    }
    if (!broker_url_read(typed->mqtt, &options->broker, error)) {
        return false;
    }
    if (typed->mqtt_ca && !options->broker.tls) {
        return REFUSE("--mqtt-ca needs a broker whose URL starts with mqtts://");
    }
    if (typed->mqtt_password_file && (!options->broker.user || options->broker.password)) {
        return REFUSE("--mqtt-password-file needs a URL with a user and no password, as in "
                      "mqtt://USER@HOST");
    }
    if (typed->mqtt_name) {
        options->node = g_strdup(typed->mqtt_name);
    } else if (port == USUAL_PORT) {
        options->node = g_strdup(g_get_host_name());
    } else {
        options->node = g_strdup_printf("%s-%d", g_get_host_name(), port);
    }
    return (broker_topic_is_plain(options->node) && !strchr(options->node, '/') &&
            !g_str_equal(options->node, "all")) ||
           REFUSE("--mqtt-name takes one level of a topic, without /, + or #, and not 'all'; got "
                  "'%s'",
                  options->node);
}

bool venue_options_read(VenueOptions *options, const char *bind, int port, GError **error) {
    return read_osc(options, bind, error) && read_dmx(options, bind, error) &&
           read_mqtt(options, port, error) && light_options_read(&options->lights, error);
}

static void clear_listener(Listener *listener) {
    g_clear_object(&listener->bind);
    g_clear_pointer(&listener->allowed, g_ptr_array_unref);
}

void venue_options_clear(VenueOptions *options) {
    g_free(options->node);
    light_options_clear(&options->lights);
    clear_listener(&options->osc);
    clear_listener(&options->dmx);
    broker_url_clear(&options->broker);
}
