#include "sdf/sampler.h"

#include <gio/gio.h>

enum {
    MARGIN = 2, /* samples around the box */
    BLOCK = 4,  /* samples along each side of the smallest block */
    TEXELS_MIN = 1 << 9,
    /* Steps of a CSG program: about a second. It takes primitives that all overlap to come near it.
     */
    WORK_MAX = 100 << 20,
};

/* More samples than this, across the thinnest primitive's core or the whole, add nothing to be
 * seen. */
static const float SAMPLES_TO_CORE = 12;
static const float FLAT_SAMPLES_ACROSS = 400, VOLUME_SAMPLES_ACROSS = 96;

typedef struct {
    const Primitive *primitives;
    SdfGrid *grid;
    vec3s first; /* where sample 0 lies */
    long work;
    GCancellable *cancellable;
} Sampling;

typedef struct {
    int low[3], size[3];
} SampleBlock;

static vec3s place_of(const Sampling *self, float x, float y, float z) {
    return glms_vec3_add(self->first, glms_vec3_mul((vec3s){{x, y, z}}, self->grid->texel));
}

static void fill_exactly(Sampling *self, SampleBlock block, const CsgStep *steps, size_t count) {
    const float per_unit = 1 / self->grid->texel.x;
    for (int z = block.low[2]; z < block.low[2] + block.size[2]; z++) {
        for (int y = block.low[1]; y < block.low[1] + block.size[1]; y++) {
            int16_t(*row)[2] = sdf_grid_row(self->grid, y, z);
            for (int x = block.low[0]; x < block.low[0] + block.size[0]; x++) {
                const vec3s point = place_of(self, (float)x, (float)y, (float)z);
                row[x][0] = sdf_grid_pack(
                    self->grid, csg_distance(self->primitives, steps, count, point) * per_unit);
            }
        }
    }
    self->work += (long)count * block.size[0] * block.size[1] * block.size[2];
}

/* Far from the surface, a block's corners are enough. */
static void fill_from_corners(Sampling *self, SampleBlock block, const CsgStep *steps,
                              size_t count) {
    float corners[8];
    for (int i = 0; i < 8; i++) {
        float at[3];
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = (float)(block.low[axis] + (i >> axis & 1) * (BLOCK - 1));
        }
        const bool wanted = i < 4 || block.size[2] > 1;
        corners[i] = wanted ? csg_distance(self->primitives, steps, count,
                                           place_of(self, at[0], at[1], at[2])) /
                                  self->grid->texel.x
                            : 0;
    }
    const float step = 1.0f / (BLOCK - 1);
    for (int z = 0; z < block.size[2]; z++) {
        for (int y = 0; y < block.size[1]; y++) {
            float ends[2];
            for (int i = 0; i < 2; i++) {
                ends[i] = glm_lerp(glm_lerp(corners[i], corners[i + 2], (float)y * step),
                                   glm_lerp(corners[i + 4], corners[i + 6], (float)y * step),
                                   (float)z * step);
            }
            int16_t(*row)[2] = sdf_grid_row(self->grid, block.low[1] + y, block.low[2] + z);
            for (int x = 0; x < block.size[0]; x++) {
                row[block.low[0] + x][0] =
                    sdf_grid_pack(self->grid, glm_lerp(ends[0], ends[1], (float)x * step));
            }
        }
    }
    self->work += (long)count * 8;
}

/* Halves the block again and again, dropping the steps that no longer matter. `spare` has room for
 * the steps of every level below. */
static void fill(Sampling *self, SampleBlock block, const CsgStep *steps, size_t count,
                 CsgStep *spare) {
    const SdfGrid *grid = self->grid;
    vec3s reach;
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach.raw[axis] = (float)(block.size[axis] - 1) / 2;
        longest = block.size[axis] > block.size[longest] ? axis : longest;
    }
    const vec3s middle = place_of(self, (float)block.low[0] + reach.x,
                                  (float)block.low[1] + reach.y, (float)block.low[2] + reach.z);
    const float radius = glms_vec3_norm(glms_vec3_mul(reach, grid->texel));
    float distance = 0;
    self->work += (long)count;
    count = csg_prune(self->primitives, steps, count, middle, radius, spare, &distance);

    if (block.size[longest] <= BLOCK) {
        /* The rounded edge of a flat shape is shaped by distances as deep as its rounding. */
        const float near = radius + 2.5f * grid->texel.z;
        const bool far = distance > near || distance < -near - grid->rounding;
        (far ? fill_from_corners : fill_exactly)(self, block, spare, count);
        return;
    }
    SampleBlock halves[2] = {block, block};
    halves[0].size[longest] = (block.size[longest] / 2 + BLOCK - 1) / BLOCK * BLOCK;
    halves[1].low[longest] += halves[0].size[longest];
    halves[1].size[longest] -= halves[0].size[longest];
    for (int i = 0;
         i < 2 && self->work < WORK_MAX && !g_cancellable_is_cancelled(self->cancellable); i++) {
        fill(self, halves[i], spare, count, spare + count);
    }
}

