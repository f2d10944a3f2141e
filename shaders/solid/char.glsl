// What fire does to a surface: it browns, chars, cracks into cells that glow, and greys to ash.
#include "lib/cracks.glsl"
#include "solid/ash.glsl"

const float EMBER_RADIANCE = 9.0;
const vec3 TOASTED = vec3(0.55, 0.26, 0.07); // against its own colour
const vec3 CHAR = vec3(0.013, 0.013, 0.014);
const float COLD = 0.9; // stops lighter, once no glow dazzles the eye
const float SOOTY = 0.95; // of the shine that any other surface has, which char lacks
const float FLECKED = 0.7; // the share of ash in a fleck of it
const float SOOTED = 3.2, STREWN = 3.5; // stops darker: a surface under soot, and the ash on that
const float LAMPBLACK = 7.0;            // and an underside, which has no ash to grey it
const vec3 ASH = vec3(0.3, 0.29, 0.275);

// Char shrinks most along the grain, so it cracks most across it.
const vec3 CELL_STRETCH = vec3(1.15, 0.72, 0.72);

struct Surface {
    vec3 color;
    vec3 normal;
    float roughness;
    float open; // less in the joints
    vec3 glow;
    float nook_heat; // that it has where other things stand close, and embers heat each other
    float crust;     // the heat that it takes to show through the skin of ash and cold char
    float ashen;     // the share that is ash
};

// It deepens as it cools.
vec3 ember_glow(vec3 color, float heat) {
    return color * mix(color, vec3(1.0), heat) * (EMBER_RADIANCE * heat * heat * heat);
}

// An ember does not dim evenly. A cold skin grows over it in flakes, and it glows between them.
const float CRUST_EDGE = 0.11; // heat
const float CRUST_LEAK = 0.12; // of the light under it
const float BARED = 0.15;       // the share by which bare embers are hotter

vec3 crusted_glow(vec3 color, float heat, float crust) {
    float bare = smoothstep(-CRUST_EDGE, CRUST_EDGE, heat - crust);
    heat *= 1.0 + BARED * bare + 0.5 * clamp(heat - crust, 0.0, 0.5);
    return ember_glow(color, min(heat, 1.2)) * mix(CRUST_LEAK, 1.0, bare);
}

struct Charcoal {
    float crack; // the share of the pixel
    float brink; // 1 at a crack, falling to 0 on the face of a cell
    vec3 tilt;
    vec3 random;
};

// All is in the solid's own units and axes; `blur` is the pixel's size. `opened` is from 0 to 1.
Charcoal char_at(Hull hull, vec3 at, vec3 normal, float blur, vec4 lump, vec4 pit, float opened) {
    float size = clamp(0.55 * hull.core / hull.scale, 0.03, 0.052);
    Crack crack = crack_at(at * CELL_STRETCH / size + 0.09 * lump.xyz + 0.03 * pit.xyz);
    blur = blur / size + 0.01;
    crack.gap = crack_gap_on(crack.gap, crack.toward, normal);
    // A crack swells and closes along its length, and some never open. Those across the grain gape.
    float across = crack.toward.x * crack.toward.x;
    float width = opened * max(0.02 + 0.06 * across + 0.03 * lump.w + 0.014 * pit.w, 0.0);
    float cover = (clamp(crack.gap + 0.5 * blur, -width, width) -
                   clamp(crack.gap - 0.5 * blur, -width, width)) /
                  blur;
    float brink = opened * exp(-crack.gap / (2.2 * width + 0.02)) * min(0.25 + 12.0 * width, 1.0);
    return Charcoal(cover, mix(brink, 0.35 * opened, smoothstep(0.1, 0.5, blur)),
                opened * (0.9 * brink * crack.toward + 0.3 * crack.random), crack.random);
}

// Soot blackens a surface in blotches. Where it is thickest, ash lies on what faces up.
void soil(inout Surface surface, float soot) {
    float grit = surface.crust - 0.5; // the only fine noise that is still at hand
    float black = smoothstep(0.0, 0.9, soot * (1.0 + 0.7 * grit));
    float ashen = smoothstep(0.55, 1.1, soot * (1.0 + 0.6 * grit)) * max(surface.normal.y, 0.0);
    float stops = black * mix(SOOTED, LAMPBLACK, max(-surface.normal.y, 0.0));
    surface.color = mix(surface.color * exp2(-stops), ASH * exp2(4.0 * grit - STREWN), ashen * ashen);
    surface.roughness = mix(surface.roughness, 1.0, black);
    surface.ashen = max(surface.ashen, ashen);
}

