#include "render/frame/tiles.h"

#include "render/gl/gpu.h"
#include "render/gl/slices.h"

#include <string.h>

enum {
    TILES_MAX = 8192,
    SLICE_VISITS = 1 << 24, /* pixels, times the items over each, times their cost */
};

struct Tiles {
    uint32_t counts[TILES_MAX];
    uint32_t cursors[TILES_MAX];
    uint32_t words[TILES_MAX * (TILE_HEADER_WORDS + TILE_DEPTH)];
    GpuBuffer buffer;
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

static Rect in_tiles(const View *view, Rect rect, int side) {
    rect = view_crop(view, rect);
    if (rect_is_empty(rect)) {
        return (Rect){0};
    }
    return (Rect){rect.x0 / side, rect.y0 / side, groups_of(rect.x1, side),
                  groups_of(rect.y1, side)};
}

static uint32_t entries_at_depth(const Tiles *tiles, int total, uint32_t depth) {
    uint32_t entries = 0;
    for (int tile = 0; tile < total; tile++) {
        entries += MIN(tiles->counts[tile], depth);
    }
    return entries;
}

/* The longest that a list may be if all of them are to fit. */
static uint32_t affordable_depth(const Tiles *tiles, int total) {
    uint32_t depth = TILE_DEPTH_MAX;
    while (entries_at_depth(tiles, total, depth) > TILES_MAX * TILE_DEPTH) {
        depth = MAX(depth * 3 / 4, TILE_DEPTH);
    }
    return depth;
}

/* Writes a header for each tile that has anything in it, and returns how many have. */
static int lay_out_lists(Tiles *tiles, int columns, int total, uint32_t *end) {
    int occupied = 0;
    for (int tile = 0; tile < total; tile++) {
        occupied += tiles->counts[tile] > 0;
    }
    const uint32_t depth = affordable_depth(tiles, total);
    uint32_t *header = tiles->words;
    *end = occupied * TILE_HEADER_WORDS;
    for (int tile = 0; tile < total; tile++) {
        if (tiles->counts[tile] == 0) {
            continue;
        }
        tiles->counts[tile] = MIN(tiles->counts[tile], depth);
        tiles->cursors[tile] = *end;
        *header++ = (uint32_t)(tile % columns) | (uint32_t)(tile / columns) << 16;
        *header++ = *end;
        *end += tiles->counts[tile];
        *header++ = *end;
    }
    return occupied;
}

static void count_items(uint32_t *counts, const View *view, const Rect *rects, size_t count,
                        int side) {
    const int columns = groups_of(view->width, side);
    memset(counts, 0, sizeof *counts * columns * groups_of(view->height, side));
    for (size_t i = 0; i < count; i++) {
        const Rect span = in_tiles(view, rects[i], side);
        for (int y = span.y0; y < span.y1; y++) {
            for (int x = span.x0; x < span.x1; x++) {
                counts[y * columns + x]++;
            }
        }
    }
}

/* Adds an item to each list in `span` that has room, and returns how many had. */
static uint32_t enlist(Tiles *tiles, uint32_t item, Rect span, int columns) {
    uint32_t added = 0;
    for (int y = span.y0; y < span.y1; y++) {
        for (int tile = y * columns + span.x0; tile < y * columns + span.x1; tile++) {
            if (tiles->counts[tile] > 0) {
                tiles->counts[tile]--;
                tiles->words[tiles->cursors[tile]++] = item;
                added++;
            }
        }
    }
    return added;
}

static void dispatch_in_slices(const Tiles *tiles, int side, int occupied, int cost) {
    const uint32_t most = slices_size(SLICE_VISITS / (side * side * cost));
    const int groups = side / TILE_GROUP_SIDE;
    int from = 0;
    for (int tile = 1; tile < occupied; tile++) {
        if (tiles->words[TILE_HEADER_WORDS * tile + 2] -
                tiles->words[TILE_HEADER_WORDS * from + 1] >
            most) {
            glUniform1ui(GPU_SLICE_LOCATION, from);
            glDispatchCompute(groups, groups, tile - from);
            if (!slices_continue()) {
                return;
            }
            from = tile;
        }
    }
    glUniform1ui(GPU_SLICE_LOCATION, from);
    gpu_dispatch(groups, groups, occupied - from);
}

void tiles_dispatch_in(Tiles *tiles, const View *view, const Rect *rects, size_t first,
                       size_t count, int cost, TileZone zone) {
    int side = TILE_GROUP_SIDE;
    while (groups_of(view->width, side) * groups_of(view->height, side) > TILES_MAX) {
        side += TILE_GROUP_SIDE;
    }
    const int columns = groups_of(view->width, side);
    const int total = columns * groups_of(view->height, side);

    count_items(tiles->counts, view, rects + first, count, side);
    if (zone.rects) {
        count_items(tiles->cursors, view, zone.rects + first, count, side);
        for (int tile = 0; tile < total; tile++) {
            tiles->counts[tile] *= (tiles->cursors[tile] > 0) == zone.inside;
        }
    }
    uint32_t end = 0;
    const int occupied = lay_out_lists(tiles, columns, total, &end);
    if (occupied == 0) {
        return;
    }
    uint32_t item = (uint32_t)(first + count);
    for (uint32_t room = end - occupied * TILE_HEADER_WORDS; room > 0;) {
        item--;
        room -= enlist(tiles, item, in_tiles(view, rects[item], side), columns);
    }
    buffer_write(&tiles->buffer, 0, tiles->words, end * sizeof(uint32_t));
    dispatch_in_slices(tiles, side, occupied, cost);
}

void tiles_dispatch(Tiles *tiles, const View *view, const Rect *rects, size_t first, size_t count,
                    int cost) {
    tiles_dispatch_in(tiles, view, rects, first, count, cost, (TileZone){0});
}
