#include "render/shapes/sdf_cache.h"

#include "render/gl/atlas.h"
#include "sdf/baker.h"

#include <string.h>

enum {
    TEXELS_MAX = 1 << 21,
    TEXELS_MIN = 1 << 9,
    /* Kept beyond what is in use, for shows that come back to a shape. */
    SPARE_ENTRIES = 256,
    SPARE_TEXELS = 1 << 21,
};

typedef struct {
    const Shape *shape;
    SdfGrid *grid; /* NULL until the first is made */
    int corner[3];
    uint64_t last_used;
    Time asked, arrived; /* the same, unless it came late and has yet to catch up */
    bool in_pool;
    TexelBudget budget; /* that it was last baked within */
    BakeJob *job;       /* NULL unless it is being baked */
    char *failure;
    bool reported; /* whether that is among the problems */
} CacheEntry;

struct SdfCache {
    GHashTable *entries; /* by form */
    GPtrArray *failed;   /* the entries that have a failure */
    Baker *baker;
    Feedback *feedback;
    Texture pool;
    Atlas atlas;
    int largest[2]; /* that the atlas may grow to */
    uint64_t frame;
    Time now;
    size_t used, used_before; /* entries asked for in this frame and the one before */
    size_t texels, used_texels;
    bool homeless; /* whether a grid that was asked for in this frame is not in the pool */
};

static const Time CATCH_UP_MAX = TIME_SECOND / 3;

static const int FIRST_SIZE[2] = {SDF_GRID_ROW, 256};
static const int HARDWARE_SIZE[2] = {16384, 2048};
/* A software renderer's textures take the program's own memory. */
static const int SOFTWARE_SIZE[2] = {4096, 1024};

static void free_entry(SdfCache *cache, CacheEntry *entry) {
    feedback_note_bake(cache->feedback, entry->shape->bake_key, NULL, 0);
    if (entry->failure) {
        feedback_withdraw(cache->feedback, entry);
        g_ptr_array_remove_fast(cache->failed, entry);
    }
    shape_unref(entry->shape);
    sdf_grid_free(entry->grid);
    g_free(entry->failure);
    g_free(entry);
}

static gboolean free_if_idle(gpointer key G_GNUC_UNUSED, gpointer value, gpointer data) {
    SdfCache *cache = data;
    CacheEntry *entry = value;
    const bool idle = !cache->baker || (entry->last_used != cache->frame && !entry->job);
    if (idle) {
        free_entry(cache, entry);
    }
    return idle;
}

/* The grids have to be laid out again. */
static void take_pool(SdfCache *cache, Texture pool) {
    texture_free(&cache->pool);
    cache->pool = pool;
    cache->atlas = (Atlas){.size = {pool.width, pool.height, 1}};
}

static Texture pool_new(const int size[2]) {
    return texture_new(GL_RG16_SNORM, size[0], size[1], 0, GL_CLAMP_TO_EDGE);
}

SdfCache *sdf_cache_new(Feedback *feedback) {
    SdfCache *cache = g_new0(SdfCache, 1);
    cache->entries = g_hash_table_new(g_int64_hash, g_int64_equal);
    cache->failed = g_ptr_array_new();
    cache->baker = baker_new();
    cache->feedback = feedback;
    memcpy(cache->largest, gpu_is_software() ? SOFTWARE_SIZE : HARDWARE_SIZE,
           sizeof cache->largest);
    take_pool(cache, pool_new(FIRST_SIZE));
    return cache;
}

void sdf_cache_free(SdfCache *cache) {
    g_clear_pointer(&cache->baker, baker_free);
    g_hash_table_foreach_remove(cache->entries, free_if_idle, cache);
    g_ptr_array_unref(cache->failed);
    g_hash_table_unref(cache->entries);
    texture_free(&cache->pool);
    feedback_withdraw(cache->feedback, cache);
    g_free(cache);
}

