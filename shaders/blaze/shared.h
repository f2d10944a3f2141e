/* What `blaze` hands to its shaders. grid.glsl explains the grid. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    GRID_LEVELS_MAX = 4, /* of the pressure solver */
    BRICK = 8,           /* fine cells along each side */
    BRICK_ROWS = 16,     /* of the bricks' dispatch, which one row would be too short for */
    TILE_SOURCES = 14,
    THREAD_DEPTH = 8, /* cells of a column that one thread measures */
    OWNERS = 2048,    /* a half float counts no further; number 0 stands for plain air */
    OBSTACLES_MAX = 128,
    RUN = 2, /* cells of depth that a ray takes or skips together; there are 32 runs at most */
    PALETTE_SLICES = 7,
    SMOKE_RAYS = 3,    /* to a fine cell, along each side, at most */
    BILLOW_REACH = 10, /* fine cells from its smoke that a billow may stand out */
    DOMES = 8,         /* along each side of their texture */
    DOMES_SIDE = 64,
};

/* Texture units. A pass that has no billows uses the two from UNIT_OWN as it likes. */
enum {
    UNIT_DOMES = 1,
    UNIT_BORNE,
    UNIT_GAS,
    UNIT_VELOCITY,
    UNIT_TRAVEL,
    UNIT_MATTER,
    UNIT_OUTLINE,
    UNIT_SHINE,
    UNIT_PALETTE,
    UNIT_VEIL,
    UNIT_RUNS,
    UNIT_FEED,
    UNIT_CARRIED = 14,
};

/* Which bricks a step keeps live. */
typedef enum {
    KEEP_FIRE,
    KEEP_ALL,
    KEEP_NONE
} GridKeep;

/* The part of a source that gives gas. */
enum {
    FEEDS_WHOLE,
    FEEDS_FLAMING,
    FEEDS_STEAMING
};

/* Of pressure.comp. */
enum {
    PASS_DIVERGENCE,
    PASS_RELAX,
    PASS_RESTRICT,
    PASS_PROLONG,
    PASS_PROJECT,
    PASS_COUNT
};

static const uint32_t FIREBALL = 0xffffffffu;
static const float FIREBALL_LUMPS = 1.6f; /* radii that its lumps may reach to */
/* Cells toward the eye that a burning solid's gas starts, or a sheet would hide half of it. */
static const float FORWARD = 0.8f;
static const float RAGGED_CELLS = 5.0f;   /* above a source, up to which it may feed */
static const float THIN_SMOKE = 0.2f;     /* as GpuOwner.soot: any denser, it starts to billow */
static const float BILLOWY = 3.0f;        /* as GpuOwner.squat */
static const float FLAMELET_REACH = 8.0f; /* fringes from a stroke */
static const float WIND_SPEED = 1.5f;     /* stage units a second, for a wind of 1 */

typedef struct {
    IVEC3 cells;
    int tile_shift; /* a tile is 2 to this power cells wide; dividing by a variable is slow */
    VEC3 wind;      /* stage units a second */
    float cell;     /* stage units */
    VEC3 swirl_drift;
    float dt;
    uint32_t stamp; /* counts steps */
    uint32_t source_count;
    int air_margin;    /* tiles */
    uint32_t keep;     /* KEEP_* */
    VEC3 sides;        /* of a cell, as the air is simulated */
    float stretch;     /* its depth there, to its width */
    VEC4 from_view[4]; /* the columns of a projective matrix, to cells */
    VEC4 to_view[4];
    VEC4 grain_starts; /* for each half of `carried` that is renewed in this step; else 0 */
    VEC2 grain_shares;
    float thickness; /* a cell's true depth, as seen */
    uint32_t obstacle_count;
    IVEC3 fineness;      /* fine cells to the cell */
    float billowing;     /* from 0 to 1, as any smoke is dense enough to be drawn in detail */
    VEC4 billow_starts;  /* where in their noise each half of `borne` began */
    VEC2 billow_renewed; /* 1 for a half that begins in this step */
    float billow_share;  /* of the first half */
    float grounded;      /* 1 while any smoke sinks, and else 0 */
    uint32_t settled; /* whether what the last step found of sources and obstacles still serves */
} GpuGrid;

typedef struct {
    uint32_t wanted; /* the stamp of the last step that sent gas here */
    uint32_t state;  /* LIVE, then counting down to 0 */
} GridPlace;