/* Between samples, as fine as is worth having. Letters and logos need it most across the picture.
 */
static vec3s finest_texel(const Csg *csg) {
    const float across = glms_vec3_max(box_size(csg->box));
    float texel = across / (csg->flat ? FLAT_SAMPLES_ACROSS : VOLUME_SAMPLES_ACROSS);
    bool drawn = false;
    for (unsigned i = 0; i < csg->primitives->len; i++) {
        const Primitive *primitive = &g_array_index(csg->primitives, Primitive, i);
        const float own =
            primitive->grid ? primitive->grid->texel.x : primitive->core / SAMPLES_TO_CORE;
        texel = glm_min(texel, own * primitive->transform.scale);
        drawn |= primitive->grid != NULL;
    }
    texel = glm_max(texel, glm_max(across * 1e-5f, 1e-12f));
    return (vec3s){{texel, texel, drawn && !csg->flat ? 2.5f * texel : texel}};
}

static SdfGrid *new_grid(const Csg *csg, TexelBudget budget) {
    const vec3s extent = box_size(csg->box);
    int size[3] = {1, 1, 1};
    vec3s texel = finest_texel(csg);
    bool cramped = false;
    for (;; texel = glms_vec3_scale(texel, 1.03f), cramped = true) {
        for (int axis = 0; axis < (csg->flat ? 2 : 3); axis++) {
            size[axis] = (int)(extent.raw[axis] / texel.raw[axis]) + 2 + 2 * MARGIN;
        }
        if (sdf_grid_fits(size, budget)) {
            break;
        }
    }
    SdfGrid *grid = sdf_grid_new(size, texel, box_middle(csg->box), budget);
    grid->cramped = cramped;
    sdf_grid_set_frame(grid, csg->frame_aspect);
    if (csg->flat) {
        const Primitive *any = (const Primitive *)csg->primitives->data;
        grid->half_depth = any->half_size.z * any->transform.scale;
        grid->rounding = any->rounding * any->transform.scale;
    }
    return grid;
}

/* A ball of this radius holds a sample wherever it lies. */
static void thicken(Csg *csg, const SdfGrid *grid) {
    for (unsigned i = 0; i < csg->primitives->len; i++) {
        Primitive *primitive = &g_array_index(csg->primitives, Primitive, i);
        const float least = 0.88f * grid->texel.z / primitive->transform.scale;
        primitive->half_size = glms_vec3_maxv(primitive->half_size, glms_vec3_broadcast(least));
    }
}

/* Small primitives that are packed into a lump burn as the lump would. Its silhouette tells: four
 * times the area over the perimeter is a disc's diameter, and far less for anything with limbs or
 * holes.
 */
static float gauge_as_one(const SdfGrid *grid) {
    if (!grid->inked || grid->size[2] == 1) {
        return 0;
    }
    g_autofree bool *below = g_new0(bool, grid->size[0]);
    float area = 0;
    float crossings = 0;
    for (int y = 0; y < grid->size[1]; y++) {
        for (int x = 1; x < grid->size[0]; x++) {
            const bool hidden = sdf_grid_hides(grid, x, y);
            area += (float)hidden;
            crossings += (float)((hidden != below[x]) + (hidden != below[x - 1]));
            below[x] = hidden;
        }
    }
    const vec3s size = box_size(grid->ink);
    const float perimeter = glm_max(crossings, 1) * GLM_PI_4f;
    const float girth = glm_min(4 * area / perimeter * grid->texel.x, size.z);
    return girth * glm_min(1.4f * girth / glms_vec3_max(size), 1);
}

SdfGrid *sample_csg(Csg *csg, TexelBudget budget) {
    enum {
        LEVELS_MAX = 32
    };
    const size_t count = csg->steps->len;
    g_autofree CsgStep *spare = g_new(CsgStep, LEVELS_MAX * count);
    for (bool first_try = true;; first_try = false) {
        SdfGrid *grid = new_grid(csg, budget);
        const int *size = grid->size;
        thicken(csg, grid);
        Sampling self = {(const Primitive *)csg->primitives->data, grid, grid->centre, 0,
                         g_cancellable_get_current()};
        self.first = place_of(&self, (float)(1 - size[0]) / 2, (float)(1 - size[1]) / 2,
                              (float)(1 - size[2]) / 2);
        fill(&self, (SampleBlock){.size = {size[0], size[1], size[2]}},
             (const CsgStep *)csg->steps->data, count, spare);
        if (self.work < WORK_MAX || budget.texels <= TEXELS_MIN) {
            grid->cramped &= first_try;
            sdf_grid_finish(grid);
            grid->gauge = glm_max(csg->gauge, gauge_as_one(grid));
            grid->core = glm_min(grid->core, csg->core);
            return grid;
        }
        budget.texels = MAX((size_t)grid->width * grid->height / 16, TEXELS_MIN);
        sdf_grid_free(grid);
    }
}
