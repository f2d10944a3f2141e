// Blanks a part of the shutter's sheet.
#include "lib/canvas.glsl"
#include "lib/shutter.glsl"
#include "lib/texels.glsl"

layout(location = 0) uniform ivec4 rect;

void main() {
    ivec2 pixel = rect.xy + ivec2(gl_GlobalInvocationID.xy);
    imageStore(canvas, pixel, vec4(0.0));
    set_motion(pixel, vec2(0.0));
}
