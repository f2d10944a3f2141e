// Finds the sources' outline as the eye sees it, from what matter.comp found.
#include "blaze/column.glsl"
#include "blaze/source.glsl"
#include "blaze/sweep.glsl"

layout(binding = UNIT_MATTER) uniform sampler3D matter;
layout(binding = UNIT_OUTLINE) uniform sampler2D last_outline;
// x: the column's greatest nearness to a source; y: shelter, 1 where gas is about to meet more, and
// -1 far inland on a broad face; zw: the velocity with which a video shape sweeps it.
layout(binding = 1) writeonly uniform image2D outline;

const float FLANKED = 1.5; // shelter in a notch, against that under an arm
const float INLAND = 0.24; // gauges from any edge, which no part of a letter is

// A column's greatest nearness to a source that is no fireball, and its owner.
vec2 nearest_shape(ivec2 column, int depth) {
    vec2 most = vec2(0.0);
    for (int from = 0; from < depth; from += THREAD_DEPTH) {
        vec2 nearest = vec2(0.0);
        for (int z = 0; z < THREAD_DEPTH; z++) {
            vec2 here = texelFetch(matter, ivec3(column, from + z), 0).xz;
            nearest = here.x > nearest.x ? here : nearest;
        }
        most = nearest.x > most.x && owners[uint(nearest.y)].swell == 0.0 ? nearest : most;
    }
    return most;
}

// In gauges, at a place that is `aside` gauges from the column.
float outline_gap(vec2 column, vec2 aside, float gauge) {
    vec2 place = (column + aside * gauge / grid.cell) / vec2(grid.cells.xy);
    float near = textureLod(last_outline, place, 0.0).x;
    return near > 0.0 ? (NEAR - near) * grid.cell / gauge : 1.0;
}

float least_gap(vec2 column, vec2 stride, float gauge) {
    float least = 1.0;
    for (float tap = 1.0; tap <= 3.0; tap++)
        least = min(least, outline_gap(column, tap * stride, gauge));
    return least;
}

// Gas burns out early where it would fill a gap in the outline: under the arm of an F, or in the
// notch of a heart. That keeps letters open.
float shelter(vec2 column, float gauge) {
    float own = outline_gap(column, vec2(0.0), gauge);
    float above = least_gap(column, vec2(0.0, 0.11), gauge);
    float beside =
        max(least_gap(column, vec2(-0.13, 0.0), gauge), least_gap(column, vec2(0.13, 0.0), gauge));
    float roofed =
        (1.0 - smoothstep(0.0, 0.08, above)) * (1.0 - smoothstep(0.0, 0.05, above - own));
    float flanked = 1.0 - smoothstep(-0.03, 0.01, beside);
    return smoothstep(-0.02, 0.03, own) * max(roofed, FLANKED * flanked);
}

// 1 where the shape goes on to every side.
float inland(vec2 column, float gauge) {
    const mat2 SIXTH_TURN = mat2(0.5, 0.866, -0.866, 0.5);
    float most = outline_gap(column, vec2(0.0), gauge);
    vec2 aside = vec2(INLAND, 0.0);
    for (int side = 0; side < 6; side++, aside *= SIXTH_TURN)
        most = max(most, outline_gap(column, aside, gauge));
    return 1.0 - smoothstep(-0.08, 0.08, most);
}

void main() {
    ivec2 column = this_column(1);
    if (any(greaterThanEqual(column, grid.cells.xy)))
        return;
    int tile = tile_index(column >> grid.tile_shift);
    bool live = tiles[tile].place.state == LIVE;
    uint count = tiles[tile].source_count;
    vec2 sweep = vec2(0.0);
#if INSTANCE_SDFS > 1
    for (uint i = 0u; live && i < count + grid.obstacle_count; i++) {
        vec2 swept = sweep_of(thing_in(tile, i), column);
        sweep = dot(swept, swept) > dot(sweep, sweep) ? swept : sweep;
    }
#endif
    vec2 most = nearest_shape(column, live && count > 0u ? grid.cells.z : 0);
    vec2 middle = vec2(column) + 0.5;
    float gauge = owners[uint(most.y)].gauge;
    float sheltered = most.x > 0.0 ? shelter(middle, gauge) - inland(middle, gauge) : 0.0;
    imageStore(outline, column, vec4(most.x, sheltered, sweep));
}
