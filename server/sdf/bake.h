/* Makes the grid of any shape. Slow, and safe on any thread. */
#pragma once

#include "core/error.h"
#include "core/shape.h"
#include "sdf/grid.h"

/* It depends on nothing but the shape's `bake_key` and the budget, which is at least 512 texels.
 * Metaballs that move are left out, and so is a picture that cannot be drawn, which sets `error`.
 * Once the thread's current GCancellable is cancelled it soon returns a grid of no use. */
SdfGrid *bake(const Shape *shape, TexelBudget budget, Error *error);

/* Roughly what it takes up, where its own position, rotation and scale put it. Not for a video. */
Box bake_box(const Shape *shape);
