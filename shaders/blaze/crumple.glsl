// Dense smoke that moves is crumpled into billows that are finer than the grid could carry. Their
// creases are dark, but for the fire that shows in them.
#include "blaze/grain.glsl"

// Noise tiles to the stage unit. The first travels with the gas, which squashes it.
const vec3 CRUMPLE_SCALE = vec3(0.9, 0.17, 0.9);
const vec3 FINE_CRUMPLE = vec3(3.0, 3.0, 1.5);
const float CRUMPLING = 0.018; // stage units

// The heat and the light that show, on a billow and in a crease.
const vec2 BILLOW = vec2(0.62, 0.97), CREASE = vec2(1.25, 0.5);

struct Crumpling {
    vec3 aside; // cells
    float heat, light;
};

// `way` is how many cells the gas moves in a step, and `density` that of its owner's smoke.
Crumpling crumpling_at(vec3 at, vec3 way, float density) {
    float rolling =
        smoothstep(0.3, 0.8, density) * smoothstep(0.1, 0.9, length(way.xy) * grid.cell / grid.dt);
    if (!(rolling > 0.0))
        return Crumpling(vec3(0.0), 1.0, 1.0);
    vec4 broad = grain_at(at, sample_at(carried, at), min(CRUMPLE_SCALE, 0.03 / grid.sides));
    vec4 fine = noise(cell_to_air(at) * min(FINE_CRUMPLE, 0.08 / grid.sides) + grid.swirl_drift);
    vec3 aside = CRUMPLING * (min(0.7 * (abs(broad.xyz) + abs(fine.xyz)), 2.0) - 1.1);
    vec2 shows = mix(CREASE, BILLOW, smoothstep(0.0, 1.3, abs(broad.w + 0.5 * fine.w)));
    shows = mix(vec2(1.0), shows, rolling);
    return Crumpling(rolling * aside / vec3(grid.cell, grid.cell, grid.thickness), shows.x, shows.y);
}
