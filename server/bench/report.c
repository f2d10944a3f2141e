#include "bench/report.h"

#include <math.h>

typedef struct {
    char text[32];
} Figure;

/* A dash, if there is none. */
static Figure figure(const cJSON *object, const char *key, int decimals) {
    const double value = bench_number(object, key);
    Figure figure = {"-"};
    if (isfinite(value)) {
        g_snprintf(figure.text, sizeof figure.text, "%.*f", decimals, value);
    }
    return figure;
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItem(object, key);
}

/* Returns whether its p99 was left out. */
static bool add_spread(GString *text, const char *label, const cJSON *spread) {
    const bool few = !(bench_number(spread, "samples") >= P99_SAMPLES_MIN);
    g_string_append_printf(text, "  %-28s%10s%10s\n", label, figure(spread, "median_ms", 3).text,
                           few ? "-" : figure(spread, "p99_ms", 3).text);
    return few;
}

static bool add_comparison(GString *text, const BenchScene *scene, const cJSON *result) {
    g_string_append_printf(text, "  %s, each time it runs:\n", scene->compared);
    bool few = add_spread(text, "  tuned", member(result, "compared"));
    few |= add_spread(text, "  baseline", member(member(result, "baseline"), "compared"));
    if (isfinite(bench_number(result, "times_faster"))) {
        g_string_append_printf(text, "  %s times faster than the baseline: %s\n",
                               figure(result, "times_faster", 1).text, scene->baseline_help);
    } else {
        g_string_append(text, "  no comparison, as one of the two has no time\n");
    }
    return few;
}

static void report_timings(GString *text, const BenchScene *scene, const cJSON *result) {
    if (!(bench_number(result, "frames") > 0)) {
        g_string_append(text, "  no frame was measured\n");
        return;
    }
    g_string_append_printf(text, "  %-28s%10s%10s\n", "ms a frame", "median", "p99");
    const cJSON *pass = NULL;
    cJSON_ArrayForEach(pass, member(result, "passes")) {
        add_spread(text, pass->string, pass);
    }
    add_spread(text, "all passes", member(result, "gpu"));
    bool few = add_spread(text, "whole frame, by the clock", member(result, "wall"));
    g_string_append_printf(
        text,
        "  slowest frame %s ms; the CPU takes %s ms a frame\n"
        "  %s frames at %s a second; %s MB on the GPU; at most %s MB resident so far\n",
        figure(result, "slowest_ms", 3).text, figure(result, "mean_cpu_ms", 3).text,
        figure(result, "frames", 0).text, figure(result, "fps", 1).text,
        figure(result, "gpu_memory_mb", 0).text, figure(result, "peak_resident_mb", 0).text);
    if (isfinite(bench_number(result, "overlapped_ms"))) {
        g_string_append_printf(text, "  with the CPU and GPU overlapped, a frame every %s ms\n",
                               figure(result, "overlapped_ms", 3).text);
    }
    if (scene->baseline_help) {
        few |= add_comparison(text, scene, result);
    }
    if (few) {
        g_string_append_printf(text, "  too few frames for a p99, which takes %d\n",
                               P99_SAMPLES_MIN);
    }
}

void report_waits(GString *text, const cJSON *result) {
    g_string_append_printf(
        text,
        "  of %s shapes, on screen after %s ms at the median, and %s ms at the longest\n"
        "  %s of %s frames dropped; the slowest took %s ms\n",
        figure(result, "shapes", 0).text, figure(result, "median_wait_ms", 1).text,
        figure(result, "longest_wait_ms", 1).text, figure(result, "dropped_frames", 0).text,
        figure(result, "frames", 0).text, figure(result, "slowest_ms", 3).text);
}

void report_nodes(GString *text, const cJSON *result) {
    g_string_append_printf(
        text, "  a frame takes %s ms at the median, and %s ms with a sphere: %s times as long\n",
        figure(member(result, "wall"), "median_ms", 3).text,
        figure(member(member(result, "baseline"), "wall"), "median_ms", 3).text,
        figure(result, "times_a_sphere", 2).text);
}

void report_puffing(GString *text, const cJSON *result) {
    g_string_append_printf(text, "  %8s%14s%18s\n", "width", "fed at, Hz", "its light, Hz");
    const cJSON *pool = NULL;
    cJSON_ArrayForEach(pool, member(result, "pools")) {
        g_string_append_printf(text, "  %8s%14s%18s\n", figure(pool, "width", 2).text,
                               figure(pool, "real_hertz", 2).text, figure(pool, "hertz", 2).text);
    }
}

static void add_cut(GString *text, const char *what, const cJSON *result) {
    const char *how = cJSON_GetStringValue(member(result, "cut_short"));
    if (how) {
        g_string_append_printf(text, "  %s was cut short by --limit: %s\n", what, how);
    }
}

void report_scene(GString *text, const BenchScene *scene, const cJSON *result) {
    g_string_append_printf(text, "\n%s: %s\n", scene->name, scene->help);
    if (scene->print) {
        scene->print(text, result);
    } else {
        report_timings(text, scene, result);
    }
    add_cut(text, "the scene", result);
    if (scene->baseline_help || scene->print) {
        add_cut(text, "its baseline", member(result, "baseline"));
    }
}
