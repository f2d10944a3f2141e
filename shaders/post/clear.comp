// Blacks the canvas. Cards built for computing do this far faster than glClear().
#include "lib/texels.glsl"

layout(binding = 0) writeonly uniform image2D target;

void main() {
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), vec4(0.0));
}
