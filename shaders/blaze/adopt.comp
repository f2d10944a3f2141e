// Takes over the fire of another tier's grid, so that a change of quality does not put it out.
#include "blaze/grid.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
layout(binding = 1) uniform sampler3D old_velocity;
layout(binding = 2) uniform sampler3D old_gas;
layout(binding = 0) writeonly uniform image3D velocity;
layout(binding = 1) writeonly uniform image3D gas;
layout(location = 0) uniform vec3 old_size; // stage units

vec3 old_place(vec3 at) {
    return cell_to_stage(at) / old_size + 0.5;
}

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    ivec3 old_cells = textureSize(old_velocity, 0);
    vec3 place = old_place(vec3(at) + 0.5);
    ivec3 nearest = clamp(ivec3(place * vec3(old_cells)), ivec3(0), old_cells - 1);
    imageStore(
        velocity, at,
        vec4(textureLod(old_velocity, place, 0.0).xyz, texelFetch(old_velocity, nearest, 0).w));
    for (int i = 0; i < 8; i++) {
        ivec3 fine = 2 * at + (ivec3(i, i >> 1, i >> 2) & 1);
        vec4 here = textureLod(old_gas, old_place(0.5 * (vec3(fine) + 0.5)), 0.0);
        here *= float(is_inner(fine));
        imageStore(gas, fine, here);
        if (here != vec4(0.0))
            want(fine);
    }
    // Whatever turns out not to be needed is then wiped in the usual way.
    bricks[brick_index(2 * at / BRICK)].state = LIVE;
    tiles[tile_index(at.xy / grid.tile_side)].place.state = LIVE;
}
