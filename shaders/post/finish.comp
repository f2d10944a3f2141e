// From linear light to the picture's bytes: glow, tone curve, sRGB, dither. The program may define
// BACKGROUND or ALPHA.
#include "lib/hash.glsl"
#include "post/viewport.glsl"
#ifdef BACKGROUND
#include "post/background.glsl"
#endif

layout(binding = 1) uniform sampler2D canvas;
layout(binding = 2) uniform sampler2D glow;
layout(location = AT_OWN) uniform vec3 settings; // exposure, the share that is scattered, dimmer

// The share of a sensor's light that reaches its other channels. It takes any colour that is
// bright enough to white.
const float CROSSTALK = 0.05;

// Light below this is black, so that the faintest glow does not lift a projector's black level.
const float TOE = 0.004;

// Each channel saturates on its own, as in a camera: red fire turns orange, yellow, then white.
vec3 tone(vec3 light) {
    float peak = max(light.r, max(light.g, light.b));
    light = (light + CROSSTALK * peak * peak / (peak + 12.0)) * (peak / (peak + TOE));
    return 1.0 - exp(-light);
}

vec3 encode_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear,
               lessThan(linear, vec3(0.0031308)));
}

void main() {
    vec2 place = target_place();
    place.y = 1.0 - place.y;
    vec4 drawn = source_at(canvas, first_viewport, place, vec2(0.0));
    vec3 light = drawn.rgb + settings.y * source_at(glow, second_viewport, place, vec2(0.0)).rgb;
    vec3 shown = tone(max(light, 0.0) * settings.x);
#ifdef BACKGROUND
    // This is what the tone curve would make of the fire's light plus the background's.
    shown += (1.0 - shown) * max(1.0 - drawn.a, 0.0) * background_at(place);
#endif
    vec3 levels = 255.0 * settings.z * encode_srgb(shown);

    // Triangular noise, which fades out toward black so that black stays exactly 0.
    uvec2 pixel = uvec2(target_pixel() + target_viewport.xy);
    uint bits = hash(pixel.x + (pixel.y << 16u));
    float dither = float(bits & 0xffffu) / 65535.0 - float(bits >> 16u) / 65535.0;
    vec4 color = vec4((levels + dither * min(levels, 1.0)) / 255.0, 1.0);
#ifdef ALPHA
    // Light that covers nothing still needs the alpha to carry it. Editors blend in sRGB.
    float needed = max(settings.z * drawn.a, max(color.r, max(color.g, color.b)));
    color.a = min(ceil(255.0 * needed - 0.5) / 255.0, 1.0);
    color.rgb = color.a > 0.0 ? color.rgb / color.a : vec3(0.0);
#endif
    imageStore(target, target_pixel(), color);
}
