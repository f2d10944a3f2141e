/* Where particles are born on a figure; shaders/lib/birth.glsl does the rest. Render thread only.
 */
#pragma once

#include "render/effect.h"
#include "render/program.h"

/* `Cradle` in lib/birth.glsl: the figure's own box, which turns with it. */
typedef struct {
    vec4s rows[3];
} Cradle;

Cradle cradle_of(const Figure *figure);

/* A box of no size. */
Cradle cradle_at(vec3s point);

/* One shader, built again for figures of a single part, since a software renderer runs the code
 * for morphs and metaballs even where there are none. */
typedef struct {
    GLuint simple, general;
} BirthProgram;

BirthProgram birth_program_build(const char *path, const EffectType *type, GError **error);
void birth_program_free(BirthProgram *program);

/* The cheaper of the two that can draw figures of this price. */
GLuint birth_program_for(const BirthProgram *program, int price);
