#include "app/options.h"

#include "app/config.h"
#include "app/log.h"
#include "app/viewport.h"
#include "core/flag_error.h"

enum {
    DEFAULT_PORT = 8451
};
static const double FPS_MIN = 0.01;
static const double FPS_MAX = 1000;

/* What was typed for the flags that need a second look before they become Options. */
typedef struct Typed {
    gboolean help, version, fullscreen, window, headless;
    char *config, *size, *wall, *viewport, *fps, *quality, *port, *log_level;
} Typed;

/* Of GOptionEntry. The command line, the config and the man page all come from it. */
static GArray *list_flags(Options *options, Typed *typed) {
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionArg text = G_OPTION_ARG_FILENAME; /* STRING would refuse accents under LANG=C */
    const GOptionEntry entries[] = {
        {"fullscreen", 0, 0, flag, &typed->fullscreen, "Fill a monitor", NULL},
        {"window", 0, 0, flag, &typed->window, "Draw in a window", NULL},
        {"headless", 0, 0, flag, &typed->headless, "Draw off screen", NULL},
        {"monitor", 0, 0, text, &options->monitor, "The monitor (default: the primary)", "NAME"},
        {"size", 0, 0, text, &typed->size, "Pixels (default: the monitor's, or 1280x720)", "WxH"},
        {"wall", 0, 0, text, &typed->wall, "The whole picture that several servers share", "WxH"},
        {"viewport", 0, 0, text, &typed->viewport, "This server's part of the wall", "WxH+X+Y"},
        {"fps", 0, 0, text, &typed->fps, "Frames a second (default: the monitor's, or 60)", "N"},
        {"quality", 0, 0, text, &typed->quality, "auto (default), low, medium, high or ultra", "Q"},
        {"bind", 0, 0, text, &options->bind, "The address to listen on (default: all)", "ADDR"},
        {"port", 0, 0, text, &typed->port, "The port (default: 8451; 0 for any free one)", "N"},
        {"token", 0, 0, text, &options->token, "Ask for this token, not the stored one", "T"},
        {"no-auth", 0, 0, flag, &options->no_auth, "Ask for no token", NULL},
        {"tls-cert", 0, 0, text, &options->tls_cert, "Speak TLS with this PEM certificate", "FILE"},
        {"tls-key", 0, 0, text, &options->tls_key, "That certificate's PEM key", "FILE"},
        {"state-dir", 0, 0, text, &options->state_dir,
         "Where state is kept (default: ~/.local/state/hearth)", "DIR"},
        {"show", 0, 0, text, &options->show, "Play this file, or this stored show", "FILE"},
        {"empty", 0, 0, flag, &options->empty, "Start black, without the demo", NULL},
        {"log-level", 0, 0, text, &typed->log_level, "error, warning, info (default) or debug",
         "L"},
        {"config", 0, 0, text, &typed->config, "Take flags and a schedule from this JSON", "FILE"},
        {"version", 0, 0, flag, &typed->version, "Print the version", NULL},
        {"help", 'h', 0, flag, &typed->help, "Print this help", NULL},
    };
    GArray *flags = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_array_append_vals(flags, entries, G_N_ELEMENTS(entries));
    signal_options_declare(&options->signals, true, flags);
    video_options_declare(&options->video, flags);
    venue_options_declare(&options->venue, flags);
    return flags;
}

static GOptionContext *describe_flags(const GArray *flags) {
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_summary(
        context, "Draws fire and smoke, driven by JSON over WebSocket and HTTP.\n"
                 "With no mode given it goes fullscreen, or off screen where there is no display.");
    g_option_context_add_main_entries(context, &g_array_index(flags, GOptionEntry, 0), NULL);
    return context;
}

static char *write_help(GOptionContext *context, const Subcommand *subcommands) {
    g_autofree char *flags = g_option_context_get_help(context, TRUE, NULL);
    GString *help = g_string_new(flags);
    g_string_append(help, "Commands, each with its own --help:\n");
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++) {
        g_string_append_printf(help, "  hearth %-12s %s\n", subcommand->name, subcommand->help);
    }
    return g_string_free(help, FALSE);
}

static bool read_mode(Options *options, const Typed *typed, GError **error) {
    if (typed->fullscreen + typed->window + typed->headless > 1) {
        return REFUSE("give only one of --fullscreen, --window and --headless");
    }
    if (typed->headless && options->monitor) {
        return REFUSE("--headless draws on no monitor; leave out --monitor");
    }
    if (typed->fullscreen) {
        options->mode = DISPLAY_FULLSCREEN;
    } else if (typed->window) {
        options->mode = DISPLAY_WINDOW;
    } else if (typed->headless) {
        options->mode = DISPLAY_HEADLESS;
    }
    return true;
}

