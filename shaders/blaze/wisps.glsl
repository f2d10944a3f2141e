// Thin smoke is drawn out into threads and veils, which the grid blurs. They are made again from
// what it has left of them.
#include "blaze/ray.glsl"

const float FAINTEST = 0.004; // soot

// Veils lie at set levels of soot, and so are brightest edge on.
const float VEILS = 0.75;      // to each doubling of it
const float VEIL_WIDTH = 0.15; // of the way from one to the next
const float VEILING = 0.8;     // the share of the smoke that lies in them

// Soot is gathered back to where it is denser than round about.
const float THREAD_REACH = 0.6; // cells
const float THREADING = 2.5;    // the power of how much denser it is

// A tap at each corner of a square that reaches so many cells.
vec4 gas_about(vec3 at, float cells) {
    return 0.25 * (sample_at(gas, at + vec3(-cells, -cells, 0.0)) +
                   sample_at(gas, at + vec3(cells, -cells, 0.0)) +
                   sample_at(gas, at + vec3(-cells, cells, 0.0)) +
                   sample_at(gas, at + vec3(cells, cells, 0.0)));
}

// How much denser than the grid has it the smoke is, over a stride that goes from one level of soot
// to another and ends at `at`. The veils on the way are integrated exactly.
float wisps_at(vec3 at, float from, float to) {
    vec2 level = VEILS * log2(vec2(from, to) + FAINTEST);
    level.y = abs(level.y - level.x) < 0.01 ? level.x + 0.01 : level.y;
    vec2 below = floor(level) + smoothstep(-VEIL_WIDTH, VEIL_WIDTH, fract(level) - 0.5);
    float veils = (below.y - below.x) / (level.y - level.x);
    float around = gas_about(at, THREAD_REACH).z;
    float ridge = (to + FAINTEST) / (around + FAINTEST);
    // Where soot falls steeply or is fresh, veils would be rings round it.
    float veiling = VEILING * smoothstep(0.6, 0.95, ridge) * (1.0 - smoothstep(0.15, 0.7, around));
    return mix(1.0, veils, veiling) * pow(min(ridge, 2.0), THREADING);
}
