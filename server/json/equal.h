/* Compares two trees that came from outside. Any thread. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>

/* Members may be in any order, and NULL equals nothing. cJSON_Compare() takes twice as long for
 * each level of objects, and finds one with a repeated key unlike itself. */
bool json_equal(const cJSON *a, const cJSON *b);
