#include "control/library/unpack.h"

#include "bundle/carry.h"
#include "control/scene_command.h"
#include "control/show_report.h"
#include "media/media.h"
#include "protocol/design.h"
#include "store/document.h"
#include "json/equal.h"

typedef struct {
    Call *call;
    Store *store;
    UserPresets *presets;
    const Bundle *bundle;
    const char *replacing; /* the name that is kept for its document; may be NULL */
    GArray *made;          /* of BundleFile, with no bytes */
    cJSON *renamed;
} Unpacking;

static bool blame(const Collection *collection, const char *name, Error *error) {
    const Error cause = *error;
    return error_set(error, cause.code, cause.path, "the %s '%s': %s", collection->noun, name,
                     cause.message);
}

/* Not the likes of desktop.ini. */
static bool is_asset(const BundleFile *file) {
    return file->collection == &asset_collection && media_sniff(file->bytes, &(MediaKind){0});
}

bool unpack_check_assets(const Bundle *bundle, Error *error) {
    for (guint i = 0; i < bundle->files->len; i++) {
        const BundleFile *file = bundle->files->pdata[i];
        if (is_asset(file) && !media_probe(file->bytes, &(MediaInfo){0}, error)) {
            error->code = error->code == ERROR_BAD_VALUE ? ERROR_BAD_ASSET : error->code;
            return blame(file->collection, file->name, error);
        }
    }
    return true;
}

static cJSON *parse(GBytes *text, const Collection *collection, Error *error) {
    g_autoptr(cJSON) field = cJSON_CreateStringReference(g_bytes_get_data(text, NULL));
    return document_given(field, collection, error);
}

static bool find(void *data, const Reference *reference, const char *place G_GNUC_UNUSED,
                 FoundFile *found, Error *error) {
    const Unpacking *self = data;
    const BundleFile *file =
        bundle_find(self->bundle, reference_collection(reference->kind), reference->name);
    if (file && file->collection == &asset_collection && !is_asset(file)) {
        return error_set(error, ERROR_BAD_ASSET, "", "'%s' is no picture or font", file->name);
    }
    g_autoptr(cJSON) preset = file && reference->kind == REFERENCE_PRESET
                                  ? parse(file->bytes, &preset_collection, &(Error){0})
                                  : NULL;
    const bool meant = !preset || g_strcmp0(json_text_at(preset, "effect"), reference->effect) == 0;
    found->bytes = file && meant ? g_bytes_ref(file->bytes) : NULL;
    return true;
}

/* With all that it needs in the store. A preset leaves its effect in `type`. */
static bool check(const Unpacking *self, const Collection *collection, const cJSON *json,
                  GBytes *text, const EffectType **type, Error *error) {
    g_auto(Reader) reader = reader_new(self->call->control->vocabulary);
    if (collection == &preset_collection) {
        return presets_read_own(&reader, json, type, &(Preset){0}, error);
    }
    if (collection == &scene_collection) {
        Command batch;
        const bool sound = design_read(&reader, json, 0, &batch, error);
        if (sound) {
            command_review(&batch, self->call->reply);
        }
        return sound;
    }
    g_autoptr(Show) show =
        show_read(&(ShowSource){.text = text}, reader.vocabulary, LIMIT_SHOW_FAULTS);
    cJSON_DeleteItemFromObject(self->call->reply, "warnings");
    return show_report(show, NULL, self->call->reply, error);
}

typedef enum {
    NAME_FREE,
    NAME_SAME,
    NAME_TAKEN
} NameUse;

static NameUse use_of(const Unpacking *self, const Collection *collection, const char *name,
                      const cJSON *json, const EffectType *type) {
    if (self->replacing && collection == self->bundle->document->collection &&
        store_names_equal(name, self->replacing)) {
        return NAME_TAKEN;
    }
    Error absent;
    g_autoptr(GBytes) text = collection == &show_collection
                                 ? show_fetch(self->store, name, &absent)
                                 : store_read(self->store, collection, name, &absent);
    if (!text) {
        const Presets *presets = self->call->control->vocabulary->presets;
        const bool built_in = type && presets_built_in(presets, type, name);
        return built_in || absent.code == ERROR_TOO_LARGE ? NAME_TAKEN : NAME_FREE;
    }
    g_autoptr(cJSON) holder = g_bytes_get_size(text) ? parse(text, collection, &absent) : NULL;
    return json_equal(holder, json) ? NAME_SAME : NAME_TAKEN;
}

