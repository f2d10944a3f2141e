// The signed distance to one shape; server/sdf/primitive.c is the CPU's twin.
#include "lib/primitives.h"

// server/sdf/grid.h says how each lies in here.
layout(binding = UNIT_SDF_ATLAS) uniform sampler2D grids;

// A point with w = 1, times this, is in the SDF's own coordinates.
mat3x4 to_own_of(GpuSdf sdf) {
    return mat3x4(sdf.to_own[0], sdf.to_own[1], sdf.to_own[2]);
}

float sdf_grid_distance(GpuSdf sdf, vec3 point) {
    vec3 at = point * sdf.density;
    vec3 near = clamp(at, -sdf.reach, sdf.reach);
    float depth = near.z + sdf.reach.z;
    float slice = floor(depth);
    float row = floor((slice + 0.5) / sdf.columns);
    vec2 tile = vec2(slice - row * sdf.columns, row) * (2.0 * sdf.reach.xy + 1.0);
    vec2 place = (sdf.middle + tile + near.xy) / vec2(textureSize(grids, 0));
    vec2 slices = textureLod(grids, place, 0.0).rg;
    float inner = mix(slices.r, slices.g, depth - slice) * sdf.range;
    float beyond = length((at - near) * vec3(1.0, 1.0, sdf.slice_gap));
    float outer = sqrt(inner * inner + beyond * (beyond + 2.0 * sdf.margin));
    return (beyond > 0.0 ? outer : inner) * sdf.texel;
}

// Of a grid that `moves`: how fast its edge is coming toward a point outside it.
float sdf_edge_speed(GpuSdf sdf, vec3 point) {
    vec2 near = clamp(point.xy * sdf.density.xy, -sdf.reach.xy, sdf.reach.xy);
    return EDGE_SPEED_MAX * textureLod(grids, (sdf.middle + near) / vec2(textureSize(grids, 0)), 0.0).g;
}

float primitive_distance(GpuSdf sdf, vec3 point) {
    if (sdf.kind == PRIMITIVE_GRID)
        return extruded_distance(sdf_grid_distance(sdf, point), point.z, sdf.half_size.z,
                                 sdf.rounding);
    return solid_distance(sdf.kind, sdf.half_size, point);
}
