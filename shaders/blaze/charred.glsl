// What shows of a thick shape between its flames: char that they light, with embers in it.
#include "lib/instance.glsl"
#include "lib/noise.glsl"
#include "lib/view.glsl"

const float FIRELIT = 0.055; // sheets
const float SHEEN = 2.0;    // more of that, where it mirrors the flames above it
const float TOP_LIT = 1.5;  // an exponent: its flames gather on top
const float ROUGHNESS = 0.07;

const float EMBERS = 0.7;  // sheets, at most
const float KINDLED = 3.0; // the heat at which they have half of that
const float SHARPNESS = 1.7;

// Noise tiles to the shape's own unit.
const float BED_SCALE = 0.9;
const vec2 EMBER_SCALES = vec2(6.0, 20.0);
const vec2 RESOLVED = vec2(0.03, 0.07); // tiles to the pixel, over which they would come to glitter
const float MEAN_CRUST = 0.8;           // of the noise's size

// In sheets. `fanned` is noise that moves with the flames, where the embers keep to the shape.
float charred_glow(ShapeInstance instance, vec3 point, vec3 normal, float facing, float fanned) {
    mat3x4 to_own = to_own_of(instance.first);
    vec3 own = ASKEW * (vec4(point, 1.0) * to_own);
    vec2 shown = 1.0 - smoothstep(RESOLVED.x, RESOLVED.y,
                                  EMBER_SCALES * (pixel_size() * length(to_own[0].xyz)));
    vec4 coarse = shown.x * noise(own * EMBER_SCALES.x);
    vec4 fine = shown.y * noise(own * EMBER_SCALES.y);
    // They gather in beds, and along cracks, but not so evenly as to make a pattern.
    float crack = MEAN_CRUST * shown.x - abs(coarse.w);
    float heat =
        0.8 * noise(own * BED_SCALE).w + 0.3 * fanned + 0.4 * coarse.x + 0.6 * (crack + fine.w);
    vec3 bumped = normalize(normal + ROUGHNESS * (coarse.xyz + fine.xyz) + 1e-6);
    float matte = exp(TOP_LIT * bumped.y) * (1.0 + pow(1.0 - facing, 3.0));
    float mirrored = smoothstep(0.1, 0.9, 2.0 * bumped.y * bumped.z) * exp(0.5 * fanned);
    return FIRELIT * (matte + SHEEN * mirrored) +
           EMBERS / (1.0 + exp(SHARPNESS * (KINDLED - heat)));
}
