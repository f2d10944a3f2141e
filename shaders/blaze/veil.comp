// Marches the smoke, which is soft and may fill the picture, along far fewer rays than there are
// pixels. It also tells the pixels' own march where along each ray there is fire.
#include "blaze/colors.glsl"
#include "blaze/crumple.glsl"
#include "blaze/ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = UNIT_SHINE) uniform sampler3D shine;
// Over the whole wall: the light of the smoke in front of each run, and the share that it hides.
layout(binding = 2) writeonly uniform image3D veil;
layout(binding = 3) writeonly uniform uimage2D runs; // a bit for each that holds fuel

const float SOOT_DENSITY = 20.0; // for a stage unit of soot
const float SOOT_GLOW = 90.0;    // its radiance at temperature 1
const float GLOW_POWER = 7.0;    // of the temperature, which that goes with
const float HOTTEST = 0.82;      // that shows, or one ray could outshine its neighbours
const float OPEN_GLOW = 0.03;    // over an open flame, whose tongues it would cap
const float SOOT_FREE = 0.33;    // young fuel in which none has formed yet
const float HOT_CLEAR = 0.85;    // of thin smoke, which shows only once it has left the flames
const float FUEL_SEEN = 0.008;

// shine.comp's shadows are as coarse as the air's cells. A billow's own relief is added to them:
// it is lighter where the smoke thins toward the sky, a cell away.
const float RELIEF = 1.3;

bool is_live(vec3 at) {
    ivec3 brick = clamp(ivec3(at), ivec3(0), grid.cells - 1) * grid.fineness / BRICK;
    int across = 2 * grid.tile_side / BRICK;
    ivec2 within = brick.xy % across;
    uint depths = tiles[tile_index(brick.xy / across)].depths[within.y * across + within.x];
    return (depths >> brick.z & 1u) != 0u;
}

struct Sight {
    vec3 light;
    vec2 glow; // of hot soot: in all, and in the core's colour
    float clear;
    float fuel; // at the last step
};

float relief_at(vec3 at, float soot) {
    float skyward = sample_at(gas, at + SKY * vec3(1.0, 1.0, 0.5)).z;
    return exp(RELIEF * (soot - skyward) / (soot + skyward + 0.02));
}

// Returns whether the run has any of a sheet. The one after the last fuel has its far side.
bool march_run(Ray ray, int run, inout Sight sight) {
    // The gas is carried on from the last step to the frame's own moment.
    vec3 middle = run_point(ray, float(run) + 0.5);
    vec3 travelled = sample_at(travel, middle).xyz;
    middle -= since_step * travelled;
    vec3 way = -float(RUN) * ray.slope;
    vec4 first = sample_at(shine, middle - 0.25 * way);
    vec4 last = sample_at(shine, middle + 0.25 * way);
    Crumpling crumpling =
        crumpling_at(middle, travelled, max(first.a, last.a) * step(0.01, sight.clear));
    middle += crumpling.aside;
    float most = sight.fuel;
    for (int i = 0; i < run_strides(); i++) {
        vec3 at = middle + (run_share(i) - 0.5) * way;
        vec4 here = sample_at(gas, at);
        vec4 lit = mix(first, last, float(i) / float(run_strides() - 1));
        float soot = SOOT_DENSITY * lit.a * here.z * (1.0 - smoothstep(0.0, SOOT_FREE, here.w));
        soot *=
            1.0 - HOT_CLEAR * smoothstep(0.004, 0.05, here.y) * (1.0 - smoothstep(0.2, 0.7, lit.a));
        float absorbed = sight.clear * (1.0 - exp(-soot * stride_length()));
        if (absorbed > 0.0) {
            float relief = relief_at(at, here.z);
            sight.light += lit.rgb * (absorbed * crumpling.light * relief / max(lit.a, 1e-4));
            // What faces the sky has cooled, so the fire shows under a billow and not on it.
            float heat = min(here.y * crumpling.heat, HOTTEST);
            float glow = absorbed * pow(heat + 1e-4, GLOW_POWER) / max(relief * relief, 0.7);
            sight.glow += glow * vec2(1.0, smoothstep(0.3, 0.85, heat));
        }
        sight.clear -= absorbed;
        sight.fuel = here.x;
        most = max(most, here.x);
    }
    return most > FUEL_SEEN;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(runs);
    if (any(greaterThanEqual(texel, size)))
        return;
    Ray ray = grid_ray(seen_ray((vec2(texel) + 0.5 - 0.5 * vec2(size)) * 0.5 * grid.cell));
    uint live = 0u;
    for (int run = 0; run < run_count(); run++)
        live |= uint(is_live(run_point(ray, float(run) + 0.5))) << run;
    if (live == 0u) {
        for (int run = 0; run <= run_count(); run++)
            imageStore(veil, ivec3(texel, run), vec4(0.0));
        imageStore(runs, texel, uvec4(0u));
        return;
    }

    Palette colors = palette_at(run_point(ray, 0.5 * float(run_count())).xy);
    mat2x3 glows = mat2x3(colors.tip, colors.core - colors.tip) * (SOOT_GLOW * colors.glow);
    glows *= mix(1.0, OPEN_GLOW, colors.lift);
    Sight sight = Sight(vec3(0.0), vec2(0.0), 1.0, 0.0);
    uint burning = 0u;
    for (int run = 0; run <= run_count(); run++) {
        vec3 light = sight.light + glows * sight.glow;
        imageStore(veil, ivec3(texel, run), vec4(light, 1.0 - sight.clear));
        if (run < run_count() && (live >> run & 1u) != 0u)
            burning |= uint(march_run(ray, run, sight)) << run;
    }
    imageStore(runs, texel, uvec4(burning));
}
