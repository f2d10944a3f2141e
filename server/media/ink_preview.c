#include "media/ink_preview.h"

#include <math.h>

enum {
    PREVIEW_SIDE = 240
};

static cairo_status_t append(void *file, const unsigned char *data, unsigned size) {
    g_byte_array_append(file, data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* A pale ink burns as well as a strong one, and must not look as if it would not. */
static Ink *saturated(const Ink *ink) {
    const size_t count = (size_t)ink->stride * (ink->height + 2 * INK_FRINGE);
    Ink *copy = g_memdup2(ink, sizeof *ink);
    copy->cover = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        copy->cover[i] = ink->cover[i] > 127 ? 255 : 0;
    }
    return copy;
}

char *ink_preview(const Ink *ink) {
    const double scale = (double)PREVIEW_SIDE / MAX(ink->width, ink->height);
    cairo_surface_t *sheet =
        cairo_image_surface_create(CAIRO_FORMAT_A8, MAX((int)lround(ink->width * scale), 1),
                                   MAX((int)lround(ink->height * scale), 1));
    cairo_t *cairo = cairo_create(sheet);
    cairo_scale(cairo, scale, scale);
    g_autoptr(Ink) plain = saturated(ink);
    ink_paint(plain, cairo, 0, 0);
    cairo_destroy(cairo);

    g_autoptr(GByteArray) file = g_byte_array_new();
    cairo_surface_write_to_png_stream(sheet, append, file);
    cairo_surface_destroy(sheet);
    g_autofree char *base64 = g_base64_encode(file->data, file->len);
    return g_strconcat("data:image/png;base64,", base64, NULL);
}
