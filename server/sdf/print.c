#include "sdf/print.h"

#include "media/ink.h"
#include "media/media.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum {
    DECODED_SIDE = 2 * PRINT_SIDE
};

static GdkPixbuf *square_at(uint8_t *rgba, int side) {
    return gdk_pixbuf_new_from_data(rgba, GDK_COLORSPACE_RGB, TRUE, 8, side, side, 4 * side, NULL,
                                    NULL);
}

static void add_mipmaps(uint8_t *rgba) {
    for (int level = 1; level < PRINT_LEVELS; level++) {
        const int side = PRINT_SIDE >> level;
        g_autoptr(GdkPixbuf) larger = square_at(rgba, 2 * side);
        rgba += gdk_pixbuf_get_byte_length(larger);
        g_autoptr(GdkPixbuf) smaller = square_at(rgba, side);
        gdk_pixbuf_scale(larger, smaller, 0, 0, side, side, 0, 0, 0.5, 0.5, GDK_INTERP_TILES);
    }
}

static void *make_print(const Shape *image, size_t *bytes) {
    *bytes = (size_t)4 * PRINT_SIDE * PRINT_SIDE * 4 / 3;
    uint8_t *rgba = g_malloc(*bytes);
    g_autoptr(GdkPixbuf) print = square_at(rgba, PRINT_SIDE);
    gdk_pixbuf_fill(print, UINT32_MAX);
    g_autoptr(Bitmap) bitmap = image->file_count > 0
                                   ? media_decode(image->files[0].bytes, DECODED_SIDE, &(Error){0})
                                   : NULL;
    g_autoptr(Ink) ink = bitmap ? ink_find(bitmap, ink_choice_of(image)) : NULL;
    if (ink) {
        const size_t corner = (size_t)ink->top * bitmap->width + ink->left;
        g_autoptr(GdkPixbuf) cropped =
            gdk_pixbuf_new_from_data(bitmap->rgba + 4 * corner, GDK_COLORSPACE_RGB, TRUE, 8,
                                     ink->width, ink->height, 4 * bitmap->width, NULL, NULL);
        gdk_pixbuf_composite(cropped, print, 0, 0, PRINT_SIDE, PRINT_SIDE, 0, 0,
                             (double)PRINT_SIDE / ink->width, (double)PRINT_SIDE / ink->height,
                             GDK_INTERP_BILINEAR, UINT8_MAX);
    }
    add_mipmaps(rgba);
    return rgba;
}

const Derivation print_derivation = {make_print, g_free};
