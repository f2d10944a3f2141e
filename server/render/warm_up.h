/* Drivers put off much of their work until a shader or texture is first used. A warm-up makes
 * them do it before anyone is watching. Render thread only. */
#pragma once

#include "render/renderer.h"

/* Draws every effect, with text and in a morph, at each tier that the renderer may pick, and then
 * restarts the renderer and puts it to sleep. */
void renderer_warm_up(Renderer *renderer, const EffectList *effects);
