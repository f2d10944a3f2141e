#include "blaze/grid.h"

#include "render/frame/noise.h"
#include "render/gl/slices.h"

#include <math.h>
#include <string.h>

/* As in the shaders' work groups. */
enum {
    BRICK_SLICES = 4,
    GROUP_DEPTH = 2,
    TILES_IN_GROUP = 4,
    COLUMNS_IN_GROUP = 8,
    SLICE_GROUPS = 4096, /* of columns, through plain shapes */
};

/* The side of a texture that is not in use. Like a grid's, it is no power of 2, since llvmpipe
 * would compile its shaders again for that. */
static const int STAND_IN = 3;

/* Each grid is an even number of cells deep at every level. */
static const struct {
    int rows;          /* fine cells over the picture's height */
    int depth, slices; /* in cells, and in fine cells */
    float thinnest;    /* that a cell may be, against its width */
    int tile_side, air_margin, levels;
    int steps_per_second;
} tiers[QUALITY_TIERS] = {
    {108, 8, 8, 1, 4, 1, 3, 20},
    {192, 16, 32, 1.5f, 8, 1, 3, 60},
    {324, 32, 64, 1.5f, 8, 1, 4, 90},
    {486, 64, 128, 1, 8, 2, 4, 120},
};

/* The air is simulated as if a cell's depth, to its least, were only this power of what it is, or
 * the pressure solver would converge badly. Things still lie at their true depths. */
static const float SQUASH = 0.65f;
static const float STRETCH_MAX = 3;

/* How long noise is carried with the gas before it is renewed. */
static const float GRAIN_SECONDS = 0.16f;

/* A wider picture gets coarser cells, not more of them. */
static const float WIDEST_ASPECT = 2;

static Texture air_field(const Grid *grid) {
    return texture_new(GL_RGBA16F, grid->cells[0], grid->cells[1], grid->cells[2],
                       GL_CLAMP_TO_EDGE);
}

static Texture smoke_field(const Grid *grid, int rays) {
    return texture_new(GL_RGBA16F, MAX(rays * grid->gas.width, STAND_IN),
                       MAX(rays * grid->gas.height, STAND_IN), 0, GL_CLAMP_TO_EDGE);
}

/* A texel holds two cells of depth, and pressure is 0 beyond the grid. The other fields do without
 * a border, which is slower. */
static Texture pressure_field(const Grid *grid, int level) {
    return texture_new(GL_RG32F, grid->cells[0] >> level, grid->cells[1] >> level,
                       (grid->cells[2] >> level) / 2, GL_CLAMP_TO_BORDER);
}