static bool read_fps(const char *text, double *fps, GError **error) {
    char *end = NULL;
    *fps = g_ascii_strtod(text, &end);
    if (*end == '\0' && *fps >= FPS_MIN && *fps <= FPS_MAX) {
        return true;
    }
    return REFUSE("--fps takes a number from %g to %g; got '%s'", FPS_MIN, FPS_MAX, text);
}

static bool read_quality(const char *text, Quality *quality, GError **error) {
    return quality_from_name(text, quality) ||
           REFUSE("--quality takes auto, low, medium, high or ultra; got '%s'", text);
}

static bool read_log_level(const char *text, GError **error) {
    return log_set_level(text) ||
           REFUSE("--log-level takes error, warning, info or debug; got '%s'", text);
}

static bool read_port(const char *text, int *port, GError **error) {
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT16, &value, NULL)) {
        return REFUSE("--port takes a number from 0 to %d; got '%s'", G_MAXUINT16, text);
    }
    *port = (int)value;
    return true;
}

/* An empty value is usually a shell variable that was never set. */
static bool check_not_empty(const char *flag, const char *value, GError **error) {
    return !value || *value || REFUSE("%s cannot be empty", flag);
}

static bool check_access(const Options *options, GError **error) {
    if (options->token && options->no_auth) {
        return REFUSE("give only one of --token and --no-auth");
    }
    if (!options->tls_cert != !options->tls_key) {
        return REFUSE("give --tls-cert and --tls-key together");
    }
    return check_not_empty("--token", options->token, error);
}

static bool read_values(Options *options, const Typed *typed, GError **error) {
    return read_mode(options, typed, error) &&
           (!typed->size || size_parse(typed->size, &options->size, error)) &&
           viewport_parse(typed->wall, typed->viewport, &options->wall, &options->size, error) &&
           (!typed->fps || read_fps(typed->fps, &options->fps, error)) &&
           (!typed->quality || read_quality(typed->quality, &options->quality, error)) &&
           (!typed->port || read_port(typed->port, &options->port, error)) &&
           (!typed->log_level || read_log_level(typed->log_level, error)) &&
           check_not_empty("--show", options->show, error) &&
           check_not_empty("--bind", options->bind, error) &&
           check_not_empty("--state-dir", options->state_dir, error) &&
           check_access(options, error);
}

static bool read_all(Options *options, const Typed *typed, const GArray *flags, GError **error) {
    g_auto(Config) config = {0};
    if (typed->config && !config_load(&config, typed->config, flags, &options->timetable, error)) {
        return false;
    }
    if (read_values(options, typed, error) && signal_options_read(&options->signals, error) &&
        video_options_read(&options->video, error) &&
        venue_options_read(&options->venue, options->bind, options->port, error)) {
        return true;
    }
    config_place_error(&config, error);
    return false;
}

bool options_parse(Options *options, int argc, char **argv, const Subcommand *subcommands,
                   GError **error) {
    *options = (Options){.mode = DISPLAY_ANY, .quality = QUALITY_AUTO, .port = DEFAULT_PORT};
    Typed *typed = options->typed = g_new0(Typed, 1);
    const GArray *flags = options->flags = list_flags(options, typed);
    g_autoptr(GOptionContext) context = describe_flags(flags);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        return false;
    }
    bool valid = true;
    if (typed->help) {
        options->answer = write_help(context, subcommands);
    } else if (typed->version) {
        options->answer = g_strdup("hearth " HEARTH_VERSION "\n");
    } else if (argc > 1) {
        valid = REFUSE("unexpected argument '%s'", argv[1]);
    } else {
        valid = read_all(options, typed, flags, error);
    }
    return valid;
}

void options_clear(Options *options) {
    for (guint i = 0; options->flags && i < options->flags->len; i++) {
        const GOptionEntry *flag = &g_array_index(options->flags, GOptionEntry, i);
        if (flag->arg == G_OPTION_ARG_FILENAME) {
            g_free(*(char **)flag->arg_data);
        } else if (flag->arg == G_OPTION_ARG_FILENAME_ARRAY) {
            g_strfreev(*(char ***)flag->arg_data);
        }
    }
    g_clear_pointer(&options->flags, g_array_unref);
    g_free(options->typed);
    venue_options_clear(&options->venue);
    timetable_clear(&options->timetable);
    g_free(options->answer);
}
