// Cuts each torch's sprite into tongues with scrolling noise, and colours them.
#include "lib/deepen.glsl"
#include "lib/film.h"
#include "lib/noise.glsl"
#include "lib/view.glsl"
#include "torch/torch.glsl"

layout(binding = 1) uniform sampler2D sprites;
layout(binding = 2) uniform sampler2D cells;

const float RADIANCE = 0.95;
const float TIP_DEPTH = 1.35; // the power of its colour that old gas takes

// Between these radiances gas pales, by up to this share of the way to its colour's root.
const vec2 PALES = vec2(2.0, 16.0);
const float PALEST = 0.3;

// In fuel: how much more softly a sheet ends at its root and at its tip, where an outline would
// make it look like wax.
const vec2 END_BLURS = vec2(0.75, 0.32);
const float HEAD_BLUR = 1.1; // and at a tongue's head, for the fuel that it has lost from upstream
const float FRAYING = 0.045; // of that outline
const float STREAKS = 0.42;  // the spread of the logarithm of its light
const float FLARING = 0.55;  // and of that of all the sheets together

const vec2 UPSTREAM = vec2(0.0, 0.42); // widths over which a tongue fades in

// Tiles of cellular noise to the width. Buoyancy draws the cells out.
const vec2 SHEET_SCALES[TORCH_SHEETS] =
    vec2[](vec2(0.4, 0.085), vec2(-0.55, 0.11), vec2(0.75, 0.14));

const vec2 SWAY_SCALE = vec2(0.07, 0.11);
const vec2 CURL_SCALE = vec2(0.42, 0.2);
const vec2 WRINKLE_SCALE = vec2(1.3, 0.28);
const vec2 FLARE_SCALE = vec2(0.8, 0.15);
const vec2 FRINGE_SCALE = vec2(3.6, 0.45);

vec2 place_of(uint index, vec2 point) {
    return (point - torches[index].seen) / torches[index].unit;
}

bool covers(uint index, vec2 point) {
    vec2 place = place_of(index, point);
    return place == clamp(place, torches[index].frame.xy, torches[index].frame.zw);
}

Gas gas_at(vec4 frame, vec4 sprite, vec2 place) {
    vec2 texel = sprite.xy + clamp(place, frame.xy, frame.zw) * sprite.z;
    vec4 stored = textureLod(sprites, texel / vec2(textureSize(sprites, 0)), 0.0);
    return Gas(stored.x, stored.y, stored.zw);
}

// Colour dodge, B / (1 - A), with an A that stops short of 1 at birth.
float dodge(float phase) {
    return 1.0 / (1.0 - 0.8 * (1.0 - smoothstep(0.1, 0.85, phase)));
}

// What the sheets of one torch have in common at a pixel.
struct Air {
    vec2 place;
    vec2 at; // in the noise
    float phase;
    float wild; // how far the noise may move gas
    vec2 sway;
    float puff;     // more or less fuel, in bulges that climb, neck the flame and pinch it off
    float root;     // 1 where the base colour holds
    float lettered; // 1 beside a shape that has an outline to show
    float pixel;    // its side, up to where more blur would dim the flame
    vec3 fringe;    // the finest noise, for each sheet
    float flare;    // noise by which all the sheets brighten together
    float upstream; // the fuel at UPSTREAM
    float near;     // falls to 0 where the fuel is further off than any curl reaches
};

Air air_at(uint index, Params p, vec2 point) {
    Air air;
    air.place = place_of(index, point);
    air.pixel = min(pixel_size() / torches[index].unit, 0.06);
    Gas calm = gas_at(torches[index].frame, torches[index].sprite, air.place);
    vec2 rest = air.place + calm.bend;
    float phase = clamp(calm.phase, 0.0, 1.3);
    float height = torches[index].height;
    air.phase = phase;
    float top = torches[index].top;
    air.lettered = torches[index].stature * (1.0 - smoothstep(top + 0.1, top + 0.8, air.place.y));

    // Gas speeds up as it rises, so the noise is crowded toward the root.
    air.at = vec2(rest.x, 0.75 * rest.y + 0.3 * height * phase / (0.6 + phase));
    air.wild = p.turbulence * (0.06 + 1.25 * phase / (0.75 + 0.5 * phase));
    vec4 gust = noise(vec3(air.at * SWAY_SCALE, 0.0) + torches[index].eddies[0].xyz);
    air.sway = vec2(0.15, 0.1) * gust.xy * air.wild;
    air.puff = 0.17 * gust.w * min(air.wild, 0.8);
    float fuel = gas_at(torches[index].frame, torches[index].sprite, air.place + air.sway).fuel;
    vec2 heading = normalize(torches[index].spine[SPINE_POINTS / 2].xy + 1e-5);
    vec2 behind = air.place + air.sway - UPSTREAM.y * heading;
    air.upstream = gas_at(torches[index].frame, torches[index].sprite, behind).fuel;
    air.near = smoothstep(0.0, 0.15, fuel + 0.2 + 0.25 * air.wild);

    // The root is a cup: its blue climbs the sides, and the unburnt gas over the wick is dark.
    float risen = (rest.y - torches[index].foot + 0.2) / (p.base_height * height + 1e-3);
    float aside = min(abs(rest.x) / (0.4 + torches[index].breadth), 1.0);
    air.root = 1.0 - smoothstep(0.2, 1.7, risen + 0.6 * aside * aside);
    air.root *= min(50.0 * p.base_height, 1.0);
    return air;
}

