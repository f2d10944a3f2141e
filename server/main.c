/* The hearth program: a subcommand if one is named, and otherwise the server. */
#include "app/check.h"
#include "app/fit.h"
#include "app/log.h"
#include "app/monitors.h"
#include "app/options.h"
#include "app/render.h"
#include "app/serve.h"
#include "bench/bench.h"
#include "core/flag_error.h"
#include "display/display.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const Subcommand SUBCOMMANDS[] = {
    {"check", "List the faults in show files", check_main},
    {"render", "Render a show to pictures or a video", render_main},
    {"export", "Write a show's flames as meshes", export_main},
    {"fit", "Make a preset like the flame in a clip", fit_main},
    {"bench", "Measure the renderer on set scenes", bench_main},
    {"monitors", "List the monitors", monitors_main},
    {0},
};

int main(int argc, char **argv) {
    /* Not LC_ALL: a decimal comma would break JSON and generated GLSL. */
    setlocale(LC_CTYPE, "");
    g_set_prgname("hearth");
    log_install();
    display_prepare();

    for (const Subcommand *subcommand = SUBCOMMANDS; argc > 1 && subcommand->name; subcommand++) {
        if (g_str_equal(argv[1], subcommand->name)) {
            return subcommand->run(argc - 1, argv + 1);
        }
    }

    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, argc, argv, SUBCOMMANDS, &error)) {
        fprintf(stderr, "hearth: %s\nSee 'hearth --help'.\n", error->message);
        return EXIT_USAGE;
    }
    if (options.answer) {
        fputs(options.answer, stdout);
        return EXIT_SUCCESS;
    }
    log_start_thread();
    const bool served = serve(&options, &error);
    log_stop_thread();
    if (!served) {
        g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
        for (char **line = lines; *line; line++) {
            g_critical("%s", *line);
        }
    }
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
