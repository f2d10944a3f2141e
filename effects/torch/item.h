/* One torch in one frame, as its shaders read it. Any thread. */
#pragma once

#include "render/frame/effect.h"
#include "render/shapes/emitter.h"
#include "shaders/torch/shared.h"

/* All but its sprite and the place of its quads, which torch/sprites.h lays. */
void torch_item(const Actor *actor, const Frame *frame, TorchItem *item, Light *light);

/* How far its flame reaches, in view space. */
float torch_reach(const Actor *actor);
