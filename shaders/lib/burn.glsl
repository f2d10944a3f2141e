// What has burnt of an instance; server/render/frame/burns.c keeps it. Only the shaders for any
// number of SDFs have it, and those that define BURNS, so that it costs the others nothing.
#include "lib/instance.glsl"

#ifndef BURNS
#define BURNS (INSTANCE_SDFS > 2)
#endif

layout(binding = UNIT_BURNS) uniform sampler2D burn_atlas;

// As BurnSpot in server/burn/front.h.
struct BurnSpot {
    float scorch, wear, flame, heat, steam;
};

vec4 burn_slice(GpuBurn burn, uint tile, vec2 cell, float slice) {
    float row = floor((slice + 0.5) / burn.columns);
    vec2 corner = vec2(tile % BURN_TILE_COLUMNS, tile / BURN_TILE_COLUMNS) * float(BURN_TILE) +
                  vec2(slice - row * burn.columns, row) * burn.size.xy;
    return textureLod(burn_atlas, (corner + cell) / float(BURN_TILE * BURN_TILE_COLUMNS), 0.0);
}

BurnSpot spot_at(uint tile, ShapeInstance instance, vec3 point) {
    GpuBurn burn = burns[tile];
    vec4 at = vec4(point, 1.0) / max(dot(instance.gpu.taper, vec4(point, 1.0)), NARROWEST);
    vec3 cell = at * mat3x4(burn.to_box[0], burn.to_box[1], burn.to_box[2]) * burn.size;
    cell = clamp(cell, vec3(0.5), burn.size - 0.5);
    float slice = floor(cell.z - 0.5);
    vec4 texel = mix(burn_slice(burn, tile, cell.xy, slice),
                     burn_slice(burn, tile, cell.xy, min(slice + 1.0, burn.size.z - 1.0)),
                     cell.z - 0.5 - slice);
    return BurnSpot(texel.x, 2.0 * texel.y, max(texel.z, 0.0), texel.w, max(-texel.z, 0.0));
}