Grid grid_new(Quality tier, float aspect) {
    const int side = tiers[tier].tile_side;
    /* The second term keeps a very long strip within the largest 3D texture of OpenGL 4.3. */
    const float coarseness = fmaxf(sqrtf(fmaxf(aspect / WIDEST_ASPECT, 1)), aspect / 4);
    Grid grid = {.cell = 4 * coarseness / (float)tiers[tier].rows,
                 .tile_side = side,
                 .air_margin = tiers[tier].air_margin,
                 .steps_per_second = tiers[tier].steps_per_second,
                 .level_count = tiers[tier].levels};
    grid.cells[0] = side * groups_of((int)ceilf(2 * (aspect + FRUSTUM_MARGIN) / grid.cell), side);
    grid.cells[1] = side * groups_of((int)ceilf(2 * (1 + FRUSTUM_MARGIN) / grid.cell), side);
    grid.cells[2] = tiers[tier].depth;
    grid.thinnest = tiers[tier].thinnest * grid.cell;

    Texture *const coarse[] = {&grid.velocity, &grid.pushed, &grid.travel,  &grid.climate,
                               &grid.feed,     &grid.matter, &grid.carried, &grid.spare};
    for (size_t i = 0; i < G_N_ELEMENTS(coarse); i++) {
        *coarse[i] = air_field(&grid);
    }
    grid.gas = texture_new(GL_RGBA16F, 2 * grid.cells[0], 2 * grid.cells[1], tiers[tier].slices,
                           GL_CLAMP_TO_EDGE);
    grid.old_gas = texture_new(GL_RGBA16F, 2 * grid.cells[0], 2 * grid.cells[1], tiers[tier].slices,
                               GL_CLAMP_TO_EDGE);
    grid.outline = texture_new(GL_RGBA16F, grid.cells[0], grid.cells[1], 0, GL_CLAMP_TO_EDGE);
    grid.old_outline = texture_new(GL_RGBA16F, grid.cells[0], grid.cells[1], 0, GL_CLAMP_TO_EDGE);
    grid.palette =
        texture_new(GL_RGBA16F, grid.cells[0], grid.cells[1] * PALETTE_SLICES, 0, GL_CLAMP_TO_EDGE);
    grid.veil = texture_new(GL_RGBA16F, grid.gas.width, grid.gas.height, grid.cells[2] / RUN + 1,
                            GL_CLAMP_TO_EDGE);
    grid.runs = texture_new(GL_R32UI, grid.gas.width, grid.gas.height, 0, GL_CLAMP_TO_EDGE);
    grid.smoky_runs = texture_new(GL_R32UI, grid.gas.width, grid.gas.height, 0, GL_CLAMP_TO_EDGE);
    grid.borne = texture_new(GL_RGBA16F, STAND_IN, STAND_IN, STAND_IN, GL_CLAMP_TO_EDGE);
    grid.fine_smoke = smoke_field(&grid, 0);
    for (int level = 0; level < grid.level_count; level++) {
        grid.levels[level].pressure = pressure_field(&grid, level);
        grid.levels[level].spare = pressure_field(&grid, level);
        grid.levels[level].divergence = pressure_field(&grid, level);
    }

    const size_t columns = (size_t)grid.cells[0] * grid.cells[1];
    const size_t tiles = columns / ((size_t)side * side);
    const size_t bricks = 4 * columns * grid.gas.depth / (BRICK * BRICK * BRICK);
    grid.uniforms = buffer_new_uniform(UNIFORM_OWN, sizeof(GpuGrid));
    grid.tiles = buffer_new(BUFFER_OWN, tiles * sizeof(GridTile));
    grid.bricks = buffer_new(BUFFER_MORE, bricks * sizeof(GridPlace));
    grid.work = buffer_new(BUFFER_TILES, sizeof(GpuWork) + (tiles + bricks) * sizeof(uint32_t));
    return grid;
}

void grid_add_billows(Grid *grid, GError **error) {
    Texture borne = air_field(grid);
    Texture fine_smoke = smoke_field(grid, grid_has_thick_slices(grid) ? 0 : SMOKE_RAYS);
    grid->billows = gpu_allocated("billows of smoke", error) ? BILLOWS_ALLOWED : BILLOWS_REFUSED;
    if (grid->billows == BILLOWS_ALLOWED) {
        swap_textures(&grid->borne, &borne);
        swap_textures(&grid->fine_smoke, &fine_smoke);
        texture_zero(&grid->borne);
        texture_zero(&grid->fine_smoke);
    }
    texture_free(&borne);
    texture_free(&fine_smoke);
}

bool grid_allow_billows(Grid *grid) {
    g_autoptr(GError) cause = NULL;
    if (grid->billows == BILLOWS_UNASKED) {
        grid_add_billows(grid, &cause);
    }
    if (cause) {
        g_warning("%s", cause->message);
    }
    return grid->billows == BILLOWS_ALLOWED;
}

enum {
    TEXTURES_MAX = 18 + 3 * GRID_LEVELS_MAX
};

