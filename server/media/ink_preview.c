#include "media/ink_preview.h"

#include <math.h>

enum {
    PREVIEW_SIDE = 240
};

static cairo_status_t append(void *file, const unsigned char *data, unsigned size) {
    g_byte_array_append(file, data, size);
    return CAIRO_STATUS_SUCCESS;
}

char *ink_preview(const Ink *ink) {
    const double scale = (double)PREVIEW_SIDE / MAX(ink->width, ink->height);
    cairo_surface_t *sheet =
        cairo_image_surface_create(CAIRO_FORMAT_A8, MAX((int)lround(ink->width * scale), 1),
                                   MAX((int)lround(ink->height * scale), 1));
    cairo_t *cairo = cairo_create(sheet);
    cairo_scale(cairo, scale, scale);
    ink_paint(ink, cairo, 0, 0);
    cairo_destroy(cairo);

    g_autoptr(GByteArray) file = g_byte_array_new();
    cairo_surface_write_to_png_stream(sheet, append, file);
    cairo_surface_destroy(sheet);
    g_autofree char *base64 = g_base64_encode(file->data, file->len);
    return g_strconcat("data:image/png;base64,", base64, NULL);
}
