#include "media/decoders.h"
#include "media/svg_mend.h"

#include <librsvg/rsvg.h>
#include <math.h>

/* The part of the drawing to show. False if the file gives no size, so that it was measured. */
static bool find_page(RsvgHandle *svg, RsvgRectangle *page) {
    gboolean has_view_box = FALSE;
    RsvgRectangle view_box;
    *page = (RsvgRectangle){0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page->width, &page->height)) {
        return true;
    }
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view_box, &view_box);
    if (has_view_box) {
        *page = (RsvgRectangle){0, 0, view_box.width, view_box.height};
    } else {
        rsvg_handle_get_geometry_for_element(svg, NULL, page, NULL, NULL);
    }
    return has_view_box;
}

static bool draw(RsvgHandle *svg, bool has_page, Bitmap *bitmap, GError **cause) {
    cairo_t *cairo = bitmap_open_cairo(bitmap);
    const RsvgRectangle whole = {0, 0, bitmap->width, bitmap->height};
    const bool drawn = has_page ? rsvg_handle_render_document(svg, cairo, &whole, cause)
                                : rsvg_handle_render_element(svg, cairo, NULL, &whole, cause);
    bitmap_close_cairo(bitmap, cairo);
    return drawn;
}

static Bitmap *refuse(Error *error, const char *cause) {
    g_autofree char *line = g_strstrip(g_strdup(cause));
    error_set(error, ERROR_BAD_VALUE, "", "the SVG cannot be drawn: %s", line);
    return NULL;
}

Bitmap *decode_svg(GBytes *bytes, int longest, Error *error) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    for (; size > 0 && g_ascii_isspace(*data); size--) { /* XML allows none before its prolog */
        data++;
    }
    g_autoptr(GString) flaws = g_string_new(NULL);
    g_autoptr(GBytes) mended = svg_mend((const char *)data, size, flaws, error);
    if (!mended) {
        return NULL;
    }
    /* With no base address, librsvg follows no reference but those that hold their own data. Its
     * own limit is 10 MB for an embedded picture, and the process's caps take the place of that. */
    g_autoptr(GError) cause = NULL;
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(mended);
    RsvgHandle *svg =
        rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &cause);
    g_autoptr(GObject) owner G_GNUC_UNUSED = G_OBJECT(svg);
    if (!svg) {
        return refuse(error, cause->message);
    }
    rsvg_handle_set_dpi(svg, 96);
    RsvgRectangle page;
    const bool has_page = find_page(svg, &page);
    if (!(page.width > 0 && page.height > 0 && isfinite(page.width + page.height))) {
        return refuse(error, "it has no width or no height");
    }

    const double scale = longest / MAX(page.width, page.height);
    g_autoptr(Bitmap) bitmap = bitmap_new(MAX((int)lround(page.width * scale), 1),
                                          MAX((int)lround(page.height * scale), 1));
    bitmap->full_width = (int)MIN(ceil(page.width), G_MAXINT);
    bitmap->full_height = (int)MIN(ceil(page.height), G_MAXINT);
    bitmap->drawn = true;
    g_strlcpy(bitmap->flaws, flaws->str, sizeof bitmap->flaws);
    return draw(svg, has_page, bitmap, &cause) ? g_steal_pointer(&bitmap)
                                               : refuse(error, cause->message);
}
