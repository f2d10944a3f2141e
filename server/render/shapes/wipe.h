/* How much of an instance a spawn or a removal with a `from` has reached. Any thread. */
#pragma once

#include "core/pose.h"
#include "render/shapes/blend.h"
#include "shaders/lib/shared.h"

/* `object` takes the blend to view space, where `bounds` are round it. */
GpuWipe wipe_of(const Wipe *wipe, const SdfBlend *blend, const Transform *object, Box bounds);
