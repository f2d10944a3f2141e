#include "sdf/grid.h"

static const float USUAL_RANGE = 256; /* texels */

/* Long and low, since the texture is filled in rows. */
static int columns_of(const int size[3], TexelBudget budget) {
    const int most = MAX(MIN(budget.width, SDF_GRID_ROW) / size[0], 1);
    const int rows = (size[2] + most - 1) / most;
    return (size[2] + rows - 1) / rows;
}

bool sdf_grid_fits(const int size[3], TexelBudget budget) {
    const int columns = columns_of(size, budget);
    const int64_t height = (int64_t)(size[2] + columns - 1) / columns * size[1];
    return size[0] <= budget.width && height <= budget.height &&
           (size_t)height * columns * size[0] <= budget.texels;
}

SdfGrid *sdf_grid_new(const int size[3], vec3s texel, vec3s centre, TexelBudget budget) {
    SdfGrid *grid = g_new(SdfGrid, 1);
    const int columns = columns_of(size, budget);
    *grid = (SdfGrid){.size = {size[0], size[1], size[2]},
                      .texel = texel,
                      .centre = centre,
                      .range = USUAL_RANGE,
                      .columns = columns,
                      .width = columns * size[0],
                      .height = (size[2] + columns - 1) / columns * size[1]};
    grid->texels = g_malloc0_n((size_t)grid->width * grid->height, sizeof *grid->texels);
    return grid;
}

void sdf_grid_set_frame(SdfGrid *grid, float aspect) {
    grid->frame_aspect = aspect;
    /* The parts of a mask may lie far apart, and a particle finds one from anywhere between. */
    if (aspect > 0) {
        grid->range = glm_max(hypotf((float)grid->size[0], (float)grid->size[1]), USUAL_RANGE);
    }
}

SdfGrid *sdf_grid_blank(void) {
    return sdf_grid_new((int[]){2, 2, 1}, GLMS_VEC3_ONE, GLMS_VEC3_ZERO, (TexelBudget){4, 2, 2});
}

void sdf_grid_free(SdfGrid *grid) {
    if (grid) {
        g_free(grid->texels);
        g_free(grid->letters);
    }
    g_free(grid);
}

static vec3s reach_of(const SdfGrid *grid) {
    const int *size = grid->size;
    return glms_vec3_scale((vec3s){{(float)size[0] - 1, (float)size[1] - 1, (float)size[2] - 1}},
                           0.5f);
}

static vec3s place_of(const SdfGrid *grid, const int at[3]) {
    const vec3s index = {{(float)at[0], (float)at[1], (float)at[2]}};
    return glms_vec3_mul(glms_vec3_sub(index, reach_of(grid)), grid->texel);
}

/* Fills in each texel's second value, and measures the inside. Returns its number of samples. */
static size_t survey(SdfGrid *self) {
    int low[3] = {G_MAXINT, G_MAXINT, G_MAXINT};
    int high[3] = {0};
    size_t count = 0;
    double depths = 0;
    for (int z = 0; z < self->size[2]; z++) {
        for (int y = 0; y < self->size[1]; y++) {
            int16_t(*row)[2] = sdf_grid_row(self, y, z);
            int16_t(*next)[2] = sdf_grid_row(self, y, MIN(z + 1, self->size[2] - 1));
            for (int x = 0; x < self->size[0]; x++) {
                row[x][1] = next[x][0];
                if (row[x][0] >= 0) {
                    continue;
                }
                count++;
                depths -= sdf_grid_unpack(self, row[x][0]);
                const int at[3] = {x, y, z};
                for (int axis = 0; axis < 3; axis++) {
                    low[axis] = MIN(low[axis], at[axis]);
                    high[axis] = MAX(high[axis], at[axis]);
                }
            }
        }
    }
    const vec3s half_texel = glms_vec3_scale(self->texel, 0.5f);
    self->ink = (Box){glms_vec3_sub(place_of(self, low), half_texel),
                      glms_vec3_add(place_of(self, high), half_texel)};
    /* The mean depth is half the greatest in a flat stroke, and a third of it in a rod. */
    const float mean_depth = (float)(depths / (double)MAX(count, 1));
    self->core = glm_max((self->size[2] > 1 ? 3.0f : 2.0f) * mean_depth, 0.5f) * self->texel.x;
    return count;
}

