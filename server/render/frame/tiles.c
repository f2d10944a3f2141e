#include "render/frame/tiles.h"

#include "render/gl/gpu.h"
#include "render/gl/slices.h"

#include <string.h>

enum {
    TILES_MAX = 8192,
    SLICE_VISITS = 1 << 24, /* pixels, times the items over each, times their cost */
};

/* The words of a tile's list that are yet to be filled. */
typedef struct {
    uint32_t next, end;
} TileList;

struct Tiles {
    uint32_t counts[TILES_MAX], zone_counts[TILES_MAX];
    TileList lists[TILES_MAX];
    uint32_t words[TILES_MAX * (TILE_HEADER_WORDS + TILE_DEPTH)];
    GpuBuffer buffer;
    int side;            /* pixels */
    int zoned, occupied; /* tiles; those of the zone have the first headers */
};

Tiles *tiles_new(void) {
    Tiles *tiles = g_new0(Tiles, 1);
    tiles->buffer = buffer_new(BUFFER_TILES, sizeof tiles->words);
    return tiles;
}

void tiles_free(Tiles *tiles) {
    buffer_free(&tiles->buffer);
    g_free(tiles);
}

static inline Rect in_tiles(const View *view, Rect rect, int side) {
    rect = view_crop(view, rect);
    if (rect_is_empty(rect)) {
        return (Rect){0};
    }
    return (Rect){rect.x0 / side, rect.y0 / side, groups_of(rect.x1, side),
                  groups_of(rect.y1, side)};
}

static uint32_t entries_at_depth(const uint32_t *counts, int total, uint32_t depth) {
    uint32_t entries = 0;
    for (int tile = 0; tile < total; tile++) {
        entries += MIN(counts[tile], depth);
    }
    return entries;
}

/* The longest that a list may be if all of them are to fit. */
static uint32_t affordable_depth(const uint32_t *counts, int total, size_t items) {
    uint32_t depth = TILE_DEPTH_MAX;
    while (items > TILE_DEPTH && entries_at_depth(counts, total, depth) > TILES_MAX * TILE_DEPTH) {
        depth = MAX(depth * 3 / 4, TILE_DEPTH);
    }
    return depth;
}

/* Writes a header for each tile that has anything in it. Returns the number of words in use. */
static uint32_t lay_out_lists(Tiles *tiles, int columns, int rows, size_t items, bool zoned) {
    tiles->zoned = tiles->occupied = 0;
    for (int tile = 0; tile < columns * rows; tile++) {
        tiles->occupied += tiles->counts[tile] > 0;
        tiles->zoned += zoned && tiles->counts[tile] > 0 && tiles->zone_counts[tile] > 0;
    }
    const uint32_t depth = affordable_depth(tiles->counts, columns * rows, items);
    uint32_t *header = tiles->words;
    uint32_t next = tiles->occupied * TILE_HEADER_WORDS;
    for (int inside = zoned; inside >= 0 && tiles->occupied > 0; inside--) {
        for (int tile = 0; tile < columns * rows; tile++) {
            if (zoned && (tiles->zone_counts[tile] > 0) != inside) {
                continue;
            }
            const uint32_t length = MIN(tiles->counts[tile], depth);
            tiles->lists[tile] = (TileList){next, next + length};
            if (length > 0) {
                *header++ = (uint32_t)(tile % columns) | (uint32_t)(tile / columns) << 16;
                *header++ = next;
                *header++ = next += length;
            }
        }
    }
    return next;
}

