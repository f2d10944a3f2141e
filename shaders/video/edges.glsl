// A texel of a video shape's field, and the nearest place on an edge that it knows of.
#include "video/shared.h"

layout(local_size_x = VIDEO_GROUP, local_size_y = VIDEO_GROUP) in;
layout(location = AT_PICTURE_SIZE) uniform ivec2 picture_size;

const float EDGE_STEPS = 32.0; // to the texel
const uint NO_EDGE = 0xffffffffu; // farther from every texel than any edge

ivec2 field_size() {
    return picture_size + 2 * SILHOUETTE_MARGIN;
}

uint pack_edge(vec2 place) {
    uvec2 steps = uvec2(place * EDGE_STEPS + 0.5);
    return steps.x | steps.y << 16u;
}

float edge_distance(uint edge, ivec2 texel) {
    return distance(vec2(edge & 0xffffu, edge >> 16u) / EDGE_STEPS, vec2(texel));
}
