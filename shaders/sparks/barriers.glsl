// The obstacles, as effects/sparks/barriers.c lays them out.
#include "lib/instance.glsl"
#include "sparks/shared.h"

layout(std430, binding = BUFFER_MORE) readonly buffer Barriers {
    vec4 barrier_marks[BARRIER_MARKS_MAX]; // from where one is to where it was
    Barrier barriers[];
};
layout(std430, binding = BUFFER_LAST) readonly buffer Heeded {
    uint heeded[]; // indices of barriers, in a run for each shower
};
layout(location = 4) uniform float barrier_lag; // how long ago the first marks were laid, in marks

// From where it is to where it was that many seconds ago.
vec3 barrier_offset(Barrier barrier, float ago) {
    if (barrier.mark_count == 0u)
        return vec3(0.0);
    float along = min(ago / BARRIER_MARK_SECONDS - barrier_lag, float(barrier.mark_count - 1u));
    uint mark = min(uint(max(along, 0.0)), barrier.mark_count - 2u);
    vec3 later = barrier_marks[barrier.first_mark + mark].xyz;
    if (along < 0.0)
        return later * (1.0 + along / max(barrier_lag, 1e-9));
    return mix(later, barrier_marks[barrier.first_mark + mark + 1u].xyz, along - float(mark));
}

// The shares of `way` at which a line enters and leaves its box, grown by `margin`; they cross if
// it misses.
vec2 barrier_span(Barrier barrier, vec3 from, vec3 way, float margin) {
    mat3x4 axes = mat3x4(barrier.axes[0], barrier.axes[1], barrier.axes[2]);
    vec3 own = vec4(way, 0.0) * axes;
    vec3 inverse = 1.0 / mix(own, vec3(1e-9), lessThan(abs(own), vec3(1e-9)));
    vec3 middle = -(vec4(from, 1.0) * axes) * inverse;
    vec3 reach = (barrier.half_size + margin) * abs(inverse);
    vec3 enter = middle - reach, leave = middle + reach;
    return vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)),
                min(min(leave.x, leave.y), min(leave.z, 1.0)));
}

// A solid fades in whole, where a fire would spread over the shape.
ShapeInstance barrier_instance(Barrier barrier) {
    ShapeInstance instance = instance_at(barrier.instance);
    instance.gpu.spark = vec3(0.0);
    instance.gpu.front = 1e9;
    return instance;
}

// In xyz the way out, and in w the signed distance; both are taken over `reach`.
vec4 barrier_surface(Barrier barrier, vec3 point, float reach) {
    vec4 sum = instance_surface(barrier_instance(barrier), point, 0.577 * reach);
    return vec4(normalize(sum.xyz + vec3(0.0, 1e-9, 0.0)), sum.w);
}
