/* Draws the fire and smoke in a grid. Render thread only. */
#pragma once

#include "blaze/bodies.h"
#include "blaze/grid.h"
#include "render/frame/light_map.h"

typedef struct {
    GLuint soften, shine, palette, veil, billowing_veil, smoke, march;
    GLuint smoke_alone; /* only for passes */
    GLuint make_domes;
    Texture domes;
    bool has_domes; /* they are made when smoke first billows */
    LightMap *light_map;
    Bodies bodies;
} March;

/* It must be cleared even if this sets `error`. */
void march_init(March *self, const EffectSetup *setup, GError **error);
void march_clear(March *self);

/* Lays the grid over the canvas as it is `since_step` of a step after its last. The owners must be
 * bound. `smoke_alone` leaves out all light but what the smoke scatters. */
void march_draw(March *self, Grid *grid, Frame *frame, float since_step, bool smoke_alone);

/* Parts of that. The first finds the grid's colours and its smoke's light, and binds all that
 * blaze/soot.glsl reads. The second starts on a program that includes that file. */
void march_light(March *self, Grid *grid, const Frame *frame);
void march_use_smoke(GLuint program, float since_step, bool smoke_alone);
