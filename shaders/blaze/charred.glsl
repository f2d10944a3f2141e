// What shows of a thick shape between its flames: char that they light, with glowing cracks in it.
// Any lighter, it would look like clay.
#include "lib/instance.glsl"
#include "lib/noise.glsl"
#include "lib/view.glsl"

const float FIRELIT = 0.036; // sheets
const float SHEEN = 0.03;    // and where it mirrors the flames above it
const float TOP_LIT = 1.5;   // an exponent: they gather on top
const float ROUGHNESS = 0.06;

const float EMBERS = 1.5;  // sheets, at most
const float KINDLED = 2.5; // the heat at which they have half of that
const float SHARPNESS = 2.2;

// Noise tiles to the shape's own unit.
const float BED_SCALE = 0.9, CRACK_SCALE = 3.2, GRIT_SCALE = 11.0;
const vec2 RESOLVED = vec2(0.04, 0.1); // tiles to the pixel, over which noise would come to glitter
const float CRACK_WIDTH = 0.1;         // standard deviations of their noise
const float SLOPE = 22.0;              // of any noise, in those to the tile

// On a large picture one ray stands for two rows of pixels, and char is not streaked to hide that.
float char_pixel() {
    const float FINEST = 0.003; // stage units
    return max(pixel_size(), FINEST);
}

// The share of a pixel that the cracks cover. They lie where either of two noises is 0.
float cracked(vec2 noises, float pixel) {
    float width = CRACK_WIDTH + SLOPE * CRACK_SCALE * pixel;
    return CRACK_WIDTH / width * (1.0 - smoothstep(0.0, width, min(abs(noises.x), abs(noises.y))));
}

// In sheets. `fanned` is noise that moves with the flames, where the embers keep to the shape.
float charred_glow(ShapeInstance instance, vec3 point, vec3 normal, float facing, float fanned) {
    mat3x4 to_own = to_own_of(instance.first);
    vec3 own = ASKEW * (vec4(point, 1.0) * to_own);
    float pixel = char_pixel() * length(to_own[0].xyz) / max(facing, 0.1);
    vec4 grit =
        noise(own * GRIT_SCALE) * (1.0 - smoothstep(RESOLVED.x, RESOLVED.y, GRIT_SCALE * pixel));
    vec4 cells = noise(own * CRACK_SCALE + 0.022 * grit.xyz);
    float crack = cracked(cells.xw, pixel);
    // They glow in beds, and only in stretches, or they would look like worms.
    float heat = noise(own * BED_SCALE).w + 0.25 * fanned + 0.3 * cells.y + 1.2 * grit.w;
    vec3 bumped = normalize(normal + ROUGHNESS * (0.5 * cells.xyz + grit.xyz) + 1e-6);
    float matte = exp(TOP_LIT * bumped.y) * (1.0 + 2.0 * pow(1.0 - facing, 3.0));
    float mirrored = smoothstep(0.6, 1.0, 2.0 * bumped.y * bumped.z) * exp(0.5 * fanned);
    return (FIRELIT * matte + SHEEN * mirrored) * (1.0 - 0.8 * crack) * exp(0.3 * grit.w) +
           EMBERS * crack / (1.0 + exp(SHARPNESS * (KINDLED - heat)));
}
