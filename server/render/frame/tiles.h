/* Sorts things to draw into screen tiles, so that a pixel looks only at what may cover it and
 * empty tiles cost nothing. Shaders read the lists through lib/tiles.glsl. Render thread only. */
#pragma once

#include "render/frame/view.h"

/* Tiles list only the nearest things, which bounds the time that a dispatch can take: always this
 * many, and up to the next where the rest of the picture leaves room. */
enum {
    TILE_DEPTH = 96,
    TILE_DEPTH_MAX = 2048
};

typedef struct Tiles Tiles;

Tiles *tiles_new(void);
void tiles_free(Tiles *tiles);

/* Runs the current program over every tile that one of rects[first .. first + count) touches.
 * The rectangles go from back to front; the shader gets their indices from front to back.
 * `cost` is how many times the usual work the costliest of them can take. */
void tiles_dispatch(Tiles *tiles, const View *view, const Rect *rects, size_t first, size_t count,
                    int cost);

/* The pixels that such a run visits for one rectangle. */
Rect tiles_covering(const View *view, Rect rect);

/* The same in steps, for two programs: one for the tiles that any rectangle of `zone` touches, and
 * one for the rest. `zone` is indexed as `rects` is, or is NULL. Both may run at once, so end with
 * gpu_barrier(). */
void tiles_list(Tiles *tiles, const View *view, const Rect *rects, size_t first, size_t count,
                const Rect *zone);
void tiles_start(const Tiles *tiles, bool in_zone, int cost);
