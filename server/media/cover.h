/* One byte a pixel, for how much of it is ink, and the ways of drawing on that. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t *at; /* top row first */
} Cover;

/* Both ends of each axis are within it. */
typedef struct {
    int low[2], high[2];
} Extent;

#define EXTENT_NONE ((Extent){{G_MAXINT, G_MAXINT}, {-1, -1}})

static inline void extent_add(Extent *extent, int x, int y) {
    *extent = (Extent){{MIN(extent->low[0], x), MIN(extent->low[1], y)},
                       {MAX(extent->high[0], x), MAX(extent->high[1], y)}};
}

/* 0 for none. */
static inline int extent_side(Extent extent, int axis) {
    return extent.high[axis] < 0 ? 0 : extent.high[axis] - extent.low[axis] + 1;
}

static inline int extent_longer(Extent extent) {
    return MAX(extent_side(extent, 0), extent_side(extent, 1));
}

static inline bool cover_is_ink(int level) {
    return level > 127;
}

/* 0 beyond its border. */
static inline int cover_level(const Cover *cover, int x, int y) {
    return x >= 0 && y >= 0 && x < cover->width && y < cover->height
               ? cover->at[(size_t)y * cover->width + x]
               : 0;
}

/* Whether it is ink and a neighbour is not, or the other way round. */
static inline bool cover_is_edge(const Cover *cover, int x, int y) {
    const int own = cover_level(cover, x, y);
    return cover_is_ink(
        (own ^ cover_level(cover, x - 1, y)) | (own ^ cover_level(cover, x + 1, y)) |
        (own ^ cover_level(cover, x, y - 1)) | (own ^ cover_level(cover, x, y + 1)));
}

/* With no ink. */
Cover cover_new(int width, int height);
void cover_clear(Cover *cover);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cover, cover_clear)

Extent cover_extent(const Cover *cover);
void cover_invert(Cover *cover);

/* Adds a disc with a soft edge. Pixels' middles are at whole numbers. */
void cover_dab(Cover *cover, float x, float y, float radius);

/* Pixels above 0 that touch, if only at a corner. */
typedef struct {
    const int *pixels; /* their places in the cover */
    size_t count;
    Extent extent;
} Blob;

/* `visit` must not change the cover. */
void cover_each_blob(const Cover *cover, void (*visit)(const Blob *blob, void *user), void *user);