static bool write_document(const Unpacking *self, const Collection *collection, const char *name,
                           const cJSON *json, GBytes *text, Error *error) {
    if (collection == &preset_collection) {
        return user_presets_save(self->presets, name, json, error);
    }
    if (collection == &scene_collection) {
        return document_save_json(self->store, collection, name, json, error);
    }
    return document_save(self->store, collection, name, g_bytes_get_data(text, NULL),
                         g_bytes_get_size(text), error);
}

static char *put_document(const Unpacking *self, const Collection *collection, const char *name,
                          GBytes *text, bool replaces, bool *made, Error *error) {
    g_autoptr(cJSON) json = parse(text, collection, error);
    const EffectType *type = NULL;
    if (!json || !check(self, collection, json, text, &type, error)) {
        blame(collection, name, error);
        return NULL;
    }
    for (int number = 1;; number++) {
        g_autofree char *numbered = store_numbered_name(collection, name, number);
        const NameUse use = replaces ? NAME_FREE : use_of(self, collection, numbered, json, type);
        *made = use == NAME_FREE && write_document(self, collection, numbered, json, text, error);
        if (use != NAME_TAKEN) {
            return *made || use == NAME_SAME ? g_steal_pointer(&numbered) : NULL;
        }
    }
}

static char *put(void *data, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error) {
    const Unpacking *self = data;
    bool made = false;
    char *given = collection == &asset_collection
                      ? asset_add(self->store, name, bytes, &made, error)
                      : put_document(self, collection, name, bytes, false, &made, error);
    if (made) {
        g_array_append_vals(self->made, &(BundleFile){collection, g_strdup(given), NULL}, 1);
    }
    g_autofree char *path = g_strconcat(collection->folder, "/", name, NULL);
    if (given && !g_str_equal(given, name) && !json_at(self->renamed, path)) {
        cJSON_AddStringToObject(self->renamed, path, given);
    }
    return given;
}

/* A font that a text needs by its family is named nowhere. */
static bool put_assets(Unpacking *self, Error *error) {
    for (guint i = 0; i < self->bundle->files->len; i++) {
        const BundleFile *file = self->bundle->files->pdata[i];
        const bool wanted = is_asset(file);
        g_autofree char *given =
            wanted ? put(self, file->collection, file->name, file->bytes, error) : NULL;
        if (wanted && !given) {
            return false;
        }
    }
    return true;
}

static char *put_all(Unpacking *self, Error *error) {
    const char *replacing = self->replacing;
    const BundleFile *document = self->bundle->document;
    if (!put_assets(self, error)) {
        return NULL;
    }
    g_autoptr(GBytes) text = carry_needs(&(Carrier){self, find, put}, document->bytes, NULL, error);
    if (!text) {
        blame(document->collection, document->name, error);
        return NULL;
    }
    return replacing
               ? put_document(self, document->collection, replacing, text, true, &(bool){0}, error)
               : put(self, document->collection, document->name, text, error);
}

static void take_back(const Unpacking *self, const BundleFile *file) {
    Error error;
    if (file->collection == &preset_collection
            ? !user_presets_delete(self->presets, file->name, &error)
            : !store_delete(self->store, file->collection, file->name, &error)) {
        store_report(self->store, "part of a refused bundle is left: %s", error.message);
    }
}

bool unpack_store(Call *call, const Bundle *bundle, const char *replacing, Error *error) {
    const Control *control = call->control;
    g_autoptr(GArray) made = g_array_new(FALSE, FALSE, sizeof(BundleFile));
    Unpacking self = {call,
                      control->desc.store,
                      control->vocabulary->presets->own,
                      bundle,
                      replacing,
                      made,
                      cJSON_AddObjectToObject(call->reply, "renamed")};
    g_autofree char *name = put_all(&self, error);
    for (guint i = 0; i < made->len; i++) {
        const BundleFile *file = &g_array_index(made, BundleFile, i);
        if (!name) {
            take_back(&self, file);
        }
        g_free(file->name);
    }
    json_put_text(call->reply, "kind", bundle->document->collection->noun);
    json_put(call->reply, "name", name ? cJSON_CreateString(name) : NULL);
    return name != NULL;
}
