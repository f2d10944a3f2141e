/* Motion blur within one frame. An effect draws on a sheet of its own and says how fast each pixel
 * moves (lib/shutter.glsl); the sheet is then smeared along that, and laid over the canvas. Render
 * thread only. */
#pragma once

#include "render/frame/view.h"
#include "render/gl/gpu.h"

typedef struct {
    GLuint clear, smear;
} ShutterPrograms;

typedef struct {
    const ShutterPrograms *programs;
    const Texture *canvas, *sheet, *motion;
    float seconds; /* for which it is open */
    int squash;    /* rows of the canvas to each of the sheet; 1 unless an effect raises it */
} Shutter;

/* Does nothing if `error` is already set. */
ShutterPrograms shutter_programs_new(GError **error);

/* The part of the canvas that holds all of `rects`. It is empty if nothing in them, at up to
 * `fastest` stage units a second, would be visibly streaked. */
Rect shutter_rect(const Shutter *shutter, const View *view, const Rect *rects, size_t count,
                  float fastest);

/* Where a part of the canvas lies on the sheet. */
static inline Rect shutter_squashed(const Shutter *shutter, Rect rect) {
    return (Rect){rect.x0, rect.y0 / shutter->squash, rect.x1, groups_of(rect.y1, shutter->squash)};
}

/* Blanks the sheet within `rect`, which must lie on the canvas, and binds it as image 0 and its
 * motion as image 1. With an empty rectangle the canvas stays bound. Changes the current program.
 */
void shutter_open(const Shutter *shutter, Rect rect);

/* Takes the same rectangle. Changes the current program, image 0, and two units from UNIT_OWN. */
void shutter_close(const Shutter *shutter, Rect rect);
