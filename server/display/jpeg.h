/* Pictures as JPEG files. Any thread. */
#pragma once

#include "display/size.h"

#include <stdint.h>

/* Encodes RGBA pixels, top row first, leaving out their alpha. */
GBytes *jpeg_encode(const uint8_t *rgba, Size size, int quality);
