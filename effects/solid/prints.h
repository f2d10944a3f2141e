/* The colours of the solids that show their own picture, in one texture. Render thread only. */
#pragma once

#include "render/frame/effect.h"
#include "sdf/derived.h"
#include "shaders/solid/shared.h"

typedef struct {
    Texture atlas;    /* made when a picture is first shown */
    Texture stand_in; /* until then; so like it that llvmpipe need not compile shaders anew */
    struct {
        Derived *derived;
        bool sent, used;
    } places[PRINTS_MAX];
} PrintAtlas;

PrintAtlas prints_new(void);
void prints_clear(PrintAtlas *prints);

/* Lets go of those that the last frame did not use. */
void prints_begin_frame(PrintAtlas *prints);

void prints_bind(const PrintAtlas *prints);

/* It has no strength if the actor is no picture, or that is not ready or finds no place. */
GpuPrint prints_find(PrintAtlas *prints, const Actor *actor, Frame *frame);
