#include "store/folder.h"

#include "core/spelling.h"

#include <glib.h>
#include <string.h>

enum {
    ENTRIES_MAX = 10000 /* that are looked at in one folder */
};

/* Chooses among a folder's entries, or gives NULL. */
typedef const char *(*EntryChoice)(const GPtrArray *entries, const char *wanted);

static int compare_entries(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_entries(const char *folder) {
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry;
         listing && entries->len < ENTRIES_MAX && (entry = g_dir_read_name(listing));) {
        if (*entry != '.' && g_utf8_validate(entry, -1, NULL)) {
            g_ptr_array_add(entries, g_strdup(entry));
        }
    }
    g_ptr_array_sort(entries, compare_entries);
    return entries;
}

static char *composed(const char *name) {
    return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
}

static char *folded(const char *name) {
    g_autofree char *lower = g_utf8_casefold(name, -1);
    return composed(lower);
}

static char *folded_stem(const char *name) {
    char *stem = folded(name);
    char *dot = strrchr(stem, '.');
    if (dot) {
        *dot = '\0';
    }
    return stem;
}

static const char *first_alike(const GPtrArray *entries, const char *wanted,
                               char *(*form)(const char *name)) {
    g_autofree char *goal = form(wanted);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *entry = form(entries->pdata[i]);
        if (g_str_equal(entry, goal)) {
            return entries->pdata[i];
        }
    }
    return NULL;
}

static const char *choose_same(const GPtrArray *entries, const char *wanted) {
    return first_alike(entries, wanted, composed);
}

static const char *choose_likely(const GPtrArray *entries, const char *wanted) {
    const char *alike = first_alike(entries, wanted, folded);
    alike = alike ? alike : first_alike(entries, wanted, folded_stem);
    Spelling spelling = {.word = wanted};
    for (guint i = 0; !alike && i < entries->len; i++) {
        spelling_offer(&spelling, entries->pdata[i]);
    }
    return alike ? alike : spelling.best;
}

/* The name as the folder has it. */
static char *walk(const char *folder, const char *name, const char *slashes, EntryChoice choose) {
    g_auto(GStrv) steps = g_strsplit_set(name, slashes, -1);
    g_autofree char *reached = g_strdup(folder);
    for (char **step = steps; *step; step++) {
        g_autofree char *exact = g_build_filename(reached, *step, NULL);
        if (!g_file_test(exact, G_FILE_TEST_EXISTS)) {
            g_autoptr(GPtrArray) entries = list_entries(reached);
            const char *entry = g_utf8_validate(*step, -1, NULL) ? choose(entries, *step) : NULL;
            if (!entry) {
                return NULL;
            }
            g_free(*step);
            *step = g_strdup(entry);
        }
        g_autofree char *parent = reached;
        reached = g_build_filename(parent, *step, NULL);
    }
    return g_strjoinv("/", steps);
}

char *folder_find(const char *folder, const char *name) {
    /* Most are ASCII, and looked for beside a show only on the way to the store. */
    g_autofree char *found =
        g_str_is_ascii(name) ? g_strdup(name) : walk(folder, name, "/", choose_same);
    g_autofree char *path = found ? g_build_filename(folder, found, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *folder_suggest(const char *folder, const char *name) {
    g_auto(GStrv) steps = g_strsplit_set(name, "/\\", -1);
    if (!*steps || g_strv_contains((const char *const *)steps, "..")) {
        return NULL;
    }
    g_autofree char *found = walk(folder, name, "/\\", choose_likely);
    g_autofree char *path = found ? folder_find(folder, found) : NULL;
    return path ? composed(found + strspn(found, "/")) : NULL;
}
