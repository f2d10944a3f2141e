// Dims the picture as post/flash_watch.comp has decided.
#include "post/flashes.h"

layout(local_size_x = FLASH_DIM_SIDE, local_size_y = FLASH_DIM_SIDE) in;
layout(binding = 0, rgba8) uniform image2D picture;
layout(std430, binding = BUFFER_OWN) readonly buffer Flashes {
    GpuFlashes flashes;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, pixel, imageLoad(picture, pixel) * vec4(vec3(flashes.gain), 1.0));
}
