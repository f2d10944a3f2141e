#include "bundle/carry.h"

#include <string.h>

typedef struct {
    const Carrier *carrier;
    GHashTable *names; /* that each reference so far has got */
    const char *place;
    ReferenceKind last; /* that is followed from here, so that no file can lead back to itself */
} Move;

static const char *follow(void *user, const Reference *reference, Error *error);

/* One that lay beside a show may have been a path. */
static char *plain_name(const Collection *collection, const char *path) {
    char *name = g_path_get_basename(path);
    const bool is_path =
        collection == &show_collection && g_str_has_suffix(name, collection->suffix);
    name[strlen(name) - (is_path ? strlen(collection->suffix) : 0)] = '\0';
    return name;
}

static char *carry_file(const Move *move, const Reference *reference, Error *error) {
    const Carrier *carrier = move->carrier;
    FoundFile found = {0};
    const bool sought = carrier->find(carrier->self, reference, move->place, &found, error);
    g_autoptr(GBytes) bytes = found.bytes;
    g_autofree char *place = found.place;
    if (!sought || !bytes) {
        return sought ? g_strdup(reference->name) : NULL;
    }
    const Collection *collection = reference_collection(reference->kind);
    Move inner = {carrier, move->names, place, reference->kind - 1};
    g_autoptr(GBytes) renamed = collection == &asset_collection
                                    ? g_bytes_ref(bytes)
                                    : references_rename(bytes, follow, &inner, error);
    if (!renamed && error->code == ERROR_BAD_JSON) {
        const Error cause = *error;
        error_set(error, cause.code, "", "the %s '%s': %s", collection->noun, reference->name,
                  cause.message);
    }
    g_autofree char *name = plain_name(collection, reference->name);
    return renamed ? carrier->put(carrier->self, collection, name, renamed, error) : NULL;
}

static const char *follow(void *user, const Reference *reference, Error *error) {
    const Move *move = user;
    if (reference->kind > move->last) {
        return reference->name;
    }
    g_autofree char *key = g_strdup_printf("%d %s\n%s\n%s", reference->kind,
                                           reference->effect ? reference->effect : "",
                                           move->place ? move->place : "", reference->name);
    char *name = g_hash_table_lookup(move->names, key);
    if (!name && (name = carry_file(move, reference, error))) {
        g_hash_table_insert(move->names, g_steal_pointer(&key), name);
    }
    return name;
}

GBytes *carry_needs(const Carrier *carrier, GBytes *document, const char *place, Error *error) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return references_rename(document, follow, &(Move){carrier, names, place, REFERENCE_SHOW},
                             error);
}
