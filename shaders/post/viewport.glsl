// For passes between textures that each hold a part of the wall, at their own scales.
#include "lib/filter.glsl"
#include "lib/texels.glsl"
#include "post/shared.h"

layout(binding = 0) writeonly uniform image2D target;
layout(location = AT_TARGET) uniform ivec4 target_viewport; // its corner, and the wall's size

// Of each source: the wall's size and its own corner, in its texels, and one over its size.
layout(location = AT_FIRST_SOURCE) uniform mat3x2 first_viewport;
layout(location = AT_SECOND_SOURCE) uniform mat3x2 second_viewport;

ivec2 target_pixel() {
    return ivec2(gl_GlobalInvocationID.xy);
}

// From 0 to 1 over the wall.
vec2 target_place() {
    return (vec2(target_pixel() + target_viewport.xy) + 0.5) / vec2(target_viewport.zw);
}

// A source at a place on the wall, and then `aside` by some of its texels.
vec4 source_at(sampler2D source, mat3x2 viewport, vec2 place, vec2 aside) {
    return filtered_at(source, viewport[2], -viewport[1], place * viewport[0] + aside);
}

// The mean of four samples, each `texels` from this pixel's place along both axes.
vec4 blurred(sampler2D first, float texels) {
    vec2 place = target_place();
    return 0.25 * (source_at(first, first_viewport, place, vec2(texels)) +
                   source_at(first, first_viewport, place, vec2(-texels)) +
                   source_at(first, first_viewport, place, vec2(texels, -texels)) +
                   source_at(first, first_viewport, place, vec2(-texels, texels)));
}
