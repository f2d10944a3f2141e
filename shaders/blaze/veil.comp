// Marches the smoke along one ray for each fine cell, to tell the finer marches what lies in front
// of each depth, and where along each ray there is fire and smoke. It also tells the shutter where
// to open. The program may define BILLOWING.
#include "blaze/soot.glsl"
#include "shutter/opening.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
// Over the whole wall: the light of the smoke in front of each run, and the share that it hides.
layout(binding = 2, rgba16f) uniform image3D veil;
// A bit for each run that holds fuel, or is the one after, which has a sheet's far side.
layout(binding = 3) writeonly uniform uimage2D runs;
layout(binding = 4) writeonly uniform uimage2D smoky_runs;

const vec2 FUEL_SEEN = vec2(0.028, 0.012); // and in thick slices, whose sheets are softer
const float SOOT_SEEN = 0.0003;
const float TAP_REACH = 3.5; // texels from here, at which a finer march may still read this one

bool is_live(vec3 at) {
    ivec3 brick = clamp(ivec3(at), ivec3(0), grid.cells - 1) * grid.fineness / BRICK;
    int shift = bricks_shift();
    ivec2 within = brick.xy & (1 << shift) - 1;
    uint depths = tiles[tile_index(brick.xy >> shift)].depths[(within.y << shift) + within.x];
    return (depths >> brick.z & 1u) != 0u;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(runs);
    if (any(greaterThanEqual(texel, size)))
        return;
    float spacing = 0.5 * grid.cell;
    vec2 seen = (vec2(texel) + 0.5 - 0.5 * vec2(size)) * spacing;
    Ray ray = grid_ray(seen_ray(seen));
    uint live = 0u;
    for (int run = 0; run < run_count(); run++)
        live |= uint(is_live(run_point(ray, float(run) + 0.5))) << run;

    mat3 glows = live != 0u ? soot_glows(ray) : mat3(0.0);
    Smoke smoke = no_smoke(ray);
    uvec2 held = uvec2(0u);
    // Where there was no smoke in the last frame, it holds zeros already.
    bool clear = live == 0u && imageLoad(veil, ivec3(texel, run_count())) == vec4(0.0);
    for (int run = 0; run <= run_count() && !clear; run++) {
        imageStore(veil, ivec3(texel, run), smoke_seen(smoke, glows));
        if (run < run_count() && (live >> run & 1u) != 0u) {
            vec2 most = march_smoke(ray, run, spacing, smoke);
            held |= uvec2(greaterThan(most, vec2(FUEL_SEEN[int(has_thick_slices())], SOOT_SEEN)))
                    << run;
        }
    }
    imageStore(runs, texel, uvec4(held.x));
    if (HAS_BILLOWS)
        imageStore(smoky_runs, texel, uvec4(held.y));
    if (held != uvec2(0u) || smoke.clear < 1.0)
        take_in(ivec2(seen_to_pixel(seen - TAP_REACH * spacing)),
                ivec2(ceil(seen_to_pixel(seen + TAP_REACH * spacing))));
}
