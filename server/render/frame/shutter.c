#include "render/frame/shutter.h"

#include "render/gl/program.h"

enum {
    GROUP_SIDE = 16
};

/* Pixels. A shorter streak is not worth the two passes. */
static const float STREAK_LEAST = 2;

static const float SQUASH_FROM_STREAK = 6; /* pixels */
static const int SQUASH_FROM_ROWS = 1600;

ShutterPrograms shutter_programs_new(GError **error) {
    ShutterPrograms programs;
    programs.clear = program_build(&(ProgramDesc){.path = "shutter/clear.comp"}, error);
    programs.smear = program_build(&(ProgramDesc){.path = "shutter/smear.comp"}, error);
    return programs;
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

Rect shutter_rect(const Shutter *shutter, const View *view, const Rect *rects, size_t count,
                  float fastest) {
    if (streak_of(shutter, view, fastest) < STREAK_LEAST) {
        return (Rect){0};
    }
    Rect all = {view->width, view->height, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const Rect rect = view_crop(view, rects[i]);
        if (!rect_is_empty(rect)) {
            all = (Rect){MIN(all.x0, rect.x0), MIN(all.y0, rect.y0), MAX(all.x1, rect.x1),
                         MAX(all.y1, rect.y1)};
        }
    }
    return all;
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

static void run_over(Rect rect) {
    glUniform4i(0, rect.x0, rect.y0, rect.x1, rect.y1);
    gpu_dispatch(groups_of(rect.x1 - rect.x0, GROUP_SIDE), groups_of(rect.y1 - rect.y0, GROUP_SIDE),
                 1);
}

void shutter_open(const Shutter *shutter, Rect rect) {
    /* Even if it goes unused, since llvmpipe compiles a shader again for other bindings. */
    texture_image(shutter->motion, 1, GL_WRITE_ONLY);
    if (rect_is_empty(rect)) {
        return;
    }
    glUseProgram(shutter->programs->clear);
    texture_image(shutter->sheet, 0, GL_READ_WRITE);
    run_over(squashed(shutter, rect));
}

void shutter_close(const Shutter *shutter, Rect rect) {
    if (rect_is_empty(rect)) {
        return;
    }
    glUseProgram(shutter->programs->smear);
    texture_image(shutter->canvas, 0, GL_READ_WRITE);
    texture_sample(shutter->sheet, UNIT_OWN);
    texture_sample(shutter->motion, UNIT_OWN + 1);
    glUniform1f(1, shutter->seconds);
    glUniform1i(2, shutter->squash);
    run_over(rect);
}
