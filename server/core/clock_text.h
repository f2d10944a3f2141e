/* Times written as text: "90", "1:30" or "00:01:30.0". Any thread. */
#pragma once

#include <stdbool.h>

/* What it takes, for json_literal(). A comma is taken only after a colon, as subtitles have it:
 * "1,500" alone could mean two things. */
#define CLOCK_PATTERN "^ *[0-9]+(\\\\.[0-9]+|(:[0-5]?[0-9]){1,2}([.,][0-9]+)?)? *$"

bool clock_text_read(const char *text, double *seconds);
