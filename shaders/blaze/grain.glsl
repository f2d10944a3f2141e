// Noise that travels with the gas, after Neyret's advected textures. Each cell knows how far its
// air has come across the picture since each of two moments. They are renewed in turn, before
// either is stretched too far, and each counts for nothing as it is renewed.
#include "blaze/grid.glsl"
#include "lib/noise.glsl"

layout(binding = UNIT_CARRIED) uniform sampler3D carried; // in stage units

// `come` is what `carried` holds at `at`, and `scale` is in noise tiles to the stage unit.
vec4 grain_at(vec3 at, vec4 come, vec3 scale) {
    vec3 point = cell_to_air(at);
    return grid.grain_shares.x * noise((point - vec3(come.xy, 0.0)) * scale) +
           grid.grain_shares.y * noise((point - vec3(come.zw, 0.0)) * scale);
}
