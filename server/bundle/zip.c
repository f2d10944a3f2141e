#include "bundle/zip.h"

#include "core/limit.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

enum {
    /* Beside each file, a Mac's zip has another with its attributes. */
    ENTRIES_MAX = 2 * LIMIT_BUNDLE_FILES + 64,
    UNPACKED_MAX = LIMIT_BUNDLE_BYTES + (1 << 20),
    PIECE_BYTES = 64 << 10
};

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)

/* libarchive takes names to be in the thread's locale, and a service has none. */
static locale_t speak_utf8(void) {
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

static void speak_as(locale_t before) {
    locale_t own = uselocale(before);
    if (own != before) {
        freelocale(own);
    }
}

static void clear_entry(void *data) {
    const ZipEntry *entry = data;
    g_free(entry->path);
    g_bytes_unref(entry->bytes);
}

GArray *zip_entries_new(void) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ZipEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

static bool fail(Archive *archive, ErrorCode code, const char *what, Error *error) {
    const char *cause = archive_error_string(archive);
    g_autofree char *valid = g_utf8_make_valid(cause ? cause : "it ends too soon", -1);
    return error_set(error, code, "", "%s (%s)", what, g_strstrip(valid));
}

static la_ssize_t gather(Archive *archive G_GNUC_UNUSED, void *zip, const void *data,
                         size_t length) {
    g_byte_array_append(zip, data, (guint)length);
    return (la_ssize_t)length;
}

static bool write_entry(Archive *archive, const ZipEntry *entry) {
    size_t size = 0;
    const void *data = g_bytes_get_data(entry->bytes, &size);
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, entry->path);
    archive_entry_set_mode(header, AE_IFREG | 0644);
    archive_entry_set_size(header, (la_int64_t)size);
    archive_entry_set_mtime(header, time(NULL), 0);
    const bool written = archive_write_header(archive, header) == ARCHIVE_OK &&
                         archive_write_data(archive, data, size) == (la_ssize_t)size;
    archive_entry_free(header);
    return written;
}

static bool write_entries(const GArray *entries, GByteArray *zip, Error *error) {
    g_autoptr(Archive) archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    bool fine = archive_write_open(archive, zip, NULL, gather, NULL) == ARCHIVE_OK;
    for (guint i = 0; fine && i < entries->len; i++) {
        fine = write_entry(archive, &g_array_index(entries, ZipEntry, i));
    }
    return (fine && archive_write_close(archive) == ARCHIVE_OK) ||
           fail(archive, ERROR_UNAVAILABLE, "the zip could not be made", error);
}

GBytes *zip_write(const GArray *entries, Error *error) {
    g_autoptr(GByteArray) zip = g_byte_array_new();
    locale_t before = speak_utf8();
    const bool written = write_entries(entries, zip, error);
    speak_as(before);
    return written ? g_byte_array_free_to_bytes(g_steal_pointer(&zip)) : NULL;
}

static bool refuse_size(Error *error) {
    return error_set(error, ERROR_TOO_LARGE, "",
                     "a bundle may unpack to at most %d files, of %d MiB in all",
                     LIMIT_BUNDLE_FILES, LIMIT_BUNDLE_BYTES >> 20);
}

static bool check_plain(struct archive_entry *header, const char *path, Error *error) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    g_autofree char *shown = g_utf8_make_valid(path, -1);
    if (*path == '/' || g_strv_contains((const char *const *)steps, "..")) {
        return error_set(error, ERROR_BAD_VALUE, "", "'%.128s' leads out of the bundle", shown);
    }
    const unsigned type = archive_entry_filetype(header);
    return type == AE_IFREG || type == AE_IFDIR ||
           error_set(error, ERROR_BAD_VALUE, "", "'%.128s' in the bundle is not a plain file",
                     shown);
}

static GBytes *read_data(Archive *archive, size_t *room, Error *error) {
    g_autoptr(GString) data = g_string_new(NULL);
    g_autofree char *piece = g_malloc(PIECE_BYTES);
    for (la_ssize_t length; (length = archive_read_data(archive, piece, PIECE_BYTES)) != 0;) {
        if (length < 0) {
            fail(archive, ERROR_BAD_VALUE, "the zip is damaged", error);
            return NULL;
        }
        if ((size_t)length > *room) {
            refuse_size(error);
            return NULL;
        }
        *room -= (size_t)length;
        g_string_append_len(data, piece, length);
    }
    return g_string_free_to_bytes(g_steal_pointer(&data));
}

static bool read_entries(GBytes *zip, GArray *entries, Error *error) {
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    archive_read_set_format_option(archive, "zip", "mac-ext", NULL);
    if (archive_read_open_memory(archive, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip)) !=
        ARCHIVE_OK) {
        return error_set(error, ERROR_BAD_VALUE, "", "this is not a zip, or not the whole of one");
    }
    size_t room = UNPACKED_MAX;
    for (int count = 0; count <= ENTRIES_MAX; count++) {
        struct archive_entry *header = NULL;
        const int status = archive_read_next_header(archive, &header);
        if (status == ARCHIVE_EOF) {
            return true;
        }
        const char *path = status == ARCHIVE_OK ? archive_entry_pathname(header) : NULL;
        if (!path) {
            return fail(archive, ERROR_BAD_VALUE, "the zip is damaged", error);
        }
        GBytes *bytes = check_plain(header, path, error) ? read_data(archive, &room, error) : NULL;
        if (!bytes) {
            return false;
        }
        g_array_append_vals(entries, &(ZipEntry){g_strdup(path), bytes}, 1);
        g_array_set_size(entries, entries->len - (archive_entry_filetype(header) == AE_IFDIR));
    }
    return refuse_size(error);
}

GArray *zip_read(GBytes *zip, Error *error) {
    g_autoptr(GArray) entries = zip_entries_new();
    locale_t before = speak_utf8();
    const bool read = read_entries(zip, entries, error);
    speak_as(before);
    return read ? g_steal_pointer(&entries) : NULL;
}
