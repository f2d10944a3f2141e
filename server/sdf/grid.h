/* A signed distance field held as samples: one slice for a flat shape, or a stack for a volume.
 * Once it is made, any thread may read it. */
#pragma once

#include "sdf/box.h"
#include "shaders/lib/primitives.h"

#include <glib.h>
#include <stdint.h>

enum {
    SDF_GRID_ANCHORS = 32,
    SDF_GRID_ROW = 4096, /* texels that a row of slices takes at most */
};

/* The most that one grid may take of a texture. */
typedef struct {
    size_t texels;
    int width, height;
} TexelBudget;

/* One of a text's, in the grid's units. Along a line that is read leftward, x counts leftward. */
typedef struct {
    float start, end;           /* of the room that it has to itself */
    float foot, head;           /* of its ink */
    float line_foot, line_head; /* of the room that its line has */
    bool leftward;
} Letter;

typedef struct {
    int size[3];  /* samples along each axis; a flat shape has one along z */
    vec3s texel;  /* between samples */
    vec3s centre; /* of the samples, in the shape's coordinates */
    bool cramped; /* whether a larger budget would make it finer */

    /* The slices lie side by side in rows, y up, to be copied into a 2D texture. A texel holds its
     * own distance and the next slice's, so that one bilinear fetch serves for a trilinear one. */
    int columns, width, height;
    int16_t (*texels)[2]; /* NULL for a video, whose second value is the speed of its edge */
    float range;          /* the distance, in texels along x, that the largest value stands for */

    float half_depth, rounding; /* how a flat shape is made solid */
    float gauge;                /* the size by which its flames are measured; 0 to go by its box */
    vec2s island;       /* the size of a typical part, to go by in place of its box; or zeros */
    float spacing;      /* between its lines; 0 for text */
    float frame_aspect; /* of the picture that it keeps in register, which is 2 high; or 0 */
    Letter *letters;    /* of a text, in reading order */
    int letter_count;

    /* sdf_grid_finish() works out the rest, from `centre`. */
    bool inked;                      /* false if it has no inside */
    Box ink;                         /* around the inside */
    float margin;                    /* between that and the outermost samples */
    float core;                      /* how deep its thick parts are, from surface to middle */
    vec3s anchors[SDF_GRID_ANCHORS]; /* spread through the inside, along its length */
} SdfGrid;

/* Whether a grid of that many samples keeps within the budget. */
bool sdf_grid_fits(const int size[3], TexelBudget budget);

SdfGrid *sdf_grid_new(const int size[3], vec3s texel, vec3s centre, TexelBudget budget);

/* Sets `frame_aspect`. Call it before any texel is set. */
void sdf_grid_set_frame(SdfGrid *grid, float aspect);

/* One with no inside. */
SdfGrid *sdf_grid_blank(void);
void sdf_grid_free(SdfGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SdfGrid, sdf_grid_free)

/* A row of samples along x. */
static inline int16_t (*sdf_grid_row(const SdfGrid *grid, int y, int z))[2] {
    const size_t row = (size_t)(z / grid->columns) * grid->size[1] + y;
    return grid->texels + row * grid->width + (size_t)(z % grid->columns) * grid->size[0];
}

/* Whether that sample is in its silhouette, as it is seen from the front. */
static inline bool sdf_grid_hides(const SdfGrid *grid, int x, int y) {
    int z = 0;
    while (z < grid->size[2] && sdf_grid_row(grid, y, z)[x][0] >= 0) {
        z++;
    }
    return z < grid->size[2];
}

static inline int16_t sdf_grid_pack(const SdfGrid *grid, float texels) {
    const float scaled = glm_clamp(texels * (INT16_MAX / grid->range), -INT16_MAX, INT16_MAX);
    return (int16_t)(scaled + (scaled < 0 ? -0.5f : 0.5f));
}

static inline float sdf_grid_unpack(const SdfGrid *grid, int16_t sample) {
    return (float)sample * (grid->range / INT16_MAX);
}

/* Call it once the first value of every texel is set. */
void sdf_grid_finish(SdfGrid *grid);

/* For any point, measured from `centre`; a flat grid ignores z. A video counts as its ink's box. */
float sdf_grid_distance(const SdfGrid *grid, vec3s point);
