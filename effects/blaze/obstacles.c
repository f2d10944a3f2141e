#include "blaze/obstacles.h"

#include <cglm/struct.h>
#include <string.h>

static const float THINNEST = 0.7f; /* cells from an obstacle's surface to its middle */

static bool lies_in(const Grid *grid, Box cells) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        inside &= cells.high.raw[axis] > 0 && cells.low.raw[axis] < (float)grid->cells[axis];
    }
    return inside;
}

/* A sheet that burns must let its own flames touch it. */
static float padding_of(const Actor *actor, const Grid *grid) {
    return actor->burn ? 0 : fmaxf(THINNEST * grid->cell - actor->instance.core, 0);
}

static mat4s own_to_view(const ShapeInstance *instance) {
    mat4s matrix = glms_translate_make(instance->centre);
    glm_mat4_ins3((vec3 *)instance->to_stage.raw, matrix.raw);
    return matrix;
}

/* `back` takes a point in view space to where that part of the obstacle was. */
static void describe_motion(GpuObstacle *gpu, mat4s back, float dt) {
    const mat4s rows = glms_mat4_transpose(back);
    const mat4s same = GLMS_MAT4_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++) {
        gpu->motion[axis] = glms_vec4_divs(glms_vec4_sub(same.col[axis], rows.col[axis]), dt);
    }
}

void obstacles_place(ObstacleList *list, Obstacles obstacles, const Grid *grid, const View *view,
                     float dt) {
    ObstaclePose last[OBSTACLES_MAX];
    const uint32_t last_count = list->count;
    memcpy(last, list->poses, last_count * sizeof *last);
    const mat4s to_cells = grid_from_view(grid, &view->camera);
    const mat4s to_view = stage_to_view(&view->camera);
    const mat4s to_stage = view_to_stage(&view->camera);

    list->count = 0;
    for (size_t i = obstacles.count; i-- > 0 && list->count < OBSTACLES_MAX;) {
        const Actor *actor = obstacles.actors[i];
        const Box cells = grid_box(to_cells, view, actor->instance.bounds);
        if (!lies_in(grid, cells)) {
            continue;
        }
        GpuObstacle *gpu = &list->gpu[list->count];
        *gpu = (GpuObstacle){.low = cells.low,
                             .high = cells.high,
                             .instance = actor->instance.index,
                             .blocks = pose_blocks(&actor->pose),
                             .padding = {{padding_of(actor, grid)}}};
        const mat4s own = own_to_view(&actor->instance);
        list->poses[list->count++] =
            (ObstaclePose){actor->pose.serial, glms_mat4_mul(to_stage, own)};
        for (const ObstaclePose *then = last; then < last + last_count; then++) {
            if (then->serial == actor->pose.serial) {
                const mat4s was = glms_mat4_mul(to_view, then->to_stage);
                describe_motion(gpu, glms_mat4_mul(was, glms_mat4_inv(own)), dt);
            }
        }
    }
}
