#include "render/frame/shutter.h"

#include "render/gl/program.h"
#include "shaders/shutter/shared.h"

#include <stddef.h>

/* Pixels. The bounds of nothing lie this far the wrong way round. */
enum {
    FAR = 1 << 24
};

/* Pixels. A shorter streak is not worth the two passes. */
static const float STREAK_LEAST = 2;

static const float SQUASH_FROM_STREAK = 6; /* pixels */
static const int SQUASH_FROM_ROWS = 1600;

ShutterResources shutter_resources_new(GError **error) {
    ShutterResources resources = {.opening = buffer_new(BUFFER_ITEMS, sizeof(GpuOpening))};
    resources.bound = program_build(&(ProgramDesc){.path = "shutter/bound.comp"}, error);
    resources.clear = program_build(&(ProgramDesc){.path = "shutter/clear.comp"}, error);
    resources.smear = program_build(&(ProgramDesc){.path = "shutter/smear.comp"}, error);
    return resources;
}

void shutter_resources_free(ShutterResources *resources) {
    buffer_free(&resources->opening);
}

static float streak_of(const Shutter *shutter, const View *view, float speed) {
    return speed * shutter->seconds * (float)view->viewport.wall_height / 2;
}

Shutter shutter_for(const Shutter *shutter, const View *view, float slowest) {
    Shutter own = *shutter;
    if (shutter->may_squash && view->viewport.wall_height >= SQUASH_FROM_ROWS &&
        streak_of(shutter, view, slowest) >= SQUASH_FROM_STREAK) {
        own.squash = 2;
    }
    return own;
}

static Rect bounds_of(const View *view, const Rect *rects, size_t count) {
    Rect all = {FAR, FAR, -FAR, -FAR};
    for (size_t i = 0; i < count; i++) {
        const Rect rect = view_crop(view, rects[i]);
        if (!rect_is_empty(rect)) {
            all = rect_union(all, rect);
        }
    }
    return all;
}

Rect shutter_rect(const Shutter *shutter, const View *view, const Rect *rects, size_t count,
                  float fastest) {
    return streak_of(shutter, view, fastest) < STREAK_LEAST ? (Rect){0}
                                                            : bounds_of(view, rects, count);
}

static Rect squashed(const Shutter *shutter, Rect rect) {
    return (Rect){rect.x0, rect.y0 / shutter->squash, rect.x1, groups_of(rect.y1, shutter->squash)};
}

View shutter_squash(const Shutter *shutter, const View *view, Rect *rects, size_t count) {
    for (size_t i = 0; i < count && shutter->squash > 1; i++) {
        const Rect rect = view_crop(view, rects[i]);
        rects[i] = rect_is_empty(rect) ? (Rect){0} : squashed(shutter, rect);
    }
    return (View){.width = view->width, .height = groups_of(view->height, shutter->squash)};
}

static GroupCounts groups_over(Rect rect) {
    return (GroupCounts){groups_of(rect.x1 - rect.x0, SHUTTER_GROUP),
                         groups_of(rect.y1 - rect.y0, SHUTTER_GROUP), 1};
}

static void write_opening(const Shutter *shutter, Rect rect) {
    const GpuOpening opening = {rect.x0,
                                rect.y0,
                                rect.x1,
                                rect.y1,
                                .sheet = groups_over(squashed(shutter, rect)),
                                .canvas = groups_over(rect)};
    buffer_write(&shutter->resources->opening, 0, &opening, sizeof opening);
}

static void run(const Shutter *shutter, size_t groups) {
    buffer_bind(&shutter->resources->opening);
    gpu_start_indirect(&shutter->resources->opening, groups);
    gpu_barrier();
}

static void blank(const Shutter *shutter) {
    program_use(shutter->resources->clear);
    glUniform1i(2, shutter->squash);
    texture_image(shutter->sheet, 0, GL_READ_WRITE);
    run(shutter, offsetof(GpuOpening, sheet));
}

void shutter_open(const Shutter *shutter, Rect rect) {
    /* Even if it goes unused, since llvmpipe compiles a shader again for other bindings. */
    texture_image(shutter->motion, 1, GL_WRITE_ONLY);
    if (rect_is_empty(rect)) {
        return;
    }
    write_opening(shutter, rect);
    blank(shutter);
}

void shutter_survey(const Shutter *shutter, const View *view, const Rect *rects, size_t count) {
    write_opening(shutter, bounds_of(view, rects, count));
}

void shutter_open_surveyed(const Shutter *shutter) {
    program_use(shutter->resources->bound);
    glUniform1f(1, shutter->seconds);
    glUniform1i(2, shutter->squash);
    buffer_bind(&shutter->resources->opening);
    gpu_dispatch(1, 1, 1);
    texture_image(shutter->motion, 1, GL_WRITE_ONLY);
    blank(shutter);
}

void shutter_dispatch(const Shutter *shutter) {
    run(shutter, offsetof(GpuOpening, rays));
}

void shutter_close(const Shutter *shutter) {
    program_use(shutter->resources->smear);
    texture_image(shutter->canvas, 0, GL_READ_WRITE);
    texture_sample(shutter->sheet, UNIT_OWN);
    texture_sample(shutter->motion, UNIT_OWN + 1);
    glUniform1f(1, shutter->seconds);
    glUniform1i(2, shutter->squash);
    run(shutter, offsetof(GpuOpening, canvas));
}
