/* Owns what reading JSON allocates, so that a Command can stay plain data. Its strings point into
 * the JSON itself. One thread at a time. */
#pragma once

#include "core/effect_type.h"
#include "core/image.h"
#include "core/shape.h"
#include "core/timecode.h"
#include "store/assets.h"
#include "json/json.h"

typedef struct CommandSet CommandSet;
typedef struct Presets Presets;

/* All that a word in a message may stand for. Any thread may read it. */
typedef struct {
    const Catalog *catalog;
    const CommandSet *commands;
    Presets *presets;
    Store *store; /* NULL when there is no state directory */
} Vocabulary;

typedef struct {
    const Vocabulary *vocabulary;
    Time unix_now;         /* for an error about a `when` */
    TimecodeBase timecode; /* of the show, for a time that counts frames */
    bool no_disk;          /* it finds no asset, and sets the next instead */
    bool wanted_disk;      /* what it has read is of no use, and must be read again on a worker */
    GPtrArray *blocks;
    GPtrArray *shapes;
    GSList *images;
    const char *folder;    /* where assets are looked for before the store; may be NULL */
    const char *resources; /* the same, for a folder that is built into the program */
    GHashTable *assets;    /* those that have been opened, by name */
    GHashTable *opened;    /* the same for users' presets */
    GSList *trees;
    const ShapeFile *fonts; /* those in the store, once a text has needed them */
    size_t font_count;
} Reader;

Reader reader_new(const Vocabulary *vocabulary);
void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

/* Both last until reader_clear(). The memory starts as zeros. */
void *reader_alloc(Reader *reader, size_t count, size_t size);
const Shape *reader_shape(Reader *reader, const Shape *model);

/* Takes over `json`, which may be NULL, until reader_clear(), and returns it. */
cJSON *reader_keep(Reader *reader, cJSON *json);

/* Lasts until reader_clear(). NULL comes with an error. */
const Asset *reader_asset(Reader *reader, const char *name, Error *error);

/* The same for an asset that must be a picture. */
const Image *reader_image(Reader *reader, const char *name, Error *error);

/* The store's assets, as store_list() gives them. */
GArray *reader_asset_names(Reader *reader, Error *error);
