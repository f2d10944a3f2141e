// A frame's key, as server/sdf/silhouette.h describes it.
#include "video/edges.glsl"

layout(binding = UNIT_OWN) uniform sampler2D key;
layout(location = AT_CROP) uniform ivec4 crop;
layout(location = AT_KEYING) uniform vec3 keying; // sign, threshold, and 1 to mirror

// Above 0 inside. Past the crop it is the opposite of what lies within, which puts an edge between.
float keyed(ivec2 texel) {
    ivec2 seen = texel - SILHOUETTE_MARGIN;
    ivec2 within = clamp(seen, crop.xy, crop.zw - 1);
    ivec2 pixel = ivec2(keying.z > 0.0 ? picture_size.x - 1 - within.x : within.x,
                        picture_size.y - 1 - within.y);
    float strength = keying.x * (texelFetch(key, pixel, 0).r - keying.y);
    return seen == within ? strength : -abs(strength);
}

// From a texel to an edge that passes between it and its neighbours, or far if none does.
vec2 way_to_edge(ivec2 texel) {
    float here = keyed(texel);
    vec4 around = vec4(keyed(texel - ivec2(1, 0)), keyed(texel - ivec2(0, 1)),
                       keyed(texel + ivec2(1, 0)), keyed(texel + ivec2(0, 1)));
    // How many times the way to each neighbour holds the way to the edge; 0 if it holds no edge.
    vec4 times = mix(vec4(0.0), (here - around) / here, lessThan(around * here, vec4(0.0)));
    vec2 normal = mix(-times.xy, times.zw, greaterThan(times.zw, times.xy));
    return normal == vec2(0.0) ? vec2(1e4) : normal / dot(normal, normal);
}
