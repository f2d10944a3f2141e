// Writes a silhouette's signed distance among the other grids, and beside it how fast its edge is
// coming nearer.
#include "video/key.glsl"

layout(binding = UNIT_EDGES) uniform usampler2D edges;
layout(binding = 0, rg16_snorm) uniform image2D grids;
layout(location = AT_CORNER) uniform ivec2 corner;
// The grid's range, and the speed of an edge that has moved one texel since the last frame; or 0.
layout(location = AT_SCALES) uniform vec2 scales;

const float REMEMBERED = 0.4; // of the last frame's speed, since some cameras repeat a frame

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, field_size())))
        return;
    float gap = edge_distance(texelFetch(edges, texel, 0).r, texel);
    gap *= keyed(texel) > 0.0 ? -1.0 : 1.0;

    vec2 last = imageLoad(grids, corner + texel).rg;
    float speed = (last.r * scales.x - gap) * scales.y / EDGE_SPEED_MAX;
    // Any faster, and something has appeared or gone.
    speed = scales.y > 0.0 && abs(speed) < 1.0 ? mix(speed, last.g, REMEMBERED) : 0.0;
    imageStore(grids, corner + texel, vec4(gap / scales.x, speed, 0.0, 0.0));
}
