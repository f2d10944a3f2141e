/* Draws the shapes that burn, pixel by pixel, for the march to lay their gas over: the thin flame
 * that clings to each, which is finer than any grid, and the depth at which it hides the fire
 * behind it. Render thread only. */
#pragma once

#include "render/frame/effect.h"
#include "shaders/blaze/shared.h"

typedef struct {
    InstanceProgram program;
    GpuBuffer buffer;
    GpuBody items[SCENE_SLOTS];
    Rect rects[SCENE_SLOTS], on_sheet[SCENE_SLOTS];
    size_t count;
    int cost;
    bool charred; /* whether any is thick enough to show char */
} Bodies;

/* It must be cleared even if this sets `error`. */
void bodies_init(Bodies *self, GError **error);
void bodies_clear(Bodies *self);

/* `cell` is the grid's. */
void bodies_prepare(Bodies *self, const View *view, float cell, const Actor *const *actors,
                    size_t count);

/* Starts on a program that includes blaze/body.glsl. */
void bodies_use(const Bodies *self, const InstanceProgram *program);

/* Writes image 0, as shaders/blaze/body.comp says. */
void bodies_draw(Bodies *self, Frame *frame, const Shutter *shutter);
