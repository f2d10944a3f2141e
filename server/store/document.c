#include "store/document.h"

#include "core/spelling.h"

#include <math.h>
#include <string.h>

void document_migrate(cJSON *json, const Collection *collection) {
    const cJSON *member = json_at(json, "version");
    const double given = member ? cJSON_GetNumberValue(member) : 1;
    if (!cJSON_IsObject(json) || !(given >= 1 && given < collection->version) ||
        given != trunc(given)) {
        return;
    }
    for (int version = (int)given; version < collection->version; version++) {
        collection->migrations[version - 1](json);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(json, "version");
    cJSON_AddNumberToObject(json, "version", collection->version);
}

bool document_upgrade(cJSON *json, const Collection *collection, Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "", "a %s is a JSON object", collection->noun);
    }
    const cJSON *member = json_at(json, "version");
    double version = cJSON_GetNumberValue(member);
    if (!(version >= 1) || version != trunc(version)) {
        return error_set(error, member ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "version",
                         "a %s needs \"version\": %d%s", collection->noun, collection->version,
                         spelling_quotes_hint(cJSON_GetStringValue(member)));
    }
    document_migrate(json, collection);
    return version <= collection->version ||
           error_set(error, ERROR_NEWER_VERSION, "version",
                     "this %s has format version %.0f, from a newer hearth; upgrade to use it",
                     collection->noun, version);
}

cJSON *document_new(const Collection *collection) {
    return json_literal("{'version':%d}", collection->version);
}

/* People save the whole reply to a `get` as readily as the document in it. */
static cJSON *unwrap(cJSON *json, const Collection *collection) {
    cJSON *inner = json_true_at(json, "ok")
                       ? cJSON_DetachItemFromObjectCaseSensitive(json, collection->noun)
                       : NULL;
    if (!inner) {
        return json;
    }
    cJSON_Delete(json);
    return inner;
}

cJSON *document_given(const cJSON *field, const Collection *collection, Error *error) {
    const char *text = cJSON_GetStringValue(field);
    g_autoptr(cJSON) json = unwrap(
        text ? json_parse(text, strlen(text), error) : cJSON_Duplicate(field, true), collection);
    if (cJSON_IsObject(json) && !cJSON_HasObjectItem(json, "version")) {
        cJSON_AddNumberToObject(json, "version", 1);
    }
    return json && document_upgrade(json, collection, error) ? g_steal_pointer(&json) : NULL;
}

/* `vacant` says whether a file may now be written under that name without losing one. */
static cJSON *load(Store *store, const Collection *collection, const char *name, bool *vacant,
                   Error *error) {
    g_autoptr(GBytes) bytes = store_read(store, collection, name, error);
    if (!bytes) {
        *vacant =
            error->code == ERROR_NOT_FOUND ||
            (error->code == ERROR_TOO_LARGE && store_set_aside(store, collection, name, error));
        return NULL;
    }
    g_autoptr(cJSON) json = unwrap(
        json_parse_file(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error), collection);
    if (json && document_upgrade(json, collection, error)) {
        return g_steal_pointer(&json);
    }
    if (error->code != ERROR_NEWER_VERSION) {
        *vacant = store_set_aside(store, collection, name, error);
        return NULL;
    }
    error_set(error, ERROR_NEWER_VERSION, "",
              "the stored %s '%s' is from a newer hearth, and is left as it is; upgrade to use it",
              collection->noun, name);
    return NULL;
}

/* One thread at a time has a file, or a damaged one that is being set aside could be the good one
 * that has just replaced it. */
static GMutex claims_lock;
static GCond claim_ended;
static GList *claims;

typedef char Claim;

static Claim *claim(const Collection *collection, const char *name) {
    char *key = g_strconcat(collection->folder, "/", name, NULL);
    g_mutex_lock(&claims_lock);
    while (g_list_find_custom(claims, key, (GCompareFunc)g_strcmp0)) {
        g_cond_wait(&claim_ended, &claims_lock);
    }
    claims = g_list_prepend(claims, key);
    g_mutex_unlock(&claims_lock);
    return key;
}

static void release(Claim *key) {
    g_mutex_lock(&claims_lock);
    claims = g_list_remove(claims, key);
    g_cond_broadcast(&claim_ended);
    g_mutex_unlock(&claims_lock);
    g_free(key);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Claim, release)

cJSON *document_load(Store *store, const Collection *collection, const char *name, Error *error) {
    G_GNUC_UNUSED g_autoptr(Claim) held = claim(collection, name);
    return load(store, collection, name, &(bool){false}, error);
}

cJSON *document_load_or_report(Store *store, const Collection *collection, const char *name,
                               Error *error) {
    cJSON *json = document_load(store, collection, name, error);
    if (!json && error->code != ERROR_NOT_FOUND) {
        store_report(store, "%s", error->message);
    }
    return json;
}

bool document_save(Store *store, const Collection *collection, const char *name, const char *text,
                   size_t length, Error *error) {
    G_GNUC_UNUSED g_autoptr(Claim) held = claim(collection, name);
    bool vacant = false;
    g_autoptr(cJSON) earlier = load(store, collection, name, &vacant, error);
    return (earlier || vacant) && store_write(store, collection, name, text, length, error);
}

bool document_replace(Store *store, const Collection *collection, const char *name, GBytes *before,
                      GBytes *text, Error *error) {
    G_GNUC_UNUSED g_autoptr(Claim) held = claim(collection, name);
    g_autoptr(GBytes) stored = store_read(store, collection, name, error);
    if (stored && !g_bytes_equal(stored, before)) {
        return error_set(error, ERROR_CONFLICT, "", "the stored %s '%s' has been changed meanwhile",
                         collection->noun, name);
    }
    return (stored || error->code == ERROR_NOT_FOUND) &&
           store_write(store, collection, name, g_bytes_get_data(text, NULL),
                       g_bytes_get_size(text), error);
}

GBytes *document_print(const cJSON *json) {
    char *printed = cJSON_Print(json);
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return g_bytes_new_take(text, strlen(text));
}

bool document_save_json(Store *store, const Collection *collection, const char *name,
                        const cJSON *json, Error *error) {
    g_autoptr(GBytes) text = document_print(json);
    return document_save(store, collection, name, g_bytes_get_data(text, NULL),
                         g_bytes_get_size(text), error);
}

cJSON *document_list(Store *store, const Collection *collection, Error *error) {
    g_autoptr(GArray) entries = store_list(store, collection, error);
    if (!entries) {
        return NULL;
    }
    cJSON *array = cJSON_CreateArray();
    for (guint i = 0; i < entries->len; i++) {
        const StoreEntry *entry = &g_array_index(entries, StoreEntry, i);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "name", entry->name);
        json_put(json, "bytes", json_integer((int64_t)entry->bytes));
        json_put(json, "modified", json_integer(entry->modified));
        cJSON_AddItemToArray(array, json);
    }
    return array;
}
