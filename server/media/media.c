#include "media/media.h"

#include "media/confine.h"
#include "media/decoders.h"
#include "media/font.h"

#include <gio/gio.h>
#include <string.h>

enum {
    PROBE_SIDE = 64
};

static const Caps PROBE_CAPS = {.seconds = 5, .mebibytes = 512};
/* Far above those, since by the time of drawing there is no client to tell of a refusal. */
static const Caps DRAWING_CAPS = {.seconds = 60, .mebibytes = 2048};

#define GZIP_MARK "\x1f\x8b"

static const struct {
    const char *start;
    size_t length;
    MediaKind kind;
} signatures[] = {
    {"\x89PNG", 4, MEDIA_PNG},     {"\xff\xd8\xff", 3, MEDIA_JPEG},
    {"\0\1\0\0", 4, MEDIA_FONT},   {"OTTO", 4, MEDIA_FONT},
    {"true", 4, MEDIA_FONT},       {"ttcf", 4, MEDIA_FONT},
    {"wOFF", 4, MEDIA_FONT},       {"wOF2", 4, MEDIA_FONT},
    {"\xff\xfe<\0", 4, MEDIA_SVG}, /* UTF-16 */
    {"\xfe\xff\0<", 4, MEDIA_SVG}, {"\xef\xbb\xbf", 3, MEDIA_SVG},
    {GZIP_MARK, 2, MEDIA_SVG},
};

const char *media_type(MediaKind kind) {
    static const char *const types[MEDIA_KIND_COUNT] = {
        [MEDIA_PNG] = "image/png",     [MEDIA_JPEG] = "image/jpeg", [MEDIA_WEBP] = "image/webp",
        [MEDIA_SVG] = "image/svg+xml", [MEDIA_FONT] = "font/sfnt",
    };
    return types[kind];
}

static bool has_at(GBytes *bytes, size_t offset, const char *mark, size_t length) {
    const char *found = g_bytes_get_region(bytes, 1, offset, length);
    return found && memcmp(found, mark, length) == 0;
}

bool media_sniff(GBytes *bytes, MediaKind *kind) {
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (has_at(bytes, 0, signatures[i].start, signatures[i].length)) {
            *kind = signatures[i].kind;
            return true;
        }
    }
    if (has_at(bytes, 0, "RIFF", 4) && has_at(bytes, 8, "WEBP", 4)) {
        *kind = MEDIA_WEBP;
        return true;
    }
    size_t first = 0;
    while (first < MIN(size, 4096) && g_ascii_isspace(data[first])) {
        first++;
    }
    *kind = MEDIA_SVG;
    return first < size && data[first] == '<';
}

static GBytes *gunzip(GBytes *bytes, Error *error) {
    g_autoptr(GInputStream) packed = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) plain = g_converter_input_stream_new(packed, G_CONVERTER(zlib));
    g_autofree char *text = g_malloc(LIMIT_ASSET_BYTES + 1);
    size_t size = 0;
    if (!g_input_stream_read_all(plain, text, LIMIT_ASSET_BYTES + 1, &size, NULL, NULL)) {
        error_set(error, ERROR_BAD_VALUE, "", "the compressed SVG is damaged or cut short");
        return NULL;
    }
    if (size > LIMIT_ASSET_BYTES) {
        error_set(error, ERROR_TOO_LARGE, "", "a compressed SVG may unpack to at most %d MiB",
                  LIMIT_ASSET_BYTES >> 20);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&text), size);
}

static Bitmap *decode(GBytes *bytes, int longest, Caps caps, Error *error) {
    MediaKind kind = MEDIA_FONT;
    switch (media_sniff(bytes, &kind) ? kind : MEDIA_FONT) {
    case MEDIA_PNG:
        return decode_png(bytes, longest, error);
    case MEDIA_JPEG:
        return decode_jpeg(bytes, longest, error);
    case MEDIA_WEBP:
        return decode_webp(bytes, longest, error);
    case MEDIA_SVG: {
        g_autoptr(GBytes) text =
            has_at(bytes, 0, GZIP_MARK, 2) ? gunzip(bytes, error) : g_bytes_ref(bytes);
        return text ? confine_svg(text, longest, caps, error) : NULL;
    }
    default:
        error_set(error, ERROR_BAD_VALUE, "", "the file is not a " MEDIA_PICTURES);
        return NULL;
    }
}

Bitmap *media_decode(GBytes *bytes, int longest, Error *error) {
    return decode(bytes, longest, DRAWING_CAPS, error);
}

Bitmap *media_preview(GBytes *bytes, int longest, Error *error) {
    return decode(bytes, longest, PROBE_CAPS, error);
}

bool media_glimpse(GBytes *bytes, MediaInfo *info, Bitmap **glimpse, Error *error) {
    *info = (MediaInfo){0};
    if (g_bytes_get_size(bytes) > LIMIT_ASSET_BYTES) {
        return error_set(error, ERROR_TOO_LARGE, "", "an asset may be at most %d MiB",
                         LIMIT_ASSET_BYTES >> 20);
    }
    if (!media_sniff(bytes, &info->kind)) {
        return error_set(error, ERROR_BAD_VALUE, "", "the file is %s",
                         g_bytes_get_size(bytes) ? "not a PNG, JPEG, WebP, SVG or font" : "empty");
    }
    if (info->kind == MEDIA_FONT) {
        return font_probe(bytes, info->family, sizeof info->family, error);
    }
    const Bitmap *bitmap = *glimpse = media_preview(bytes, PROBE_SIDE, error);
    if (bitmap) {
        info->width = bitmap->full_width;
        info->height = bitmap->full_height;
    }
    return bitmap != NULL;
}

bool media_probe(GBytes *bytes, MediaInfo *info, Error *error) {
    g_autoptr(Bitmap) glimpse = NULL;
    return media_glimpse(bytes, info, &glimpse, error);
}
