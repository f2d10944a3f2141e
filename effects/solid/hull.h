/* A solid's box and its condition, as shaders have them. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "shaders/solid/shared.h"

/* As Hull.glow. */
float smoulder_of(const Actor *actor);

/* Of a solid that burns or has burnt; else 0. */
float charred_share(const Actor *actor);

/* As GpuSolid has them. */
float thickness_of(const Actor *actor);
float cracked_share(const Actor *actor);

Hull hull_of(const Actor *actor);
