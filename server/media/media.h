/* Tells what an asset's bytes are, and whether they can be used. Any thread. */
#pragma once

#include "core/error.h"
#include "core/limit.h"

enum {
    MEDIA_PIXELS_MAX = 64 << 20,
    MEDIA_SIDE_MAX = 1000000, /* a decoder holds a few whole rows */
};

typedef enum {
    MEDIA_PNG,
    MEDIA_JPEG,
    MEDIA_SVG,
    MEDIA_FONT,
    MEDIA_KIND_COUNT
} MediaKind;

typedef struct {
    MediaKind kind;
    int width, height; /* of a picture, when it stands upright */
    char family[128];  /* of a font */
} MediaInfo;

/* Quick, for it goes by the first bytes alone. */
bool media_sniff(GBytes *bytes, MediaKind *kind);

/* Slow, for it decodes the whole file. An error's message does not name the file. */
bool media_probe(GBytes *bytes, MediaInfo *info, Error *error);
