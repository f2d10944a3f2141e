// The tongues on a stroke that is too thin for the grid to give it any. Filled evenly, it would look
// like print. They stand in four ranks, one behind another. Tongues that were cut from noise alone
// would leave gaps wide enough to break a letter. Lengths are in fringes.
#include "lib/noise.glsl"

const vec4 RANKS = vec4(0.17, 0.24, 0.32, 0.43);       // tongues to the fringe
const vec3 FLAMELET_SCALE = vec3(0.026, 0.012, 0.008); // noise tiles to the fringe
const vec3 VIGOUR_SCALE = vec3(2.0, 1.0, 1.0); // of that; whole, since the drift wraps round
const float SWAY = 0.9;                        // of all the ranks together
const float CURL = 0.17;                       // tongues, of each by itself
const float EVEN = 0.8; // how far some ranks make up for a lull in the others

// Shares of the way from a tongue's middle to the gap beside it.
const float BREADTH = 0.62;
const float SOFTNESS = 0.12;

const float GLEAM = 0.8;    // of a tongue's sides, which are seen edge on
const float FACE = 0.16;    // of its middle
const float BETWEEN = 0.07; // and of the gaps in its rank
const float FLARING = 0.8;  // more light in some stretches
const float ROOT = 0.3;     // of their light, at their very foot
const float FADING = 0.3;   // an exponent, so that their tips are as dim as the gas above them

const vec2 STANDING = vec2(0.3, 1.05); // outside the stroke: the weakest, and the most vigorous
const float TAPER = 1.2;               // over which a tongue narrows to nothing there
const float RISE = 6.5;                // so much further upward, at most

// A title's tongues all rise, and start to narrow and fade a fringe within it. Else its top would
// be a level seam.
const vec2 TITLE_RISE = vec2(0.5, 3.2);
const float TITLE_FADING = 0.18;

// Where a point lies on the stroke.
struct Footing {
    float gap;      // outside it
    float headroom; // 1 over an edge that faces up into open air
    float root;     // 1 under one that faces down
    float title;    // 1 if it is bold enough to read with no sharp top
};

bool is_within_reach(Footing footing) {
    return footing.gap < STANDING.y * (1.0 + RISE * footing.headroom);
}

// Their light, which is about 1 within the stroke, and their cover. `lick` is broader noise.
vec2 flamelets(vec3 at, vec3 drift, vec4 lick, float pixel, Footing footing) {
    vec3 place = at * FLAMELET_SCALE + drift;
    vec4 vigour = noise(place * VIGOUR_SCALE + 0.5);
    vigour = smoothstep(-1.3, 1.3, vigour - EVEN * dot(vigour, vec4(0.25)));
    vec4 across = abs(2.0 * fract((at.x + SWAY * lick.x) * RANKS + CURL * noise(place)) - 1.0);
    vec4 surge = smoothstep(-2.0, 1.0, lick.w) * vigour;
    vec4 tall = footing.headroom * mix(vec4(TITLE_RISE.x), vec4(TITLE_RISE.y), surge);
    vec4 rise = footing.headroom * mix(RISE * surge * vigour, tall, footing.title);
    vec4 gaps = min(vec4(footing.gap), (footing.gap + footing.title) / (1.0 + rise) - footing.title);
    vec4 left = clamp((mix(vec4(STANDING.x), vec4(STANDING.y), vigour) - gaps) / TAPER, 0.0, 1.0);
    vec4 soft = SOFTNESS + 2.0 * RANKS * pixel;
    vec4 within = BREADTH * left * vigour - across;
    vec4 sheets = smoothstep(-soft, soft, within) * (FACE + GLEAM * exp(-4.0 * max(within, 0.0)));
    vec4 cover = min(1.7 * left, 1.0);
    float faded = mix(FADING, TITLE_FADING, footing.title) *
                  max(footing.gap + footing.title * footing.headroom, 0.0);
    float flare = (1.0 + FLARING * smoothstep(0.0, 1.8, lick.z)) * mix(1.0, ROOT, footing.root);
    return vec2(flare * exp(-faded) * dot(sheets + BETWEEN * left * left, cover), dot(cover, vec4(0.25)));
}
