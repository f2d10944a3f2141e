#include "store/assets.h"

#include "store/folder.h"

#include <sys/stat.h>

static guint64 stamp_of(const struct stat *status) {
    const guint64 parts[] = {status->st_dev, status->st_ino, (guint64)status->st_size,
                             (guint64)status->st_mtim.tv_sec, (guint64)status->st_mtim.tv_nsec};
    guint64 stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        stamp = (stamp ^ stamp >> 32 ^ parts[i]) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    }
    return stamp;
}

static bool is_file(const char *path, struct stat *status) {
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

static bool stays_inside(const char *name) {
    g_auto(GStrv) steps = g_strsplit(name, "/", -1);
    return !g_path_is_absolute(name) && !g_strv_contains((const char *const *)steps, "..");
}

/* A file is read rather than mapped, since `cp` over it would pull a mapping from under its reader.
 * All who have one version of it open share one copy. */
typedef struct {
    guint64 stamp;
    char *data;
    size_t length;
    unsigned users;
} SharedCopy;

G_LOCK_DEFINE_STATIC(copies);
static GHashTable *copies; /* by stamp */

static void release(void *data) {
    SharedCopy *copy = data;
    G_LOCK(copies);
    const bool last = --copy->users == 0;
    if (last) {
        g_hash_table_remove(copies, &copy->stamp);
    }
    G_UNLOCK(copies);
    if (last) {
        g_free(copy->data);
        g_free(copy);
    }
}

/* NULL if there is no copy yet and `fresh` has no data either. Takes that over if it is needed. */
static GBytes *share(SharedCopy *fresh) {
    G_LOCK(copies);
    copies = copies ? copies : g_hash_table_new(g_int64_hash, g_int64_equal);
    SharedCopy *copy = g_hash_table_lookup(copies, &fresh->stamp);
    if (!copy && fresh->data) {
        copy = g_memdup2(fresh, sizeof *fresh);
        fresh->data = NULL;
        g_hash_table_insert(copies, &copy->stamp, copy);
    }
    if (copy) {
        copy->users++;
    }
    G_UNLOCK(copies);
    return copy ? g_bytes_new_with_free_func(copy->data, copy->length, release, copy) : NULL;
}

static bool open_file(const char *path, const char *name, const struct stat *status, Asset *asset,
                      Error *error) {
    if ((size_t)status->st_size > asset_collection.most_bytes) {
        return error_set(error, ERROR_TOO_LARGE, "", "'%s': an asset may be at most %zu MiB", name,
                         asset_collection.most_bytes >> 20);
    }
    SharedCopy fresh = {.stamp = stamp_of(status)};
    *asset = (Asset){share(&fresh), fresh.stamp};
    if (asset->bytes) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &fresh.data, &fresh.length, &cause)) {
        return error_set(error, ERROR_STORAGE_FAILED, "", "%s", cause->message);
    }
    asset->bytes = share(&fresh);
    g_free(fresh.data);
    return true;
}

/* `stored` is where the store would have it, or NULL. */
static bool refuse_missing(const char *folder, const char *stored, const char *name, Error *error) {
    g_autofree char *store_folder = stored ? g_path_get_dirname(stored) : NULL;
    g_autofree char *likely = folder ? folder_suggest(folder, name) : NULL;
    likely = likely || !stored ? likely : folder_suggest(store_folder, name);
    g_autofree char *hint = likely ? g_strdup_printf("; did you mean '%s'?", likely) : NULL;
    if (folder) {
        return error_set(error, ERROR_NOT_FOUND, "",
                         "there is no asset '%.128s' in %s or in the store%s", name, folder,
                         hint ? hint : "");
    }
    return store_check_name(name, error) &&
           error_set(error, ERROR_NOT_FOUND, "", "there is no asset '%s'%s", name,
                     hint ? hint : "; upload it with `hearthctl upload` or PUT /assets/NAME");
}

bool asset_open(Store *store, const char *folder, const char *name, Asset *asset, Error *error) {
    struct stat status;
    g_autofree char *beside = folder && stays_inside(name) ? folder_find(folder, name) : NULL;
    if (beside && is_file(beside, &status)) {
        return open_file(beside, name, &status, asset, error);
    }
    g_autofree char *path = store_path(store, &asset_collection, name, error);
    if (path && is_file(path, &status)) {
        return open_file(path, name, &status, asset, error);
    }
    return refuse_missing(folder, path, name, error);
}

static bool holds(const char *path, const struct stat *status, GBytes *bytes) {
    Asset asset = {0};
    const bool same = (size_t)status->st_size == g_bytes_get_size(bytes) &&
                      open_file(path, "", status, &asset, &(Error){0}) &&
                      g_bytes_equal(asset.bytes, bytes);
    g_bytes_unref(asset.bytes);
    return same;
}

char *asset_add(Store *store, const char *name, GBytes *bytes, bool *made, Error *error) {
    static GMutex choosing;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);
    for (int number = 1;; number++) {
        g_autofree char *numbered = store_numbered_name(&asset_collection, name, number);
        g_autofree char *path = store_path(store, &asset_collection, numbered, error);
        struct stat status;
        if (path && stat(path, &status) == 0) {
            if (S_ISREG(status.st_mode) && holds(path, &status, bytes)) {
                return g_steal_pointer(&numbered);
            }
            continue;
        }
        const bool written =
            store_write(store, &asset_collection, numbered, g_bytes_get_data(bytes, NULL),
                        g_bytes_get_size(bytes), error);
        if (made) {
            *made = written;
        }
        return written ? g_steal_pointer(&numbered) : NULL;
    }
}
