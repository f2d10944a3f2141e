/* A scene's entry in the JSON report, put into words. Each appends whole lines. Any thread. */
#pragma once

#include "bench/measure.h"

/* With its heading, and what was cut short. */
void report_scene(GString *text, const BenchScene *scene, const cJSON *result);

/* For BenchScene.print. */
void report_waits(GString *text, const cJSON *result);
void report_nodes(GString *text, const cJSON *result);
void report_puffing(GString *text, const cJSON *result);
