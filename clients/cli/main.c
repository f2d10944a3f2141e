/* hearthctl: drives a hearth server from the command line. */
#include "command.h"
#include "download.h"
#include "failure.h"
#include "print.h"
#include "upload.h"
#include "websocket.h"
#include "json/json.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

#define FORMS                                                                                      \
    "(JSON | COMMAND key=value... | - | watch [TOPIC...] | snapshot FILE | upload FILE [NAME] | "  \
    "download KIND NAME FILE | play SHOW | go [LABEL])"

static const char description[] =
    "Examples:\n"
    "  hearthctl spawn effect=flame name=title shape.type=text shape.text=FIRE\n"
    "  hearthctl set name=title params.height=0.6 duration=2\n"
    "  hearthctl steer name=title point=1,0.5\n"
    "  hearthctl '{\"cmd\": \"clear\", \"duration\": 3}'\n"
    "  hearthctl - < commands.jsonl    one JSON command to a line\n"
    "  hearthctl watch changes stats   print events as they come\n"
    "  hearthctl snapshot fire.png\n"
    "  hearthctl upload logo.svg       store a picture, a font, a .json show or a .zip bundle\n"
    "  hearthctl download show opening opening.zip    a bundle; or of a scene, or a preset\n"
    "  hearthctl play opening.json     store a copy, with its assets, and play that; or a stored "
    "name\n"
    "  hearthctl go                    fire the next cue that waits, or the one with a label\n"
    "  hearthctl show.seek to=curtain\n"
    "  hearthctl describe              every command, effect, shape and parameter\n"
    "\n"
    "Exit status: 0 done, 1 refused or unreachable, 2 wrong usage.\n";

typedef struct {
    char *url, *token, *state_dir, *ca;
    gboolean version;
} CliOptions;

static int misused(const char *message) {
    print_error(message);
    fputs("Try 'hearthctl --help'.\n", stderr);
    return EXIT_USAGE;
}

