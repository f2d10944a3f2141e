#include "blaze/pressure.h"

#include "render/gl/program.h"

/* Chebyshev's weights for six and for two Jacobi sweeps, over the errors that are too fine for
 * the next level: eigenvalues from 1/4, and from 1/8, up to 2. In cubes it would be from 1/3, but
 * cells are deep. These ranges leave the least divergence in a real fire. */
static const float FINE_WEIGHTS[] = {1.113f, 0.508f, 1.975f, 0.573f, 3.574f, 0.740f};
static const float COARSE_WEIGHTS[] = {2.503f, 0.580f};

enum {
    UNIT_PRESSURE = UNIT_OWN,
    UNIT_DIVERGENCE,
    UNIT_OTHER,
};

Pressure pressure_new(GError **error) {
    Pressure pressure;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        g_autofree char *defines = g_strdup_printf("#define PASS %d", pass);
        pressure.passes[pass] =
            program_build(&(ProgramDesc){"blaze/pressure.comp", defines, NULL}, error);
    }
    return pressure;
}

static void run(const Pressure *pressure, int pass, const Grid *grid, int level,
                const Texture *target, float weight) {
    program_use(pressure->passes[pass]);
    glUniform1i(0, level);
    if (pass != PASS_PROJECT) {
        glUniform1f(1, weight);
    }
    texture_image(target, 0, GL_WRITE_ONLY);
    grid_run_cells(grid, level);
}

static void read_level(const PressureLevel *level) {
    texture_sample(&level->pressure, UNIT_PRESSURE);
    texture_sample(&level->divergence, UNIT_DIVERGENCE);
}

static void improve(const Pressure *pressure, int pass, Grid *grid, int level, float weight) {
    PressureLevel *own = &grid->levels[level];
    read_level(own);
    run(pressure, pass, grid, level, &own->spare, weight);
    swap_textures(&own->pressure, &own->spare);
}

void pressure_project(const Pressure *pressure, Grid *grid) {
    PressureLevel *levels = grid->levels;
    const int coarsest = grid->level_count - 1;
    texture_sample(&grid->pushed, UNIT_OTHER);
    texture_sample(&grid->feed, UNIT_FEED);
    texture_image(&levels[0].divergence, 1, GL_WRITE_ONLY);
    improve(pressure, PASS_DIVERGENCE, grid, 0, FINE_WEIGHTS[0]);
    for (int sweep = 1; sweep < 4; sweep++) {
        improve(pressure, PASS_RELAX, grid, 0, FINE_WEIGHTS[sweep]);
    }

    for (int level = 1; level <= coarsest; level++) {
        read_level(&levels[level - 1]);
        texture_image(&levels[level].divergence, 1, GL_WRITE_ONLY);
        run(pressure, PASS_RESTRICT, grid, level, &levels[level].pressure, COARSE_WEIGHTS[0]);
        improve(pressure, PASS_RELAX, grid, level, COARSE_WEIGHTS[1]);
    }
    /* A fourth level is so coarse that its first two sweeps are enough. */
    for (int sweep = 0; sweep < 2 && grid->level_count < GRID_LEVELS_MAX; sweep++) {
        improve(pressure, PASS_RELAX, grid, coarsest, COARSE_WEIGHTS[sweep]);
    }
    for (int level = coarsest - 1; level >= 0; level--) {
        texture_sample(&levels[level + 1].pressure, UNIT_OTHER);
        improve(pressure, PASS_PROLONG, grid, level, level ? COARSE_WEIGHTS[0] : FINE_WEIGHTS[4]);
        improve(pressure, PASS_RELAX, grid, level, level ? COARSE_WEIGHTS[1] : FINE_WEIGHTS[5]);
    }

    read_level(&levels[0]);
    texture_sample(&grid->pushed, UNIT_OTHER);
    run(pressure, PASS_PROJECT, grid, 0, &grid->velocity, 0);
}