/* Each rectangle marks only its corners, and the sum of the marks up to a tile is its count. */
static void count_items(uint32_t *counts, const View *view, const Rect *rects, size_t count,
                        int side) {
    const int columns = groups_of(view->width, side);
    const int rows = groups_of(view->height, side);
    memset(counts, 0, sizeof *counts * columns * rows);
    Rect used = {columns, rows, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const Rect span = in_tiles(view, rects[i], side);
        if (rect_is_empty(span)) {
            continue;
        }
        used = rect_union(used, span);
        counts[span.y0 * columns + span.x0]++;
        if (span.x1 < columns) {
            counts[span.y0 * columns + span.x1]--;
        }
        if (span.y1 < rows) {
            counts[span.y1 * columns + span.x0]--;
        }
        if (span.x1 < columns && span.y1 < rows) {
            counts[span.y1 * columns + span.x1]++;
        }
    }
    for (int y = used.y0; y < MIN(used.y1 + 1, rows); y++) {
        uint32_t *row = counts + y * columns;
        uint32_t sum = 0;
        for (int x = used.x0; x < MIN(used.x1 + 1, columns); x++) {
            sum += row[x];
            row[x] = sum + (y > 0 ? row[x - columns] : 0);
        }
    }
}

/* Adds an item to each list in `span` that has room, and returns how many had. */
static uint32_t enlist(Tiles *tiles, uint32_t item, Rect span, int columns) {
    uint32_t added = 0;
    for (int y = span.y0; y < span.y1; y++) {
        TileList *row = tiles->lists + y * columns;
        for (TileList *list = row + span.x0; list < row + span.x1; list++) {
            if (list->next < list->end) {
                tiles->words[list->next++] = item;
                added++;
            }
        }
    }
    return added;
}

/* In the lists of the occupied tiles from `first` to `last`. */
static uint32_t entries_in(const Tiles *tiles, int first, int last) {
    return tiles->words[TILE_HEADER_WORDS * last + 2] - tiles->words[TILE_HEADER_WORDS * first + 1];
}

void tiles_start(const Tiles *tiles, bool in_zone, int cost) {
    const uint32_t most = slices_size(SLICE_VISITS / (tiles->side * tiles->side * cost));
    const int groups = tiles->side / TILE_GROUP_SIDE;
    const int end = in_zone ? tiles->zoned : tiles->occupied;
    int from = in_zone ? 0 : tiles->zoned;
    int done = 0;
    for (int tile = from + 1; tile < end && entries_in(tiles, from, end - 1) > most; tile++) {
        if (entries_in(tiles, from, tile) > most) {
            glUniform1ui(GPU_SLICE_LOCATION, from);
            glDispatchCompute(groups, groups, tile - from);
            if (!slices_after(++done)) {
                return;
            }
            from = tile;
        }
    }
    if (from < end) {
        glUniform1ui(GPU_SLICE_LOCATION, from);
        glDispatchCompute(groups, groups, end - from);
    }
}

static int side_for(const View *view) {
    int side = TILE_GROUP_SIDE;
    while (groups_of(view->width, side) * groups_of(view->height, side) > TILES_MAX) {
        side += TILE_GROUP_SIDE;
    }
    return side;
}

Rect tiles_covering(const View *view, Rect rect) {
    const int side = side_for(view);
    const Rect span = in_tiles(view, rect, side);
    return (Rect){span.x0 * side, span.y0 * side, span.x1 * side, span.y1 * side};
}

void tiles_list(Tiles *tiles, const View *view, const Rect *rects, size_t first, size_t count,
                const Rect *zone) {
    const int side = tiles->side = side_for(view);
    const int columns = groups_of(view->width, side);
    count_items(tiles->counts, view, rects + first, count, side);
    if (zone) {
        count_items(tiles->zone_counts, view, zone + first, count, side);
    }
    const uint32_t end = lay_out_lists(tiles, columns, groups_of(view->height, side), count, zone);
    if (tiles->occupied == 0) {
        return;
    }
    uint32_t item = (uint32_t)(first + count);
    for (uint32_t room = end - tiles->occupied * TILE_HEADER_WORDS; room > 0;) {
        item--;
        room -= enlist(tiles, item, in_tiles(view, rects[item], side), columns);
    }
    buffer_write(&tiles->buffer, 0, tiles->words, end * sizeof(uint32_t));
}

void tiles_dispatch(Tiles *tiles, const View *view, const Rect *rects, size_t first, size_t count,
                    int cost) {
    tiles_list(tiles, view, rects, first, count, NULL);
    tiles_start(tiles, false, cost);
    gpu_barrier();
}