static int list_textures(Grid *grid, Texture *list[TEXTURES_MAX]) {
    Texture *const fields[] = {
        &grid->velocity, &grid->pushed,     &grid->travel,      &grid->climate, &grid->gas,
        &grid->old_gas,  &grid->outline,    &grid->old_outline, &grid->palette, &grid->feed,
        &grid->matter,   &grid->veil,       &grid->runs,        &grid->carried, &grid->spare,
        &grid->borne,    &grid->smoky_runs, &grid->fine_smoke};
    int count = G_N_ELEMENTS(fields);
    memcpy(list, fields, sizeof fields);
    for (int level = 0; level < grid->level_count; level++) {
        list[count++] = &grid->levels[level].pressure;
        list[count++] = &grid->levels[level].spare;
        list[count++] = &grid->levels[level].divergence;
    }
    return count;
}

void grid_zero(Grid *grid) {
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    Texture *textures[TEXTURES_MAX];
    for (int i = list_textures(grid, textures); i-- > 0;) {
        texture_zero(textures[i]);
    }
    buffer_zero(&grid->tiles);
    buffer_zero(&grid->bricks);
    grid->has_borne = grid->unprojected = false;
    /* Far enough from 0 that nothing seems to have been wanted just now. */
    grid->gpu.stamp = 2;
}

void grid_free(Grid *grid) {
    Texture *textures[TEXTURES_MAX];
    for (int i = list_textures(grid, textures); i-- > 0;) {
        texture_free(textures[i]);
    }
    buffer_free(&grid->uniforms);
    buffer_free(&grid->tiles);
    buffer_free(&grid->bricks);
    buffer_free(&grid->work);
}

vec3s grid_sides(const Grid *grid) {
    const Depths depths = grid->frustum.depths;
    const float stretch = (depths.front - depths.back) / grid_least_depth(grid);
    return (vec3s){
        {grid->cell, grid->cell, grid->thinnest * fminf(powf(stretch, SQUASH), STRETCH_MAX)}};
}

mat4s grid_from_view(const Grid *grid, const Camera *camera) {
    const mat4s to_cells = {{{1 / grid->cell, 0, 0, 0},
                             {0, 1 / grid->cell, 0, 0},
                             {0, 0, (float)grid->cells[2], 0},
                             {(float)grid->cells[0] / 2, (float)grid->cells[1] / 2, 0, 1}}};
    return glms_mat4_mul(to_cells, frustum_from_view(&grid->frustum, camera));
}

Box grid_box(mat4s from_view, const View *view, Box box) {
    box = view_clip(view, box, 4 * FRUSTUM_MARGIN);
    const vec3s size = box_size(box);
    Box cells = {glms_vec3_broadcast(1e6f), glms_vec3_broadcast(-1e6f)};
    for (int corner = 0; corner < 8 && glms_vec3_min(size) >= 0; corner++) {
        const vec3s side = {{(float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2)}};
        const vec3s at = project(from_view, glms_vec3_muladd(side, size, box.low));
        cells = box_union(cells, (Box){at, at});
    }
    return cells;
}

void grid_bind(const Grid *grid) {
    buffer_bind(&grid->uniforms);
    buffer_bind(&grid->work);
    buffer_bind(&grid->tiles);
    buffer_bind(&grid->bricks);
}

void grid_look(Grid *grid, const Camera *camera) {
    const mat4s from_view = grid_from_view(grid, camera);
    const mat4s to_view = glms_mat4_inv(from_view);
    memcpy(grid->gpu.from_view, from_view.col, sizeof from_view);
    memcpy(grid->gpu.to_view, to_view.col, sizeof to_view);
    buffer_write(&grid->uniforms, 0, &grid->gpu, sizeof grid->gpu);
    grid_bind(grid);
}

/* As shaders/blaze/grain.glsl explains. */
static void turn_grain(Grid *grid, uint32_t number) {
    const uint32_t half = MAX((uint32_t)(GRAIN_SECONDS / 2 * (float)grid->steps_per_second), 2);
    const float turned = GLM_PI_2f * (float)(number % (2 * half)) / (float)half;
    grid->gpu.grain_shares = (vec2s){{fabsf(sinf(turned)), fabsf(cosf(turned))}};
    for (uint32_t axis = 0; axis < 2 && number % half == 0; axis++) {
        grid->gpu.grain_starts.raw[number / half % 2 * 2 + axis] =
            0.1f + 0.5f * noise_random(2 * number + axis);
    }
}