// A sheet seen edge on where `side` is 0: it begins as a sharp line, and trails off to one side.
float fold(float side, float blur) {
    return smoothstep(0.0, blur, side) * exp(-4.0 * max(side, 0.0));
}

// `heat` is about 1 in the heart of the flame and 0 at its tips.
vec3 sheet_color(Params p, float phase, float heat) {
    vec3 color = pow(p.color + 1e-5, vec3(mix(1.0, TIP_DEPTH, smoothstep(0.5, 1.1, phase))));
    return color * RADIANCE * dodge(phase) * smoothstep(-0.1, 0.75, heat);
}

// A sheet's light and cover, with its blue root. `alpha` is its fuel, `skin` is 1 where that ends,
// and `inside` is the share of the pixel that it takes.
vec4 lit_sheet(Params p, Air air, float phase, float alpha, float glow, float skin, float inside) {
    float rough = min(p.turbulence, 1.0);
    float heat = 0.5 * clamp(alpha, 0.0, 1.0) + 0.75 * (1.0 - phase * (0.4 + 0.6 * rough));
    vec3 color = sheet_color(p, phase * (0.5 + 0.5 * rough), heat);
    float caught = pow(1.0 - air.root, 3.0);
    // In moving air the skin of the root would be a blue line.
    float blue =
        air.root * smoothstep(0.0, 0.15, alpha) * mix(0.003 + 0.16 * sqrt(skin), 0.02, rough);
    return vec4(glow * caught * color + p.base_color * blue / max(p.intensity, 1.0),
                0.25 * inside * caught);
}

// How deeply the cellular noise cuts into a sheet.
float cut_at(uint index, int sheet, vec2 at) {
    vec2 tile = at * SHEET_SCALES[sheet] + torches[index].scrolls[sheet].xy;
    return 1.0 + 0.08 * float(sheet) - 1.5 * textureLod(cells, tile, 0.0).r;
}

// Each sheet has holes, which are the dark gaps between tongues. A letter has fewer. `patches` is
// noise, and `free` is 1 for gas that has left its shape.
float wholeness(Air air, float fuel, float patches, float free) {
    float whole = smoothstep(-1.1, 1.1, patches + 0.4 * free * air.flare) *
                  exp(FLARING * air.flare * mix(0.5, 1.0, free));
    return (1.4 - 0.75 * air.lettered) * whole + 0.55 * air.lettered * smoothstep(0.6, 0.9, fuel);
}

