// A ray through the grid, which a march follows from the front in runs of fine cells.
#include "blaze/grid.glsl"
#include "lib/view.glsl"

layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = UNIT_TRAVEL) uniform sampler3D travel;
layout(location = 0) uniform float since_step; // as a share of a step

// In cells. It slopes only if the camera has moved since the grid was laid.
Ray grid_ray(Ray ray) {
    vec3 from = view_to_cell(ray.origin), to = view_to_cell(ray.origin - ray.slope);
    vec3 slope = vec3((from.xy - to.xy) / max(from.z - to.z, 1e-3), 1.0);
    return Ray(from - slope * from.z, slope);
}

int run_count() {
    return grid.cells.z / RUN;
}

// Where a run starts, or with a fraction, how far through it.
vec3 run_point(Ray ray, float run) {
    return ray.origin + ray.slope * (float(grid.cells.z) - float(RUN) * run);
}

// The one that it passes half-way through.
vec2 column_of(Ray ray) {
    return run_point(ray, 0.5 * float(run_count())).xy;
}

// The runs that are marked near a place in the grid: a ray's taps reach past the nearest texel.
uint runs_near(usampler2D marks, vec2 place) {
    uvec4 nearby = textureGatherOffset(marks, place, ivec2(-1, -1)) |
                   textureGatherOffset(marks, place, ivec2(1, -1)) |
                   textureGatherOffset(marks, place, ivec2(-1, 1)) |
                   textureGatherOffset(marks, place, ivec2(1, 1));
    return nearby.x | nearby.y | nearby.z | nearby.w;
}

// A ray has a stride for each fine cell.
int run_strides() {
    return RUN * grid.fineness.z;
}

// As seen.
float stride_length() {
    return grid.thickness / float(grid.fineness.z);
}

// Where a stride is read, as a fraction of its run. That is between two fine slices, or a thin sheet
// that slants through them would show each as a rib. Thick slices have no such sheets.
float run_share(int stride) {
    return (float(stride) + (has_thick_slices() ? 0.5 : 1.0)) / float(run_strides());
}
