/* Plays one benchmark scene and gathers its timings. Needs a current GL context. */
#pragma once

#include "bench/budget.h"
#include "bench/summary.h"
#include "render/renderer.h"

typedef struct {
    double at; /* seconds from the start of the measurement; negative in the lead-in */
    char *json;
} BenchCue;

typedef struct {
    RendererDesc desc;
    double limit; /* seconds by the clock for a scene, and as many for its baseline */
    bool json;    /* the report is for a program */
} BenchSetup;

typedef struct BenchScene {
    const char *name;
    const char *help;
    const Effect *effect;
    int count;
    /* Appends at least one BenchCue, in the order of their times. */
    void (*write)(GArray *cues, const char *effect, int count);

    const Effect *baseline; /* callbacks to draw the same scene with, or NULL */
    /* How the names begin of the passes that are compared: the effect's and the baseline's. */
    const char *compared, *baseline_compared;
    /* What the baseline is. Without this it is run only for the JSON report, whose fields stay. */
    const char *baseline_help;

    bool changes_tier; /* each second, through the tiers of QUALITY_AUTO */

    const char *backdrop; /* an SVG for the background, or NULL */

    const char *show;    /* a built-in show that plays under the cues, or NULL */
    double show_seconds; /* how far into it the measurement starts */

    /* For a scene that is measured and printed in a way of its own; it has no `write`. */
    cJSON *(*measure)(const struct BenchScene *scene, const BenchSetup *setup, GError **error);
    void (*print)(GString *text, const cJSON *result);
} BenchScene;

/* Returns the scene's entry in the JSON report, or NULL with an error. An entry has "cut_short",
 * which says how, only if the limit came before the scene's end. */
cJSON *bench_measure(const BenchScene *scene, const BenchSetup *setup, GError **error);
