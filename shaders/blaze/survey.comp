// Lists the tiles and bricks that this step must compute, and the sources that each tile holds.
#include "blaze/grid.glsl"
#include "blaze/source.glsl"

// Each tile has four threads, one for each of its columns of bricks.
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
layout(location = 0) uniform bool listing; // the first run finds sources, the second makes lists

bool was_wanted(GridPlace place) {
    return grid.stamp - place.wanted <= 1u;
}

uint next_state(uint state, bool needed) {
    needed = grid.keep == KEEP_ALL || (needed && grid.keep == KEEP_FIRE);
    return needed ? LIVE : max(state, 1u) - 1u;
}

bool spans(ivec3 low, ivec3 high, ivec2 place, int side) {
    return all(lessThan(low.xy, (place + 1) * side)) &&
           all(greaterThanEqual(high.xy, place * side));
}

void find_sources(ivec2 tile, ivec2 column, bool record) {
    const int SIDE = BRICK / 2; // cells
    int index = tile_index(tile);
    uint count = 0u;
    ivec2 depths = ivec2(grid.cells.z, -1);
    for (uint i = 0u; i < grid.source_count && count < TILE_SOURCES; i++) {
        ivec3 low = ivec3(floor(sources[i].low)) - 1;
        ivec3 high = ivec3(floor(sources[i].high)) + 1;
        bool within = spans(low, high, tile, 1 << grid.tile_shift);
        if (record && within)
            tiles[index].sources[count] = i;
        count += uint(within);
        if (spans(low, high, column, SIDE))
            depths = ivec2(min(depths.x, low.z), max(depths.y, high.z));
    }
    depths = grid.fineness.z * ivec2(max(depths.x, 0), min(depths.y, grid.cells.z - 1));
    for (int z = depths.x / BRICK; z * BRICK <= depths.y; z++)
        want(ivec3(column, z) * BRICK);
    if (record)
        tiles[index].source_count = count;
}

// A bit for each of the tile's four sides whose neighbour is live, and bit 4 for itself.
uint live_around(ivec2 tile) {
    const ivec2 AROUND[5] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {0, 0}};
    uint live = grid.keep == KEEP_ALL ? 31u : 0u;
    int reach = grid.air_margin + 1;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            ivec2 other = tile + ivec2(x, y);
            ivec2 within = clamp(other, ivec2(0), tile_counts() - 1);
            uint wanted = uint(was_wanted(tiles[tile_index(within)].place)) & uint(other == within);
            for (int side = 0; side < 5; side++)
                live |=
                    (wanted & uint(all(lessThan(abs(ivec2(x, y) - AROUND[side]), ivec2(reach)))))
                    << side;
        }
    }
    uvec4 at_edge = uvec4(equal(tile.xyxy, ivec4(0, 0, tile_counts() - 1)));
    return live & ~(at_edge.x | at_edge.y << 1 | at_edge.z << 2 | at_edge.w << 3);
}

// Returns a bit for each live brick in the column.
uint list_bricks(ivec2 column) {
    uint live = 0u, listed = 0u;
    for (int z = 0; z < fine_cells().z / BRICK; z++) {
        int index = brick_index(ivec3(column, z));
        GridPlace brick = bricks[index];
        uint state = next_state(brick.state, was_wanted(brick));
        bricks[index].state = state;
        live |= uint(state == LIVE) << z;
        listed |= uint(state > 0u) << z;
    }
    uint count = uint(bitCount(listed));
    uint first = atomicAdd(counts.brick_count, count);
    atomicMax(counts.brick_groups.x, (first + count + BRICK_ROWS - 1u) / BRICK_ROWS);
    first += uint(tile_counts().x * tile_counts().y);
    for (; listed != 0u; listed &= listed - 1u) {
        int z = findLSB(listed);
        work[first++] = pack_place(ivec3(column, z), (live >> z & 1u) * LIVE);
    }
    return live;
}

void list_tile(ivec2 tile) {
    int index = tile_index(tile);
    uint live = live_around(tile);
    uint state = next_state(tiles[index].place.state, live >= 16u);
    tiles[index].woken = uint(tiles[index].place.state != LIVE);
    tiles[index].place.state = state;
    if (state > 0u) {
        uint place = atomicAdd(counts.tile_count, 1u);
        work[place] = pack_place(ivec3(tile, ~live & 15u), state);
        uint columns = place + 1u << 2 * grid.tile_shift;
        for (int level = 0; level < GRID_LEVELS_MAX; level++)
            atomicMax(counts.tile_groups[level].x, (columns - 1u >> 2 * level) / GROUP_COLUMNS + 1u);
    }
}

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    int across = 1 << bricks_shift();
    int thread = int(gl_LocalInvocationID.z);
    if (any(greaterThanEqual(tile, tile_counts())) || thread >= across * across)
        return;
    ivec2 column = tile * across + ivec2(thread % across, thread / across);
    if (!listing) {
        find_sources(tile, column, thread == 0);
        return;
    }
    tiles[tile_index(tile)].depths[thread] = list_bricks(column);
    if (thread == 0)
        list_tile(tile);
}
