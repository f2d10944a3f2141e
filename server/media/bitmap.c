#include "media/bitmap.h"

#include <string.h>

enum {
    PIXELS_MAX = 64 << 20,
    SIDE_MAX = 1000000, /* a decoder holds a few whole rows */
};

Bitmap *bitmap_new(int width, int height) {
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap =
        (Bitmap){width, height, width, height, .rgba = g_malloc0_n((size_t)width * height, 4)};
    return bitmap;
}

void bitmap_free(Bitmap *bitmap) {
    if (bitmap) {
        g_free(bitmap->rgba);
    }
    g_free(bitmap);
}

bool bitmap_check_size(uint32_t width, uint32_t height, Error *error) {
    return ((uint64_t)width * height <= PIXELS_MAX && MAX(width, height) <= SIDE_MAX) ||
           error_set(error, ERROR_LIMIT, "",
                     "the picture is %u x %u pixels, and the limit is %d megapixels and %d a side",
                     width, height, PIXELS_MAX >> 20, SIDE_MAX);
}

/* Cairo's pixels are native words, with alpha multiplied in. */
static void cairo_to_rgba(uint8_t *pixel, size_t count) {
    for (; count > 0; count--, pixel += 4) {
        uint32_t word = 0;
        memcpy(&word, pixel, sizeof word);
        const uint32_t alpha = word >> 24;
        for (int channel = 0; channel < 3 && alpha; channel++) {
            pixel[channel] = (uint8_t)((word >> (16 - 8 * channel) & 0xff) * 255 / alpha);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

cairo_t *bitmap_open_cairo(Bitmap *bitmap) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        bitmap->rgba, CAIRO_FORMAT_ARGB32, bitmap->width, bitmap->height, bitmap->width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

void bitmap_close_cairo(Bitmap *bitmap, cairo_t *cairo) {
    cairo_destroy(cairo);
    cairo_to_rgba(bitmap->rgba, (size_t)bitmap->width * bitmap->height);
}
