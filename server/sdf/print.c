#include "sdf/print.h"

#include "media/media.h"
#include "sdf/raster.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum {
    DECODED_SIDE = 2 * PRINT_SIDE
};

static void *make_print(const Shape *image, size_t *bytes) {
    *bytes = (size_t)4 * PRINT_SIDE * PRINT_SIDE;
    uint8_t *rgba = g_malloc(*bytes);
    g_autoptr(GdkPixbuf) print = gdk_pixbuf_new_from_data(
        rgba, GDK_COLORSPACE_RGB, TRUE, 8, PRINT_SIDE, PRINT_SIDE, 4 * PRINT_SIDE, NULL, NULL);
    gdk_pixbuf_fill(print, UINT32_MAX);
    g_autoptr(Bitmap) bitmap = image->file_count > 0
                                   ? media_decode(image->files[0].bytes, DECODED_SIDE, &(Error){0})
                                   : NULL;
    g_autoptr(Ink) ink = bitmap ? ink_find(bitmap, raster_ink_choice(image)) : NULL;
    if (ink) {
        const size_t corner = (size_t)ink->top * bitmap->width + ink->left;
        g_autoptr(GdkPixbuf) cropped =
            gdk_pixbuf_new_from_data(bitmap->rgba + 4 * corner, GDK_COLORSPACE_RGB, TRUE, 8,
                                     ink->width, ink->height, 4 * bitmap->width, NULL, NULL);
        gdk_pixbuf_composite(cropped, print, 0, 0, PRINT_SIDE, PRINT_SIDE, 0, 0,
                             (double)PRINT_SIDE / ink->width, (double)PRINT_SIDE / ink->height,
                             GDK_INTERP_BILINEAR, UINT8_MAX);
    }
    return rgba;
}

const Derivation print_derivation = {make_print, g_free};
