#include "specimen.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>

static char *config; /* for every specimen */

Settings settings_parse(int argc, char **argv, const char *usual_size) {
    Settings settings = {.seconds = 1};
    g_autofree char *size = NULL;
    g_autofree char *quality = NULL;
    const GOptionEntry entries[] = {
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &settings.seconds, "Of each round (1)", "S"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &size, "Of hearth's frames", usual_size},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &quality, "Of hearth's frames", "high"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &config, "For hearth, such as all-on.json", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, NULL) || argc > 1) {
        fprintf(stderr, "%s: wrong usage; try --help\n", g_get_prgname());
        exit(2);
    }
    g_strlcpy(settings.size, size ? size : usual_size, sizeof settings.size);
    g_strlcpy(settings.quality, quality ? quality : "high", sizeof settings.quality);
    return settings;
}

static void die_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static int await_port(GSubprocess *hearth) {
    const char *const before = "http://127.0.0.1:";
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(hearth));
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(lines), FALSE);
    while (true) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
        if (!line) {
            g_error("hearth did not start");
        }
        const char *found = strstr(line, before);
        if (found) {
            return (int)g_ascii_strtoll(found + strlen(before), NULL, 10);
        }
    }
}

static void light_scene(int port) {
    Wire *wire = wire_open(port, SPECIMEN_PATH);
    wire_ask(wire, "{\"cmd\":\"spawn\",\"effect\":\"flame\",\"name\":\"title\","
                   "\"shape\":{\"type\":\"text\",\"text\":\"FIRE\",\"size\":0.5}}");
    wire_ask(wire, "{\"cmd\":\"spawn\",\"effect\":\"smoke\"}");
    wire_close(wire);
}

Specimen specimen_start(const char *size, const char *quality, const char *access) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *program = g_build_filename(folder, "hearth", NULL);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);

    g_autoptr(GError) error = NULL;
    Specimen specimen = {.state_dir = g_dir_make_tmp("hearth-bench-XXXXXX", &error)};
    g_assert_no_error(error);
    specimen.process = g_subprocess_launcher_spawn(
        launcher, &error, program, "--headless", "--empty", access, "--bind", "127.0.0.1", "--port",
        "0", "--size", size, "--quality", quality, "--state-dir", specimen.state_dir,
        config ? "--config" : NULL, config, NULL);
    g_assert_no_error(error);
    specimen.port = await_port(specimen.process);
    light_scene(specimen.port);
    return specimen;
}

bool specimen_stop(Specimen *specimen) {
    g_autoptr(GSubprocess) process = specimen->process;
    g_autofree char *state_dir = specimen->state_dir;
    g_subprocess_send_signal(process, SIGTERM);
    bool clean = g_subprocess_wait_check(process, NULL, NULL);
    g_spawn_sync(NULL, (char *[]){"rm", "-r", state_dir, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, NULL, NULL, NULL, NULL);
    return clean;
}

char *specimen_metrics(const Specimen *specimen) {
    return wire_get(specimen->port, "/metrics?token=bench");
}

double metric(const char *metrics, const char *series) {
    g_autofree char *start = g_strconcat("\n", series, " ", NULL);
    const char *line = strstr(metrics, start);
    if (!line) {
        g_error("/metrics has no %s", series);
    }
    return g_ascii_strtod(line + strlen(start), NULL);
}
