// Finds the burning shapes that a pixel shows, for march.comp. It writes how brightly their own
// flames and embers shine, or below 0 their lit char; then the z of the nearest, the share of the
// fire behind that it hides, and its cover.
#include "blaze/body.glsl"
#include "lib/canvas.glsl"
#include "lib/tiles.glsl"

layout(location = 1) uniform int squash; // rows of pixels that a ray stands for

// Of a cover. The canvas would round a far fainter one to 0, and leave its z there as light.
const float FAINTEST = 1e-4;

void main() {
    ivec2 pixel = tile_pixel();
    Ray ray = pixel_ray(block_middle(pixel, ivec2(1, squash)));
    vec4 seen = vec4(0.0);
    for (uint i = tile_from(); i < tile_to() && seen.z < 0.9; i++) {
        vec4 next = shade(bodies[tile_words[i]], ray);
        next *= step(FAINTEST, next.w);
        seen = vec4(seen.x + (1.0 - seen.z) * next.x, next.w > seen.w ? next.y : seen.y,
                    max(seen.zw, next.zw));
    }
    imageStore(canvas, pixel, seen);
}
