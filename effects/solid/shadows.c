#include "solid/shadows.h"

#include "shaders/solid/shared.h"

/* As shaders/solid/lamps.glsl packs them. */
G_STATIC_ASSERT(SCENE_SLOTS < (1 << 14) && LAMPS_MAX < (1 << 7));

enum {
    BLOCK_MAX = 4, /* pixels; a wall's canvases start on multiples of twice that */
    MARGIN = 2,    /* texels round a solid that its pixels may read */
};

static const struct {
    int count; /* of the fires that light a point, so many can cast a shadow on it */
    int rows;  /* of texels over the wall, at least */
} tiers[QUALITY_TIERS] = {{2, 135}, {2, 270}, {3, 540}, {3, 1080}};

/* A block is 2 to this power pixels wide. */
static int shift_for(const Frame *frame) {
    const int most = frame->view.viewport.wall_height / tiers[frame->tier].rows;
    return g_bit_nth_msf(CLAMP(most, 1, BLOCK_MAX), -1);
}

void shadows_init(Shadows *self, const EffectSetup *setup, GError **error) {
    self->program = instance_program_build_burnt(
        &(ProgramDesc){"solid/shadows.comp", NULL, setup->type}, error);
    self->highest = setup->highest;
}

void shadows_clear(Shadows *self) {
    texture_free(&self->texels);
    texture_free(&self->soaked);
}

void shadows_resize(Shadows *self, int width, int height) {
    /* A canvas with too few rows for a larger block has the most texels. */
    const int rows = MIN(MAX(2 * tiers[self->highest].rows, height / BLOCK_MAX + 1), height);
    const int columns = groups_of(width * rows, height);
    shadows_clear(self);
    self->texels = texture_new(GL_RGBA32UI, columns + 1, rows + 1, 0, GL_CLAMP_TO_EDGE);
    self->soaked = texture_new(GL_RGBA16F, columns + 1, rows + 1, 0, GL_CLAMP_TO_EDGE);
}

/* Every pixel that is visited reads its own texel, and would draw what an old one shows. */
static Rect texels_for(const View *view, Rect rect, int block) {
    const Rect visited = tiles_covering(view, rect);
    return rect_union(
        (Rect){visited.x0 / block, visited.y0 / block, visited.x1 / block, visited.y1 / block},
        (Rect){rect.x0 / block - MARGIN, rect.y0 / block - MARGIN, rect.x1 / block + 1 + MARGIN,
               rect.y1 / block + 1 + MARGIN});
}

void shadows_find(Shadows *self, Frame *frame, const Rect *rects, const Rect *costly, size_t first,
                  size_t count, int cost) {
    const int block = 1 << shift_for(frame);
    for (size_t i = first; i < first + count; i++) {
        const Rect rect = view_crop(&frame->view, rects[i]);
        self->rects[i] = rect_is_empty(rect) ? (Rect){0} : texels_for(&frame->view, rect, block);
        self->costly[i] = rect_is_empty(costly[i]) ? (Rect){0} : self->rects[i];
    }
    const View coarse = {.width = groups_of(frame->view.width, block),
                         .height = groups_of(frame->view.height, block)};
    program_use(instance_program_for(&self->program, cost));
    glUniform1i(0, tiers[frame->tier].count);
    glUniform1i(1, shift_for(frame));
    texture_image(&self->texels, 2, GL_WRITE_ONLY);
    texture_image(&self->soaked, 3, GL_WRITE_ONLY);
    tiles_list(frame->tiles, &coarse, self->rects, first, count, self->costly);
    tiles_start(frame->tiles, true, cost);
    tiles_start(frame->tiles, false, cost);
    gpu_barrier();
    timer_lap(frame->timer, "solid shadows");
}

void shadows_use(const Shadows *self, const Frame *frame) {
    glUniform1i(1, shift_for(frame));
    texture_sample(&self->texels, UNIT_OWN);
    texture_sample(&self->soaked, UNIT_SOAKED);
}
