// What feeds the fire, what stands in its way, and whose gas is whose.
#include "blaze/shared.h"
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
