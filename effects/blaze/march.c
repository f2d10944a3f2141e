#include "blaze/march.h"

enum {
    GROUP_SIDE = 8,
    DOMES_GROUP = 4
};

/* Between the rays through smoke, which then lose little as they are filtered to the pixels. */
static const float SMOKE_PIXELS = 0.8f;

/* Stage units a second: about how fast its tongues rise. Char stands still. */
static const float RISE = 1.5f;

/* The radiance of soot at temperature 1, at `fill` 0.5. */
static const float SOOT_GLOW = 500;

void march_init(March *self, const EffectSetup *setup, GError **error) {
    const EffectType *type = setup->type;
    self->soften = program_build(&(ProgramDesc){.path = "blaze/soften.comp"}, error);
    self->shine =
        program_build(&(ProgramDesc){"blaze/shine.comp", lighting_defines(setup), type}, error);
    self->palette = program_build(&(ProgramDesc){"blaze/palette.comp", NULL, type}, error);
    self->veil = program_build(&(ProgramDesc){.path = "blaze/veil.comp"}, error);
    self->billowing_veil =
        program_build(&(ProgramDesc){"blaze/veil.comp", "#define BILLOWING", NULL}, error);
    self->march = program_build(&(ProgramDesc){.path = "blaze/march.comp"}, error);
    if (setup->passes) {
        self->smoke_alone =
            program_build(&(ProgramDesc){"blaze/march.comp", "#define SMOKE_ALONE", NULL}, error);
    }
    self->smoke = program_build(&(ProgramDesc){.path = "blaze/smoke.comp"}, error);
    self->make_domes = program_build(&(ProgramDesc){.path = "blaze/domes.comp"}, error);
    self->domes = texture_new(GL_RGBA8, DOMES_SIDE, DOMES_SIDE, DOMES_SIDE, GL_REPEAT);
    self->light_map = light_map_new(error);
    bodies_init(&self->bodies, error);
}

void march_clear(March *self) {
    texture_free(&self->domes);
    light_map_free(self->light_map);
    bodies_clear(&self->bodies);
}

static void make_domes(March *self) {
    program_use(self->make_domes);
    texture_image(&self->domes, 2, GL_WRITE_ONLY);
    gpu_dispatch(DOMES_SIDE / DOMES_GROUP, DOMES_SIDE / DOMES_GROUP, DOMES_SIDE / DOMES_GROUP);
    self->has_domes = true;
}

static void light(March *self, Grid *grid, const Frame *frame) {
    light_map_update(self->light_map, frame->lights, &frame->view);
    light_map_bind(self->light_map);
    grid_bind(grid);
    program_use(self->palette);
    texture_image(&grid->palette, 2, GL_WRITE_ONLY);
    grid_start_all_columns(grid, 1, 1);
    if (!grid->lit) {
        program_use(self->soften);
        texture_image(&grid->soft_gas, 4, GL_WRITE_ONLY);
        grid_start_bricks(grid);
    }
    program_use(self->shine);
    texture_image(&grid->shine, 3, GL_WRITE_ONLY);
    grid_run_cells(grid, 0);
    grid->lit = true;
}

void march_light(March *self, Grid *grid, const Frame *frame) {
    if (grid->gpu.billowing > 0 && !self->has_domes) {
        make_domes(self);
    }
    grid_look(grid, &frame->view.camera);
    texture_sample(&grid->gas, UNIT_GAS);
    texture_sample(&grid->pushed, UNIT_VELOCITY);
    texture_sample(&grid->travel, UNIT_TRAVEL);
    /* Live frames between two steps share their light. An export must be the same at any rate. */
    if (!grid->lit || frame->whole) {
        light(self, grid, frame);
    }

    texture_sample(&grid->shine, UNIT_SHINE);
    texture_sample(&grid->palette, UNIT_PALETTE);
    texture_sample(&self->domes, UNIT_DOMES);
    texture_sample(&grid->borne, UNIT_BORNE);
    texture_sample(&grid->carried, UNIT_CARRIED);
}