// `fanned` is noise that drifts with the draught, and `upward` how far the surface faces up.
void burn_surface(inout Surface surface, GpuSolid solid, Params p, BurnSpot spot, Charcoal coal,
                  float eaten, float grit, float fanned, float upward) {
    float scorch = spot.scorch + 0.05 * grit;
    float charred = max(smoothstep(0.15, 0.6, scorch), smoothstep(0.1, 0.4, spot.wear));
    // Ash starts as flecks on the cells that face up, long before it covers them.
    float flecks = smoothstep(0.0, 1.5, 0.4 * grit + 1.6 * coal.random.x + 0.3 * upward +
                                            min(spot.wear, 1.2) - coal.brink - 0.3);
    float ashen = smoothstep(0.0, 0.7, spot.wear - 1.25 + 0.14 * grit + 0.35 * coal.random.x +
                                           0.2 * upward - 0.5 * coal.brink);
    ashen = max(ashen, FLECKED * flecks * flecks * solid.thick * smoothstep(0.25, 0.7, spot.wear));
    float alive = min(4.0 * max(spot.flame, spot.heat), 1.0);
    vec3 toasted = mix(vec3(1.0), TOASTED, smoothstep(-0.3, 0.25, scorch));
    surface.color *= toasted;
    vec3 black = CHAR * exp2(0.3 * grit + coal.random.y + COLD * (1.0 - alive));
    vec3 grey = ASH * exp2(0.6 * (grit + coal.random.y) - mix(1.2, 1.3 * alive, solid.thick));
    surface.color = mix(mix(surface.color, black, charred), grey, ashen);
    surface.ashen = max(surface.ashen, ashen);
    surface.roughness = mix(mix(surface.roughness, 0.6, charred), 1.0, max(ashen, coal.crack));
    surface.open *=
        (1.0 - 0.85 * coal.crack) * (1.0 - SOOTY * (0.3 + 0.7 * alive) * charred * (1.0 - ashen));

    float breath = clamp((0.8 + 0.08 * fanned) * sqrt(solid.fanned), 0.2, 1.35);
    // A sheet is black but for specks. A thick thing is alight in broad patches, most of all
    // underneath: there its faces glow too, and elsewhere only stretches of its cracks do.
    float alight =
        smoothstep(-1.2, 1.5, 0.65 * fanned - 0.5 * upward + 0.8 * coal.random.z + 0.25 * grit);
    float face = mix(0.75 * smoothstep(1.2, 2.2, grit),
                     alight * (0.37 + 0.1 * grit + 0.14 * coal.brink), solid.thick);
    face *= 1.0 - 0.75 * ashen;
    float deep = coal.crack * clamp(0.24 + 0.38 * alight + 0.16 * grit, 0.0, 0.62) *
                 (0.55 + 0.5 * coal.brink);
    float heat = sqrt(spot.heat) * breath * charred * max(face, deep);
    vec3 embers = crusted_glow(p.glow_color, heat, surface.crust);
    // A thin thing burns behind a glowing line, and has another along the edge of each hole.
    float line = exp(-pow(abs(scorch - 0.4) / 0.1, 2.0)) * (1.0 - solid.thick);
    float rim =
        smoothstep(GONE - 0.14, GONE + 0.02, eaten + 0.03 * grit) * (1.0 - 0.6 * solid.thick);
    float edge = alive * max(line, rim) * breath * (0.95 + 0.18 * grit);
    embers = max(embers, ember_glow(p.glow_color, clamp(edge, 0.0, 1.2)));
    surface.glow = mix(surface.glow * toasted, embers, smoothstep(-0.2, 0.2, scorch));
    surface.nook_heat +=
        solid.thick * charred * sqrt(spot.heat) * breath *
        (0.6 + 0.16 * grit + 0.2 * fanned + 0.45 * coal.random.z + 0.3 * coal.brink);
}
