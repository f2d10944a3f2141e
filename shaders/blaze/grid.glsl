// The grid that all blazes share. It fills a camera's view between two depths (effects/blaze/
// frustum.h), so a pixel looks down one column, or nearly so. Air is simulated in cells; fuel, heat
// and soot in fine cells, half as wide. A tile is a square of cells through the whole depth, and a
// brick is 8 x 8 x 8 fine cells. Only live tiles and bricks are computed; all others hold zeros.
#include "blaze/shared.h"

layout(std140, binding = UNIFORM_OWN) uniform Grid {
    GpuGrid grid;
};

#define GROUP_COLUMNS 64 // of cells, in a group of the tiles' dispatches

const vec3 SKY = vec3(-0.7, 0.69, 0.15); // toward the light that smoke has without a fire

// A tile or brick that is no longer needed stays on its list, writing zeros, until both of the
// textures that take turns are clean.
const uint LIVE = 3u;

layout(std430, binding = BUFFER_OWN) buffer Tiles {
    GridTile tiles[];
};
layout(std430, binding = BUFFER_MORE) buffer Bricks {
    GridPlace bricks[];
};

// The live tiles, then the live bricks.
layout(std430, binding = BUFFER_TILES) buffer Work {
    GpuWork counts;
    uint work[];
};

const uint WORK_LIVE = 1u << 31;

uint pack_place(ivec3 at, uint state) {
    return uint(at.x | at.y << 10 | at.z << 20) | (state == LIVE ? WORK_LIVE : 0u);
}

ivec3 unpack_place(uint word) {
    return ivec3(word, word >> 10, word >> 20) & 1023;
}

ivec2 tile_counts() {
    return grid.cells.xy >> grid.tile_shift;
}

// Columns of bricks along each side of a tile, as a power of 2.
int bricks_shift() {
    return grid.tile_shift - findMSB(BRICK / 2);
}

int tile_index(ivec2 tile) {
    return tile.y * tile_counts().x + tile.x;
}

// Below 1 for steps so long that what should tear a flame into streaks would leave it in crumbs.
float tearing() {
    return min(1.0 / (55.0 * grid.dt), 1.0);
}

// Whether the fine cells are as deep as the air's, and so too deep to show folds.
bool has_thick_slices() {
    return grid.fineness.z == 1;
}

// 0 for smoke that is thin enough to drift in wisps, and 1 for smoke that billows.
float denseness(float density) {
    return smoothstep(THIN_SMOKE, 0.7, density);
}

// 1 for a source whose `core` is so small that it gives one thread of smoke.
float threadiness(float core) {
    const float THREAD = 0.015; // stage units
    return 1.0 - smoothstep(THREAD, 2.0 * THREAD, core);
}

// 1 for a fireball's, which is denser than any other.
float sootiness(float density) {
    return smoothstep(1.0, 2.0, density);
}

// 1 for a thick shape that is to be read, and next to 0 for a wild fire's bed of fuel.
float bodiliness(GpuOwner owner) {
    return owner.bulk * owner.legibility * owner.legibility;
}

// 1 where flames stand on a shape that is to be read, and 0 where they are wild or blown off it.
float dressing(GpuOwner owner) {
    return smoothstep(0.15, 0.7, owner.legibility) * min(owner.fuel, 1.0) *
           smoothstep(0.6, 0.9, owner.lift);
}

// 1 for thin lines that lie far apart, such as a hoop, and 0 for letters and exact solids.
float openness(GpuOwner owner) {
    return owner.stroke < 1.0 ? clamp(0.5 * (owner.stroke / owner.core - 1.0), 0.0, 1.0) : 0.0;
}

// 1 for a shape that is to be read, which it is from well short of full legibility.
float readability(float legibility) {
    return min(1.4 * legibility, 1.0);
}

// 1 for the strokes of a sentence, and 0 for those of a word.
float smallness(float stroke) {
    return 1.0 - smoothstep(0.02, 0.03, stroke);
}

// 1 where flames can grow as whole tongues, since the shape reads without being filled.
float rootedness(GpuOwner owner) {
    return dressing(owner) * max(owner.bulk, openness(owner));
}

ivec3 fine_cells() {
    return grid.fineness * grid.cells;
}

int brick_index(ivec3 brick) {
    ivec3 size = fine_cells() / BRICK;
    return (brick.z * size.y + brick.y) * size.x + brick.x;
}

// Whether a cell lies in a brick that is on the list.
bool is_by_gas(ivec3 cell) {
    return bricks[brick_index(grid.fineness * cell / BRICK)].state > 0u;
}

// From cells, whose middles are at halves, to the space that the air is simulated in: the picture's
// own across it, and no deeper than grid.sides makes it.
vec3 cell_to_air(vec3 at) {
    return (at - 0.5 * vec3(grid.cells)) * grid.sides;
}

// Over the foot of the picture, which is the ground for smoke that sinks. In stage units.
float height_of(vec3 at) {
    return cell_to_air(at).y + 1.0;
}

// 1 in the layer that such smoke spreads out in, and 0 above it.
float pooling(vec3 at) {
    const vec2 POOL = vec2(0.12, 0.32);
    return grid.grounded * (1.0 - smoothstep(POOL.x, POOL.y, height_of(at)));
}

mat4 view_to_cells() {
    return mat4(grid.from_view[0], grid.from_view[1], grid.from_view[2], grid.from_view[3]);
}

vec3 view_to_cell(vec3 point) {
    vec4 at = view_to_cells() * vec4(point, 1.0);
    return at.xyz / max(at.w, 0.01);
}

// In w, how much larger than at the camera's target things there look.
vec4 cell_to_view(vec3 at) {
    vec4 point =
        mat4(grid.to_view[0], grid.to_view[1], grid.to_view[2], grid.to_view[3]) * vec4(at, 1.0);
    return vec4(point.xyz / point.w, point.w);
}

// A direction or a velocity in view space, as the air at a cell has it.
vec3 view_to_air(vec3 at, vec3 direction) {
    vec4 way = view_to_cells() * vec4(direction, 0.0);
    return (way.xyz - at * way.w) * grid.sides;
}

vec4 sample_at(sampler3D field, vec3 at) {
    return textureLod(field, at / vec3(grid.cells), 0.0);
}

// The outermost fine cells stay empty, so that what blows in from outside is clean air.
bool is_inner(ivec3 fine) {
    return fine == clamp(fine, ivec3(1), fine_cells() - 2);
}

// Keeps the brick at a fine cell, and the air around it, live for the next step.
void want(ivec3 fine) {
    fine = clamp(fine, ivec3(0), fine_cells() - 1);
    bricks[brick_index(fine / BRICK)].wanted = grid.stamp;
    tiles[tile_index(fine.xy >> grid.tile_shift + 1)].place.wanted = grid.stamp;
}

// Also turns what is not a number into 0, so that one bad cell cannot poison the grid.
vec4 bounded(vec4 value, float limit) {
    bvec4 finite = lessThan(floatBitsToUint(value) & 0x7fffffffu, uvec4(0x7f800000u));
    return clamp(mix(vec4(0.0), value, finite), -limit, limit);
}
