/* From the times of frames to the figures of the JSON report. A figure that cannot be had, such as
 * the median of no frames, is null. Any thread. */
#pragma once

#include "render/gl/timer.h"

#include <cjson/cJSON.h>
#include <glib.h>

enum {
    P99_SAMPLES_MIN = 100 /* of fewer, the 99th percentile is merely the slowest */
};

typedef struct {
    Timings gpu;
    double wall_ms; /* of the whole frame */
    double cpu_ms;  /* until the GPU had been given all its work */
} Sample;

/* Adds the figures of each pass and of whole frames. */
void summary_add_frames(cJSON *result, const GArray *samples);

/* Adds "compared": one run of each pass whose name starts with `prefix`, in the frames that have
 * any. Returns its median, or NaN. */
double summary_add_compared(cJSON *result, const GArray *samples, const char *prefix);

/* Adds a number, rounded to that many decimals; null if it is not finite. */
void summary_add(cJSON *result, const char *key, double value, int decimals);

/* Adds how many times one time is another; null unless both are above 0. */
void summary_add_ratio(cJSON *result, const char *key, double over, double under, int decimals);

/* NaN if it is absent or null. */
static inline double bench_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}
