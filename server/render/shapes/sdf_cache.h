/* The grids of the shapes on stage: made by workers, and kept in one texture that grows with them,
 * up to a limit. Render thread only. */
#pragma once

#include "core/feedback.h"
#include "render/gl/gpu.h"
#include "sdf/grid.h"

typedef struct {
    const SdfGrid *grid;
    int corner[2]; /* in the texture */
    float arrival; /* grows to 1 after one has come late, over about as long as it was missed */
} CachedGrid;

/* What the cache tells its feedback of each grid, whose texels must not be read from here. */
typedef struct {
    SdfGrid grid;
    bool failed;
} BakeNote;

typedef struct SdfCache SdfCache;

/* `feedback` may be NULL. */
SdfCache *sdf_cache_new(Feedback *feedback);
void sdf_cache_free(SdfCache *cache);

/* Before any other use: makes the texture as large as it may be, and leaves a square of it to the
 * caller, from the column `left` on. */
const Texture *sdf_cache_give_up(SdfCache *cache, int side, int *left);

/* Takes in what the workers have finished, and binds the texture. Grids found before this call
 * are no longer valid. */
void sdf_cache_begin_frame(SdfCache *cache, Time now);

/* False until the grid is ready; the first call sets a worker to make it. */
bool sdf_cache_find(SdfCache *cache, const Shape *shape, CachedGrid *stored);

/* Whether no grid that this frame has asked for is about to give way to a finer or coarser. */
bool sdf_cache_settled(const SdfCache *cache);

/* Of the texture as it is now: its width and height. */
const int *sdf_cache_size(const SdfCache *cache);
