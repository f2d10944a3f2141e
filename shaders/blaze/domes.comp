// Makes the cellular noise that billows.glsl reads. It repeats along every axis.
#include "blaze/shared.h"
#include "lib/hash.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
// xyz: the way to the nearest of a grid of jittered points, in its cells, as 0.5 + 0.5 x that;
// w: the square of its length.
layout(binding = 2) writeonly uniform image3D domes;

const float SHARPNESS = 14.0; // of the creases between domes, against that square

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 at = (vec3(texel) + 0.5) * (float(DOMES) / float(DOMES_SIDE));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int i = 0; i < 27; i++) {
        ivec3 cell = ivec3(at) + ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        ivec3 wrapped = (cell + DOMES) % DOMES;
        uint bits = hash(uint(wrapped.x + DOMES * (wrapped.y + DOMES * wrapped.z)));
        vec3 way = vec3(cell) + unpackUnorm4x8(bits).xyz - at;
        float weight = exp(-SHARPNESS * dot(way, way));
        sum += weight * vec4(way, dot(way, way));
        weights += weight;
    }
    sum /= weights;
    imageStore(domes, texel, vec4(0.5 + 0.5 * sum.xyz, sum.w));
}
