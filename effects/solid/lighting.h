/* What lights the solids in one frame and what shades them. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "shaders/solid/shared.h"

/* Sets the room's light and the fires'. */
void lighting_set_lamps(GpuLighting *lighting, const Frame *frame);

/* After that, and the casters: adds the light of the solids that smoulder. */
void lighting_add_embers(GpuLighting *lighting, const Actor *const *actors, size_t count,
                         float zoom);

/* Keeps the hull among those that cast shadows, if it is one of the largest so far. */
void lighting_offer_caster(GpuLighting *lighting, const Hull *hull);
bool lighting_has_caster(const GpuLighting *lighting, const Hull *hull);