// One of the sheets that lie over one another, as light and cover.
vec4 sheet_at(uint index, Params p, Air air, int sheet) {
    float order = float(sheet);
    vec3 eddy = torches[index].eddies[1].xyz + vec3(0.0, 0.0, 0.11 * order);
    vec4 curl = noise(vec3((air.at + air.sway) * CURL_SCALE, 0.0) + eddy);
    vec2 shift = air.sway + air.wild * vec2(0.082, 0.09) * curl.xy;
    vec4 wrinkle = noise(vec3((air.at + 1.15 * shift) * WRINKLE_SCALE, 0.0) + 2.0 * eddy);
    shift += air.wild * vec2(0.024, 0.065) * wrinkle.xy;
    float fringe = air.fringe[sheet];

    Gas gas = gas_at(torches[index].frame, torches[index].sprite, air.place + shift);
    float cut = cut_at(index, sheet, air.at + shift) + 0.02 * fringe;
    float rough = min(p.turbulence, 1.0);
    float bite = rough * (0.52 + 0.76 * smoothstep(0.0, 0.5, gas.phase));
    float alpha = min(gas.fuel + air.puff - bite * cut - 0.05, 1.5 * gas.fuel + 0.1);
    // The noise changes sign down the middle of each tongue, which brings it to a point.
    alpha += rough * smoothstep(0.1, 0.7, gas.phase) * (0.17 - 0.2 * abs(curl.z));
    alpha += FRAYING * rough * fringe * (1.0 - air.lettered);
    float blur = (1.5 + 2.5 * air.wild) * air.pixel;
    if (alpha <= -0.5 * blur)
        return vec4(0.0);
    float upstream = air.upstream + air.puff - bite * cut_at(index, sheet, air.at + shift - UPSTREAM);
    float free = rough * smoothstep(0.02, 0.2, gas.phase) * (1.0 - air.lettered);

    // Light comes from the skin where the fuel ends. Seen edge on that is a bright line, and where
    // it turns away it fades out softly.
    float facing = rough * smoothstep(-1.0, 1.5, curl.w + 0.6 * wrinkle.z);
    vec2 ends = rough * vec2((1.0 - air.lettered) * (1.0 - smoothstep(-0.05, 0.25, gas.phase)),
                             smoothstep(0.25, 0.8, gas.phase));
    float soft = mix(0.32, 0.02, facing) + dot(END_BLURS, ends) +
                 HEAD_BLUR * free * max(upstream - alpha, 0.0);
    float inside = smoothstep(-0.5 * blur, soft + blur, alpha);
    float skin = exp(-9.0 * abs(alpha));
    alpha = max(alpha, 0.0);
    float folds = fold(0.6 * curl.z + 0.7 * wrinkle.w + 0.09 * fringe,
                       0.04 + 0.3 * facing + ends.x + 12.0 * air.pixel);
    float body = mix(5.2, 1.4 - 0.7 * air.lettered, rough) * alpha * alpha + (1.0 - rough) * 0.8;
    float glow = 0.05 + 2.7 * facing * skin + 3.1 * rough * folds + body * alpha;
    glow *= inside * exp(rough * (0.5 * curl.x + 0.28 * wrinkle.z + STREAKS * fringe));
    // It fades in above a gap, which would otherwise be a round hole with a bright rim.
    glow *= mix(1.0, smoothstep(-0.35, 0.3, upstream), free);
    // A tongue that outlasts its fuel fades, or the end of that would cut it off square.
    glow *= mix(1.0, 0.75 * smoothstep(-0.1, 0.7, gas.fuel + air.puff), ends.y);
    glow *= mix(1.0, wholeness(air, gas.fuel, 0.8 * curl.y + 0.5 * wrinkle.x, free), rough);

    return lit_sheet(p, air, gas.phase, alpha, glow, skin, inside);
}

// Gas leaves the root with the torch's flight, and gathers its own speed once it is clear of the
// shape, which keeps letters crisp.
vec2 velocity_of(uint index, Air air) {
    float free = smoothstep(0.0, 0.5, air.phase) * (1.0 - smoothstep(0.0, 0.8, air.lettered));
    return mix(torches[index].flight, torches[index].rise, free);
}

vec4 burn(uint index, vec2 point, out vec2 velocity) {
    Params p = params[index];
    Air air = air_at(index, p, point);
    velocity = velocity_of(index, air);
    if (air.near <= 0.0)
        return vec4(0.0);
    vec3 flaring = vec3((air.at + 1.5 * air.sway) * FLARE_SCALE, 0.5);
    air.flare = noise(flaring + torches[index].eddies[1].xyz).x;
    air.fringe =
        noise(vec3((air.at + air.sway) * FRINGE_SCALE, 0.0) + torches[index].eddies[1].xyz).xyw *
        (1.0 - smoothstep(0.01, 0.04, air.pixel));
    vec4 sum = vec4(0.0);
    for (int sheet = 0; sheet < TORCH_SHEETS; sheet++)
        sum += sheet_at(index, p, air, sheet);
    float peak = max(sum.r, max(sum.g, sum.b));
    // Not in still air: a candle's halo is the colour of its body.
    float pale = PALEST * min(p.turbulence, 1.0) * smoothstep(PALES.x, PALES.y, peak);
    sum.rgb = mix(sum.rgb, sqrt(sum.rgb * peak), pale);
    sum.rgb = deepened(sum.rgb, min(p.turbulence, 1.0) * (1.0 - air.root));
    vec2 margin = min(air.place - torches[index].frame.xy, torches[index].frame.zw - air.place);
    float glow = torches[index].glow * air.near * smoothstep(0.0, 0.1, min(margin.x, margin.y));
    // A flame that is dimmed away must not leave its shadow behind.
    return sum * vec4(vec3(glow), min(2.0 * glow, 1.0));
}
