// A fireball burns too thickly for its sheets to show, so its gas glows as a body. Whole lobes of
// it are alight or black. Fire in each small crease would look like lava under a crust.
#include "blaze/billows.glsl"
#include "blaze/colors.glsl"
#include "blaze/grain.glsl"
#include "blaze/ray.glsl"

const float BALL_SOOT = 0.3;   // for a unit of fuel
const float BALL_GLOW = 0.05;  // against soot at temperature 1
const float BALL_BASE = 0.1;   // of that, in the base's colour, where it has only just caught
const float KINDLING = 2.4;    // the power of how far it is alight that its glow goes with
const float SHOULDER = 0.3;    // holds the brightest back, which would be a flat white

const float HEAT_YOUTH = 1.3;        // the youth that is as fiery as temperature 1
const vec2 ALIGHT = vec2(0.28, 1.35); // youth, over which soot turns to fire
const vec2 FRESH = vec2(0.65, 0.9);  // and over which it is too young to have a crust
const float FRESH_KEPT = 1.15;       // of its youth, at least, until then
const float LEAN = 0.07;             // fuel that is mixed with so much air as to seem half as young
const float BALL_DENSITY = 0.6;      // of its soot; any more, it has the hard edge of a stone
const float BURNT_CLEAR = 0.4;       // of its soot, where it is alight

// Exponents: for a unit of fold, of hollow, of facing the eye, and of lying bare to the sky.
const float FOLD_FIRE = 1.4;
const float FOLD_GLOW = 0.8;
const float FOLD_CARVING = 2.0;
const float CREASE_COOLING = 0.3;
const float CREASE_DIMMING = 2.1;
const float LIMB_DARKENING = 0.9;
const float BARE_COOLING = 0.85;

// Its fire frays into filaments that are finer than any billow.
const vec3 FILAMENT_SCALE = vec3(4.0, 3.0, 1.2); // noise tiles to the stage unit
const vec2 FILAMENTS = vec2(0.1, 0.06);          // exponents, for each of two octaves
const float FILAMENTS_FROM = 0.9 * ALIGHT.x;     // any cooler, they would hardly show

const float MEAN_FACING = 0.3;
const float OVERHEAD = 0.14; // stage units up, where gas shelters what is under it
const float SHELTER = 12.0;  // the exponent for a unit of that gas

float filaments_at(vec3 at) {
    vec4 come = sample_at(carried, at);
    return dot(FILAMENTS, vec2(grain_at(at, come, FILAMENT_SCALE).w,
                               grain_at(at, come, 2.3 * FILAMENT_SCALE).w));
}

// From 0 for soot to 1 for fire. What lies open to the sky has cooled, so the fire shows in the
// folds and under the cap.
float alight_at(vec3 at, vec4 here, float hollow, float fold, bool in_detail) {
    float youth = min(here.w / (here.x + LEAN), 1.0);
    vec4 above = sample_at(gas, at + vec3(0.0, OVERHEAD / grid.cell, 0.0));
    float bare = exp(-SHELTER * (above.x + above.z));
    float kept = exp(FOLD_FIRE * fold - CREASE_COOLING * hollow + BARE_COOLING * (0.5 - bare));
    float fiery = clamp(HEAT_YOUTH * here.y, youth, 1.0);
    if (in_detail && fiery * kept > FILAMENTS_FROM)
        kept *= exp(filaments_at(at));
    float fresh = smoothstep(FRESH.x, FRESH.y, here.w / (here.x + 1e-3));
    kept = mix(kept, max(kept, FRESH_KEPT), fresh);
    return smoothstep(ALIGHT.x, ALIGHT.y, fiery * kept);
}

// How much denser its soot is for that.
float ball_density(float alight, float fold) {
    return BALL_DENSITY * exp(-FOLD_CARVING * fold) * (1.0 - BURNT_CLEAR * alight);
}

// In all, in the core's colour, and in the base's. A billow is seen through more of its own cold
// skin at its rim than at its middle, which rounds it.
vec3 ball_glow(vec4 here, float alight, float hollow, float fold, float facing,
               float base_height) {
    float glow = pow(alight + 1e-5, KINDLING) *
                 exp(LIMB_DARKENING * (facing - MEAN_FACING) - CREASE_DIMMING * hollow +
                     FOLD_GLOW * fold);
    float base = BALL_BASE * (1.0 - caught(here, base_height));
    vec3 shares = vec3(1.0, smoothstep(-0.2, 0.6, glow), base);
    return shares * (BALL_GLOW * glow / (1.0 + SHOULDER * glow));
}
