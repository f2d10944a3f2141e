// From the sheets that a ray has met, in shares of the tip's, the core's and the base's colour, to
// their light.
#include "blaze/colors.glsl"

const float RADIANCE = 1.7;          // of a young sheet
const float CONTRAST = 1.7;          // the power of its sheets that a pixel's light goes with
const float DEEPEN = 0.55;           // toward the tip's colour, for a dim orange looks brown
const vec2 PURITY = vec2(0.45, 1.6); // as purified() takes it
// More of both in gas that is dimmed altogether, or letters would be an even peach.
const float DIM_DEEPEN = 0.78;
const vec2 DIM_PURITY = vec2(0.3, 0.9);
// And beside glowing soot, against whose deep orange sheets would look tan.
const float SOOTY_DEEPEN = 0.35;
const vec2 SOOTY_PURITY = vec2(0.45, 2.4);

const vec3 SKIN_SHARES = vec3(0.1, 0.9, 0.0); // of the flame that clings to a shape

// An ember is of a deeper colour than a flame that is as bright.
const float EMBER_RADIANCE = 2.4;
const float EMBER_HEAT = 0.55; // sheets, at which it is half-way from the tip's colour to the core's
const vec2 EMBER_PURITY = vec2(0.9, 5.0);

const float SOOT_GREY = 0.1;   // the share of white in the firelight on char
const float SOOT_LIGHT = 0.36; // for a sheet of that

vec3 light_of(Hues colors, vec3 shares) {
    float level = RADIANCE * (shares.x + shares.y);
    float dimmed = max(1.0 - colors.share, 0.0);
    float deepen = DEEPEN + max(DIM_DEEPEN * dimmed, SOOTY_DEEPEN * colors.sooty);
    float deep = min(deepen / (1.0 + 2.0 * level), 1.0) * shares.y;
    shares.xy = (shares.xy + vec2(deep, -deep)) * pow(min(level, 30.0) + 0.02, CONTRAST - 1.0);
    vec3 light = mat3(colors.tip, colors.core, colors.base) * shares * (RADIANCE * colors.glow);
    return purified(light, PURITY + max(DIM_PURITY * dimmed, SOOTY_PURITY * colors.sooty));
}

// `sheets` are of embers, or below 0 of firelight on soot and ash.
vec3 char_light(Hues colors, float sheets) {
    float lit = max(-sheets, 0.0), heat = max(sheets, 0.0);
    float hot = heat / (heat + EMBER_HEAT);
    vec3 hue = mix(colors.tip, colors.core, hot);
    hue *= mix(hue / (max(hue.r, max(hue.g, hue.b)) + 1e-6), vec3(1.0), hot);
    return purified(hue * (EMBER_RADIANCE * heat * sqrt(heat) * colors.glow), EMBER_PURITY) +
           mix(colors.core, vec3(1.0), SOOT_GREY) * (SOOT_LIGHT * lit * colors.glow);
}

// What a few sheets add to a ray that meets as many as most do.
vec3 light_among_others(Hues colors, vec3 shares) {
    const float USUAL = 1.2;
    float part = (shares.x + shares.y + shares.z) / USUAL + 1e-9;
    return light_of(colors, shares / part) * part;
}
