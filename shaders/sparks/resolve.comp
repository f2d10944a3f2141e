// Adds the sparks' light to the canvas, and empties their sums for the next layer. Each work group
// has a square.
#include "lib/canvas.glsl"
#include "sparks/sums.glsl"

layout(local_size_x = SQUARE, local_size_y = 4) in;

void resolve(ivec2 pixel) {
    uvec3 sum =
        uvec3(imageLoad(reds, pixel).x, imageLoad(greens, pixel).x, imageLoad(blues, pixel).x);
    if (sum == uvec3(0u))
        return;
    imageStore(reds, pixel, uvec4(0u));
    imageStore(greens, pixel, uvec4(0u));
    imageStore(blues, pixel, uvec4(0u));
    lay_over_canvas(pixel, vec3(sum) / SUM_STEPS, 1.0);
}

void main() {
    ivec2 square = ivec2(gl_WorkGroupID.xy);
    int rows = stamp == 0u || imageLoad(touched, square).x == stamp ? SQUARE : 0;
    for (int y = int(gl_LocalInvocationID.y); y < rows; y += int(gl_WorkGroupSize.y))
        resolve(square * SQUARE + ivec2(gl_LocalInvocationID.x, y));
}
