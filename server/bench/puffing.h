/* Checks that the light of a pool fire follows the rhythm at which it is fed. The rhythm is put in
 * by effects/blaze/sources.c, and does not arise from the flow. Needs a current GL context. */
#pragma once

#include "bench/measure.h"

/* Returns the entry for the JSON report, or NULL with an error. */
cJSON *bench_puffing(const BenchScene *scene, const BenchSetup *setup, GError **error);
