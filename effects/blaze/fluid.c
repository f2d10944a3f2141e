#include "blaze/fluid.h"

#include "render/gl/program.h"

enum {
    ADOPT_GROUP = 4,
    WIPE_STEPS = 2
};

Fluid fluid_new(const EffectType *type, GError **error) {
    Fluid fluid = {.pressure = pressure_new(error)};
    fluid.survey = program_build(&(ProgramDesc){.path = "blaze/survey.comp"}, error);
    fluid.matter = instance_program_build_burnt(&(ProgramDesc){.path = "blaze/matter.comp"}, error);
    fluid.outline =
        instance_program_build_burnt(&(ProgramDesc){.path = "blaze/outline.comp"}, error);
    fluid.obstructed_flow =
        program_build(&(ProgramDesc){"blaze/flow.comp", "#define OBSTRUCTED", type}, error);
    fluid.flow = program_build(&(ProgramDesc){"blaze/flow.comp", NULL, type}, error);
    fluid.burn = program_build(&(ProgramDesc){.path = "blaze/burn.comp"}, error);
    fluid.borne = program_build(&(ProgramDesc){.path = "blaze/borne.comp"}, error);
    fluid.adopt = program_build(&(ProgramDesc){.path = "blaze/adopt.comp"}, error);
    return fluid;
}

/* Finds each tile's sources, then the step's lists of work, and what lies in the live tiles. */
static void survey(const Fluid *fluid, Grid *grid, int cost) {
    program_use(fluid->survey);
    for (int listing = 0; listing < 2; listing++) {
        glUniform1i(0, listing);
        grid_run_all_tiles(grid);
    }
    program_use(instance_program_for(&fluid->matter, cost));
    texture_image(&grid->matter, 0, GL_READ_WRITE);
    grid_start_all_columns(grid, grid->cells[2] / THREAD_DEPTH, cost);
    gpu_barrier();

    swap_textures(&grid->outline, &grid->old_outline);
    program_use(instance_program_for(&fluid->outline, cost));
    texture_sample(&grid->matter, UNIT_MATTER);
    texture_sample(&grid->old_outline, UNIT_OUTLINE);
    texture_image(&grid->outline, 1, GL_WRITE_ONLY);
    grid_start_all_columns(grid, 1, cost);
    gpu_barrier();
}

static void flow(const Fluid *fluid, Grid *grid, const GridStep *step) {
    swap_textures(&grid->carried, &grid->spare);
    texture_sample(&grid->spare, UNIT_CARRIED);
    texture_image(&grid->carried, 4, GL_WRITE_ONLY);
    program_use(step->obstacle_count > 0 || step->grounded ? fluid->obstructed_flow : fluid->flow);
    texture_sample(&grid->velocity, UNIT_VELOCITY);
    texture_sample(&grid->gas, UNIT_GAS);
    texture_sample(&grid->outline, UNIT_OUTLINE);
    texture_sample(&grid->matter, UNIT_MATTER);
    texture_sample(&grid->levels[0].pressure, UNIT_OWN);
    texture_image(&grid->pushed, 0, GL_WRITE_ONLY);
    texture_image(&grid->travel, 1, GL_WRITE_ONLY);
    texture_image(&grid->climate, 2, GL_WRITE_ONLY);
    texture_image(&grid->feed, 3, GL_WRITE_ONLY);
    grid_run_cells(grid, 0);
}

static void burn(const Fluid *fluid, Grid *grid) {
    swap_textures(&grid->gas, &grid->old_gas);
    program_use(fluid->burn);
    texture_sample(&grid->old_gas, UNIT_GAS);
    texture_sample(&grid->travel, UNIT_TRAVEL);
    texture_sample(&grid->climate, UNIT_OWN);
    texture_sample(&grid->feed, UNIT_FEED);
    texture_sample(&grid->carried, UNIT_CARRIED);
    texture_image(&grid->gas, 0, GL_WRITE_ONLY);
    grid_run_bricks(grid);
    grid->lit = false;
}

static void bear_billows(const Fluid *fluid, Grid *grid) {
    swap_textures(&grid->borne, &grid->spare);
    program_use(fluid->borne);
    texture_sample(&grid->spare, UNIT_BORNE);
    texture_sample(&grid->pushed, UNIT_VELOCITY);
    texture_image(&grid->borne, 0, GL_WRITE_ONLY);
    grid_run_cells(grid, 0);
}

void fluid_settle(const Fluid *fluid, Grid *grid, Timer *timer) {
    if (grid->unprojected) {
        grid_bind(grid);
        pressure_project(&fluid->pressure, grid);
        timer_lap(timer, "blaze step pressure");
        grid->unprojected = false;
    }
}

void fluid_step(const Fluid *fluid, Grid *grid, const GridStep *step, int cost, Timer *timer) {
    fluid_settle(fluid, grid, timer);
    grid_begin_step(grid, step);
    survey(fluid, grid, cost);
    timer_lap(timer, "blaze step survey");
    flow(fluid, grid, step);
    timer_lap(timer, "blaze step flow");
    glFlush(); /* the GPU can start while the rest is worked out */
    grid->unprojected = true;
    burn(fluid, grid);
    if (step->billowing > 0) {
        bear_billows(fluid, grid);
    } else if (grid->has_borne) {
        glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
        texture_zero(&grid->borne);
    }
    grid->has_borne = step->billowing > 0;
    timer_lap(timer, "blaze step burn");
}

void fluid_wipe(const Fluid *fluid, Grid *grid, Timer *timer) {
    for (int i = 0; i < WIPE_STEPS; i++) {
        fluid_step(fluid, grid, &(GridStep){.dt = 1, .keep = KEEP_NONE}, 1, timer);
    }
    fluid_settle(fluid, grid, timer);
}

void fluid_adopt(const Fluid *fluid, Grid *grid, const Frustum *frustum, Grid *old, Timer *timer) {
    fluid_settle(fluid, old, timer);
    const bool billows = old->has_borne && grid_allow_billows(grid);
    const mat4s view_to_old = grid_from_view(old, &frustum->camera);
    const vec3s old_sides = grid_sides(old);
    texture_sample(&old->velocity, UNIT_VELOCITY);
    texture_sample(&old->gas, UNIT_GAS);
    texture_sample(&old->borne, UNIT_BORNE);
    if (billows) {
        swap_textures(&grid->borne, &grid->spare);
    }
    swap_textures(&grid->velocity, &grid->pushed);
    swap_textures(&grid->gas, &grid->old_gas);
    grid->has_borne = billows;
    grid->frustum = *frustum;
    grid_begin_step(grid, &(GridStep){0});

    const mat4s to_old =
        glms_mat4_mul(view_to_old, glms_mat4_inv(grid_from_view(grid, &frustum->camera)));
    program_use(fluid->adopt);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_old.raw[0]);
    glUniformMatrix4fv(1, 1, GL_FALSE, glms_mat4_inv(to_old).raw[0]);
    glUniform3fv(2, 1, old_sides.raw);
    glUniform1i(3, billows);
    texture_image(&grid->velocity, 0, GL_WRITE_ONLY);
    texture_image(&grid->gas, 1, GL_WRITE_ONLY);
    texture_image(&grid->borne, 2, GL_WRITE_ONLY);
    gpu_dispatch(grid->cells[0] / ADOPT_GROUP, grid->cells[1] / ADOPT_GROUP,
                 grid->cells[2] / ADOPT_GROUP);
}
