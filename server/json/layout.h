/* Prints JSON for people to read and edit. Any thread. */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* On one line if that fits 100 columns, and otherwise broken between members. `margin` is the line
 * break and the indentation that the value stands after. */
void json_lay_out(const cJSON *json, const char *margin, GString *out);
