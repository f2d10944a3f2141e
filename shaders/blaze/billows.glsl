// Smoke is gathered into billows that are finer than the grid could carry: domes on domes, which
// meet in creases. They travel with the gas as grain.glsl's noise does, but last far longer, and
// the old ones sink away as new ones swell out of their creases.
#include "blaze/grid.glsl"
#include "lib/loops.glsl"
#include "lib/noise.glsl"

layout(binding = UNIT_DOMES) uniform sampler3D domes;
layout(binding = UNIT_BORNE) uniform sampler3D borne; // as `carried`, for the billows' own moments

const float BILLOW_SIZE = 0.135;      // stage units, across the largest
const float BALL_BILLOW_SIZE = 0.155; // in a fireball
const float FOLD_SIZE = 0.38;          // and across the lobes that they lie on
const float LOBES = 1.0;     // how deeply those carve other smoke
const float SMOOTHING = 1.1; // of the finer billows, between them
const float BILLOW_DEPTH = 1.3;       // against that
const float BILLOW_OCTAVE = 2.4;      // how many times smaller each next one is
const float BILLOW_GAIN = 0.72;       // and how much it counts
const vec2 RESOLVED = vec2(1.5, 4.0); // rays across a billow, between which it fades in
const float SINKING = 0.8;            // the hollow by which a dome has sunk when it is renewed
const float STAGGER = 0.4;            // and by which it may be early or late
const vec3 STAGGER_WAVE = vec3(13.0, 9.0, 7.0); // radians to the stage unit

// While neither half leads there are twice as many domes, and they are shallower. That is undone.
const float CROWDED_LEAD = 0.18;
const vec2 MEAN_HOLLOW = vec2(0.316, 0.214); // of one half, and of both
const float CROWDED_GAIN = 1.3;

// Domes alone are a cauliflower. So smoke is also wound into curls, and torn thin between them.
const float CURL_SCALE = 1.7; // noise tiles to the stage unit
const float TEARING = 0.2;    // as a hollow

// Each pair is of other smoke, and of a fireball.
const vec2 CURLING = vec2(0.022, 0.009); // stage units
const vec2 GATHERING = vec2(0.25, 0.42); // the share of the way to the domes' middles

struct Billows {
    vec3 inward;  // stage units, toward their middles and round their curls
    vec3 facing;  // the sum of their normals
    float hollow; // below 0 on a dome, and above it in a crease
    float fold;   // the same for lobes that are larger than any billow
};

const Billows NO_BILLOWS = Billows(vec3(0.0), vec3(0.0), 0.0, 0.0);

// For mixing noise from the two halves of `borne`, so that it keeps its contrast.
vec2 billow_shares() {
    return normalize(vec2(grid.billow_share, 1.0 - grid.billow_share));
}

// `spacing` is that of the rays, in stage units. A fireball is `folded`, and does its own
// carving of the lobes.
Billows billows_at(vec3 at, float spacing, int octaves, bool folded) {
    Billows billows = NO_BILLOWS;
    // Its true depth stays the same when the grid is laid anew.
    vec3 point = vec3(cell_to_air(at).xy, cell_to_view(at).z / BILLOW_DEPTH);
    vec4 come = sample_at(borne, at);
    // Seen square on, the domes would lie in rows.
    vec3 first = ASKEW * (point - vec3(come.xy + grid.billow_starts.xy, 0.0));
    vec3 second = ASKEW * (point - vec3(come.zw + grid.billow_starts.zw, 0.0));
    // The halves take over from each other at different moments in different places, or the whole
    // smoke would throb.
    float turn = 2.0 * grid.billow_share - 1.0;
    float stagger = STAGGER * (1.0 - turn * turn) * sin(dot(point, STAGGER_WAVE));
    vec2 both = vec2(textureLod(domes, first / (FOLD_SIZE * float(DOMES)), 0.0).w,
                     textureLod(domes, second / (FOLD_SIZE * float(DOMES)), 0.0).w);
    billows.fold = dot(both - MEAN_HOLLOW.x, billow_shares());
    float size = folded ? BALL_BILLOW_SIZE : BILLOW_SIZE, gain = 1.0;
    float lobed = folded ? 0.0 : billows.fold;
    vec4 curl = billow_shares().x * noise(first * CURL_SCALE) +
                billow_shares().y * noise(second * CURL_SCALE);
    billows.inward = CURLING[int(folded)] * curl.xyz;
    billows.hollow = folded ? 0.0 : LOBES * lobed + TEARING * curl.w;
    float rough = exp(-SMOOTHING * lobed);
    for (int octave = 0; octave < rolled(octaves) && size > RESOLVED.x * spacing; octave++) {
        vec4 a = textureLod(domes, first / (size * float(DOMES)), 0.0);
        vec4 b = textureLod(domes, second / (size * float(DOMES)), 0.0);
        float lead = SINKING * turn + (octave == 1 ? -stagger : stagger);
        float crowded = exp(-abs(lead) / CROWDED_LEAD);
        a.w += max(-lead, 0.0);
        b.w += max(lead, 0.0);
        vec4 dome = mix(a, b, smoothstep(-0.12, 0.12, a.w - b.w));
        dome = vec4(2.0 * dome.xyz - 1.0, dome.w - mix(MEAN_HOLLOW.x, MEAN_HOLLOW.y, crowded)) *
               mix(1.0, CROWDED_GAIN, crowded) * smoothstep(RESOLVED.x, RESOLVED.y, size / spacing) *
               (octave > 0 ? rough : 1.0);
        billows.inward += GATHERING[int(folded)] * size * dome.xyz;
        billows.facing -= gain * dome.xyz;
        billows.hollow += gain * dome.w;
        size /= BILLOW_OCTAVE;
        gain *= BILLOW_GAIN;
    }
    return Billows(billows.inward * ASKEW, billows.facing * ASKEW, billows.hollow, billows.fold);
}
