/* The textures and lists of one quality tier's simulation. shaders/blaze/grid.glsl explains the
 * layout. Render thread only. */
#pragma once

#include "blaze/frustum.h"
#include "render/frame/quality.h"
#include "render/frame/view.h"
#include "render/gl/gpu.h"
#include "shaders/blaze/shared.h"

typedef struct {
    Texture pressure, spare, divergence;
} PressureLevel;

typedef enum {
    BILLOWS_UNASKED,
    BILLOWS_ALLOWED,
    BILLOWS_REFUSED
} BillowRoom;

typedef struct {
    int cells[3];
    float cell;     /* its width and height, as seen */
    float thinnest; /* its least depth */
    Frustum frustum;
    int tile_side, air_margin;
    int steps_per_second;

    Texture velocity, pushed, travel, feed, matter, gas;
    /* A step needs the first of each pair, and between steps the march has it for the second. */
    union {
        Texture climate, shine;
    };
    union {
        Texture old_gas, soft_gas;
    };
    Texture carried, borne, spare; /* each of the first two is written to the third, and swapped */
    Texture outline, old_outline, palette, veil, runs, smoky_runs;
    Texture fine_smoke; /* a grid with thick slices has none */
    BillowRoom billows; /* `borne` and `fine_smoke` are stand-ins unless they are allowed */
    bool has_borne;     /* `borne` is kept up only while smoke billows */
    bool lit;           /* since the last step */
    bool unprojected;   /* the last step has yet to turn `pushed` into `velocity` */
    PressureLevel levels[GRID_LEVELS_MAX];
    int level_count;

    GpuBuffer uniforms, tiles, bricks, work;
    GpuGrid gpu;     /* as last sent */
    uint64_t layout; /* the last step's */
} Grid;

/* Check gpu_allocated() before using it. Then zero it. */
Grid grid_new(Quality tier, float aspect);
void grid_zero(Grid *grid);
void grid_free(Grid *grid);

/* The first allocates what billowing smoke needs. The second does that unless it has been tried,
 * logs a failure, and tells whether it is there. */
void grid_add_billows(Grid *grid, GError **error);
bool grid_allow_billows(Grid *grid);

static inline float grid_least_depth(const Grid *grid) {
    return grid->thinnest * (float)grid->cells[2];
}

static inline bool grid_has_thick_slices(const Grid *grid) {
    return grid->gas.depth == grid->cells[2];
}

/* Of a cell, as the air is simulated. */
vec3s grid_sides(const Grid *grid);

/* From that camera's view space to cells. It is projective. */
mat4s grid_from_view(const Grid *grid, const Camera *camera);

/* Bounds, in cells, on the part of a box in view space that is near the picture. */
Box grid_box(mat4s from_view, const View *view, Box box);

/* What a step tells every shader. */
typedef struct {
    float dt;
    uint32_t number;      /* counts steps since the fire was lit */
    const Camera *camera; /* in whose view space its sources are; NULL if it has none */
    vec3s wind, swirl_drift;
    uint32_t source_count, obstacle_count;
    uint64_t layout;                /* as sources_layout() gives it, or 0 for one like no other */
    float billowing;                /* as in GpuGrid */
    double billows, billows_before; /* their cycles so far: after this step, and before it */
    bool grounded;                  /* some smoke sinks, and has to be stopped */
    GridKeep keep;
} GridStep;

/* Starts a step, with empty lists of work. */
void grid_begin_step(Grid *grid, const GridStep *step);

/* Binds it as it was last used. */
void grid_bind(const Grid *grid);

/* Binds it, to be drawn through that camera. */
void grid_look(Grid *grid, const Camera *camera);

/* Each runs the current program: for every tile; for the cells of the live tiles, at one level of
 * the pressure solver; for the fine cells of the live bricks. */
void grid_run_all_tiles(const Grid *grid);
void grid_run_cells(const Grid *grid, int level);
void grid_run_bricks(const Grid *grid);

/* These run it for those fine cells, or in so many threads for every column, beside whichever of
 * the above comes next, and are seen only after that. */
void grid_start_bricks(const Grid *grid);
void grid_start_all_columns(const Grid *grid, int threads, int cost);

static inline void swap_textures(Texture *a, Texture *b) {
    const Texture held = *a;
    *a = *b;
    *b = held;
}
