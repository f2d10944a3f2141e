/* Tells what an asset's bytes are, whether they can be used, and decodes pictures. Any thread. */
#pragma once

#include "core/limit.h"
#include "media/bitmap.h"

#define MEDIA_PICTURES "PNG, JPEG, WebP or SVG"

typedef enum {
    MEDIA_PNG,
    MEDIA_JPEG,
    MEDIA_WEBP,
    MEDIA_SVG, /* compressed or not */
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

/* "image/png" for MEDIA_PNG. */
const char *media_type(MediaKind kind);

/* Slow, for it decodes the whole file. An error's message does not name the file. */
bool media_probe(GBytes *bytes, MediaInfo *info, Error *error);

/* The same, and leaves a picture in `glimpse`, a few dozen pixels a side. */
bool media_glimpse(GBytes *bytes, MediaInfo *info, Bitmap **glimpse, Error *error);

/* Slow. Turned upright, with neither side above `longest`; an SVG is drawn at just that size. An
 * error's message does not name the file. */
Bitmap *media_decode(GBytes *bytes, int longest, Error *error);

/* The same, under the tighter caps for an SVG that hold while a client waits. */
Bitmap *media_preview(GBytes *bytes, int longest, Error *error);
