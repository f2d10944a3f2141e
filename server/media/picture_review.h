/* Says why a picture will not burn as its owner expects. Slow. Any thread. */
#pragma once

#include "media/ink.h"

/* Each gives words to follow the file's name, as in "has nothing to burn: ...", for the caller to
 * free; or NULL if all is well. `choice` is NULL for a background. */
char *picture_review(GBytes *bytes, const Bitmap *glimpse, const InkChoice *choice);

/* It remembers its answers by the file's stamp. */
char *picture_review_file(GBytes *bytes, uint64_t stamp, const InkChoice *choice);
