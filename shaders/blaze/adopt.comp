// Takes over the fire of a grid that lay elsewhere or had other cells, so that it stays where it is
// on the stage when the camera moves or the quality changes.
#include "blaze/grid.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
layout(binding = UNIT_VELOCITY) uniform sampler3D old_velocity;
layout(binding = UNIT_GAS) uniform sampler3D old_gas;
layout(binding = 0) writeonly uniform image3D velocity;
layout(binding = 1) writeonly uniform image3D gas;
layout(binding = UNIT_BORNE) uniform sampler3D old_borne;
layout(binding = 2) writeonly uniform image3D borne;
layout(location = 0) uniform mat4 to_old; // between cells
layout(location = 1) uniform mat4 from_old;
layout(location = 2) uniform vec3 old_sides;
layout(location = 3) uniform bool has_borne;

vec3 moved(mat4 matrix, vec3 at) {
    vec4 there = matrix * vec4(at, 1.0);
    return there.xyz / max(there.w, 0.01);
}

vec4 old_air(vec3 at) {
    const float MOMENT = 0.01; // seconds
    vec3 old_cells = vec3(textureSize(old_velocity, 0));
    vec3 there = moved(to_old, at);
    if (there != clamp(there, vec3(0.0), old_cells - 0.01))
        return vec4(0.0);
    vec3 air = textureLod(old_velocity, there / old_cells, 0.0).xyz;
    vec3 way = moved(from_old, there + air * MOMENT / old_sides) - moved(from_old, there);
    return vec4(way * grid.sides / MOMENT, texelFetch(old_velocity, ivec3(there), 0).w);
}

// Billows stay where they are in the gas.
vec4 old_way(vec3 at) {
    vec3 old_cells = vec3(textureSize(old_borne, 0));
    vec3 there = moved(to_old, at);
    vec3 shift = cell_to_air(at) - (there - 0.5 * old_cells) * old_sides;
    return bounded(textureLod(old_borne, there / old_cells, 0.0) + shift.xyxy, 4.0);
}

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    vec4 air = old_air(vec3(at) + 0.5);
    imageStore(velocity, at, air);
    if (has_borne)
        imageStore(borne, at, air != vec4(0.0) ? old_way(vec3(at) + 0.5) : vec4(0.0));
    // If it turns out not to be needed, it is then wiped in the usual way.
    if (air != vec4(0.0))
        tiles[tile_index(at.xy >> grid.tile_shift)].place.state = LIVE;
    for (int i = 0; i < 4 * grid.fineness.z; i++) {
        ivec3 fine = grid.fineness * at + (ivec3(i, i >> 1, i >> 2) & 1);
        vec3 there = moved(to_old, (vec3(fine) + 0.5) / vec3(grid.fineness));
        vec4 here = textureLod(old_gas, there / vec3(textureSize(old_velocity, 0)), 0.0);
        here *= float(is_inner(fine));
        imageStore(gas, fine, here);
        if (here != vec4(0.0))
            want(fine);
    }
}
