/* The HDR canvas that effects draw on, and the pyramid that its bloom is made in. For a viewport
 * it holds a margin as wide as the bloom reaches, and every level lies on the grid that the whole
 * wall's would have. Render thread only. */
#pragma once

#include "core/wall.h"
#include "render/frame/ladder.h"
#include "render/frame/pass.h"
#include "render/frame/view.h"
#include "render/gl/gpu.h"

enum {
    BLOOM_LEVELS_MAX = 10
};

typedef struct {
    Texture down, up;
    Viewport viewport;
} BloomLevel;

/* What a canvas has room for, beyond one picture. */
typedef enum {
    CANVAS_SUBFRAMES = 1 << 0,
    CANVAS_PASSES = 1 << 1
} CanvasFlags;

typedef struct {
    Texture light, sum; /* as the canvas's own */
} CanvasPass;

typedef struct {
    Texture light;         /* linear, premultiplied */
    Texture sheet, motion; /* render/frame/shutter.h */
    Texture sum;           /* of sub-frames, if the renderer takes them */
    Texture toned;         /* if the picture is to be finished at this size, and then enlarged */
    CanvasPass passes[PASS_KINDS];
    Texture smoke; /* render/post/passes.h */
    Viewport viewport;
    BloomLevel levels[BLOOM_LEVELS_MAX];
    int level_count;
} Canvas;

/* Where a picture of that size lies on its wall. */
Viewport picture_viewport(Wall wall, int width, int height);

/* For a picture that lies at `place`. Check gpu_allocated() before using it. */
Canvas canvas_new(const Texture *picture, Viewport place, Rung rung, CanvasFlags flags);
void canvas_free(Canvas *canvas);
