/* What a technician needs to know of one protocol: how much arrives, from where, and what was wrong
 * with it. However much goes wrong, the log gets a few lines a minute. Any thread; no call waits
 * for the log. */
#pragma once

#include "json/json.h"

typedef struct Diagnostics Diagnostics;

/* `protocol` starts each line of the log. */
Diagnostics *diagnostics_new(const char *protocol);
void diagnostics_free(Diagnostics *diagnostics);

/* Counts a packet or a message. */
void diagnostics_heard(Diagnostics *diagnostics, const char *sender);

/* The text may hold any bytes from the network. Problems of one `kind` take one place in the list,
 * under the latest text, so that they cannot push out the others. NULL is the text's own kind. */
void diagnostics_problem_of_kind(Diagnostics *diagnostics, const char *kind, const char *format,
                                 ...) G_GNUC_PRINTF(3, 4);
#define diagnostics_problem(diagnostics, ...)                                                      \
    diagnostics_problem_of_kind(diagnostics, NULL, __VA_ARGS__)

/* For what is logged but is no fault, such as a signal that is back. */
void diagnostics_news(Diagnostics *diagnostics, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `received`, `last` and `problems`, for the `venue` command. */
cJSON *diagnostics_to_json(Diagnostics *diagnostics);
