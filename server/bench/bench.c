#include "bench/bench.h"

#include "bench/report.h"
#include "bench/scenes.h"
#include "display/display.h"
#include "registry.h"

#include <stdio.h>

enum {
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

static const double LIMIT_SECONDS = 30;

typedef struct {
    BenchSetup setup;
    GPtrArray *scenes;
} BenchOptions;

static bool choose_scenes(BenchOptions *options, char **names, GError **error) {
    for (size_t i = 0; i < bench_scene_count && !*names; i++) {
        g_ptr_array_add(options->scenes, (gpointer)&bench_scenes[i]);
    }
    for (; *names; names++) {
        size_t i = 0;
        while (i < bench_scene_count && !g_str_equal(bench_scenes[i].name, *names)) {
            i++;
        }
        if (i == bench_scene_count) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        "there is no scene '%s'; hearth bench --help lists them", *names);
            return false;
        }
        g_ptr_array_add(options->scenes, (gpointer)&bench_scenes[i]);
    }
    return true;
}

static bool parse_options(int argc, char **argv, BenchOptions *options, GError **error) {
    g_autofree char *size_text = NULL;
    g_autofree char *quality = NULL;
    gboolean json = FALSE;
    double limit = LIMIT_SECONDS;
    const GOptionEntry entries[] = {
        {"size", 0, 0, G_OPTION_ARG_STRING, &size_text, "Picture size (1920x1080)", "WxH"},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &quality, "low, medium, high or ultra (high)", "Q"},
        {"limit", 0, 0, G_OPTION_ARG_DOUBLE, &limit,
         "Cut a scene or a baseline short this long after its shaders are ready (30)", "SECONDS"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the report as JSON", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GString) list = g_string_new("Scenes (all of them, if none is named):\n");
    for (size_t i = 0; i < bench_scene_count; i++) {
        const BenchScene *scene = &bench_scenes[i];
        g_string_append_printf(list, "  %-16s%s\n", scene->name, scene->help);
        if (scene->baseline_help) {
            g_string_append_printf(list, "  %-16sbaseline: %s\n", "", scene->baseline_help);
        }
    }
    g_autoptr(GOptionContext) context = g_option_context_new("[SCENE...]");
    g_set_prgname("hearth bench");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_description(context, list->str);

    Size size = {1920, 1080};
    if (!g_option_context_parse(context, &argc, &argv, error) ||
        (size_text && !size_parse(size_text, &size, error))) {
        return false;
    }
    if (!(limit > 0)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--limit takes a number of seconds above 0");
        return false;
    }
    options->setup = (BenchSetup){.desc = {.effects = registry_effects(),
                                           .width = size.width,
                                           .height = size.height,
                                           .quality = QUALITY_HIGH,
                                           .fps = 60},
                                  .limit = limit,
                                  .json = json};
    Quality *tier = &options->setup.desc.quality;
    if (quality && (!quality_from_name(quality, tier) || *tier == QUALITY_AUTO)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--quality takes low, medium, high or ultra, not '%s'", quality);
        return false;
    }
    return choose_scenes(options, argv + 1, error);
}

static bool run(const BenchOptions *options, GError **error) {
    Surface *surface = display_open(&(DisplayDesc){.mode = DISPLAY_HEADLESS}, error);
    if (!surface) {
        return false;
    }
    const BenchSetup *setup = &options->setup;
    const RendererDesc *desc = &setup->desc;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "gpu", display_info(surface)->gpu);
    cJSON_AddNumberToObject(report, "width", desc->width);
    cJSON_AddNumberToObject(report, "height", desc->height);
    cJSON_AddStringToObject(report, "quality", quality_name(desc->quality));
    cJSON *results = cJSON_AddArrayToObject(report, "scenes");
    if (!setup->json) {
        printf("%s, %dx%d, quality %s\n", display_info(surface)->gpu, desc->width, desc->height,
               quality_name(desc->quality));
        fflush(stdout);
    }

    for (unsigned i = 0; i < options->scenes->len && !*error; i++) {
        const BenchScene *scene = options->scenes->pdata[i];
        cJSON *result = (scene->measure ? scene->measure : bench_measure)(scene, setup, error);
        budget_hush();
        if (cJSON_AddItemToArray(results, result) && !setup->json) {
            g_autoptr(GString) text = g_string_new(NULL);
            report_scene(text, scene, result);
            fputs(text->str, stdout);
            fflush(stdout);
        }
    }
    if (setup->json && !*error) {
        char *text = cJSON_Print(report);
        puts(text);
        cJSON_free(text);
    }
    cJSON_Delete(report);
    display_close(surface);
    return !*error;
}

int bench_main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    BenchOptions options = {.scenes = scenes};
    const bool understood = parse_options(argc, argv, &options, &error);
    if (understood && run(&options, &error)) {
        return 0;
    }
    g_printerr("hearth bench: %s\n", error->message);
    return understood ? STATUS_FAILED : STATUS_USAGE;
}
