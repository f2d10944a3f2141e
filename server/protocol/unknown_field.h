/* Says what was meant by a field that a command does not have, or where it belongs. Any thread. */
#pragma once

#include "protocol/presets.h"
#include "json/names.h"

/* Rewrites the message of an ERROR_UNKNOWN_FIELD in `command`. `own` are the command's fields, and
 * `beside` those that its place allows too, such as a cue's. */
void unknown_field_explain(const Catalog *catalog, const cJSON *command, Names own, Names beside,
                           Error *error);
