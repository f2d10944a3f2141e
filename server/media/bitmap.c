#include "media/bitmap.h"

#include "media/confine.h"
#include "media/decoders.h"
#include "media/media.h"

/* Far above those of media_probe(), since by now there is no client to tell of a refusal. */
static const Caps DRAWING_CAPS = {.seconds = 60, .mebibytes = 2048};

Bitmap *bitmap_new(int width, int height) {
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap = (Bitmap){width, height, width, height, g_malloc0_n((size_t)width * height, 4)};
    return bitmap;
}

void bitmap_free(Bitmap *bitmap) {
    if (bitmap) {
        g_free(bitmap->rgba);
    }
    g_free(bitmap);
}

bool decoder_check_size(uint32_t width, uint32_t height, Error *error) {
    return ((uint64_t)width * height <= MEDIA_PIXELS_MAX && MAX(width, height) <= MEDIA_SIDE_MAX) ||
           error_set(error, ERROR_LIMIT, "",
                     "the picture is %u x %u pixels, and the limit is %d megapixels and %d a side",
                     width, height, MEDIA_PIXELS_MAX >> 20, MEDIA_SIDE_MAX);
}

Bitmap *bitmap_decode(GBytes *bytes, int longest, Error *error) {
    MediaKind kind = MEDIA_FONT;
    if (!media_sniff(bytes, &kind) || kind == MEDIA_FONT) {
        error_set(error, ERROR_BAD_VALUE, "", "the file is not a PNG, JPEG or SVG");
        return NULL;
    }
    if (kind == MEDIA_SVG) {
        return confine_svg(bytes, longest, DRAWING_CAPS, error);
    }
    return kind == MEDIA_PNG ? decode_png(bytes, longest, error)
                             : decode_jpeg(bytes, longest, error);
}
