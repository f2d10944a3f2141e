/* One flame in one frame, as its shaders read it. Any thread. */
#pragma once

#include "render/frame/drift.h"
#include "shaders/flame/shared.h"

/* All but its step, and its grid, which flame/grids.h lays. Its box is that of its whole plume. */
void flame_item(const Actor *actor, const Frame *frame, FlameItem *item);

/* Widens the box by the flame's sway, cuts it to what can be seen, and chooses the step. */
void flame_item_clip(FlameItem *item, const Frame *frame);