/* Leaves the other arguments in `*arguments`. Values are "file names" to keep their bytes. */
static bool parse_options(CliOptions *options, char ***arguments, GError **error) {
    const GOptionEntry entries[] = {
        {"url", 0, 0, G_OPTION_ARG_FILENAME, &options->url,
         "The server (default: $HEARTH_URL, or " DEFAULT_URL ")", "URL"},
        {"token", 0, 0, G_OPTION_ARG_FILENAME, &options->token,
         "Its token (default: $HEARTH_TOKEN, or the stored one)", "T"},
        {"state-dir", 0, 0, G_OPTION_ARG_FILENAME, &options->state_dir,
         "Where a server on this machine stores its token", "DIR"},
        {"ca", 0, 0, G_OPTION_ARG_FILENAME, &options->ca,
         "A PEM certificate to trust for wss:// and https://", "FILE"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &options->version, "Show the version", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(FORMS);
    g_option_context_set_summary(context, "Sends commands to a hearth server.");
    g_option_context_set_description(context, description);
    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse_strv(context, arguments, error);
}

static void send_text(const Endpoint *endpoint, const char *cmd, const char *field,
                      const char *text, GError **error) {
    if (text && !g_utf8_validate(text, -1, NULL)) {
        (void)FAIL(error, "the %s is not UTF-8", field);
        return;
    }
    cJSON *json = json_literal("{'cmd':'%s'}", cmd);
    json_put_text(json, field, text);
    g_autofree char *command = json_to_text(json);
    websocket_send(endpoint, command, error);
}

static void play(const Endpoint *endpoint, char *const *words, GError **error) {
    const char *show = words[0];
    if (!upload_is_document(show)) {
        send_text(endpoint, "show.play", "name", show, error);
        return;
    }
    g_autoptr(cJSON) stored = upload_file(endpoint, show, NULL, error);
    const char *kind = json_text_at(stored, "kind");
    const char *name = json_text_at(stored, "name");
    if (kind && !g_str_equal(kind, "show")) {
        (void)FAIL(error, "that is a bundle of a %s, and no show; it is stored as '%s'", kind,
                   name);
    } else if (name) {
        send_text(endpoint, "show.play", "name", name, error);
    }
    if (name && !*error) {
        g_autofree char *note = g_strdup_printf(
            "playing a copy, stored as '%s'; after an edit of %s, play it again", name, show);
        print_error(note);
    }
}

static void send_lines(const Endpoint *endpoint, char *const *words G_GNUC_UNUSED, GError **error) {
    websocket_send_lines(endpoint, error);
}

static void watch(const Endpoint *endpoint, char *const *words, GError **error) {
    g_autofree char *command = command_subscribe(words);
    websocket_watch(endpoint, command, error);
}

static void snapshot(const Endpoint *endpoint, char *const *words, GError **error) {
    download_snapshot(endpoint, words[0], error);
}

static void upload(const Endpoint *endpoint, char *const *words, GError **error) {
    cJSON_Delete(upload_file(endpoint, words[0], words[1], error));
}

static void download(const Endpoint *endpoint, char *const *words, GError **error) {
    download_bundle(endpoint, words[0], words[1], words[2], error);
}

static void go(const Endpoint *endpoint, char *const *words, GError **error) {
    send_text(endpoint, "show.go", "label", words[0], error);
}

typedef struct {
    const char *word;
    guint least, most; /* words after it */
    void (*perform)(const Endpoint *endpoint, char *const *words, GError **error);
    const char *usage;
} CliForm;

static const CliForm forms[] = {
    {"-", 0, 0, send_lines, "nothing may follow '-'"},
    {"watch", 0, G_MAXUINT, watch, NULL},
    {"snapshot", 1, 1, snapshot, "snapshot takes the name of one file"},
    {"upload", 1, 2, upload, "upload takes one file, and a name for it if its own will not do"},
    {"download", 3, 3, download,
     "download takes 'show', 'scene' or 'preset', its name, and a .zip file"},
    {"play", 1, 1, play, "play takes one show: a .json file, a .zip bundle, or a stored name"},
    {"go", 0, 1, go, "go takes at most one label"},
};

static int perform(const Endpoint *endpoint, char *const *words) {
    g_autoptr(GError) error = NULL;
    const CliForm *form = forms;
    while (form < forms + G_N_ELEMENTS(forms) && !g_str_equal(form->word, words[0])) {
        form++;
    }
    const guint count = g_strv_length((char **)words) - 1;
    if (form == forms + G_N_ELEMENTS(forms)) {
        g_autofree char *command = command_from_words(words, &error);
        if (!command) {
            return misused(error->message);
        }
        websocket_send(endpoint, command, &error);
    } else if (count < form->least || count > form->most) {
        return misused(form->usage);
    } else {
        form->perform(endpoint, words + 1, &error);
    }
    if (error) {
        print_error(error->message);
    }
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run(CliOptions *options, char ***arguments) {
    g_autoptr(GError) error = NULL;
    if (!parse_options(options, arguments, &error)) {
        return misused(error->message);
    }
    if (options->version) {
        puts("hearthctl " HEARTH_VERSION);
        return EXIT_SUCCESS;
    }
    char *const *words = *arguments + 1;
    if (!words[0]) {
        return misused("give one of " FORMS);
    }
    g_auto(Endpoint) endpoint = {.ca = options->ca};
    if (!endpoint_find(&endpoint, options->url, options->token, options->state_dir, &error)) {
        return misused(error->message);
    }
    return perform(&endpoint, words);
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    setlocale(LC_CTYPE, ""); /* for --help; numbers stay as in JSON */
    g_auto(GStrv) arguments = g_strdupv(argv);
    CliOptions options = {0};
    int status = run(&options, &arguments);
    g_free(options.url);
    g_free(options.ca);
    g_free(options.token);
    g_free(options.state_dir);
    return status;
}
