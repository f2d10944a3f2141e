// Gives each texel the nearest of the edges that it and eight others, a jump away, know of.
#include "video/edges.glsl"

layout(binding = UNIT_EDGES) uniform usampler2D known;
layout(binding = 0) writeonly uniform uimage2D edges;
layout(location = AT_JUMP) uniform int jump;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    uint nearest = NO_EDGE;
    float least = 1e9;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(texel + jump * (ivec2(i % 3, i / 3) - 1), ivec2(0), field_size() - 1);
        uint edge = texelFetch(known, other, 0).r;
        float gap = edge_distance(edge, texel);
        nearest = gap < least ? edge : nearest;
        least = min(gap, least);
    }
    imageStore(edges, texel, uvec4(nearest));
}
