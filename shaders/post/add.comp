// Adds the canvas to the sum of the sub-frames before it, and leaves their mean on it.
#include "lib/canvas.glsl"
#include "lib/texels.glsl"

layout(binding = 1, rgba32f) uniform image2D sums;
layout(location = 0) uniform int earlier;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = imageLoad(canvas, pixel) + (earlier > 0 ? imageLoad(sums, pixel) : vec4(0.0));
    imageStore(sums, pixel, sum);
    imageStore(canvas, pixel, sum / float(earlier + 1));
}
