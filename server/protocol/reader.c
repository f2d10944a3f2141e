#include "protocol/reader.h"

#include "media/media.h"

#include <gio/gio.h>

static void unref_shape(void *shape) {
    shape_unref(shape);
}

Reader reader_new(const Vocabulary *vocabulary) {
    return (Reader){.vocabulary = vocabulary,
                    .blocks = g_ptr_array_new_with_free_func(g_free),
                    .shapes = g_ptr_array_new_with_free_func(unref_shape)};
}

static void unref_image(void *image) {
    image_unref(image);
}

void reader_clear(Reader *reader) {
    g_clear_slist(&reader->images, unref_image);
    g_ptr_array_unref(reader->blocks);
    g_ptr_array_unref(reader->shapes);
    g_clear_pointer(&reader->assets, g_hash_table_unref);
    g_clear_pointer(&reader->opened, g_hash_table_unref);
    g_clear_slist(&reader->trees, json_free);
}

void *reader_alloc(Reader *reader, size_t count, size_t size) {
    void *block = g_malloc0_n(count, size);
    g_ptr_array_add(reader->blocks, block);
    return block;
}

const Shape *reader_shape(Reader *reader, const Shape *model) {
    const Shape *shape = shape_new(model);
    g_ptr_array_add(reader->shapes, (Shape *)shape);
    return shape;
}

cJSON *reader_keep(Reader *reader, cJSON *json) {
    reader->trees = g_slist_prepend(reader->trees, json);
    return json;
}

static void free_asset(void *data) {
    g_autofree Asset *asset = data;
    g_bytes_unref(asset->bytes);
}

static bool open_built_in(const Reader *reader, const char *name, Asset *asset) {
    g_autofree char *path =
        reader->resources ? g_strjoin("/", reader->resources, name, NULL) : NULL;
    *asset = (Asset){path ? g_resources_lookup_data(path, 0, NULL) : NULL, g_str_hash(name)};
    return asset->bytes != NULL;
}

static bool may_use_disk(Reader *reader, Error *error) {
    reader->wanted_disk = reader->no_disk;
    return !reader->no_disk ||
           error_set(error, ERROR_UNAVAILABLE, "", "assets are read on a worker");
}

const Asset *reader_asset(Reader *reader, const char *name, Error *error) {
    if (!may_use_disk(reader, error)) {
        return NULL;
    }
    if (!reader->assets) {
        reader->assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_asset);
    }
    Asset *asset = g_hash_table_lookup(reader->assets, name);
    Asset opened;
    if (!asset && (open_built_in(reader, name, &opened) ||
                   asset_open(reader->vocabulary->store, reader->folder, name, &opened, error))) {
        asset = g_memdup2(&opened, sizeof opened);
        g_hash_table_insert(reader->assets, g_strdup(name), asset);
    }
    return asset;
}

const Image *reader_image(Reader *reader, const char *name, Error *error) {
    const Asset *asset = reader_asset(reader, name, error);
    MediaKind kind = MEDIA_FONT;
    if (!asset) {
        return NULL;
    }
    if (!media_sniff(asset->bytes, &kind) || kind == MEDIA_FONT) {
        error_set(error, ERROR_BAD_ASSET, "", "'%.128s' is not a PNG, JPEG, WebP or SVG", name);
        return NULL;
    }
    const Image *image = image_new(name, asset->bytes, asset->stamp);
    reader->images = g_slist_prepend(reader->images, (Image *)image);
    return image;
}

GArray *reader_asset_names(Reader *reader, Error *error) {
    return may_use_disk(reader, error)
               ? store_list(reader->vocabulary->store, &asset_collection, error)
               : NULL;
}