const int *sdf_cache_size(const SdfCache *cache) {
    return cache->atlas.size;
}

const Texture *sdf_cache_give_up(SdfCache *cache, int side, int *left) {
    g_assert(side <= cache->largest[1] && g_hash_table_size(cache->entries) == 0);
    take_pool(cache, pool_new(cache->largest));
    *left = cache->atlas.size[0] = cache->largest[0] -= side;
    return &cache->pool;
}

bool sdf_cache_settled(const SdfCache *cache) {
    return baker_idle(cache->baker);
}

static size_t texels_of(const SdfGrid *grid) {
    return grid ? (size_t)grid->width * grid->height : 0;
}

static void place(SdfCache *cache, CacheEntry *entry) {
    const SdfGrid *grid = entry->grid;
    cache->texels += texels_of(grid);
    entry->in_pool =
        atlas_place(&cache->atlas, (int[]){grid->width, grid->height, 1}, entry->corner);
    if (entry->in_pool) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, entry->corner[0], entry->corner[1], grid->width,
                        grid->height, GL_RG, GL_SHORT, grid->texels);
    }
}

static int tallest_first(gconstpointer first, gconstpointer second) {
    const SdfGrid *a = ((const CacheEntry *)first)->grid;
    const SdfGrid *b = ((const CacheEntry *)second)->grid;
    return (b ? b->height : 0) - (a ? a->height : 0);
}

/* Returns whether there was room for all. */
static bool lay_out(SdfCache *cache) {
    bool all = true;
    cache->atlas = (Atlas){.size = {cache->atlas.size[0], cache->atlas.size[1], 1}};
    cache->texels = 0;
    g_autoptr(GList) entries = g_list_sort(g_hash_table_get_values(cache->entries), tallest_first);
    for (const GList *link = entries; link && ((CacheEntry *)link->data)->grid; link = link->next) {
        place(cache, link->data);
        all &= ((CacheEntry *)link->data)->in_pool;
    }
    return all;
}

/* Doubles the pool, if it may: in height first, and then in width. */
static bool grow(SdfCache *cache) {
    int size[2] = {cache->atlas.size[0], cache->atlas.size[1]};
    const int axis = size[1] < cache->largest[1];
    if (size[axis] == cache->largest[axis]) {
        return false;
    }
    size[axis] *= 2;
    Texture pool = pool_new(size);
    g_autoptr(GError) cause = NULL;
    const bool grown = gpu_allocated("more shapes", &cause);
    if (grown) {
        take_pool(cache, pool);
    } else {
        texture_free(&pool);
        memcpy(cache->largest, cache->atlas.size, sizeof cache->largest);
        feedback_report(cache->feedback, cache, "shapes are coarser: %s", cause->message);
    }
    texture_sample(&cache->pool, UNIT_SDF_ATLAS);
    return grown;
}

static bool make_room(SdfCache *cache) {
    bool enough = lay_out(cache);
    while (!enough && grow(cache)) {
        enough = lay_out(cache);
    }
    return enough;
}

/* Returns whether there was room for it. */
static bool take_in(SdfCache *cache, const BakeJob *job, Time now) {
    CacheEntry *entry = g_hash_table_lookup(cache->entries, &job->shape->bake_key);
    entry->job = NULL;
    if (!job->grid) {
        return true;
    }
    if (!entry->grid) {
        entry->arrived = now;
    }
    cache->texels -= texels_of(entry->grid);
    sdf_grid_free(entry->grid);
    entry->grid = job->grid;
    entry->budget = job->budget;
    if (job->error.code != ERROR_NONE && !entry->failure) {
        entry->failure = g_strdup(job->error.message);
        g_ptr_array_add(cache->failed, entry);
    }
    const BakeNote note = {*entry->grid, entry->failure != NULL};
    feedback_note_bake(cache->feedback, entry->shape->bake_key, &note, sizeof note);
    place(cache, entry);
    return entry->in_pool && !cache->homeless;
}

