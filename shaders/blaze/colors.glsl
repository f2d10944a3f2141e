// A column's colours, from palette.comp, and the light that they give.
#include "blaze/grid.glsl"

layout(binding = UNIT_PALETTE) uniform sampler2D palette;

// What a march needs on its way.
struct Palette {
    float fill;
    float base_height;
    float legibility;
    float detail;
    float lift;  // 1 for an open flame, and less for a jet or a fireball
    float cling; // 1 for flames that stand on a burning solid
    float root;  // how much longer than others its tongues take to fade in
    float sooty; // 1 where its soot glows as a body
    float rooted; // as rootedness()
};

// What it needs only at its end. They are read apart, since a GPU runs fewer rays at once the more
// each has to hold.
struct Hues {
    vec3 core, tip, base;
    float glow;
    float share; // of its light that the gas keeps, beside the flame on its shape
    float sooty; // as Palette has it
};

vec4 swatch(vec2 column, int slice) {
    column.y = clamp(column.y, 0.5, float(grid.cells.y) - 0.5) + float(slice * grid.cells.y);
    return textureLod(palette, column / vec2(textureSize(palette, 0)), 0.0);
}

Palette palette_at(vec2 column) {
    vec2 uneven = swatch(column, 5).zw;
    float scale = 1.0 / max(uneven.y, 1e-5);
    vec4 rest = scale * swatch(column, 3);
    vec2 manner = scale * swatch(column, 4).zw;
    vec2 kind = scale * swatch(column, 6).xy;
    return Palette(rest.x, rest.y, rest.z, rest.w, manner.x, manner.y, uneven.x, kind.x, kind.y);
}

Hues hues_at(vec2 column) {
    vec4 tip = swatch(column, 1);
    float scale = 1.0 / max(tip.w, 1e-5);
    vec4 core = scale * swatch(column, 0);
    vec4 base = scale * swatch(column, 2);
    return Hues(core.rgb, scale * tip.rgb, base.rgb, core.w, base.w,
                scale * swatch(column, 6).x);
}

// 0 for a fireball, and 1 for a flame or a jet, which grows from its source.
float rooting_of(Palette colors) {
    return smoothstep(0.15, 0.27, colors.lift);
}

// 0 for gas that still has the base's colour.
float caught(vec4 gas, float base_height) {
    return smoothstep(0.0, base_height + 1e-4, gas.y / (gas.x + gas.y + 0.02));
}

// A dim fire that kept the white of its hottest gas would look beige. `purity` is the share of its
// white that the dimmest loses, and the light at which it loses half as much.
vec3 purified(vec3 light, vec2 purity) {
    float level = max(light.r, max(light.g, light.b)) / purity.y;
    return light - min(light.r, min(light.g, light.b)) * purity.x / (1.0 + level * level);
}

// Bright light is filtered as the tone curve will show it, or its edges would be jagged.
vec4 compressed(vec4 light) {
    return vec4(light.rgb / (1.0 + 0.5 * max(light.r, max(light.g, light.b))), light.a);
}

vec4 expanded(vec4 light) {
    return vec4(light.rgb / max(1.0 - 0.5 * max(light.r, max(light.g, light.b)), 0.01), light.a);
}

// Across the picture, toward the light that its smoke has most of.
vec2 lighting_of(vec2 column) {
    return swatch(column, 5).xy;
}

// Whether most of its smoke sinks. Filtered, this would cost smoke.comp too many registers.
bool sinks_at(ivec2 column) {
    column = clamp(column, ivec2(0), grid.cells.xy - 1);
    return texelFetch(palette, column + ivec2(0, 6 * grid.cells.y), 0).z > 0.5;
}

// How fast its fire moves across the picture, in stage units a second.
vec2 motion_at(vec2 column) {
    return swatch(column, 4).xy;
}
