/* Motion blur within one frame. An effect draws on a sheet of its own and says how fast each pixel
 * moves (lib/shutter.glsl); the sheet is then smeared along that, and laid over the canvas. Render
 * thread only. */
#pragma once

#include "render/frame/view.h"
#include "render/gl/gpu.h"

typedef struct {
    GLuint bound, clear, smear;
    GpuBuffer opening;
} ShutterResources;

typedef struct {
    const ShutterResources *resources;
    const Texture *canvas, *sheet, *motion;
    float seconds; /* for which it is open */
    bool may_squash;
    int squash; /* rows of the canvas to each of the sheet; 1 but from shutter_for() */
} Shutter;

/* They must be freed even if this sets `error`. */
ShutterResources shutter_resources_new(GError **error);
void shutter_resources_free(ShutterResources *resources);

/* The part of the canvas that holds all of `rects`. It is empty if nothing in them, at up to
 * `fastest` stage units a second, would be visibly streaked. */
Rect shutter_rect(const Shutter *shutter, const View *view, const Rect *rects, size_t count,
                  float fastest);

/* The same shutter, for flames that rise at no less than `slowest` stage units a second. On a fine
 * canvas they are streaked over so many rows that its sheet has only every second one. */
Shutter shutter_for(const Shutter *shutter, const View *view, float slowest);

/* Moves parts of the canvas to where they lie on the sheet, and returns that, for tiles_dispatch().
 */
View shutter_squash(const Shutter *shutter, const View *view, Rect *rects, size_t count);

/* Blanks the sheet within `rect`, which must lie on the canvas, and binds it as image 0 and its
 * motion as image 1. With an empty rectangle the canvas stays bound, and it needs no closing. This
 * and the rest change the current program and BUFFER_ITEMS. */
void shutter_open(const Shutter *shutter, Rect rect);

/* The same, for an effect that finds out on the GPU where it will draw. It starts with `rects`, and
 * between the two calls its shaders add the rest, through shutter/opening.glsl. */
void shutter_survey(const Shutter *shutter, const View *view, const Rect *rects, size_t count);
void shutter_open_surveyed(const Shutter *shutter);

/* After that, runs the current program over the open part of the sheet, in groups of
 * TILE_GROUP_SIDE. */
void shutter_dispatch(const Shutter *shutter);

/* Changes image 0, and two units from UNIT_OWN. */
void shutter_close(const Shutter *shutter);
