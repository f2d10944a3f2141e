// Finds the texels that lie on a silhouette's edge, and where within each the edge passes.
#include "video/key.glsl"

layout(binding = 0) writeonly uniform uimage2D edges;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 way = way_to_edge(texel);
    imageStore(edges, texel, uvec4(way.x < 2.0 ? pack_edge(vec2(texel) + way) : NO_EDGE));
}
