/* A logo, from its file to its ink of each kind; or an SVG, as far as it is rewritten for librsvg.
 */
#include "media/ink.h"
#include "media/media.h"
#include "media/svg_mend.h"
#include "target.h"

enum {
    SIDE = 160 /* at which seams and hairlines are a pixel wide */
};

static void mend(const uint8_t *bytes, size_t length) {
    g_autofree char *text = text_of(bytes, length);
    if (strlen(text) < length || strstr(text, "ENTITY")) {
        return; /* only the caps of a child process bound what entities expand to */
    }
    g_autoptr(GString) flaws = g_string_new(NULL);
    Error error = {0};
    g_autoptr(GBytes) mended = svg_mend(text, length, flaws, &error);
    if (!mended) {
        assert_explained(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, length);
    MediaKind kind = MEDIA_PNG;
    if (media_sniff(file, &kind) && kind == MEDIA_SVG) {
        mend(bytes, length);
        return 0;
    }
    Error error = {0};
    g_autoptr(Bitmap) bitmap = media_decode(file, SIDE, &error);
    if (!bitmap) {
        assert_explained(&error);
        return 0;
    }
    g_autoptr(Ink) ink = ink_find(bitmap, (InkChoice){length % IMAGE_INK_COUNT, .threshold = 0.5f});
    assert_true(!ink || (ink->left + ink->width <= bitmap->width &&
                         ink->top + ink->height <= bitmap->height));
    return 0;
}
