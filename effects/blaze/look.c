#include "blaze/look.h"

#include "render/program.h"

enum {
    GROUP_SIDE = 8
};

Look look_new(const EffectType *type, GError **error) {
    Look look;
    look.shine = program_build(&(ProgramDesc){.path = "blaze/shine.comp"}, error);
    look.palette = program_build(&(ProgramDesc){"blaze/palette.comp", NULL, type}, error);
    look.march = program_build(&(ProgramDesc){.path = "blaze/march.comp"}, error);
    return look;
}

void look_free(Look *look) {
    glDeleteProgram(look->shine);
    glDeleteProgram(look->palette);
    glDeleteProgram(look->march);
}

void look_draw(const Look *look, const Grid *grid, const Frame *frame, float since_step) {
    grid_bind(grid);
    texture_sample(&grid->gas, UNIT_OWN);
    texture_sample(&grid->travel, UNIT_OWN + 1);
    texture_sample(&grid->velocity, UNIT_OWN + 2);
    glUseProgram(look->palette);
    texture_image(&grid->palette, 1, GL_WRITE_ONLY);
    grid_start_all_columns(grid, 1);
    glUseProgram(look->shine);
    texture_image(&grid->shine, 1, GL_WRITE_ONLY);
    grid_run_cells(grid, 0);
    timer_lap(frame->timer, "blaze light");

    glUseProgram(look->march);
    texture_sample(&grid->shine, UNIT_OWN + 2);
    texture_sample(&grid->palette, UNIT_OWN + 3);
    glUniform1f(0, since_step);
    glUniform1f(1, grid->march_stride);
    gpu_dispatch(groups_of(frame->view.width, GROUP_SIDE),
                 groups_of(frame->view.height, GROUP_SIDE), 1);
    timer_lap(frame->timer, "blaze march");
}
