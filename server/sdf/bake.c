#include "sdf/bake.h"

#include "sdf/metaballs.h"
#include "sdf/raster.h"
#include "sdf/sampler.h"
#include "sdf/spacing.h"

#include <gio/gio.h>

static const size_t FLAT_TEXELS_MAX = 1 << 20;
static const size_t SHARE_TEXELS_MIN = 1 << 12;

/* A silhouette's edge is drawn this many texels wide, for the tracer to find its place from. */
static const float EDGE_WIDTH = 4;

/* For the flames on an outline, in radii of its tube. */
static const float OUTLINE_GAUGE = 11;

/* Whether it is traced from a drawing, rather than sampled from primitives. */
static bool is_drawn(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_TEXT:
    case SHAPE_IMAGE:
    case SHAPE_RING:
    case SHAPE_STAR:
    case SHAPE_HEART:
    case SHAPE_OUTLINE:
        return true;
    default:
        return false;
    }
}

static TexelBudget for_flat(TexelBudget budget) {
    budget.texels = MIN(budget.texels, FLAT_TEXELS_MAX);
    return budget;
}

static SdfGrid *grid_of(const Shape *shape, TexelBudget budget, Error *error);

static void find_drawn(const Shape *shape, GPtrArray *drawn) {
    if (is_drawn(shape)) {
        g_ptr_array_add(drawn, (void *)shape);
        return;
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        find_drawn(shape->children[i], drawn);
    }
}

/* The drawn shapes in a tree share its budget. */
static GHashTable *bake_drawn(const Shape *tree, TexelBudget budget, Error *error) {
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    find_drawn(tree, drawn);
    budget.texels = MAX(budget.texels / MAX(drawn->len, 1), SHARE_TEXELS_MIN);
    GHashTable *grids =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)sdf_grid_free);
    for (unsigned i = 0; i < drawn->len; i++) {
        const Shape *shape = drawn->pdata[i];
        if (!g_hash_table_contains(grids, &shape->bake_key)) {
            g_hash_table_insert(grids, (void *)&shape->bake_key, grid_of(shape, budget, error));
        }
    }
    return grids;
}

static SdfGrid *sample(const Shape *shape, bool without_moving, TexelBudget budget, Error *error) {
    g_autoptr(GHashTable) grids = bake_drawn(shape, budget, error);
    g_auto(Csg) csg = csg_new(shape, without_moving, grids);
    if (csg.steps->len == 0) {
        return sdf_grid_blank();
    }
    return sample_csg(&csg, csg.flat ? for_flat(budget) : budget);
}

/* Leaves in the first slice the least distance along each line of sight. */
static void flatten(SdfGrid *grid) {
    for (int y = 0; y < grid->size[1]; y++) {
        int16_t(*front)[2] = sdf_grid_row(grid, y, 0);
        for (int z = 1; z < grid->size[2]; z++) {
            int16_t(*row)[2] = sdf_grid_row(grid, y, z);
            for (int x = 0; x < grid->size[0]; x++) {
                front[x][0] = MIN(front[x][0], row[x][0]);
            }
        }
    }
    grid->size[2] = 1;
}

static void draw_silhouette(const Raster *raster, const SdfGrid *solid, vec3s middle) {
    cairo_surface_t *sheet = cairo_get_target(raster->cairo);
    const int *size = raster->grid->size;
    const float texel = raster->grid->texel.x;
    for (int y = 0; y < size[1]; y++) {
        uint8_t *row =
            cairo_image_surface_get_data(sheet) + (size_t)y * cairo_image_surface_get_stride(sheet);
        for (int x = 0; x < size[0]; x++) {
            const vec3s offset = {{(float)(2 * x + 1 - size[0]), (float)(2 * y + 1 - size[1]), 0}};
            const float distance =
                sdf_grid_distance(solid, glms_vec3_muladds(offset, texel / 2, middle));
            const float cover = 128 - distance / texel * (255 / EDGE_WIDTH);
            row[x] = (uint8_t)glm_clamp(cover, 0, 255);
        }
    }
}

static SdfGrid *outline(const Shape *shape, TexelBudget budget, Error *error) {
    Shape holder = shape_default(SHAPE_UNION);
    holder.children = shape->children;
    holder.child_count = shape->child_count;
    g_autoptr(SdfGrid) solid = sample(&holder, false, budget, error);
    if (!solid->inked) {
        return sdf_grid_blank();
    }
    const double density = (solid->size[2] > 1 ? 3 : 1) / solid->texel.x;
    flatten(solid);

    const float tube = shape_number(shape, 0) / 2;
    const vec3s middle = box_middle(solid->ink);
    const vec3s size = box_size(box_grow(solid->ink, tube + solid->texel.x));
    Raster raster = raster_new(size.x, size.y, density, for_flat(budget));
    draw_silhouette(&raster, solid, middle);

    SdfGrid *grid = raster.grid;
    grid->cramped |= solid->cramped;
    sdf_grid_set_frame(grid, solid->frame_aspect);
    grid->centre = glms_vec3_add(solid->centre, middle);
    grid->half_depth = grid->rounding = glm_max(tube, 0.75f * grid->texel.x);
    grid->gauge = OUTLINE_GAUGE * grid->rounding;
    return raster_trace(&raster, grid->rounding);
}

static SdfGrid *grid_of(const Shape *shape, TexelBudget budget, Error *error) {
    if (shape->kind == SHAPE_VIDEO || g_cancellable_is_cancelled(g_cancellable_get_current())) {
        return sdf_grid_blank();
    }
    if (shape_types[shape->kind].holds == SHAPE_HOLDS_MODEL) { /* at size 1, to serve for any */
        Shape unit = *shape;
        unit.numbers[0].v[0] = 1;
        return sample(&unit, false, budget, error);
    }
    switch (shape->kind) {
    case SHAPE_TEXT:
        return raster_text(shape, for_flat(budget));
    case SHAPE_IMAGE:
        return raster_image(shape, shape->options[IMAGE_FRAME] ? budget : for_flat(budget), error);
    case SHAPE_OUTLINE:
        return outline(shape, budget, error);
    default:
        return is_drawn(shape) ? raster_symbol(shape, for_flat(budget))
                               : sample(shape, metaballs_moving(shape) > 0, budget, error);
    }
}

SdfGrid *bake(const Shape *shape, TexelBudget budget, Error *error) {
    SdfGrid *grid = grid_of(shape, budget, error);
    /* An "I" or a "1" has no gaps, and must still burn like the other letters. */
    if (shape->kind != SHAPE_TEXT && grid->inked) {
        grid->spacing = spacing_of_lines(grid);
    }
    return grid;
}

Box bake_box(const Shape *shape) {
    Shape holder = shape_default(SHAPE_UNION);
    holder.children = &shape;
    holder.child_count = 1;
    const TexelBudget coarse = {SHARE_TEXELS_MIN, 8192, 512};
    g_autoptr(GHashTable) grids = bake_drawn(&holder, coarse, &(Error){0});
    g_auto(Csg) csg = csg_new(&holder, false, grids);
    return csg.box;
}
