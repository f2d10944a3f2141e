/* The distance fields of video shapes, which the GPU makes anew from each frame of a camera, in a
 * corner of the texture that holds all other grids. Render thread only. */
#pragma once

#include "core/video_feed.h"
#include "render/shapes/sdf_cache.h"

typedef struct VideoFields VideoFields;

/* It takes nothing of the GPU unless there are feeds. If that fails, it is switched off and
 * reported to `feedback`, which may be NULL. */
VideoFields *video_fields_new(VideoFeeds feeds, SdfCache *cache, Feedback *feedback);
void video_fields_free(VideoFields *fields);

/* Brings the shapes that were asked for since the last call up to their cameras' latest frames, and
 * forgets the others. Returns whether the GPU had work. Grids found before are no longer valid. */
bool video_fields_update(VideoFields *fields);

/* False until the next update. The grid has no texels, and no inside while nothing is seen. */
bool video_fields_find(VideoFields *fields, const Shape *shape, CachedGrid *stored);