/* A failure is a problem for as long as its shape is on stage. */
static void report_failures(const SdfCache *cache) {
    for (unsigned i = 0; i < cache->failed->len; i++) {
        CacheEntry *entry = cache->failed->pdata[i];
        const bool used = entry->last_used == cache->frame;
        if (used && !entry->reported) {
            feedback_report(cache->feedback, entry, "%s", entry->failure);
        } else if (!used && entry->reported) {
            feedback_withdraw(cache->feedback, entry);
        }
        entry->reported = used;
    }
}

void sdf_cache_begin_frame(SdfCache *cache, Time now) {
    texture_sample(&cache->pool, UNIT_SDF_ATLAS);
    const size_t spare = cache->homeless ? 0 : SPARE_ENTRIES;
    const bool crowded = g_hash_table_size(cache->entries) > cache->used + spare ||
                         cache->texels > cache->used_texels + SPARE_TEXELS;
    bool full = false;
    for (BakeJob *job; (job = baker_collect(cache->baker)); g_free(job)) {
        full |= !take_in(cache, job, now);
    }
    if (crowded || (full && !make_room(cache))) {
        g_hash_table_foreach_remove(cache->entries, free_if_idle, cache);
        make_room(cache);
    }
    report_failures(cache);
    baker_tend(cache->baker);
    cache->frame++;
    cache->now = now;
    cache->homeless = false;
    cache->used_before = cache->used;
    cache->used = cache->used_texels = 0;
}

/* The more grids there are, the coarser each one is, so that they all fit. One may keep half as
 * much again as its share. Rows packed from the tallest down take at most twice their area and one
 * more row, and no row is more than half the pool high: hence a sixth. */
static TexelBudget fair_share(const SdfCache *cache) {
    const size_t pool = (size_t)cache->largest[0] * cache->largest[1];
    const size_t share = pool / 6 / MAX(MAX(cache->used, cache->used_before), 1);
    return (TexelBudget){CLAMP(share, TEXELS_MIN, TEXELS_MAX), cache->largest[0],
                         cache->largest[1] / 2};
}

static bool wants_making(const CacheEntry *entry, TexelBudget share) {
    const SdfGrid *grid = entry->grid;
    return !grid || texels_of(grid) > share.texels * 3 / 2 || grid->width > share.width ||
           grid->height > share.height ||
           (grid->cramped && share.texels > 4 * entry->budget.texels);
}

static float arrival_of(CacheEntry *entry, Time now) {
    const Time missed = MIN(entry->arrived - entry->asked, CATCH_UP_MAX);
    const Time since = now - entry->arrived;
    if (since >= 0 && since < missed) {
        return (float)since / (float)missed;
    }
    entry->asked = entry->arrived;
    return 1;
}

bool sdf_cache_find(SdfCache *cache, const Shape *shape, CachedGrid *stored) {
    CacheEntry *entry = g_hash_table_lookup(cache->entries, &shape->bake_key);
    if (!entry) {
        entry = g_new0(CacheEntry, 1);
        entry->shape = shape_ref(shape);
        entry->asked = cache->now;
        g_hash_table_insert(cache->entries, (gpointer)&shape->bake_key, entry);
    }
    if (entry->last_used != cache->frame) {
        entry->last_used = cache->frame;
        cache->used++;
        cache->used_texels += texels_of(entry->grid);
    }

    const TexelBudget share = fair_share(cache);
    if (entry->job) {
        entry->job->wanted = true;
    } else if (wants_making(entry, share)) {
        entry->job = baker_start(cache->baker, entry->shape, share);
    }
    if (!entry->in_pool) {
        cache->homeless |= entry->grid != NULL;
        return false;
    }
    *stored = (CachedGrid){
        entry->grid, {entry->corner[0], entry->corner[1]}, arrival_of(entry, cache->now)};
    return true;
}