/* The anchors share the inside equally, in order along an axis. Each is one sample of the slab in
 * which it falls; steps of the golden ratio scatter them across their slabs. */
static void place_anchors(SdfGrid *self, size_t count, int along) {
    const int across = 1 - along;
    g_autofree size_t *slabs = g_new0(size_t, self->size[along]);
    for (int z = 0; z < self->size[2]; z++) {
        for (int y = 0; y < self->size[1]; y++) {
            int16_t(*row)[2] = sdf_grid_row(self, y, z);
            for (int x = 0; x < self->size[0]; x++) {
                slabs[along ? y : x] += row[x][0] < 0;
            }
        }
    }
    int at[3] = {0};
    size_t passed = 0;
    for (int index = 0; index < SDF_GRID_ANCHORS; index++) {
        while (passed + slabs[at[along]] <= (2 * index + 1) * count / SDF_GRID_ANCHORS / 2) {
            passed += slabs[at[along]++];
        }
        long left = (long)(fmod(0.3 + 0.618034 * index, 1) * (double)slabs[at[along]]);
        for (int i = 0; left >= 0; i++) {
            at[across] = i / self->size[2];
            at[2] = i % self->size[2];
            left -= sdf_grid_row(self, at[1], at[2])[at[0]][0] < 0;
        }
        self->anchors[index] = place_of(self, at);
    }
}

void sdf_grid_finish(SdfGrid *grid) {
    const size_t count = survey(grid);
    grid->inked = count > 0;
    if (!grid->inked) {
        return;
    }
    const vec3s size = box_size(grid->ink);
    place_anchors(grid, count, size.y > size.x);

    const vec3s farthest = glms_vec3_maxv(grid->ink.high, glms_vec3_negate(grid->ink.low));
    const vec3s spare = glms_vec3_sub(glms_vec3_mul(reach_of(grid), grid->texel), farthest);
    grid->margin = glm_max(grid->size[2] > 1 ? glms_vec3_min(spare) : glm_min(spare.x, spare.y), 0);
}

float sdf_grid_distance(const SdfGrid *grid, vec3s point) {
    if (!grid->texels) {
        const vec3s gaps = glms_vec3_maxv(glms_vec3_sub(grid->ink.low, point),
                                          glms_vec3_sub(point, grid->ink.high));
        return glm_max(glm_max(gaps.x, gaps.y), -grid->core);
    }
    int cell[3] = {0};
    float share[3] = {0};
    float beyond_squared = 0;
    for (int axis = 0; axis < (grid->size[2] > 1 ? 3 : 2); axis++) {
        const float last = (float)grid->size[axis] - 1;
        const float at = point.raw[axis] / grid->texel.raw[axis] + last / 2;
        const float near = at > 0 ? glm_min(at, last) : 0;
        cell[axis] = MIN((int)near, grid->size[axis] - 2);
        share[axis] = near - (float)cell[axis];
        beyond_squared += glm_pow2((at - near) * grid->texel.raw[axis]);
    }
    int16_t(*low)[2] = sdf_grid_row(grid, cell[1], cell[2]) + cell[0];
    int16_t(*high)[2] = low + grid->width;
    float slices[2];
    for (int i = 0; i < 2; i++) {
        slices[i] = glm_lerp(glm_lerp(low[0][i], low[1][i], share[0]),
                             glm_lerp(high[0][i], high[1][i], share[0]), share[1]);
    }
    const float inner =
        glm_lerp(slices[0], slices[1], share[2]) * sdf_grid_unpack(grid, 1) * grid->texel.x;
    /* Beyond the samples, this is the least that the distance can be. */
    return beyond_squared > 0
               ? sqrtf(inner * inner + beyond_squared + 2 * grid->margin * sqrtf(beyond_squared))
               : inner;
}
