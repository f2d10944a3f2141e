// For shaders that run over the live tiles: which cell this is.
#include "blaze/grid.glsl"

// x runs through the columns of one tile after another, and y through their depth. A group is two
// cells deep. In a program that defines PAIRS one thread has both, and z counts such pairs.
#ifdef PAIRS
layout(local_size_x = GROUP_COLUMNS, local_size_y = 1) in;
#else
layout(local_size_x = GROUP_COLUMNS, local_size_y = 2) in;
#endif

struct Cell {
    ivec3 at;
    ivec2 tile;
    bool live; // if not, it must be given zeros
    // For each axis, whether there is only open air just below or just above it.
    bvec3 open_below;
    bvec3 open_above;
};

// Each level of the pressure solver has cells twice as wide as the last.
Cell this_cell(int level) {
    int shift = grid.tile_shift - level;
    int last = (1 << shift) - 1;
    ivec2 index = ivec2(gl_GlobalInvocationID.xy);
    // Threads past the end of the list repeat its last tile, and write the same values.
    uint word = work[min(uint(index.x >> 2 * shift), counts.tile_count - 1u)];
    ivec3 place = unpack_place(word);
    ivec3 within = ivec3(index.x & last, index.x >> shift & last, index.y);

    Cell cell;
    cell.tile = place.xy;
    cell.at = ivec3(place.xy << shift, 0) + within;
    cell.live = (word & WORK_LIVE) != 0u;
    cell.open_below = bvec3(within.x == 0 && (place.z & 1) != 0,
                            within.y == 0 && (place.z & 2) != 0, within.z == 0);
    cell.open_above =
        bvec3(within.x == last && (place.z & 4) != 0, within.y == last && (place.z & 8) != 0,
              within.z == int(gl_NumWorkGroups.y * gl_WorkGroupSize.y) - 1);
    return cell;
}
