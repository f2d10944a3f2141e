// Marches each pixel down its column of the grid, from front to back.
#include "blaze/grid.glsl"
#include "lib/canvas.glsl"
#include "lib/props.glsl"
#include "lib/sheet.glsl"
#include "lib/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) uniform sampler3D gas;
layout(binding = 2) uniform sampler3D travel;
layout(binding = 3) uniform sampler3D shine;
layout(binding = 4) uniform sampler2D palette;
layout(location = 0) uniform float since_step; // as a share of a step
layout(location = 1) uniform float stride;     // cells

const float RADIANCE = 16.0;     // of gas at heat 1, too deep to see through
const float FIRE_DENSITY = 5.0;  // for a stage unit of sheet
const float SOOT_DENSITY = 24.0; // for a stage unit of soot
const float OPAQUE = 0.02;       // a ray stops when no more than this shows through

// Light comes from two sheets, each at a level of fuel: one where the gas meets the air, and a
// fainter and hotter one within.
const vec2 SHEET_FUELS = vec2(0.055, 0.3);
const vec2 SHEET_WIDTHS = vec2(0.04, 0.11);
const vec2 SHEET_WEIGHTS = vec2(1.2, 0.17);

// A sheet burns in proportion to how steeply the fuel falls across it, so it is a crisp line where
// it is seen edge on and fades where the gas has mixed.
const float STEEP = 8.0; // fuel a stage unit
const float FACE_ON = 0.08;

// Light grows steeply with heat, as its first, third and fifth powers.
const vec3 GLOW = vec3(0.13, 0.45, 0.8);
const float WHITENING = 0.5;

const float SKYLIGHT = 0.13;
const float FIRELIGHT = 3.0;

// A column's colours, from palette.comp.
struct Palette {
    vec3 core;
    float fill;
    vec3 tip;
    vec3 base;
    float base_height;
    vec3 smoke;
    float smoke_amount;
    float glow;
    float legibility;
    float z; // of the middle of the grid, on the stage
};

vec4 swatch(vec2 column, int slice) {
    column.y += float(slice * grid.cells.y);
    return textureLod(palette, column / vec2(textureSize(palette, 0)), 0.0);
}

Palette palette_at(vec2 column) {
    vec4 tip = swatch(column, 1);
    float scale = 1.0 / max(tip.w, 1e-5);
    vec4 core = scale * swatch(column, 0);
    vec4 base = scale * swatch(column, 2);
    vec4 smoke = scale * swatch(column, 3);
    vec4 rest = scale * swatch(column, 4);
    return Palette(core.rgb, core.w, scale * tip.rgb, base.rgb, base.w, smoke.rgb, smoke.w, rest.x,
                   rest.y, rest.z);
}

uint live_depths(vec2 column) {
    ivec2 brick = 2 * ivec2(column) / BRICK;
    int across = 2 * grid.tile_side / BRICK;
    ivec2 within = brick % across;
    return tiles[tile_index(brick / across)].depths[within.y * across + within.x];
}

// Shares of fuel and soot tell the gas's age however much air has thinned it.
vec3 fire_color(Palette colors, vec4 here, float fresh) {
    float total = here.x + here.z + 0.02;
    float emphasis = 0.62 * colors.legibility * (fresh - 0.45);
    float heat = min(sqrt(here.x / total) * (0.45 + 2.3 * here.y + emphasis) + 0.1 * here.y, 1.8);
    // A plume as bright as its source would hide the top of the shape, and gas that is held in a
    // thick shape would burn out to a flat white.
    heat -= 0.7 * colors.legibility * max(heat - mix(0.6, 1.2, fresh), 0.0);
    // A dim orange looks brown, so the last of a flame deepens in colour as it fades.
    vec3 tip = colors.tip * mix(sqrt(colors.tip), vec3(1.0), smoothstep(0.2, 0.6, heat));
    vec3 color = mix(tip, colors.core, smoothstep(0.45, 1.05, heat));
    float squared = heat * heat;
    color = mix(color, sqrt(color), WHITENING * smoothstep(1.1, 1.7, heat)) *
            dot(GLOW, vec3(heat, squared * heat, squared * squared * heat));
    return mix(0.08 * colors.base, color,
               smoothstep(0.0, colors.base_height + 1e-4, here.y / total));
}

float fire_density(Palette colors, vec4 here, vec2 fuels, float fresh) {
    vec2 from = (fuels.x - SHEET_FUELS) / SHEET_WIDTHS;
    vec2 to = (fuels.y - SHEET_FUELS) / SHEET_WIDTHS;
    float sheets =
        dot(SHEET_WEIGHTS, vec2(sheet_between(from.x, to.x), sheet_between(from.y, to.y)));
    float steepness = min(here.w * 2.0 / (grid.cell * STEEP), 3.0);
    float interior = 0.04 * smoothstep(0.1, 0.8, here.x) + 0.03 * fresh * min(10.0 * here.x, 1.0);
    return FIRE_DENSITY * (sheets * (FACE_ON + steepness) + colors.fill * interior);
}

// The gas where a stride gives most of its light. Taken at either end, it would show the strides
// as contour lines.
vec4 on_sheet(vec4 from, vec4 to) {
    vec2 ends = clamp(vec2(from.x, to.x), SHEET_FUELS.x, 4.0);
    float fuel = sqrt(ends.x * ends.y);
    float change = to.x - from.x;
    return mix(from, to, abs(change) < 1e-4 ? 0.5 : clamp((fuel - from.x) / change, 0.0, 1.0));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 column = stage_point(pixel) / grid.cell + 0.5 * vec2(grid.cells.xy);
    uint depths = live_depths(clamp(column, vec2(0.0), vec2(grid.cells.xy - 1)));
    if (depths == 0u)
        return;
    Palette colors = palette_at(column);
    Prop prop = prop_at(pixel);
    vec3 firelight = FIRELIGHT * mix(colors.tip, colors.core, 0.75);

    // The outermost fine cells are empty.
    float front = min(float((findMSB(depths) + 1) * BRICK / 2), float(grid.cells.z) - 0.25);
    float first = stride * floor(front / stride);
    float last = float(findLSB(depths) * BRICK / 2) - 0.5 * stride;
    vec4 before = vec4(0.0);
    vec3 light = vec3(0.0);
    float clear = 1.0;
    for (float z = first; z > last && clear > OPAQUE; z -= stride) {
        // The gas is carried on from the last step to the frame's own moment.
        vec3 at = vec3(column, z);
        vec4 here = sample_at(gas, at - since_step * sample_at(travel, at).xyz);
        if (here.x + here.z + before.x == 0.0)
            continue;
        vec3 lit = sample_at(shine, at).xyz;

        vec4 burning = on_sheet(before, here);
        float fire = fire_density(colors, burning, vec2(before.x, here.x), lit.z);
        float soot =
            SOOT_DENSITY * colors.smoke_amount * here.z * (1.0 - smoothstep(0.0, 0.12, here.x));
        vec3 radiance = fire * RADIANCE * fire_color(colors, burning, lit.z) +
                        soot * colors.smoke * (lit.x * firelight + lit.y * SKYLIGHT);
        float absorbed = clear * (1.0 - exp(-(fire + soot) * stride * grid.sides.z));
        absorbed *= prop_lets_through(prop, colors.z + cell_to_stage(at).z, grid.sides.z);
        light += radiance * (absorbed / (fire + soot + 1e-6));
        clear -= absorbed;
        before = here;
    }
    // A blaze that is dimmed away must not leave its shadow behind.
    lay_over_canvas(pixel, light * colors.glow, mix(1.0, clear, min(4.0 * colors.glow, 1.0)));
}
