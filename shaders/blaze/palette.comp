// Finds the colours of each column of the grid: its owners', weighted by their fire. Fires of
// different colours blend where they meet. It also finds what else is the same at every depth.
#include "blaze/column.glsl"
#include "blaze/source.glsl"
#include "lib/film.h"
#include "lib/light_map.glsl"
#include "lib/noise.glsl"

layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = UNIT_VELOCITY) uniform sampler3D velocity;
layout(binding = UNIT_TRAVEL) uniform sampler3D travel;

// PALETTE_SLICES, one above another, as colors.glsl reads them. The colours are multiplied by
// the w of slices 1 and 5, which is 0 where there is no gas.
layout(binding = 2) writeonly uniform image2D palette;

// Over strokes that are too thin for the grid, which gas would blur; and so in thick slices.
const vec2 DIMMED = vec2(0.75, 0.55);
const float PRINT_SPARED = 0.55; // of that in small print, which has little gas
const float KEPT = 0.92;    // over strokes that are to be read
const float DEEPEST = 0.45; // and over the boldest of them
const float BULKY = 1.05;   // over a thick shape, which hides the rest
const float COARSE = 0.62;  // of that in thick slices, whose fat tongues would read as accents
// More over a hoop, whose thin flames would look like wax; and so in thick slices.
const vec2 OPEN_GAINS = vec2(0.9, 0.3);
const float SOOTY = 0.3;    // in a fireball, whose soot gives the light
const float ROLLING = 1.6;  // in a rolling fire, which is dimmed for the sake of its soot
const float BLINDING = 0.046; // stage units: a ray through any more of a shape would be a flat white

const int READ_AHEAD = 4; // cells, since a GPU would otherwise wait for each in turn

const float FIRELIT = 12.0; // how far a unit of firelight outweighs the sky, on smoke

// Some stretches of a flame make more soot, and so more light, than others, and some tongues catch
// later. Drawn for each sheet apart, that would average out along a ray.
const vec2 FLARE_SCALE = vec2(1.5, 0.55); // noise tiles to the stage unit
const vec2 ROOT_SCALE = vec2(2.0, 0.3);
const vec2 FLARES = vec2(0.15, 0.32); // of the light of a wild fire, and of a bold shape's
const float RAGGED_ROOTS = 0.55;      // of the way over which a tongue fades in
// That way is shorter in small letters, or a dot would be lost, and so would a level thin line.
const float SHORT_ROOTS = 1.1;

// The logarithms of how bright a column is, and of how long its roots are.
vec2 unevenness(GpuOwner owner, ivec2 column) {
    vec2 seen = cell_to_air(vec3(column, 0.0) + 0.5).xy;
    float flares = mix(FLARES.x, FLARES.y * boldness(owner.stroke), readability(owner.legibility));
    float roots = RAGGED_ROOTS * owner.lift * boldness(owner.stroke);
    float dotted = owner.legibility * (1.0 - boldness(owner.stroke)) *
                   (1.0 - thinness(owner.stroke, grid.cell));
    float shorter = SHORT_ROOTS * max(dotted, openness(owner));
    return vec2(flares * noise(vec3(seen * FLARE_SCALE, 0.5) + owner.drift).w,
                roots * noise(vec3(seen * ROOT_SCALE, 0.0) + owner.drift).w - shorter);
}

float share_of(GpuOwner owner) {
    float thin = thinness(owner.stroke, grid.cell);
    // A thick shape hides the gas within it anyway.
    float deep = mix(clamp(pow(min(BLINDING / owner.core, 1.0), 1.25), DEEPEST, KEPT), BULKY,
                     smoothstep(0.0, 0.85, owner.bulk));
    deep *= 1.0 + OPEN_GAINS[int(has_thick_slices())] * openness(owner);
    deep *= mix(has_thick_slices() ? COARSE : 1.0, 1.0, owner.bulk);
    float spared = max(openness(owner), PRINT_SPARED * smallness(owner.stroke));
    deep *= 1.0 - DIMMED[int(has_thick_slices())] * pow(thin, 1.3) * (1.0 - spared);
    return mix(1.0, deep, readability(owner.legibility)) *
           mix(1.0, owner.swell > 0.0 ? SOOTY : ROLLING, sootiness(owner.soot));
}

vec2 lighting_at(ivec2 column) {
    vec2 seen = cell_to_air(vec3(column, 0.0) + 0.5).xy;
    Firelight fires = firelight_on_wall(0.5 * seen / view.half_extent + 0.5);
    float fire = FIRELIT * max(fires.color.r, max(fires.color.g, fires.color.b));
    return (SKY.xy + fire * fires.toward) / (1.0 + fire);
}

void main() {
    ivec2 column = this_column(1);
    if (any(greaterThanEqual(column, grid.cells.xy)))
        return;
    vec4 core = vec4(0.0), tip = vec4(0.0), base = vec4(0.0), rest = vec4(0.0);
    vec2 uneven = vec2(0.0);
    vec4 manner = vec4(0.0);
    vec2 sinking = vec2(0.0, 1e-6);
    vec3 moving = vec3(0.0, 0.0, 1e-6);
    int depth = tiles[tile_index(column >> grid.tile_shift)].place.state == LIVE ? grid.cells.z : 0;
    int z = 0;
    while (z < depth) {
        // A run of cells with one owner is summed before that owner is looked up.
        uint index = uint(texelFetch(velocity, ivec3(column, z), 0).w);
        float weight = 0.0, soot = 0.0;
        bool going = true;
        do {
            int first = z;
            for (int i = 0; i < READ_AHEAD; i++) {
                ivec3 at = ivec3(column, min(first + i, depth - 1));
                bool same = uint(texelFetch(velocity, at, 0).w) == index;
                going = going && same && first + i < depth;
                vec3 here = sample_at(gas, vec3(at) + 0.5).xyz;
                weight += float(going) * (dot(here.xy, vec2(4.0, 1.0)) + 1e-4);
                soot += float(going) * here.z;
                moving += vec3(texelFetch(travel, at, 0).xy, 1.0) *
                          (float(going) * (min(here.x + here.y, 0.1) + 1e-4));
                z += int(going);
            }
        } while (going && z < depth);
        weight = index > 0u ? weight : 0.0;
        Params p = params[index];
        GpuOwner owner = owners[index];
        core += weight * vec4(filmed(p.core_color), owner.glow);
        tip += weight * vec4(filmed(p.tip_color), 1.0);
        base += weight * vec4(p.base_color, share_of(owner));
        if (weight > 0.01)
            uneven += weight * unevenness(owner, column);
        manner += weight * vec4(owner.lift, owner.cling, sootiness(owner.soot), rootedness(owner));
        sinking += soot * vec2(p.smoke_lift < 0.0, 1.0);
        rest += weight * vec4(owner.fill, p.base_height, owner.legibility, p.detail / owner.squat);
    }
    float scale = 1.0 / (tip.w + 0.005);
    vec2 motion = moving.xy / moving.z * grid.cell / grid.dt;
    uneven = exp(uneven * scale);
    base.w *= uneven.x;
    vec4 slices[PALETTE_SLICES] = {core * scale,
                                   tip * scale,
                                   base * scale,
                                   rest * scale,
                                   vec4(motion, manner.xy * scale),
                                   vec4(lighting_at(column), uneven.y, tip.w * scale),
                                   vec4(manner.zw * scale, sinking.x / sinking.y, 0.0)};
    for (int slice = 0; slice < PALETTE_SLICES; slice++)
        imageStore(palette, column + ivec2(0, slice * grid.cells.y), slices[slice]);
}
