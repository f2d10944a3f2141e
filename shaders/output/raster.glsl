// Where a pixel of the projector's raster lies in the picture.
#include "lib/texels.glsl"

layout(location = 0) uniform mat3 to_picture; // from pixels to shares of the picture

struct Place {
    vec2 at;
    vec2 across, down; // how far `at` moves from one pixel to the next
};

Place place_of(ivec2 pixel) {
    vec3 scaled = to_picture * vec3(vec2(pixel) + 0.5, 1.0);
    float depth = max(scaled.z, 1e-6); // past the horizon, `at` is far outside
    vec2 at = scaled.xy / depth;
    return Place(at, (to_picture[0].xy - at * to_picture[0].z) / depth,
                 (to_picture[1].xy - at * to_picture[1].z) / depth);
}
