// The picture as bytes to take off the GPU, in a layout and at a size. Where it shrinks, each pixel
// is the mean light of all that it covers, so that a spark dims but does not twinkle.
#include "lib/texels.glsl"

layout(binding = UNIT_OWN) uniform sampler2D picture;
layout(std430, binding = BUFFER_OWN) writeonly buffer Pixels { uint pixels[]; };
layout(location = 0) uniform ivec2 size;   // of a frame, or of each half of one
layout(location = 1) uniform ivec2 fitted; // of the picture in its middle
layout(location = 2) uniform bool straight; // it keeps its alpha
layout(location = 3) uniform bool key_fill;

const int TAPS_MAX = 8; // along each side; one tap blends two pixels

// Straight alpha, as the picture has it.
vec4 color_at(ivec2 pixel) {
    ivec2 source = textureSize(picture, 0);
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, fitted)))
        return vec4(0.0);
    if (fitted == source)
        return texelFetch(picture, pixel, 0);

    ivec2 taps = min((source + 2 * fitted - 1) / (2 * fitted), TAPS_MAX);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps.y; y++) {
        for (int x = 0; x < taps.x; x++) {
            vec2 at = (vec2(pixel) + (vec2(x, y) + 0.5) / vec2(taps)) / vec2(fitted);
            vec4 color = textureLod(picture, at, 0.0);
            vec3 level = color.rgb * color.a;
            sum += vec4(level * level, color.a);
        }
    }
    sum /= float(taps.x * taps.y);
    vec3 level = sqrt(sum.rgb);
    float alpha = max(max(sum.a, level.r), max(level.g, level.b));
    return vec4(level / max(alpha, 1e-6), alpha);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec4 color = color_at(pixel - (size - fitted) / 2);
    uint over_black = packUnorm4x8(vec4(color.rgb * color.a, 1.0));
    if (key_fill) {
        int fill = 2 * pixel.y * size.x + pixel.x;
        pixels[fill] = over_black;
        pixels[fill + size.x] = packUnorm4x8(vec4(color.aaa, 1.0));
    } else {
        pixels[pixel.y * size.x + pixel.x] = straight ? packUnorm4x8(color) : over_black;
    }
}
