// Marches the smoke, which is soft and may fill the picture, along far fewer rays than there are
// pixels. It also tells the pixels' own march where along each ray there is fire.
#include "blaze/colors.glsl"
#include "blaze/ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = UNIT_SHINE) uniform sampler3D shine;
// Over the whole wall: the light of the smoke in front of each run, and the share that it hides.
layout(binding = 2) writeonly uniform image3D veil;
layout(binding = 3) writeonly uniform uimage2D runs; // a bit for each that holds fuel

const float SOOT_DENSITY = 20.0; // for a stage unit of soot
const float SOOT_GLOW = 30.0;    // its radiance at temperature 1
const float FUEL_SEEN = 0.008;

bool is_live(vec3 at) {
    ivec3 brick = clamp(ivec3(2.0 * at), ivec3(0), 2 * grid.cells - 1) / BRICK;
    int across = 2 * grid.tile_side / BRICK;
    ivec2 within = brick.xy % across;
    uint depths = tiles[tile_index(brick.xy / across)].depths[within.y * across + within.x];
    return (depths >> brick.z & 1u) != 0u;
}

vec3 soot_glow(Palette colors, vec4 here) {
    float heat = min(here.y, 1.0);
    return mix(colors.tip, colors.core, smoothstep(0.05, 0.5, heat)) *
           (SOOT_GLOW * colors.glow * pow(heat, 5.0));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(runs);
    if (any(greaterThanEqual(texel, size)))
        return;
    Ray ray = grid_ray(seen_ray((vec2(texel) + 0.5 - 0.5 * vec2(size)) * 0.5 * grid.cell));
    Palette colors = palette_at(run_point(ray, 0.5 * float(run_count())).xy);

    vec3 light = vec3(0.0);
    float clear = 1.0, fuel = 0.0;
    uint burning = 0u;
    for (int run = 0; run < run_count(); run++) {
        imageStore(veil, ivec3(texel, run), vec4(light, 1.0 - clear));
        // The run after the last fuel has the far side of its sheet.
        float most = fuel;
        fuel = 0.0;
        vec3 middle = run_point(ray, float(run) + 0.5);
        bool live = is_live(middle);
        for (int i = 0; live && i < RUN; i++) {
            // The gas is carried on from the last step to the frame's own moment.
            vec3 at = run_point(ray, float(run) + run_share(i));
            at -= since_step * sample_at(travel, at).xyz;
            vec4 here = sample_at(gas, at);
            fuel = here.x;
            most = max(most, fuel);
            if (here.z > 0.0) {
                vec4 lit = sample_at(shine, at);
                float soot = SOOT_DENSITY * lit.a * here.z * (1.0 - smoothstep(0.0, 0.2, here.x));
                float absorbed = clear * (1.0 - exp(-soot * 0.5 * grid.thickness));
                light += absorbed * (lit.rgb / max(lit.a, 1e-4) + soot_glow(colors, here));
                clear -= absorbed;
            }
        }
        burning |= uint(most > FUEL_SEEN) << run;
    }
    imageStore(veil, ivec3(texel, run_count()), vec4(light, 1.0 - clear));
    imageStore(runs, texel, uvec4(burning));
}
