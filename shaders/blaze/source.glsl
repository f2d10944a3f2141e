// What feeds the fire, what stands in its way, and whose gas is whose.
#include "blaze/grid.glsl"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Sources {
    GpuObstacle obstacles[OBSTACLES_MAX];
    GpuSource sources[];
};
layout(std430, binding = BUFFER_LAST) readonly buffer Owners {
    GpuOwner owners[];
};

// A cell of matter.comp has its nearness to a source and to an obstacle: this less the distance, in
// cells, and 0 for none.
const float NEAR = 16.0;

// Cells from an obstacle within which a flame is short of air.
float starving_reach() {
    const float REACH = 0.18; // stage units
    return min(REACH / grid.cell, NEAR - 1.0);
}

// A tile's sources, and then every obstacle, whose number stands in place of an owner.
GpuSource thing_in(int tile, uint index) {
    uint count = tiles[tile].source_count;
    if (index < count)
        return sources[tiles[tile].sources[index]];
    GpuObstacle obstacle = obstacles[index - count];
    return GpuSource(obstacle.low, obstacle.instance, obstacle.high, index - count, vec4(1.0),
                     FEEDS_WHOLE, 0u, 0.0);
}
