// Thin smoke is drawn out into threads and veils, which the grid blurs. They are made again from
// what it has left of them.
#include "blaze/billows.glsl"
#include "blaze/colors.glsl"
#include "blaze/ray.glsl"
#include "lib/noise.glsl"

const float FAINTEST = 0.004; // soot

// Veils lie at set levels of a noise that travels with the gas, so the flow folds them, and they
// are brightest edge on. At levels of soot alone they would outline it like contours on a map.
const vec3 MARK_SCALE = vec3(3.4, 1.2, 1.0); // noise tiles to the stage unit
const float MARK_VEILS = 0.35;               // to each standard deviation of that noise
const float SOOT_VEILS = 0.4;                // and to each doubling of the soot

// They lie level in a pool, where upright ones would look like grass.
const vec3 POOL_MARK_SCALE = vec3(1.0, 3.4, 0.5);

// Each pair is of fog, which would look like grey flames if it had sharp veils, and of sheer smoke.
const vec2 VEILING = vec2(0.65, 0.85);   // the share of the smoke that lies in them
const vec2 VEIL_WIDTH = vec2(0.3, 0.12); // of the way from one to the next
const vec2 STREAKS = vec2(1.0, 0.4);     // the spread of the logarithm of its density
const float FOGGY = 0.1;                 // as denseness()
const vec2 CROWDED = vec2(0.15, 0.8);    // soot, over which sheer smoke loses its veils too

// Soot is gathered back to where it is denser than round about.
const float THREAD_REACH = 0.7; // cells
const vec2 THREADING = vec2(1.0, 1.9); // the power of how much denser it is than their mean
const float CRESTING = 3.5;     // and than the densest of them, which thins a thread's flanks
const float CREST_GAIN = 1.7;   // makes up for that

// A tap at each corner of a square that reaches so many cells.
vec4 soot_about(vec3 at, float cells) {
    return vec4(sample_at(gas, at + vec3(-cells, -cells, 0.0)).z,
                sample_at(gas, at + vec3(cells, -cells, 0.0)).z,
                sample_at(gas, at + vec3(-cells, cells, 0.0)).z,
                sample_at(gas, at + vec3(cells, cells, 0.0)).z);
}

struct Mark {
    float veil;   // counts them
    float streak; // how much denser the smoke is here, in standard deviations
};

// From the two halves of `borne`.
vec2 mark_noise(vec3 first, vec3 second, vec3 scale) {
    return billow_shares().x * noise(first * scale).yw +
           billow_shares().y * noise(second * scale).yw;
}

Mark mark_at(vec3 at, float soot) {
    vec3 point = vec3(cell_to_air(at).xy, cell_to_view(at).z);
    vec4 come = sample_at(borne, at) + grid.billow_starts;
    vec3 first = point - vec3(come.xy, 0.0), second = point - vec3(come.zw, 0.0);
    vec2 mark = mark_noise(first, second, MARK_SCALE);
    float pooled = pooling(at);
    if (pooled > 0.0 && sinks_at(ivec2(at.xy)))
        mark = sqrt(1.0 - pooled) * mark +
               sqrt(pooled) * mark_noise(first, second, POOL_MARK_SCALE);
    return Mark(SOOT_VEILS * log2(soot + FAINTEST) + MARK_VEILS * mark.y, mark.x);
}

// How much denser than the grid has it the smoke is, over a stride that starts in the veil `from`
// and ends at `at`. The veils on the way are integrated exactly.
float wisps_at(vec3 at, float soot, float from, Mark mark, float dense) {
    float sheer = 1.0 - smoothstep(0.0, FOGGY, dense);
    float width = mix(VEIL_WIDTH.x, VEIL_WIDTH.y, sheer);
    vec2 level = vec2(from, mark.veil);
    level.y = abs(level.y - level.x) < 0.01 ? level.x + 0.01 : level.y;
    vec2 below = floor(level) + smoothstep(-width, width, fract(level) - 0.5);
    float veils = (below.y - below.x) / (level.y - level.x);
    vec4 around = soot_about(at, THREAD_REACH) + FAINTEST;
    float ridge = (soot + FAINTEST) / dot(around, vec4(0.25));
    float crest = (soot + FAINTEST) / max(max(around.x, around.y), max(around.z, around.w));
    float roomy = 1.0 - smoothstep(CROWDED.x, CROWDED.y, soot);
    // Where soot falls steeply, veils would be rings round it.
    float veiling = mix(VEILING.x, VEILING.y, sheer * roomy) * smoothstep(0.6, 0.95, ridge);
    float streaks = mix(STREAKS.x, STREAKS.y * roomy, sheer);
    return exp(streaks * (mark.streak - 0.5 * streaks)) * mix(1.0, veils, veiling) *
           pow(min(ridge, 2.0), mix(THREADING.x, THREADING.y, sheer)) *
           mix(1.0, CREST_GAIN * pow(min(crest, 1.1), CRESTING), sheer);
}
