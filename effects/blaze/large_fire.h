/* How a large fire's gas differs from a small one's. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "shaders/blaze/shared.h"

/* Its size across and in depth, in view space. */
vec2s footprint_of(const ShapeInstance *instance);

/* Gives a wide, wild fire larger eddies. If it is sooty too, or is a sooty jet, it rolls in lobes
 * as burning oil does. */
void large_fire_adjust(GpuOwner *owner, const Actor *actor);
