#include "blaze/fill.h"

#include "render/frame/volume.h"

FillPrograms fill_programs_new(const EffectType *type, GError **error) {
    FillPrograms programs;
    programs.fire = program_build(&(ProgramDesc){.path = "blaze/fill_fire.comp"}, error);
    programs.smoke = program_build(&(ProgramDesc){"blaze/fill_smoke.comp", NULL, type}, error);
    programs.body = instance_program_build(&(ProgramDesc){.path = "blaze/fill_body.comp"}, error);
    return programs;
}

/* In view space. It waits for the GPU. */
static Box live_box(const Grid *grid, const Camera *camera) {
    g_autofree GridPlace *bricks = g_malloc(grid->bricks.bytes);
    buffer_read(&grid->bricks, 0, bricks, grid->bricks.bytes);
    const int across = grid->gas.width / BRICK;
    const int up = grid->gas.height / BRICK;
    const vec3s side = {{BRICK / 2.0f, BRICK / 2.0f, BRICK / (float)grid->gpu.fineness.z}};
    const mat4s to_view = glms_mat4_inv(grid_from_view(grid, camera));
    Box box = BOX_EMPTY;
    for (int i = 0; i < (int)(grid->bricks.bytes / sizeof *bricks); i++) {
        for (int corner = 0; corner < 8 && bricks[i].state > 0; corner++) {
            const int at[3] = {i % across + (corner & 1), i / across % up + (corner >> 1 & 1),
                               i / across / up + (corner >> 2)};
            const vec3s cell =
                glms_vec3_mul(side, (vec3s){{(float)at[0], (float)at[1], (float)at[2]}});
            const vec3s point = project(to_view, cell);
            box = box_union(box, (Box){point, point});
        }
    }
    return box;
}

static void fill_bodies(const InstanceProgram *program, const Bodies *bodies, Volume *volume) {
    bodies_use(bodies, program);
    for (size_t i = 0; i < bodies->count; i++) {
        const GpuBody *body = &bodies->items[i];
        volume_fill(volume, MATTER_FLAME, (Box){body->low, body->high}, i, bodies->cost);
    }
}

void fill_with_grid(const FillPrograms *programs, March *march, Grid *grid, const Frame *frame,
                    float since_step, Volume *volume) {
    const Box box = live_box(grid, &frame->view.camera);
    if (!volume->measuring) {
        march_light(march, grid, frame);
    }

    march_use_smoke(programs->smoke, since_step, false);
    volume_fill(volume, MATTER_SMOKE, box, 0, 1);

    program_use(programs->fire);
    glUniform1f(0, since_step);
    texture_sample(&grid->soft_gas, UNIT_GAS);
    volume_fill(volume, MATTER_FLAME, box, 0, 1);

    fill_bodies(&programs->body, &march->bodies, volume);
}
