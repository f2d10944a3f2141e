// The flames of a frame, and the space that their noise lies in.
#include "flame/shared.h"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Flames {
    FlameItem flames[];
};

// A voxel of a flame's grid.
struct Plume {
    float fuel;    // 1 deep in the shape, 0 on the plume's surface, negative outside
    float age;     // -1 at the root, 0 in the rest of the shape, 1 at the tip
    float outside; // the distance to the shape itself, in gauges
    float lean;    // how far the sway carries the finer octaves sideways, in eddies
};

// Noise is stretched by this much beyond the shape, so the gas speeds up as it leaves.
const float ACCELERATION = 0.45;

// Near 0 on the shape, which must keep its outline, and 1 in free air.
float wildness(float outside) {
    return clamp(0.1 + 2.2 * outside, 0.1, 1.0);
}

// 1 for strokes so bold that they read without a sharp outline, and for solids.
float titledness(FlameItem flame) {
    return 1.0 - smoothstep(0.2, 0.7, flame.small);
}

// 1 for such strokes if they are torn into tongues, and 0 for fine print, solids and a calm flame.
float title_tongues(FlameItem flame, float tongues) {
    return titledness(flame) * flame.thin * min(tongues, 1.0);
}

// A point in eddies from the flame's centre, with y along the flow.
vec3 flow_point(FlameItem flame, vec3 point, float outside) {
    vec3 at = (point - flame.centre) / flame.eddy;
    return vec3(at.x * flame.flow.y - at.y * flame.flow.x,
                dot(at.xy, flame.flow) - ACCELERATION * max(outside, 0.0), at.z);
}

vec3 from_flow(FlameItem flame, vec3 eddies) {
    return flame.eddy *
           vec3(eddies.x * vec2(flame.flow.y, -flame.flow.x) + eddies.y * flame.flow, eddies.z);
}

vec3 at_most(vec3 shift, float limit) {
    return shift * (limit * inversesqrt(limit * limit + dot(shift, shift)));
}
