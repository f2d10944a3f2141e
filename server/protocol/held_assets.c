#include "protocol/held_assets.h"

#include "core/stage.h"
#include "store/assets.h"

static void hold(GHashTable **held, const char *name, GBytes *bytes) {
    if (!*held) {
        *held =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    }
    g_hash_table_insert(*held, g_strdup(name), g_bytes_ref(bytes));
}

static void hold_image(GHashTable **held, const Image *image) {
    if (image) {
        hold(held, image->name, image->bytes);
    }
}

static void hold_shape(GHashTable **held, const Shape *shape) {
    if (!shape) {
        return;
    }
    const char *name = shape->kind == SHAPE_TEXT ? shape->font : shape->asset;
    for (size_t i = 0; name && i < shape->file_count; i++) {
        if (shape->files[i].named) {
            hold(held, name, shape->files[i].bytes);
        }
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        hold_shape(held, shape->children[i]);
    }
}

GHashTable *held_by_command(const Command *command) {
    GHashTable *held = NULL;
    Batch steps = command_steps(command);
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        hold_shape(&held, step->shape);
        hold_shape(&held, step->history.shape);
        for (size_t i = 0; i < step->params.count; i++) {
            hold_image(&held, step->params.items[i].value.image);
        }
    }
    return held;
}

GHashTable *held_by_scene(const FrozenScene *frozen) {
    GHashTable *held = NULL;
    hold_image(&held, frozen->stage->backdrop[0].image);
    for (guint i = 0; i < frozen->objects->len; i++) {
        const Object *object = frozen->objects->pdata[i];
        hold_shape(&held, object->burn.log ? object->burn.log->shape : NULL);
        for (int share = 0; share < object->morph.count; share++) {
            hold_shape(&held, object->morph.shares[share].shape);
        }
    }
    return held;
}

bool held_find(void *held, const Reference *reference, const char *place G_GNUC_UNUSED,
               FoundFile *found, Error *error G_GNUC_UNUSED) {
    GBytes *bytes = held && reference_collection(reference->kind) == &asset_collection
                        ? g_hash_table_lookup(held, reference->name)
                        : NULL;
    found->bytes = bytes ? g_bytes_ref(bytes) : NULL;
    return true;
}

typedef struct {
    GHashTable *held;
    Store *store;
} Storing;

static bool find(void *self, const Reference *reference, const char *place, FoundFile *found,
                 Error *error) {
    return held_find(((const Storing *)self)->held, reference, place, found, error);
}

static char *put(void *self, const Collection *collection G_GNUC_UNUSED, const char *name,
                 GBytes *bytes, Error *error) {
    return asset_add(((const Storing *)self)->store, name, bytes, NULL, error);
}

GBytes *held_store(GHashTable *held, GBytes *document, Store *store, Error *error) {
    return held ? carry_needs(&(Carrier){&(Storing){held, store}, find, put}, document, NULL, error)
                : g_bytes_ref(document);
}
