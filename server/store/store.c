/* The state directory as a whole: its lock, its folders and its reports. */
#include "store/store.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PROBLEMS_KEPT = 16
};

bool store_fail(Error *error, const char *verb, const char *path) {
    int cause = errno;
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        return error_set(error, ERROR_STORAGE_FULL, "",
                         "the disk is full: cannot %s %s; free some space and try again", verb,
                         path);
    }
    return error_set(error, ERROR_STORAGE_FAILED, "", "cannot %s %s: %s", verb, path,
                     g_strerror(cause));
}

static bool refuse_directory(const Store *store, Error *error) {
    return error_set(error, ERROR_STORAGE_FAILED, "",
                     "cannot keep state in %s: %s; choose another directory with --state-dir",
                     store->directory,
                     errno == EWOULDBLOCK ? "another hearth is using it" : g_strerror(errno));
}

bool store_check_writable(Store *store, Error *error) {
    if (!store || !store->lifeline) {
        return error_set(error, ERROR_UNAVAILABLE, "", "only a running server can store files");
    }
    const LifelineState state = lifeline_check(store->lifeline);
    if (state == LIFELINE_REBUILT) {
        store_report(store, "%s was deleted, and has been made again", store->directory);
    }
    return state != LIFELINE_LOST || refuse_directory(store, error);
}

void store_watch(Store *store) {
    Error error;
    if (store_check_writable(store, &error)) {
        lifeline_scan(store->lifeline);
    } else {
        store_report(store, "%s", error.message);
    }
}

bool store_sync_parent(const char *path, Error *error) {
    g_autofree char *parent = g_path_get_dirname(path);
    int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = (folder >= 0 && fsync(folder) == 0) || store_fail(error, "sync", parent);
    if (folder >= 0) {
        close(folder);
    }
    return synced;
}

char *store_make_folder(const Store *store, const char *folder, Error *error) {
    g_autofree char *path = g_build_filename(store->directory, folder, NULL);
    bool there = mkdir(path, 0700) == 0 ? store_sync_parent(path, error)
                                        : errno == EEXIST || store_fail(error, "make", path);
    return there ? g_steal_pointer(&path) : NULL;
}

Store *store_open_to_read(const char *directory) {
    Store *store = g_new0(Store, 1);
    store->directory = g_canonicalize_filename(directory, NULL);
    g_mutex_init(&store->problems_lock);
    return store;
}

static void discard_drafts(const Store *store) {
    g_autofree char *folder = g_build_filename(store->directory, STORE_DRAFTS, NULL);
    g_autoptr(GDir) drafts = g_dir_open(folder, 0, NULL);
    for (const char *name; drafts && (name = g_dir_read_name(drafts));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        unlink(path);
    }
}

Store *store_open(const char *directory, Error *error) {
    g_autoptr(Store) store = store_open_to_read(directory);
    store->lifeline = lifeline_new(store->directory);
    if (!store->lifeline) {
        refuse_directory(store, error);
        return NULL;
    }
    discard_drafts(store);
    return g_steal_pointer(&store);
}

void store_close(Store *store) {
    g_clear_pointer(&store->lifeline, lifeline_free);
    g_queue_clear_full(&store->problems, g_free);
    g_mutex_clear(&store->problems_lock);
    g_slist_free(store->changed);
    g_free(store->directory);
    g_free(store);
}

void store_report(Store *store, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_for_terminal(bytes);

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&store->problems_lock);
    if (g_queue_find_custom(&store->problems, text, (GCompareFunc)g_strcmp0)) {
        return;
    }
    g_warning("%s", text);
    g_queue_push_tail(&store->problems, g_steal_pointer(&text));
    if (store->problems.length > PROBLEMS_KEPT) {
        g_free(g_queue_pop_head(&store->problems));
    }
}

GStrv store_problems(Store *store) {
    g_autoptr(GStrvBuilder) problems = g_strv_builder_new();
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&store->problems_lock);
    for (const GList *link = store->problems.head; link; link = link->next) {
        g_strv_builder_add(problems, link->data);
    }
    return g_strv_builder_end(problems);
}

void store_note_change(Store *store, const Collection *collection) {
    g_mutex_lock(&store->changes_lock);
    if (*collection->folder && !g_slist_find(store->changed, collection)) {
        store->changed = g_slist_append(store->changed, (Collection *)collection);
    }
    g_mutex_unlock(&store->changes_lock);
}

const Collection *store_take_change(Store *store) {
    if (!store) {
        return NULL;
    }
    g_mutex_lock(&store->changes_lock);
    const Collection *collection = g_slist_nth_data(store->changed, 0);
    store->changed = g_slist_delete_link(store->changed, store->changed);
    g_mutex_unlock(&store->changes_lock);
    return collection;
}
