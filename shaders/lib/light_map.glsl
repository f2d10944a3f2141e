// The light that fires cast on a pixel, as server/render/frame/light_map.h gathers it.
#include "lib/view.glsl"

layout(binding = 1) uniform sampler2D light_colors;
layout(binding = 2) uniform sampler2D light_bearings;

struct Firelight {
    vec3 color;  // about a fire's own colour within it, and falling with the square of the distance
    vec2 toward; // across the picture; shorter than 1 where light comes from several sides
    float z;     // of the fires that it comes from
};

// `at` runs from 0 to 1 over the wall.
Firelight firelight_on_wall(vec2 at) {
    vec3 bearing = textureLod(light_bearings, at, 0.0).xyz;
    return Firelight(textureLod(light_colors, at, 0.0).rgb, bearing.xy, bearing.z);
}

Firelight firelight_at(ivec2 pixel) {
    return firelight_on_wall(wall_point(pixel));
}

// What is left of it for a thing at `z`.
vec3 firelight_color(Firelight light, float z) {
    return light.color / (1.0 + (z - light.z) * (z - light.z));
}
