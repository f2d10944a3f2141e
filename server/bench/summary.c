#include "bench/summary.h"

#include <math.h>

void summary_add(cJSON *result, const char *key, double value, int decimals) {
    const double scale = pow(10, decimals);
    cJSON_AddItemToObject(result, key,
                          isfinite(value) ? cJSON_CreateNumber(round(value * scale) / scale)
                                          : cJSON_CreateNull());
}

void summary_add_ratio(cJSON *result, const char *key, double over, double under, int decimals) {
    summary_add(result, key, over > 0 && under > 0 ? over / under : NAN, decimals);
}

static int compare_doubles(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Takes the times, and returns their median. */
static double add_spread(cJSON *parent, const char *key, GArray *times) {
    g_array_sort(times, compare_doubles);
    const unsigned count = times->len;
    const double median = count ? g_array_index(times, double, count / 2) : NAN;
    const double p99 = count ? g_array_index(times, double, count - 1 - count / 100) : NAN;
    cJSON *spread = cJSON_AddObjectToObject(parent, key);
    summary_add(spread, "median_ms", median, 3);
    summary_add(spread, "p99_ms", p99, 3);
    cJSON_AddNumberToObject(spread, "samples", count);
    g_array_unref(times);
    return median;
}

static GArray *new_times(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

/* Each frame's time in the pass of that name, or with NULL in all passes. */
static GArray *pass_times(const GArray *samples, const char *name) {
    GArray *times = new_times();
    for (unsigned i = 0; i < samples->len; i++) {
        const Timings *gpu = &g_array_index(samples, Sample, i).gpu;
        double ms = 0;
        for (int pass = 0; pass < gpu->count; pass++) {
            ms += !name || g_str_equal(gpu->names[pass], name) ? gpu->ms[pass] : 0;
        }
        g_array_append_val(times, ms);
    }
    return times;
}

void summary_add_frames(cJSON *result, const GArray *samples) {
    double wall_ms = 0;
    double cpu_ms = 0;
    double slowest_ms = NAN;
    GArray *walls = new_times();
    cJSON *passes = cJSON_AddObjectToObject(result, "passes");
    for (unsigned i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        wall_ms += sample->wall_ms;
        cpu_ms += sample->cpu_ms;
        slowest_ms = fmax(slowest_ms, sample->wall_ms);
        g_array_append_val(walls, sample->wall_ms);
        for (int pass = 0; pass < sample->gpu.count; pass++) {
            const char *name = sample->gpu.names[pass];
            if (!cJSON_HasObjectItem(passes, name)) {
                add_spread(passes, name, pass_times(samples, name));
            }
        }
    }
    add_spread(result, "gpu", pass_times(samples, NULL));
    add_spread(result, "wall", walls);
    summary_add(result, "slowest_ms", slowest_ms, 3);
    summary_add(result, "mean_cpu_ms", samples->len ? cpu_ms / samples->len : NAN, 3);
    cJSON_AddNumberToObject(result, "frames", samples->len);
    summary_add_ratio(result, "fps", 1e3 * samples->len, wall_ms, 1);
}

double summary_add_compared(cJSON *result, const GArray *samples, const char *prefix) {
    GArray *times = new_times();
    for (unsigned i = 0; i < samples->len; i++) {
        const Timings *gpu = &g_array_index(samples, Sample, i).gpu;
        double ms = 0;
        bool ran = false;
        for (int pass = 0; pass < gpu->count; pass++) {
            if (g_str_has_prefix(gpu->names[pass], prefix)) {
                ms += gpu->ms[pass] / gpu->runs[pass];
                ran = true;
            }
        }
        if (ran) {
            g_array_append_val(times, ms);
        }
    }
    return add_spread(result, "compared", times);
}
