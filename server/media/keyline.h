/* Takes away the line round a picture's border that a screenshot or a scan leaves, which would
 * otherwise pass for its background. Any thread. */
#pragma once

#include "media/bitmap.h"

/* A copy with the line painted over, or NULL if it has none. */
Bitmap *keyline_erase(const Bitmap *bitmap);
