// The colours of a solid that shows its own picture.
#include "solid/hull.glsl"

layout(binding = UNIT_PRINTS) uniform sampler2D prints;

// `blur` is the pixel's size in view space.
vec3 print_at(GpuPrint print, ShapeInstance instance, vec3 point, float blur) {
    GpuSdf sdf = sdfs[instance.gpu.first_sdf + print.sdf];
    vec4 at = vec4(point, 1.0) / max(dot(instance.gpu.taper, vec4(point, 1.0)), NARROWEST);
    vec2 place = (at * mat2x4(sdf.to_own[0], sdf.to_own[1]) - print.middle) / print.size;
    float span = blur * length(sdf.to_own[0].xyz) / max(print.size.x, print.size.y);
    place = clamp(vec2(place.x, -place.y), min(span - 0.5, 0.0), max(0.5 - span, 0.0)) + 0.5;
    const vec2 PLACES = vec2(PRINT_COLUMNS, PRINTS_MAX / PRINT_COLUMNS);
    vec2 corner = vec2(print.place % PRINT_COLUMNS, print.place / PRINT_COLUMNS);
    float level = log2(span * float(textureSize(prints, 0).x / PRINT_COLUMNS) + 1e-6);
    return textureLod(prints, (corner + place) / PLACES, level).rgb;
}
