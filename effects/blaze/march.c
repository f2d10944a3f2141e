#include "blaze/march.h"

enum {
    GROUP_SIDE = 8
};

void march_init(March *self, const EffectType *type, GError **error) {
    self->shine = program_build(&(ProgramDesc){"blaze/shine.comp", NULL, type}, error);
    self->palette = program_build(&(ProgramDesc){"blaze/palette.comp", NULL, type}, error);
    self->veil = program_build(&(ProgramDesc){.path = "blaze/veil.comp"}, error);
    self->march = program_build(&(ProgramDesc){.path = "blaze/march.comp"}, error);
    self->light_map = light_map_new(error);
    bodies_init(&self->bodies, error);
}

void march_clear(March *self) {
    light_map_free(self->light_map);
    bodies_clear(&self->bodies);
}

static void light(const March *self, const Grid *grid) {
    light_map_bind(self->light_map);
    texture_sample(&grid->gas, UNIT_GAS);
    texture_sample(&grid->velocity, UNIT_VELOCITY);
    texture_sample(&grid->travel, UNIT_TRAVEL);
    glUseProgram(self->palette);
    texture_image(&grid->palette, 2, GL_WRITE_ONLY);
    grid_start_all_columns(grid, 1);
    glUseProgram(self->shine);
    texture_image(&grid->shine, 3, GL_WRITE_ONLY);
    grid_run_cells(grid, 0);
}

static void march_smoke(const March *self, const Grid *grid, float since_step) {
    glUseProgram(self->veil);
    glUniform1f(0, since_step);
    texture_sample(&grid->shine, UNIT_SHINE);
    texture_sample(&grid->palette, UNIT_PALETTE);
    texture_image(&grid->veil, 2, GL_WRITE_ONLY);
    texture_image(&grid->runs, 3, GL_WRITE_ONLY);
    gpu_dispatch(groups_of(grid->veil.width, GROUP_SIDE), groups_of(grid->veil.height, GROUP_SIDE),
                 1);
}

static void march_fire(const March *self, const Grid *grid, const View *view, float since_step) {
    glUseProgram(self->march);
    glUniform1f(0, since_step);
    texture_sample(&grid->veil, UNIT_VEIL);
    texture_sample(&grid->carried, UNIT_CARRIED);
    texture_sample(&grid->runs, UNIT_RUNS);
    gpu_dispatch(groups_of(view->width, GROUP_SIDE), groups_of(view->height, GROUP_SIDE), 1);
}

void march_draw(March *self, Grid *grid, Frame *frame, float since_step) {
    const Rect whole = {0, 0, frame->view.width, frame->view.height};
    light_map_update(self->light_map, frame->lights, &frame->view);
    shutter_open(&frame->shutter, whole);
    bodies_draw(&self->bodies, frame, grid->cell);
    timer_lap(frame->timer, "blaze bodies");

    grid_look(grid, &frame->view.camera);
    light(self, grid);
    timer_lap(frame->timer, "blaze light");
    march_smoke(self, grid, since_step);
    timer_lap(frame->timer, "blaze smoke");
    march_fire(self, grid, &frame->view, since_step);
    timer_lap(frame->timer, "blaze march");
    shutter_close(&frame->shutter, whole);
    timer_lap(frame->timer, "blaze shutter");
}
