// The HDR canvas that effects draw on: linear light, premultiplied by its coverage.

layout(binding = 0, rgba16f) uniform image2D canvas;

// Well within a half float, even after the bloom has summed its levels.
const float BRIGHTEST = 2000.0;

// `clear` is the share of what lies behind that shows through.
void lay_over_canvas(ivec2 pixel, vec3 light, float clear) {
    if (clear >= 1.0 && light == vec3(0.0))
        return;
    vec4 behind = clear > 0.0 ? imageLoad(canvas, pixel) : vec4(0.0);
    imageStore(canvas, pixel, min(vec4(light, 1.0 - clear) + clear * behind, BRIGHTEST));
}
