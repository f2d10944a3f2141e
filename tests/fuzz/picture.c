/* A picture of pixels, with any EXIF data. It is refused with a cause, or shrunk as asked. */
#include "media/media.h"
#include "target.h"

enum {
    SIDE = 16
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, length);
    MediaKind kind = MEDIA_PNG;
    if (!media_sniff(file, &kind) || kind == MEDIA_SVG || kind == MEDIA_FONT) {
        return 0; /* an SVG is drawn by a child, which would be another fuzzer */
    }
    Error error = {0};
    g_autoptr(Bitmap) bitmap = media_decode(file, SIDE, &error);
    if (!bitmap) {
        assert_explained(&error);
        return 0;
    }
    assert_in_range(bitmap->width, 1, SIDE);
    assert_in_range(bitmap->height, 1, SIDE);
    return 0;
}
