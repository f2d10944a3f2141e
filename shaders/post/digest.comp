// Sums a hash of every pixel, to tell whether the picture has changed. Each thread has a column.
#include "lib/hash.glsl"

layout(local_size_x = 64) in;
layout(binding = UNIT_OWN) uniform sampler2D picture;
layout(std430, binding = BUFFER_OWN) buffer Digest {
    uint digest;
};

void main() {
    ivec2 size = textureSize(picture, 0);
    int x = min(int(gl_GlobalInvocationID.x), size.x - 1);
    uint sum = gl_GlobalInvocationID.x;
    for (int y = 0; y < size.y; y++)
        sum = hash(sum + packUnorm4x8(texelFetch(picture, ivec2(x, y), 0)));
    atomicAdd(digest, sum);
}
