/* The named files of one folder. */
#include "store/internal.h"
#include "store/store.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DAMAGED "damaged"

static bool refuse_name(const char *rule, Error *error) {
    return error_set(error, ERROR_BAD_VALUE, "", "a stored name %s", rule);
}

bool store_check_name(const char *name, Error *error) {
    g_autofree char *composed =
        g_utf8_validate(name, -1, NULL) ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC) : NULL;
    if (!composed) {
        return refuse_name("must be UTF-8", error);
    }
    size_t length = strlen(composed);
    if (length > STORE_NAME_BYTES) {
        return error_set(error, ERROR_LIMIT, "", "a stored name may be at most %d bytes long",
                         STORE_NAME_BYTES);
    }
    if (length == 0) {
        return refuse_name("cannot be empty", error);
    }
    if (strpbrk(composed, "/\\")) {
        return refuse_name("cannot hold '/' or '\\'", error);
    }
    if (composed[0] == '.' || composed[0] == ' ' || composed[length - 1] == ' ') {
        return refuse_name("cannot start with a dot, or start or end with a space", error);
    }
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at))) {
            return refuse_name("cannot hold control characters", error);
        }
    }
    return true;
}

bool store_names_equal(const char *a, const char *b) {
    g_autofree char *one = g_utf8_normalize(a, -1, G_NORMALIZE_NFC);
    g_autofree char *other = g_utf8_normalize(b, -1, G_NORMALIZE_NFC);
    return g_strcmp0(one, other) == 0;
}

char *store_numbered_name(const Collection *collection, const char *name, int number) {
    if (number == 1) {
        return g_strdup(name);
    }
    const char *dot = *collection->suffix ? NULL : strrchr(name, '.');
    const char *ending = dot && strlen(dot) <= strlen(".woff2") ? dot : strchr(name, '\0');
    g_autofree char *tail = g_strdup_printf("-%d%s", number, ending);
    while ((size_t)(ending - name) + strlen(tail) > STORE_NAME_BYTES) {
        ending = g_utf8_prev_char(ending);
    }
    return g_strdup_printf("%.*s%s", (int)(ending - name), name, tail);
}

static bool refuse_missing(const Collection *collection, const char *name, Error *error) {
    return error_set(error, ERROR_NOT_FOUND, "",
                     "there is no stored %s named '%s'; `%s.list` lists those that there are",
                     collection->noun, name, collection->noun);
}

static char *spell_path(const Store *store, const Collection *collection, const char *name,
                        GNormalizeMode form) {
    g_autofree char *spelt = g_utf8_normalize(name, -1, form);
    g_autofree char *file = g_strconcat(spelt, collection->suffix, NULL);
    return g_build_filename(store->directory, collection->folder, file, NULL);
}

char *store_path(const Store *store, const Collection *collection, const char *name, Error *error) {
    if (!store_check_name(name, error)) {
        return NULL;
    }
    if (!store) {
        refuse_missing(collection, name, error);
        return NULL;
    }
    /* A file that was copied from a Mac has its accents apart from their letters. */
    g_autofree char *decomposed = spell_path(store, collection, name, G_NORMALIZE_NFD);
    return access(decomposed, F_OK) == 0 ? g_steal_pointer(&decomposed)
                                         : spell_path(store, collection, name, G_NORMALIZE_NFC);
}

/* The path of a file that is there. */
static char *find(const Store *store, const Collection *collection, const char *name,
                  struct stat *status, Error *error) {
    g_autofree char *path = store_path(store, collection, name, error);
    if (!path) {
        return NULL;
    }
    bool exists = stat(path, status) == 0;
    if (exists && S_ISREG(status->st_mode)) {
        return g_steal_pointer(&path);
    }
    if (exists || errno == ENOENT) {
        refuse_missing(collection, name, error);
    } else {
        store_fail(error, "read", path);
    }
    return NULL;
}

GBytes *store_read(Store *store, const Collection *collection, const char *name, Error *error) {
    struct stat status;
    g_autofree char *path = find(store, collection, name, &status, error);
    if (!path) {
        return NULL;
    }
    if ((size_t)status.st_size > collection->most_bytes) {
        error_set(error, ERROR_TOO_LARGE, "", "%s is too long: a %s may be at most %zu bytes", path,
                  collection->noun, collection->most_bytes);
        return NULL;
    }
    char *text = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, &length, &cause)) {
        error_set(error, ERROR_STORAGE_FAILED, "", "%s", cause->message);
        return NULL;
    }
    return g_bytes_new_take(text, length);
}

bool store_delete(Store *store, const Collection *collection, const char *name, Error *error) {
    g_autofree char *path = find(store, collection, name, &(struct stat){0}, error);
    if (!path || !store_check_writable(store, error)) {
        return false;
    }
    if (unlink(path) != 0) {
        return store_fail(error, "delete", path);
    }
    lifeline_update(store->lifeline, path);
    store_note_change(store, collection);
    return store_sync_parent(path, error);
}

static void list_file(const Store *store, const Collection *collection, const char *file,
                      GArray *entries) {
    if (!g_str_has_suffix(file, collection->suffix)) {
        return;
    }
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(collection->suffix));
    struct stat status;
    Error not_ours;
    g_autofree char *path = find(store, collection, name, &status, &not_ours);
    if (path) {
        StoreEntry entry = {.bytes = (size_t)status.st_size, .modified = status.st_mtime};
        g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
        g_strlcpy(entry.name, composed, sizeof entry.name);
        g_array_append_val(entries, entry);
    }
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const StoreEntry *)left)->name, ((const StoreEntry *)right)->name);
}

GArray *store_list(Store *store, const Collection *collection, Error *error) {
    g_autofree char *path =
        store ? g_build_filename(store->directory, collection->folder, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, &cause) : NULL;
    if (cause && cause->code != G_FILE_ERROR_NOENT) {
        error_set(error, ERROR_STORAGE_FAILED, "", "%s", cause->message);
        return NULL;
    }
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(StoreEntry));
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        list_file(store, collection, file, entries);
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

static char *vacant_path(const char *folder, const Collection *collection, const char *name) {
    for (int number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s/%s-%d-%s%s", folder, collection->noun, number,
                                                name, collection->suffix);
        if (access(path, F_OK) != 0) {
            return g_steal_pointer(&path);
        }
    }
}

static bool put_aside(Store *store, const Collection *collection, const char *name, bool copy,
                      Error *error) {
    Error failure;
    g_autofree char *path = store_path(store, collection, name, &failure);
    g_autofree char *folder = path && store_check_writable(store, &failure)
                                  ? store_make_folder(store, DAMAGED, &failure)
                                  : NULL;
    g_autofree char *aside = folder ? vacant_path(folder, collection, name) : NULL;
    bool kept =
        aside && (copy ? link : rename)(path, aside) == 0 && store_sync_parent(aside, &failure);

    if (kept) {
        lifeline_update(store->lifeline, path);
    }
    Error cause = *error;
    error_set(error, ERROR_DAMAGED, "", "the stored %s '%s' is damaged, and is kept at %s: %s%s%s",
              collection->noun, name, kept ? aside : path, cause.path, *cause.path ? ": " : "",
              cause.message);
    store_report(store, "%s", error->message);
    return kept;
}

bool store_set_aside(Store *store, const Collection *collection, const char *name, Error *error) {
    return put_aside(store, collection, name, false, error);
}

bool store_copy_aside(Store *store, const Collection *collection, const char *name, Error *error) {
    return put_aside(store, collection, name, true, error);
}
