/* The pass that finds the shadows on solids, on a grid that is coarser than the canvas. Render
 * thread only. */
#pragma once

#include "core/limit.h"
#include "render/frame/effect.h"

typedef struct {
    InstanceProgram program;
    Quality highest;
    Texture texels, soaked;
    Rect rects[SCENE_SLOTS], costly[SCENE_SLOTS];
} Shadows;

void shadows_init(Shadows *self, const EffectSetup *setup, GError **error);
void shadows_clear(Shadows *self);

/* For canvases of up to that size. */
void shadows_resize(Shadows *self, int width, int height);

/* Takes what tiles_dispatch() does, and starts with the solids whose `costly` is not empty. The
 * solids, their parameters and their lamps must be bound. */
void shadows_find(Shadows *self, Frame *frame, const Rect *rects, const Rect *costly, size_t first,
                  size_t count, int cost);

/* Gives them to the current program. */
void shadows_use(const Shadows *self, const Frame *frame);
