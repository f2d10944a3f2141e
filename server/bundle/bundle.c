#include "bundle/bundle.h"

#include "bundle/zip.h"
#include "core/limit.h"
#include "store/document.h"

#include <string.h>

#define MANIFEST "bundle.json"

static const Collection *const collections[] = {&show_collection, &scene_collection,
                                                &preset_collection, &asset_collection};

static void free_file(void *data) {
    g_autofree BundleFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
}

Bundle *bundle_new(void) {
    return g_memdup2(&(Bundle){.files = g_ptr_array_new_with_free_func(free_file)}, sizeof(Bundle));
}

void bundle_free(Bundle *bundle) {
    g_ptr_array_unref(bundle->files);
    g_free(bundle);
}

static const Collection *collection_in(const char *folder) {
    for (size_t i = 0; i < G_N_ELEMENTS(collections); i++) {
        if (g_strcmp0(collections[i]->folder, folder) == 0) {
            return collections[i];
        }
    }
    return NULL;
}

const Collection *bundle_documents(const char *folder) {
    const Collection *collection = collection_in(folder);
    return collection == &asset_collection ? NULL : collection;
}

const BundleFile *bundle_find(const Bundle *bundle, const Collection *collection,
                              const char *name) {
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle->files->pdata[i];
        if (file->collection == collection && g_strcmp0(file->name, composed) == 0) {
            return file;
        }
    }
    return NULL;
}

static bool add(Bundle *bundle, const Collection *collection, const char *name, GBytes *bytes,
                Error *error) {
    const size_t size = g_bytes_get_size(bytes);
    if (size > collection->most_bytes) {
        return error_set(error, ERROR_TOO_LARGE, "", "'%s': a stored %s may be at most %zu MiB",
                         name, collection->noun, collection->most_bytes >> 20);
    }
    if (bundle->files->len == LIMIT_BUNDLE_FILES || bundle->bytes + size > LIMIT_BUNDLE_BYTES) {
        return error_set(error, ERROR_TOO_LARGE, "",
                         "a bundle may hold at most %d files, of %d MiB in all", LIMIT_BUNDLE_FILES,
                         LIMIT_BUNDLE_BYTES >> 20);
    }
    const BundleFile file = {collection, g_utf8_normalize(name, -1, G_NORMALIZE_NFC),
                             g_bytes_ref(bytes)};
    g_ptr_array_add(bundle->files, g_memdup2(&file, sizeof file));
    bundle->bytes += size;
    return true;
}

static bool check_name(const char *name, Error *error) {
    Error cause;
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    return store_check_name(name, &cause) ||
           error_set(error, cause.code, "", "'%.128s': %s", shown, cause.message);
}

char *bundle_put(void *bundle, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error) {
    for (int number = 1; check_name(name, error); number++) {
        g_autofree char *numbered = store_numbered_name(collection, name, number);
        const BundleFile *holder = bundle_find(bundle, collection, numbered);
        if (!holder && !add(bundle, collection, numbered, bytes, error)) {
            break;
        }
        if (!holder || g_bytes_equal(holder->bytes, bytes)) {
            return g_steal_pointer(&numbered);
        }
    }
    return NULL;
}

static char *path_of(const Collection *collection, const char *name) {
    return g_strconcat(collection->folder, "/", name, collection->suffix, NULL);
}

GBytes *bundle_write(Bundle *bundle, const Collection *collection, const char *name,
                     GBytes *document, Error *error) {
    g_autofree char *given = bundle_put(bundle, collection, name, document, error);
    if (!given) {
        return NULL;
    }
    g_autofree char *path = path_of(collection, given);
    cJSON *manifest = document_new(&bundle_collection);
    json_put_text(manifest, "document", path);
    char *text = json_to_text(manifest);

    g_autoptr(GArray) entries = zip_entries_new();
    g_array_append_vals(entries,
                        &(ZipEntry){g_strdup(MANIFEST), g_bytes_new_take(text, strlen(text))}, 1);
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle->files->pdata[i];
        const ZipEntry entry = {path_of(file->collection, file->name), g_bytes_ref(file->bytes)};
        g_array_append_val(entries, entry);
    }
    return zip_write(entries, error);
}

/* A bundle that was unpacked and zipped again may lie in a folder of its own. */
static const ZipEntry *find_manifest(const GArray *entries) {
    const ZipEntry *found = NULL;
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = &g_array_index(entries, ZipEntry, i);
        if ((g_str_equal(entry->path, MANIFEST) || g_str_has_suffix(entry->path, "/" MANIFEST)) &&
            (!found || strlen(entry->path) < strlen(found->path))) {
            found = entry;
        }
    }
    return found;
}

/* Gives the name in "FOLDER/NAME.SUFFIX"; NULL for what is no part of a bundle, as .DS_Store. */
static char *split_path(const char *path, const Collection **collection) {
    g_auto(GStrv) steps = g_strsplit(path, "/", 2);
    *collection = collection_in(steps[0]);
    if (!*collection || !steps[1] || *steps[1] == '.' ||
        !g_str_has_suffix(steps[1], (*collection)->suffix) || strchr(steps[1], '/')) {
        return NULL;
    }
    return g_strndup(steps[1], strlen(steps[1]) - strlen((*collection)->suffix));
}

static bool take_entry(Bundle *bundle, const char *path, GBytes *bytes, Error *error) {
    const Collection *collection = NULL;
    g_autofree char *name = split_path(path, &collection);
    if (!name || !check_name(name, error)) {
        return !name;
    }
    return bundle_find(bundle, collection, name)
               ? error_set(error, ERROR_BAD_VALUE, "", "the bundle holds '%s' twice", path)
               : add(bundle, collection, name, bytes, error);
}

static bool find_document(Bundle *bundle, GBytes *manifest, Error *error) {
    g_autoptr(cJSON) json =
        json_parse_file(g_bytes_get_data(manifest, NULL), g_bytes_get_size(manifest), error);
    if (!json || !document_upgrade(json, &bundle_collection, error)) {
        const Error cause = *error;
        return error_set(error, cause.code, cause.path, MANIFEST ": %s", cause.message);
    }
    const char *path = json_text_at(json, "document");
    const Collection *collection = NULL;
    g_autofree char *name = path ? split_path(path, &collection) : NULL;
    if (name && collection != &asset_collection) {
        bundle->document = bundle_find(bundle, collection, name);
    }
    return bundle->document ||
           error_set(error, ERROR_BAD_VALUE, "document",
                     MANIFEST " must name a show, a scene or a preset that is in the bundle");
}

Bundle *bundle_read(GBytes *zip, Error *error) {
    g_autoptr(GArray) entries = zip_read(zip, error);
    const ZipEntry *manifest = entries ? find_manifest(entries) : NULL;
    if (entries && !manifest) {
        error_set(error, ERROR_BAD_VALUE, "",
                  "this zip is not a bundle of hearth's, since it has no " MANIFEST);
    }
    if (!manifest) {
        return NULL;
    }
    const size_t root = strlen(manifest->path) - strlen(MANIFEST);
    g_autoptr(Bundle) bundle = bundle_new();
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = &g_array_index(entries, ZipEntry, i);
        if (strncmp(entry->path, manifest->path, root) == 0 &&
            !take_entry(bundle, entry->path + root, entry->bytes, error)) {
            return NULL;
        }
    }
    return find_document(bundle, manifest->bytes, error) ? g_steal_pointer(&bundle) : NULL;
}
