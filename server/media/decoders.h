/* What media_decode() does for each format. Any thread. */
#pragma once

#include "media/bitmap.h"

Bitmap *decode_png(GBytes *bytes, int longest, Error *error);
Bitmap *decode_jpeg(GBytes *bytes, int longest, Error *error);
Bitmap *decode_webp(GBytes *bytes, int longest, Error *error);
Bitmap *decode_svg(GBytes *bytes, int longest, Error *error);
