// Marches the smoke again, along rays that are up to SMOKE_RAYS times as close as the veil's, and
// only through the runs in which that found some.
#define BILLOWING
#define FINE
#include "blaze/soot.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = UNIT_RUNS) uniform usampler2D smoky_runs;
layout(binding = 2) writeonly uniform image2D fine_smoke; // about the wall's middle
layout(location = 1) uniform float spacing;               // of the rays, as seen
layout(location = 2) uniform ivec2 corner;                // of those that are needed

const float OPAQUE = 0.01; // a ray stops when no more than this shows through

void main() {
    ivec2 texel = corner + ivec2(gl_GlobalInvocationID.xy);
    vec2 seen = (vec2(texel) + 0.5 - 0.5 * vec2(imageSize(fine_smoke))) * spacing;
    uint smoky = runs_near(smoky_runs, seen / (grid.cell * vec2(grid.cells.xy)) + 0.5);
    if (smoky == 0u) {
        imageStore(fine_smoke, texel, vec4(0.0));
        return;
    }
    Ray ray = grid_ray(seen_ray(seen));
    Smoke smoke = no_smoke(ray);
    while (smoky != 0u && smoke.clear > OPAQUE) {
        int run = findLSB(smoky);
        smoky &= smoky - 1u;
        march_smoke(ray, run, spacing, smoke);
        smoke.last *= float((smoky >> run & 2u) != 0u);
    }
    smoke.clear = max(smoke.clear - OPAQUE, 0.0) / (1.0 - OPAQUE);
    imageStore(fine_smoke, texel, compressed(smoke_seen(smoke, soot_glows(ray))));
}