void march_use_smoke(GLuint program, float since_step, bool smoke_alone) {
    program_use(program);
    glUniform1f(0, since_step);
    glUniform1f(3, smoke_alone ? 0 : SOOT_GLOW);
}

static void march_veil(const March *self, const Grid *grid, float since_step, bool smoke_alone) {
    march_use_smoke(grid->gpu.billowing > 0 ? self->billowing_veil : self->veil, since_step,
                    smoke_alone);
    texture_image(&grid->smoky_runs, 4, GL_WRITE_ONLY);
    texture_image(&grid->veil, 2, GL_READ_WRITE);
    texture_image(&grid->runs, 3, GL_WRITE_ONLY);
    gpu_dispatch(groups_of(grid->veil.width, GROUP_SIDE), groups_of(grid->veil.height, GROUP_SIDE),
                 1);
}

/* As seen; 0 if the veil is all that the smoke needs. */
static float smoke_spacing(const Grid *grid, const View *view) {
    if (grid->gpu.billowing == 0 || grid_has_thick_slices(grid)) {
        return 0;
    }
    return fmaxf(grid->cell / (2 * SMOKE_RAYS),
                 SMOKE_PIXELS * 2 / (float)view->viewport.wall_height);
}

static void march_smoke(const March *self, const Grid *grid, float spacing, float since_step,
                        bool smoke_alone) {
    const int size[2] = {grid->fine_smoke.width, grid->fine_smoke.height};
    int corner[2];
    for (int axis = 0; axis < 2; axis++) {
        const int rays = (int)ceilf((float)grid->cells[axis] * grid->cell / spacing);
        corner[axis] = MAX((size[axis] - rays) / 2 - 1, 0);
    }
    march_use_smoke(self->smoke, since_step, smoke_alone);
    glUniform1f(1, spacing);
    glUniform2iv(2, 1, corner);
    texture_sample(&grid->smoky_runs, UNIT_RUNS);
    texture_image(&grid->fine_smoke, 2, GL_WRITE_ONLY);
    gpu_dispatch(groups_of(size[0] - 2 * corner[0], GROUP_SIDE),
                 groups_of(size[1] - 2 * corner[1], GROUP_SIDE), 1);
}

static void march_fire(const March *self, const Grid *grid, const View *view,
                       const Shutter *shutter, float since_step, bool smoke_alone) {
    program_use(smoke_alone ? self->smoke_alone : self->march);
    glUniform1f(0, since_step);
    glUniform1f(1, smoke_spacing(grid, view));
    glUniform1i(2, shutter->squash);
    texture_sample(&grid->fine_smoke, UNIT_OWN);
    texture_sample(&grid->veil, UNIT_VEIL);
    texture_sample(&grid->runs, UNIT_RUNS);
    shutter_dispatch(shutter);
}

void march_draw(March *self, Grid *grid, Frame *frame, float since_step, bool smoke_alone) {
    const float slowest = self->bodies.charred ? 0 : RISE;
    const Shutter shutter = shutter_for(&frame->shutter, &frame->view, slowest);
    march_light(self, grid, frame);
    timer_lap(frame->timer, "blaze light");
    shutter_survey(&shutter, &frame->view, self->bodies.rects, self->bodies.count);
    march_veil(self, grid, since_step, smoke_alone);
    const float spacing = smoke_spacing(grid, &frame->view);
    if (spacing > 0) {
        march_smoke(self, grid, spacing, since_step, smoke_alone);
    }
    timer_lap(frame->timer, "blaze smoke");

    shutter_open_surveyed(&shutter);
    texture_sample(&grid->soft_gas, UNIT_GAS);
    bodies_draw(&self->bodies, frame, &shutter);
    timer_lap(frame->timer, "blaze bodies");
    march_fire(self, grid, &frame->view, &shutter, since_step, smoke_alone);
    timer_lap(frame->timer, "blaze march");
    shutter_close(&shutter);
    timer_lap(frame->timer, "blaze shutter");
}
