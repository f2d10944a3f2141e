// Adds the sparks' light to the canvas, and empties their sums for the next layer.
#include "lib/canvas.glsl"
#include "lib/texels.glsl"
#include "sparks/sums.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uvec3 sum =
        uvec3(imageLoad(reds, pixel).x, imageLoad(greens, pixel).x, imageLoad(blues, pixel).x);
    if (sum == uvec3(0u))
        return;
    imageStore(reds, pixel, uvec4(0u));
    imageStore(greens, pixel, uvec4(0u));
    imageStore(blues, pixel, uvec4(0u));
    lay_over_canvas(pixel, vec3(sum) / SUM_STEPS, 1.0);
}
