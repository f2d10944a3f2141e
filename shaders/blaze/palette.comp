// Finds the colours of each column of the grid: its owners', weighted by their gas. Fires of
// different colours blend where they meet.
#include "blaze/column.glsl"
#include "blaze/source.glsl"

layout(binding = 1) uniform sampler3D gas;
layout(binding = 3) uniform sampler3D velocity;

// Five slices, one above another: core colour and fill, tip colour, base colour and height, smoke
// colour and amount, and glow, legibility and z. All are multiplied by slice 1's w, which is 0
// where there is no gas.
layout(binding = 1) writeonly uniform image2D palette;

void main() {
    ivec2 column = this_column();
    if (any(greaterThanEqual(column, grid.cells.xy)))
        return;
    vec4 core = vec4(0.0), tip = vec4(0.0), base = vec4(0.0), smoke = vec4(0.0), glow = vec4(0.0);
    int depth = tiles[tile_index(column / grid.tile_side)].place.state == LIVE ? grid.cells.z : 0;
    int z = 0;
    while (z < depth) {
        // A run of cells with one owner is summed before that owner is looked up.
        float owner = texelFetch(velocity, ivec3(column, z), 0).w;
        float weight = 0.0;
        do {
            weight += dot(sample_at(gas, vec3(column, z) + 0.5).xyz, vec3(4.0, 1.0, 0.3)) + 1e-5;
            z += 2;
        } while (z < depth && texelFetch(velocity, ivec3(column, min(z, depth - 1)), 0).w == owner);
        weight = owner > 0.0 ? weight : 0.0;
        Params p = params[uint(owner)];
        core += weight * vec4(p.core_color, p.fill);
        tip += weight * vec4(p.tip_color, 1.0);
        base += weight * vec4(p.base_color, p.base_height);
        smoke += weight * vec4(p.smoke_color, p.smoke);
        glow += weight * vec4(owners[uint(owner)].glow, p.legibility, owners[uint(owner)].z, 0.0);
    }
    float scale = 1.0 / (tip.w + 0.05);
    vec4 slices[] = {core, tip, base, smoke, glow};
    for (int slice = 0; slice < slices.length(); slice++)
        imageStore(palette, column + ivec2(0, slice * grid.cells.y), slices[slice] * scale);
}
