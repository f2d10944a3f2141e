// The solids and their boxes. Lengths are in view space.
#include "lib/instance.glsl"
#include "solid/shared.h"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Solids {
    GpuSolid solids[];
};

// A point (w = 1) or a direction (w = 0) in the box's own axes.
vec3 in_hull(Hull hull, vec4 at) {
    return at * mat3x4(hull.axes[0], hull.axes[1], hull.axes[2]);
}

// From a point to the box; 0 within it.
float hull_gap(Hull hull, vec3 point) {
    return length(max(abs(in_hull(hull, vec4(point, 1.0))) - hull.half_size, 0.0));
}

// A pile of smouldering wood is hottest at its heart. This is 0 there, and 1 at its ends, which have
// hardly burnt. `at` is in the solid's own units.
float outer_share(Hull hull, vec3 at) {
    float radius = max(hull.half_size.x, hull.half_size.z) / hull.scale;
    return hull.pile * smoothstep(0.3, 0.95, length(at.xz) / radius);
}

// Where a ray enters and leaves the box grown by `margin`; they cross if it misses.
vec2 hull_span(Hull hull, vec3 origin, vec3 direction, float margin) {
    vec3 way = in_hull(hull, vec4(direction, 0.0));
    vec3 inverse = 1.0 / mix(way, vec3(1e-9), lessThan(abs(way), vec3(1e-9)));
    vec3 middle = -in_hull(hull, vec4(origin, 1.0)) * inverse;
    vec3 reach = (hull.half_size + margin) * abs(inverse);
    vec3 enter = middle - reach, leave = middle + reach;
    return vec2(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}

// A solid fades in whole, where a fire would spread over the shape.
ShapeInstance whole_instance(Hull hull) {
    ShapeInstance instance = instance_at(hull.instance);
    instance.gpu.front = 1e9;
    return instance;
}
