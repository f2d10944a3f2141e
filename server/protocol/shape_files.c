#include "protocol/shape_files.h"

#include "media/media.h"

#include <gio/gio.h>
#include <string.h>

enum {
    FONTS_MAX = 64 /* any beyond these can still be used by their assets' names */
};

static bool is_font(const Asset *asset) {
    MediaKind kind = MEDIA_PNG;
    return asset && media_sniff(asset->bytes, &kind) && kind == MEDIA_FONT;
}

static bool ends_in(const char *name, const char *const *suffixes) {
    const char *dot = strrchr(name, '.');
    g_autofree char *suffix = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(suffixes, suffix);
}

static void *load_flame(void *unused G_GNUC_UNUSED) {
    return g_resources_lookup_data("/hearth/server/protocol/shapes/flame.svg", 0, NULL);
}

bool shape_find_picture(Reader *reader, Shape *image, Error *error) {
    static GOnce flame = G_ONCE_INIT;
    const Asset stock = {g_once(&flame, load_flame, NULL), 0};
    const bool met =
        !image->asset || (reader->assets && g_hash_table_contains(reader->assets, image->asset));
    const Asset *asset = image->asset ? reader_asset(reader, image->asset, error) : &stock;
    if (!asset) {
        return error_within(error, "asset");
    }
    MediaKind kind = MEDIA_FONT;
    if (!media_sniff(asset->bytes, &kind) || kind == MEDIA_FONT) {
        return error_set(error, ERROR_BAD_ASSET, "asset", "'%s' is not a PNG, JPEG, WebP or SVG",
                         image->asset);
    }
    /* An upload has been checked, but not a file beside a show; and a show is read on a worker. */
    Error fault;
    if (reader->folder && !met && !media_probe(asset->bytes, &(MediaInfo){0}, &fault)) {
        return error_set(error, ERROR_BAD_ASSET, "asset", "'%s': %s", image->asset, fault.message);
    }
    ShapeFile *file = reader_alloc(reader, 1, sizeof *file);
    *file = (ShapeFile){asset->bytes, asset->stamp, true};
    image->files = file;
    image->file_count = 1;
    return true;
}

bool shape_text_is_plain(const Shape *text) {
    return g_str_is_ascii(text->text) && strcmp(text->font, shape_default(SHAPE_TEXT).font) == 0;
}

bool shape_may_be_font(const char *asset) {
    static const char *const pictures[] = {"png", "jpg", "jpeg", "webp", "svg", "svgz", NULL};
    return !ends_in(asset, pictures);
}

/* Once for each reader, since a show may have thousands of texts. */
static void list_fonts(Reader *reader) {
    ShapeFile *fonts = reader_alloc(reader, FONTS_MAX, sizeof *fonts);
    reader->fonts = fonts;
    Error ignored;
    g_autoptr(GArray) entries = reader_asset_names(reader, &ignored);
    for (unsigned i = 0; entries && i < entries->len && reader->font_count < FONTS_MAX; i++) {
        const char *name = g_array_index(entries, StoreEntry, i).name;
        if (!shape_may_be_font(name)) {
            continue;
        }
        const Asset *asset = reader_asset(reader, name, &ignored);
        if (is_font(asset)) {
            fonts[reader->font_count++] = (ShapeFile){asset->bytes, asset->stamp, false};
        }
    }
}

bool shape_find_fonts(Reader *reader, Shape *text, Error *error) {
    static const char *const font_files[] = {"ttf", "otf", "ttc", "woff", "woff2", NULL};
    if (shape_text_is_plain(text)) {
        return true;
    }
    const Asset *named = reader_asset(reader, text->font, error);
    if (!is_font(named) && ends_in(text->font, font_files)) {
        return named ? error_set(error, ERROR_BAD_ASSET, "font", "'%s' is not a font", text->font)
                     : error_within(error, "font");
    }
    *error = (Error){0};
    if (!reader->fonts) {
        list_fonts(reader);
    }
    text->files = reader->fonts;
    text->file_count = reader->font_count;
    if (is_font(named)) {
        ShapeFile *files = reader_alloc(reader, reader->font_count + 1, sizeof *files);
        text->files = memcpy(files, reader->fonts, reader->font_count * sizeof *files);
        size_t at = 0;
        while (at < reader->font_count && files[at].stamp != named->stamp) {
            at++;
        }
        files[at] = (ShapeFile){named->bytes, named->stamp, true};
        text->file_count = MAX(reader->font_count, at + 1);
    }
    return true;
}
