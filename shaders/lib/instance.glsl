// An object's shape on the stage, as server/render/shapes/instance.c lays it out.
#include "lib/loops.glsl"
#include "lib/sdf.glsl"

// A software renderer runs every branch, taken or not, so it pays to build a shader again for
// instances of only 1 or 2 SDFs, which have no metaballs or wipes.
// One that tapers counts as 2.
#ifndef INSTANCE_SDFS
#define INSTANCE_SDFS 8
#endif

layout(std430, binding = BUFFER_INSTANCES) readonly buffer InstanceList {
    GpuBurn burns[BURN_TILES];
    vec4 wipe_rows[WIPE_ROWS * WIPES_MAX]; // as structs, they would take Mesa a gigabyte to link
    GpuInstance instances[];
};
layout(std430, binding = BUFFER_SDFS) readonly buffer Sdfs {
    vec4 balls[BALLS_MAX]; // centre and radius
    GpuSdf sdfs[];
};

// The first SDF is read once, not for each distance; and so is the second, if there are only two.
struct ShapeInstance {
    GpuInstance gpu;
    GpuSdf first;
    GpuSdf second;
};

ShapeInstance instance_at(uint index) {
    GpuInstance gpu = instances[index];
    return ShapeInstance(gpu, sdfs[gpu.first_sdf],
                  sdfs[gpu.first_sdf + min(gpu.sdf_count - 1u, 1u)]);
}

const float NARROWEST = 0.01; // share of its width that a taper keeps at the eye, and past it

float weighted_distance(GpuSdf sdf, vec4 point) {
    vec3 own = point * to_own_of(sdf);
    float gap = primitive_distance(sdf, own);
#if INSTANCE_SDFS > 2
    for (uint i = 0u; i < sdf.ball_count; i++) {
        vec4 ball = balls[sdf.first_ball + i];
        gap = smooth_least(gap, distance(own, ball.xyz) - ball.w, METABALLS_MELT * ball.w);
    }
#endif
    return sdf.gain * gap;
}

float wipe_distance(uint index, vec3 point) {
    uint row = WIPE_ROWS * index;
    vec4 last = wipe_rows[row + 4u];
    GpuWipe wipe = GpuWipe(wipe_rows[row], wipe_rows[row + 1u], wipe_rows[row + 2u],
                           wipe_rows[row + 3u], last.x, last.y, last.z);
    vec2 place = vec4(point, 1.0) * mat2x4(wipe.along, wipe.up);
    return wipe_gap(wipe, place.x, place.y, distance(point, wipe.ball.xyz));
}

// The signed distance, in stage units, to the part of an instance that is alight.
float instance_distance(ShapeInstance instance, vec3 point) {
    GpuInstance gpu = instance.gpu;
#if INSTANCE_SDFS > 1
    float width = max(dot(gpu.taper, vec4(point, 1.0)), NARROWEST);
#else
    const float width = 1.0;
#endif
    vec4 at = vec4(point, 1.0) / width;
#if INSTANCE_SDFS > 2 && defined(SHORT_OF_REGISTERS)
    const uint HELD = 0u; // of its SDFs, in `instance`
    float mixed = 0.0;
#else
    const uint HELD = 1u;
    float mixed = weighted_distance(instance.first, at);
#endif
#if INSTANCE_SDFS == 2
    if (gpu.sdf_count > 1u)
        mixed += weighted_distance(instance.second, at);
#elif INSTANCE_SDFS > 2
    for (uint i = HELD; i < gpu.sdf_count; i++)
        mixed += weighted_distance(sdfs[gpu.first_sdf + i], at);
#endif
    float gap = max(width * (mixed - gpu.swell), distance(point, gpu.spark) - gpu.front);
#if INSTANCE_SDFS > 2
    for (uint i = 0u; i < gpu.wipes % 4u; i++)
        gap = max(gap, wipe_distance(gpu.wipes / 4u + i, point));
#endif
    return gap;
}

// In xyz the way out, not yet of length 1, and in w the distance. Both are taken over `reach` along
// each axis, which rounds corners off.
vec4 instance_surface(ShapeInstance instance, vec3 point, float reach) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < rolled(4); i++) {
        vec3 corner = vec3(ivec3(i + 3 >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        sum += vec4(corner, 0.25) * instance_distance(instance, point + reach * corner);
    }
    return sum;
}
