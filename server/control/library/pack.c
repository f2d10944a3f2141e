#include "control/library/pack.h"

#include "bundle/bundle.h"
#include "media/media.h"
#include "media/typeset.h"
#include "protocol/held_assets.h"
#include "protocol/presets.h"
#include "protocol/scene_json.h"
#include "protocol/shape_files.h"
#include "show/file.h"
#include "store/document.h"

#include <gio/gio.h>
#include <string.h>

typedef struct {
    const Vocabulary *vocabulary;
    GHashTable *held; /* may be NULL */
    Bundle *bundle;
    GString *families; /* each `font` that is no asset */
    GHashTable *characters;
} Packing;

static bool find_document(const Packing *self, const Collection *collection, const char *name,
                          FoundFile *found, Error *error) {
    Store *store = self->vocabulary->store;
    found->bytes = store_read(store, collection, name, error);
    if (!found->bytes && error->code == ERROR_NOT_FOUND && collection == &show_collection) {
        found->bytes = show_fetch(store, name, error);
        found->place = g_strdup(SHOWS_BUILT_IN);
    }
    return found->bytes != NULL;
}

static bool find_asset(Packing *self, const Reference *reference, const char *place,
                       FoundFile *found, Error *error) {
    g_autofree char *built_in = place ? g_strjoin("/", place, reference->name, NULL) : NULL;
    held_find(self->held, reference, place, found, error);
    if (found->bytes || (built_in && (found->bytes = g_resources_lookup_data(built_in, 0, NULL)))) {
        return true;
    }
    Asset asset;
    if (asset_open(self->vocabulary->store, NULL, reference->name, &asset, error)) {
        found->bytes = asset.bytes;
    } else if (reference->kind == REFERENCE_FONT) {
        g_string_append_printf(self->families, "%s\n", reference->name);
    }
    return found->bytes || reference->kind == REFERENCE_FONT;
}

static bool find(void *data, const Reference *reference, const char *place, FoundFile *found,
                 Error *error) {
    Packing *self = data;
    if (reference->kind == REFERENCE_WORDS) {
        for (const char *at = reference->name; *at; at = g_utf8_next_char(at)) {
            g_hash_table_add(self->characters, GUINT_TO_POINTER(g_utf8_get_char(at)));
        }
        return true;
    }
    if (reference->kind == REFERENCE_PRESET) {
        g_autoptr(cJSON) own = user_presets_find(self->vocabulary->presets->own, reference->name);
        const bool meant = own && g_strcmp0(json_text_at(own, "effect"), reference->effect) == 0;
        found->bytes = meant ? document_print(own) : NULL;
        return true;
    }
    return reference->kind == REFERENCE_SHOW
               ? find_document(self, &show_collection, reference->name, found, error)
               : find_asset(self, reference, place, found, error);
}

static char *put(void *self, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error) {
    return bundle_put(((Packing *)self)->bundle, collection, name, bytes, error);
}

/* Those of `characters` that neither an installed font has, nor `font`, which may be NULL. */
static char *missing_with(const char *characters, const Asset *font) {
    Shape text = shape_default(SHAPE_TEXT);
    text.text = (char *)characters;
    const ShapeFile file = {font ? font->bytes : NULL, font ? font->stamp : 0, false};
    text.files = &file;
    text.file_count = font != NULL;
    GString *missing = g_string_new(NULL);
    if (*characters) {
        typeset_find_missing(&text, missing);
    }
    return g_string_free(missing, FALSE);
}

static char *missing_characters(const Packing *self) {
    g_autoptr(GString) all = g_string_new(NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->characters);
    for (void *character = NULL; g_hash_table_iter_next(&each, &character, NULL);) {
        if (GPOINTER_TO_UINT(character) > 0x7F) {
            g_string_append_unichar(all, GPOINTER_TO_UINT(character));
        }
    }
    return missing_with(all->str, NULL);
}

static bool is_needed_font(const Asset *asset, const char *families, const char *missing) {
    MediaInfo info = {0};
    if (!media_sniff(asset->bytes, &info.kind) || info.kind != MEDIA_FONT ||
        !media_probe(asset->bytes, &info, &(Error){0})) {
        return false;
    }
    g_autofree char *family = g_utf8_casefold(info.family, -1);
    g_autofree char *still_missing = missing_with(missing, asset);
    return (*family && strstr(families, family)) || strlen(still_missing) < strlen(missing);
}

/* An uploaded font also serves a text that names its family, or has a character that only it has.
 */
static bool add_fonts(Packing *self, Error *error) {
    Store *store = self->vocabulary->store;
    g_autofree char *families = g_utf8_casefold(self->families->str, -1);
    g_autofree char *missing = missing_characters(self);
    if (!*families && !*missing) {
        return true;
    }
    g_autoptr(GArray) entries = store_list(store, &asset_collection, error);
    for (guint i = 0; entries && i < entries->len; i++) {
        const char *name = g_array_index(entries, StoreEntry, i).name;
        Asset asset = {0};
        const bool needed = shape_may_be_font(name) &&
                            asset_open(store, NULL, name, &asset, &(Error){0}) &&
                            is_needed_font(&asset, families, missing);
        g_autoptr(GBytes) bytes = asset.bytes;
        g_autofree char *given = needed ? put(self, &asset_collection, name, bytes, error) : NULL;
        if (needed && !given) {
            return false;
        }
    }
    return entries != NULL;
}

static GBytes *pack(Packing *self, const Collection *collection, const char *name,
                    const FoundFile *document, Error *error) {
    g_autoptr(Bundle) bundle = bundle_new();
    g_autoptr(GString) families = g_string_new(NULL);
    g_autoptr(GHashTable) characters = g_hash_table_new(NULL, NULL);
    *self = (Packing){self->vocabulary, self->held, bundle, families, characters};
    g_autoptr(GBytes) text =
        carry_needs(&(Carrier){self, find, put}, document->bytes, document->place, error);
    return text && add_fonts(self, error) ? bundle_write(bundle, collection, name, text, error)
                                          : NULL;
}

GBytes *pack_stored(const Vocabulary *vocabulary, const Collection *collection, const char *name,
                    Error *error) {
    Packing packing = {.vocabulary = vocabulary};
    FoundFile found = {0};
    GBytes *zip = find_document(&packing, collection, name, &found, error)
                      ? pack(&packing, collection, name, &found, error)
                      : NULL;
    g_bytes_unref(found.bytes);
    g_free(found.place);
    return zip;
}

GBytes *pack_scene(const Vocabulary *vocabulary, const FrozenScene *frozen, Error *error) {
    cJSON *written = document_new(&scene_collection);
    const bool whole = scene_write_design(frozen, written, error);
    g_autoptr(cJSON) json = json_reread(written);
    g_autoptr(GBytes) text = document_print(json);
    g_autoptr(GHashTable) held = held_by_scene(frozen);
    return whole ? pack(&(Packing){.vocabulary = vocabulary, .held = held}, &scene_collection,
                        "design", &(FoundFile){text, NULL}, error)
                 : NULL;
}