/* As shaders/blaze/billows.glsl explains. The halves are half a cycle apart. */
static void turn_billows(Grid *grid, const GridStep *step) {
    grid->gpu.billowing = step->billowing;
    grid->gpu.billow_share = (float)(1 - fabs(2 * fmod(step->billows, 1) - 1));
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t cycle = (uint32_t)(step->billows + 0.5 * half);
        grid->gpu.billow_renewed.raw[half] = cycle != (uint32_t)(step->billows_before + 0.5 * half);
        for (uint32_t axis = 2 * half; axis < 2 * half + 2; axis++) {
            grid->gpu.billow_starts.raw[axis] = noise_random(4 * cycle + axis);
        }
    }
}

void grid_begin_step(Grid *grid, const GridStep *step) {
    const Depths depths = grid->frustum.depths;
    const vec3s sides = grid_sides(grid);
    /* Every other step at most, since a fire spreads over a shape that keeps its place. */
    const bool settled = step->layout && step->layout == grid->layout && step->number % 2 == 1;
    grid->layout = step->layout;
    grid->gpu = (GpuGrid){.cells = {{grid->cells[0], grid->cells[1], grid->cells[2]}},
                          .wind = step->wind,
                          .swirl_drift = step->swirl_drift,
                          .tile_shift = g_bit_nth_msf(grid->tile_side, -1),
                          .cell = grid->cell,
                          .dt = step->dt,
                          .stamp = grid->gpu.stamp + 1,
                          .source_count = step->source_count,
                          .obstacle_count = step->obstacle_count,
                          .air_margin = grid->air_margin,
                          .keep = step->keep,
                          .grounded = step->grounded,
                          .settled = settled,
                          .sides = sides,
                          .fineness = {{2, 2, grid->gas.depth / grid->cells[2]}},
                          .stretch = sides.z / sides.x,
                          .thickness = (depths.front - depths.back) / (float)grid->cells[2]};

    turn_grain(grid, step->number);
    turn_billows(grid, step);

    /* In a grid one brick deep, every brick has an empty front and back. */
    GpuWork work = {.brick_groups = {0, BRICK_ROWS, BRICK_SLICES - (grid->gas.depth == BRICK)}};
    for (int level = 0; level < grid->level_count; level++) {
        work.tile_groups[level] = (GroupCounts){0, (grid->cells[2] >> level) / GROUP_DEPTH, 1};
    }
    buffer_write(&grid->work, 0, &work, sizeof work);
    grid_look(grid, step->camera ? step->camera : &grid->frustum.camera);
}

void grid_run_all_tiles(const Grid *grid) {
    gpu_dispatch(groups_of(grid->cells[0] / grid->tile_side, TILES_IN_GROUP),
                 groups_of(grid->cells[1] / grid->tile_side, TILES_IN_GROUP), 1);
}

void grid_start_all_columns(const Grid *grid, int threads, int cost) {
    slices_start(threads * groups_of(grid->cells[0], COLUMNS_IN_GROUP) *
                     groups_of(grid->cells[1], COLUMNS_IN_GROUP),
                 threads * SLICE_GROUPS / cost);
}

void grid_run_cells(const Grid *grid, int level) {
    gpu_dispatch_indirect(&grid->work, level * sizeof(GroupCounts));
}

void grid_start_bricks(const Grid *grid) {
    gpu_start_indirect(&grid->work, offsetof(GpuWork, brick_groups));
}

void grid_run_bricks(const Grid *grid) {
    gpu_dispatch_indirect(&grid->work, offsetof(GpuWork, brick_groups));
}
