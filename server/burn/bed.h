/* A shape as a bed of fuel: a coarse grid of cells over its box, and a node in each that holds any
 * of it. Once it is made, any thread may read it. */
#pragma once

#include "sdf/derived.h"
#include "sdf/primitive.h"
#include "shaders/lib/shared.h"

enum {
    BED_NO_NODE = UINT16_MAX
};

typedef struct {
    vec3s at; /* in its object's coordinates */
    int cell;
    bool bare;  /* whether it lies at the surface */
    bool brink; /* whether an empty cell of the box is beside it, over which a flame may leap */
} BedNode;

typedef struct {
    SdfGrid *grid; /* NULL for an exact solid */
    Primitive primitive;
    bool has_text;
    bool has_head; /* a pen's stroke has one, */
    vec3s head;    /* which is where it starts */

    Box box;
    int size[3]; /* the slices, laid side by side, fit a square of BURN_TILE */
    vec3s cell;
    float pitch; /* the longest side of a cell */

    /* For each cell, with a border of empty ones all round. */
    int strides[3];
    uint16_t *node_in; /* or BED_NO_NODE */
    uint16_t *nearest; /* in the border, BED_NO_NODE */

    BedNode *nodes;
    int count; /* 0 if the shape has no inside */
} Bed;

/* Makes a Bed. Metaballs lie still in it. */
extern const Derivation bed_derivation;

static inline int bed_cell(const Bed *bed, int x, int y, int z) {
    return x + 1 + (y + 1) * bed->strides[1] + (z + 1) * bed->strides[2];
}

/* The cell that a point is in, or else one of the border. */
int bed_cell_at(const Bed *bed, vec3s point);

static inline bool bed_is_border(const Bed *bed, int cell) {
    return bed->nearest[cell] == BED_NO_NODE;
}

/* To each of the 26 cells round one, by its number below 27. The middle one gives 0. */
static inline int bed_stride(const Bed *bed, int way) {
    return way % 3 - 1 + (way / 3 % 3 - 1) * bed->strides[1] + (way / 9 - 1) * bed->strides[2];
}

/* A node that is about the nearest to any point. The bed must have one. */
int bed_node_near(const Bed *bed, vec3s point);
