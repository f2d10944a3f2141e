/* Small pictures of what would burn, for choosing an `ink` by. Any thread. */
#pragma once

#include "media/ink.h"

/* A PNG that is white on black, as a data: URL for the caller to free. */
char *ink_preview(const Ink *ink);
