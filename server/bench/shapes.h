/* Measures how soon a new shape is on screen, and what a large one costs. Needs a current GL
 * context. Each returns the entry for the JSON report, or NULL with an error. */
#pragma once

#include "bench/measure.h"

cJSON *bench_new_words(const BenchScene *scene, const BenchSetup *setup, GError **error);
cJSON *bench_new_logos(const BenchScene *scene, const BenchSetup *setup, GError **error);
cJSON *bench_many_nodes(const BenchScene *scene, const BenchSetup *setup, GError **error);
