// How a video shape's moving edge sweeps the air along. Like a finger, it reaches every depth.
#include "blaze/source.glsl"
#include "lib/instance.glsl"

const float SWEEP_REACH = 0.12; // stage units from the edge

// The edge's velocity in the plane of the picture, fading with the distance from it.
vec2 sweep_of(GpuSource thing, ivec2 column) {
    if (thing.instance == FIREBALL)
        return vec2(0.0);
    GpuInstance gpu = instances[thing.instance];
    GpuSdf sdf = sdfs[gpu.first_sdf + gpu.sdf_count - 1u];
    if (sdf.moves == 0u)
        return vec2(0.0);
    vec4 point = vec4(cell_to_view(vec3(vec2(column) + 0.5, 0.5 * (thing.low.z + thing.high.z))).xyz, 1.0);
    mat3x4 to_own = to_own_of(sdf);
    vec3 own = point / max(dot(gpu.taper, point), NARROWEST) * to_own;
    vec2 aside = vec2(2.0 * sdf.texel, 0.0);
    vec2 slope = vec2(sdf_grid_distance(sdf, own + aside.xyy) - sdf_grid_distance(sdf, own - aside.xyy),
                      sdf_grid_distance(sdf, own + aside.yxy) - sdf_grid_distance(sdf, own - aside.yxy));
    vec2 normal = (to_own * vec3(slope, 0.0)).xy;
    float gap = sdf.gain * sdf_grid_distance(sdf, own) / SWEEP_REACH;
    return normal / (length(normal) + 1e-6) * sdf.gain * sdf_edge_speed(sdf, own) * exp(-gap * gap);
}