typedef struct {
    GridPlace place;
    uint32_t depths[4]; /* for each of its columns of bricks, a bit for each one that is live */
    uint32_t woken;     /* it was not live in the last step */
    uint32_t source_count;
    uint32_t sources[TILE_SOURCES];
} GridTile;

typedef struct {
    GroupCounts tile_groups[GRID_LEVELS_MAX], brick_groups;
    uint32_t brick_count, tile_count;
} GpuWork;

typedef struct {
    VEC3 low;          /* cells */
    uint32_t instance; /* or FIREBALL */
    VEC3 high;
    uint32_t owner;
    VEC4 ball;           /* a fireball's centre and radius, in view space */
    uint32_t part, burn; /* FEEDS_*, and the tile that tells which part that is */
    float patchy;        /* how far its flames break up */
} GpuSource;

typedef struct {
    VEC3 low; /* cells */
    uint32_t instance;
    VEC3 high;
    float blocks;
    VEC4 motion[3]; /* from a point in view space to its velocity */
    VEC4 padding;   /* x: how far it is taken fat, as seen, or gas would pass between the cells */
} GpuObstacle;

/* The ring of air that rolls a fireball, in view space. */
typedef struct {
    VEC3 centre;
    float radius;
    VEC3 draught; /* the velocity up its middle */
    float grip;   /* a second: how fast gas takes on its motion; 0 where there is no ring */
} GpuVortex;

/* What a blaze's gas needs beyond the blaze's parameters. It outlives the blaze. Points and
 * velocities are in view space, and lengths are as seen. */
typedef struct {
    VEC3 steer_point;
    float steer_strength;
    VEC3 drift; /* of its noise */
    float burn; /* fuel a second */
    float eddy;
    float speed;
    float glow;
    float billow; /* the size of its largest swirls, as `eddy` is of its tongues */
    VEC3 carry;   /* the velocity with which gas leaves its source */
    float hold;   /* a second: how fast gas in the source takes that on */
    VEC3 wind;    /* its own */
    float fuel;
    VEC3 finger; /* the velocity of the steer point */
    float gauge;
    float core;   /* how deep the thick parts of its source are */
    float stroke; /* the same if that is drawn with strokes, and else large */
    float swell;  /* volumes a second, within a fireball's source; else 0 */
    float lift;   /* its buoyancy, to a flame's */
    float soot;   /* how dense its smoke is */
    float fumes;
    float legibility;
    float fill;
    float squat;  /* 1 where its noise is drawn out as a flame's is, and more for round billows */
    float albedo; /* of its smoke, to `smoke_color` */
    VEC3 slow_drift; /* of the noise that stirs that */
    float lingering; /* falls from 1 to 0 as the last of that clears */
    float bulk;      /* as its body has it */
    float cling;     /* 1 for the gas of a burning solid, and else 0 */
    GpuVortex vortex;
} GpuOwner;

/* A shape that burns, in view space. */
typedef struct {
    VEC3 low;
    uint32_t instance;
    VEC3 high;
    float presence; /* from 0 to 1 */
    VEC3 centre;
    float fringe; /* how far its flame stands off it */
    VEC3 drift;   /* of its noise */
    float gauge;
    float stroke; /* as seen, and as an owner has it */
    float grain;  /* over which to take a normal */
    float stir;
    float bulk; /* 0 for strokes, which fire shows through, and 1 for a thick shape */
    float text; /* 1 for a text shape, which may have accents, and 0 for others */
} GpuBody;

/* 1 for strokes that are too thin for a grid with such cells to show, and 0 for thick ones. Even in
 * a fine grid, flames would crowd the lower case of smaller letters. */
static inline float thinness(float stroke, float cell) {
    const float for_grid = 1.0f - glm_max(stroke / cell - 0.8f, 0.0f) / 2.4f;
    const float for_letters = glm_min((0.06f - stroke) / 0.03f, 0.7f);
    return glm_max(glm_max(for_grid, for_letters), 0.0f);
}

/* 0 for strokes that read only if they are evenly filled, and 1 for those that can have dark gaps.
 */
static inline float boldness(float stroke) {
    return glm_clamp((stroke - 0.042f) / 0.016f, 0.0f, 1.0f);
}
