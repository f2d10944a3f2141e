/* Finds a show's file: at a path, beside a playlist, in the store, or in the program. */
#include "show/reading.h"
#include "store/folder.h"
#include "json/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

ShowSource show_source_copy(const ShowSource *source) {
    ShowSource copy = *source;
    copy.text = source->text ? g_bytes_ref(source->text) : NULL;
    copy.path = g_strdup(source->path);
    copy.name = g_strdup(source->name);
    return copy;
}

void show_source_clear(ShowSource *source) {
    g_bytes_unref(source->text);
    g_free(source->path);
    g_free(source->name);
}

GBytes *show_text(char *text) {
    return g_bytes_new_take(text, strlen(text));
}

char *show_stamp(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

GBytes *show_fetch(Store *store, const char *name, Error *error) {
    GBytes *text = store_read(store, &show_collection, name, error);
    if (text || error->code != ERROR_NOT_FOUND) {
        return text;
    }
    g_autofree char *path = g_strconcat(SHOWS_BUILT_IN "/", name, show_collection.suffix, NULL);
    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static bool check_size(size_t bytes, Error *error) {
    return bytes <= LIMIT_SHOW_BYTES ||
           error_set(error, ERROR_TOO_LARGE, "", "a show may be at most %d MiB long",
                     LIMIT_SHOW_BYTES >> 20);
}

static GBytes *read_path(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        error_set(error, errno == ENOENT ? ERROR_NOT_FOUND : ERROR_STORAGE_FAILED, "", "%s",
                  g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        error_set(error, ERROR_BAD_VALUE, "", "this is not a plain file");
        return NULL;
    }
    char *text = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (check_size((size_t)status.st_size, error) &&
        !g_file_get_contents(path, &text, &length, &cause)) {
        error_set(error, ERROR_STORAGE_FAILED, "", "%s", cause->message);
    }
    return text ? g_bytes_new_take(text, length) : NULL;
}

static char *path_beside(const ShowFile *list, const char *name) {
    const char *const suffixes[] = {"", show_collection.suffix};
    for (size_t i = 0; list && list->folder && i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *whole = g_strconcat(name, suffixes[i], NULL);
        char *path = folder_find(list->folder, whole);
        if (path) {
            return path;
        }
    }
    return NULL;
}

static void fetch(ShowFile *file, Store *store, const ShowSource *source, const ShowFile *list,
                  GBytes *edited, Error *error) {
    if (source->text) {
        file->title = g_strdup(source->name);
        file->text = g_bytes_ref(edited ? edited : source->text);
        return;
    }
    file->path = source->path ? g_strdup(source->path) : path_beside(list, source->name);
    if (file->path) {
        file->title = g_filename_display_name(file->path);
        file->folder = g_path_get_dirname(file->path);
        file->stamp = show_stamp(file->path);
        file->text = edited ? g_bytes_ref(edited) : read_path(file->path, error);
        return;
    }
    file->title = g_strdup(source->name);
    file->path = store_path(store, &show_collection, source->name, error);
    file->stamp = file->path ? show_stamp(file->path) : NULL;
    file->text = edited ? g_bytes_ref(edited) : show_fetch(store, source->name, error);
    g_autofree char *likely = !file->text && error->code == ERROR_NOT_FOUND && list && list->folder
                                  ? folder_suggest(list->folder, source->name)
                                  : NULL;
    if (likely) {
        error_set(error, ERROR_NOT_FOUND, "",
                  "there is no such show beside the playlist or in the store; did you mean '%s'?",
                  likely);
    }
}

static void parse(ShowReading *reading, ShowFile *file) {
    size_t length = 0;
    const char *text = g_bytes_get_data(file->text, &length);
    g_autoptr(GString) rest =
        reading->earlier ? cue_cache_rest(reading->earlier, &file->script) : NULL;
    if (rest) {
        text = rest->str;
        length = rest->len;
    }
    const char *fault = text = length > 0 ? text : "";
    const char *cause = NULL;
    file->json = file->cache->own->json = json_parse_placed(text, length, &fault, &cause);
    if (file->json) {
        file->script = file->script.text ? file->script : script_new(file->text);
        return;
    }
    TextPlace place = text_start(text);
    text_advance(&place, fault);
    ShowFault placed = {.file = file, .line = place.line, .column = place.column};
    error_set(&placed.error, ERROR_BAD_JSON, "", "%s", cause);
    g_array_append_val(reading->show->faults, placed);
}

ShowFile *show_open(ShowReading *reading, const ShowSource *source, const ShowFile *list) {
    ShowFile *file = g_new0(ShowFile, 1);
    g_ptr_array_add(reading->show->files, file);
    file->cache = cue_cache_new(reading->vocabulary);

    Error error;
    const Script *edited = list ? NULL : reading->edited;
    fetch(file, reading->vocabulary->store, source, list, edited ? edited->text : NULL, &error);
    file->cache->own->reader.folder = file->folder;
    bool on_disk = file->path && g_file_test(file->path, G_FILE_TEST_EXISTS);
    if (edited) {
        file->script = script_copy(edited);
    } else if (source->demo || (!source->text && !on_disk)) {
        file->cache->own->reader.resources = SHOWS_BUILT_IN;
    }
    if (file->text && check_size(g_bytes_get_size(file->text), &error)) {
        parse(reading, file);
    } else {
        show_blame(reading, file, 0, &error);
    }
    return file->json ? file : NULL;
}

size_t show_size(const ShowReading *reading, const char *name, const ShowFile *list) {
    ShowFile *file = g_new0(ShowFile, 1);
    file->cache = cue_cache_new(reading->vocabulary);
    fetch(file, reading->vocabulary->store, &(ShowSource){.name = (char *)name}, list, NULL,
          &(Error){0});
    const size_t size = file->text ? g_bytes_get_size(file->text) : 0;
    show_file_free(file);
    return size;
}

void show_file_free(ShowFile *file) {
    cue_cache_unref(file->cache);
    g_bytes_unref(file->text);
    script_clear(&file->script);
    g_free(file->title);
    g_free(file->path);
    g_free(file->folder);
    g_free(file->stamp);
    g_free(file);
}

ShowSource show_source_for(const char *typed, Store *store) {
    Error absent;
    g_autoptr(GBytes) named =
        g_file_test(typed, G_FILE_TEST_IS_REGULAR) ? NULL : show_fetch(store, typed, &absent);
    return named ? (ShowSource){.name = g_strdup(typed)} : (ShowSource){.path = g_strdup(typed)};
}
