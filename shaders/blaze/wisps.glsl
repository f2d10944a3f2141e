// Thin smoke is drawn out into threads and veils, which the grid blurs. They are made again from
// what it has left of them.
#include "blaze/billows.glsl"
#include "blaze/ray.glsl"
#include "lib/noise.glsl"

const float FAINTEST = 0.004; // soot

// Veils lie at set levels of a noise that travels with the gas, so the flow folds them, and they
// are brightest edge on. At levels of soot alone they would outline it like contours on a map.
const vec3 MARK_SCALE = vec3(3.4, 1.2, 1.0); // noise tiles to the stage unit
const float MARK_VEILS = 0.35;               // to each standard deviation of that noise
const float SOOT_VEILS = 0.4;                // and to each doubling of the soot
const float VEIL_WIDTH = 0.12;               // of the way from one to the next
const float STREAKS = 0.45;                  // the spread of the logarithm of its density

// The share of the smoke that lies in them: faint smoke, and smoke so thick that they would crowd.
const vec2 VEILING = vec2(0.85, 0.3);
const vec2 CROWDED = vec2(0.15, 0.8); // soot

// Soot is gathered back to where it is denser than round about.
const float THREAD_REACH = 0.7; // cells
const float THREADING = 1.9;    // the power of how much denser it is than their mean
const float CRESTING = 3.5;     // and than the densest of them, which thins a thread's flanks
const float CREST_GAIN = 1.7;   // makes up for that

// A tap at each corner of a square that reaches so many cells.
mat4 gas_about(vec3 at, float cells) {
    return mat4(sample_at(gas, at + vec3(-cells, -cells, 0.0)),
                sample_at(gas, at + vec3(cells, -cells, 0.0)),
                sample_at(gas, at + vec3(-cells, cells, 0.0)),
                sample_at(gas, at + vec3(cells, cells, 0.0)));
}

struct Mark {
    float veil;   // counts them
    float streak; // how much denser the smoke is here; 1 on average
};

Mark mark_at(vec3 at, float soot) {
    vec3 point = vec3(cell_to_air(at).xy, cell_to_view(at).z);
    vec4 come = sample_at(borne, at) + grid.billow_starts;
    vec4 mark = billow_shares().x * noise((point - vec3(come.xy, 0.0)) * MARK_SCALE) +
                billow_shares().y * noise((point - vec3(come.zw, 0.0)) * MARK_SCALE);
    return Mark(SOOT_VEILS * log2(soot + FAINTEST) + MARK_VEILS * mark.w,
                exp(STREAKS * (mark.y - 0.5 * STREAKS)));
}

// How much denser than the grid has it the smoke is, over a stride that starts in the veil `from`
// and ends at `at`. The veils on the way are integrated exactly.
float wisps_at(vec3 at, float soot, float from, Mark mark) {
    vec2 level = vec2(from, mark.veil);
    level.y = abs(level.y - level.x) < 0.01 ? level.x + 0.01 : level.y;
    vec2 below = floor(level) + smoothstep(-VEIL_WIDTH, VEIL_WIDTH, fract(level) - 0.5);
    float veils = (below.y - below.x) / (level.y - level.x);
    vec4 around = transpose(gas_about(at, THREAD_REACH))[2] + FAINTEST;
    float ridge = (soot + FAINTEST) / dot(around, vec4(0.25));
    float crest = (soot + FAINTEST) / max(max(around.x, around.y), max(around.z, around.w));
    float crowded = smoothstep(CROWDED.x, CROWDED.y, soot);
    // Where soot falls steeply, veils would be rings round it.
    float veiling = mix(VEILING.x, VEILING.y, crowded) * smoothstep(0.6, 0.95, ridge);
    return mix(mark.streak, 1.0, crowded) * mix(1.0, veils, veiling) *
           pow(min(ridge, 2.0), THREADING) * CREST_GAIN * pow(min(crest, 1.1), CRESTING);
}
