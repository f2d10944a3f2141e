// Carries fuel, heat and soot along the air, burns the fuel, and adds more inside the sources.
#include "blaze/advect.glsl"
#include "blaze/brick.glsl"
#include "blaze/grain.glsl"
#include "lib/hash.glsl"

// Fuel, temperature, soot, and the fuel times its youth. Youth falls from about 1 as the gas ages;
// unlike the others it is the same however much air has been mixed in.
layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = UNIT_TRAVEL) uniform sampler3D travel;
layout(binding = UNIT_OWN) uniform sampler3D climate;
layout(binding = UNIT_FEED) uniform sampler3D feed;
layout(binding = 0) writeonly uniform image3D target;

// Noise tiles to the stage unit, where the cells are fine enough. It is drawn out in depth too, or
// all the sheets along a ray would average to an even glow.
const vec3 SWIRL_SCALE = vec3(2.4, 0.85, 0.85);
const float SPIKES = 8.0; // how far its ridges run ahead, against its swirl

const float COOLING = 1.1;       // against the rate of burning
const float FRAYING = 0.8;       // how unevenly gas ages, which dissolves a tip into streaks
const float MOTTLING = 0.6;      // how unevenly it cools, which leaves soot hot in its folds
const float STREAKS = 0.12;      // how much the youth of new fuel varies
const float UPRIGHT = 0.3;       // how fast a flame is eaten from above, against from its sides
const float SOOTING = 0.4;       // of the fuel that is burnt
const float UPTAKE_TIME = 11.0;  // of fuel, for each second in a source
const float UPTAKE_WAY = 8.0;    // and for each stage unit through it
const float CONDENSING = 0.5;   // of both, for smoke, which so fades in along its way
const float TRACE = 0.004;       // less gas than this is none
const float SMOKE_TRACE = 0.001; // the same for smoke that is drawn in detail
const float BILLOWS_SEEN = 0.008; // soot, or the fuel of a fireball
const float RICHEST = 4.0;

// `rates` is what flow.comp wrote. A flame is also eaten from its edges, which necks a tongue,
// pinches it off and points it; and so is its heat, which leaves a fireball a cold crust.
vec4 react(vec4 here, vec4 rates, mat2 falls, float grain, float ageing) {
    vec2 eaten = min(rates.w, 0.7) * sqrt(falls[0] * falls[0] + UPRIGHT * falls[1] * falls[1]);
    // Fuel burns at 0.3 + 0.7 x fuel, integrated exactly so that a long step burns no more.
    float burnt = min((1.0 - exp(-0.7 * rates.x)) * (0.3 / 0.7 + here.x) + eaten.x, here.x);
    ageing *= exp(FRAYING * tearing() * grain);
    here.w *= exp(-ageing * rates.x) * (1.0 - burnt / max(here.x, 1e-6));
    here.x -= burnt;
    float cooling = COOLING * exp(MOTTLING * grain);
    here.y = (max(here.y - eaten.y, 0.0) + burnt) * exp(-cooling * rates.x);
    // Smoke thins and is also eaten from its edges, so that it is gone within its lifetime.
    here.z = max((here.z + SOOTING * burnt) * (1.0 - 2.6 * rates.y) - 0.04 * rates.y, 0.0);
    return here;
}

vec4 fed(vec4 here, vec4 way, vec4 rates, vec4 offer, float streak) {
    float through = length(way.xyz * grid.sides);
    float uptake = UPTAKE_TIME * grid.dt * sign(rates.x) + UPTAKE_WAY * through;
    vec2 taken = 1.0 - exp(-way.w * uptake * vec2(1.0, CONDENSING));
    vec2 added = max(offer.xy - here.xz, 0.0) * taken;
    // A fast jet mixes with air too soon to heat itself, so it leaves its nozzle already hot.
    float preheat = 0.4 * smoothstep(2.0, 7.0, through / grid.dt);
    // New fuel has had half the step to catch in. Left cold, it would show a long step as a rim.
    preheat += min(0.3 * rates.x, 0.3);
    float youth = 1.0 + STREAKS * (streak + 0.5 * min(offer.x, 2.0) - 0.5);
    here.z = max(here.z - 1.5 * added.x, 0.0) + added.y;
    return here + added.x * vec4(1.0, preheat, 0.0, youth);
}

vec4 next_gas(vec3 at, vec4 way) {
    // Most of a live brick is clean air, and one look upstream tells so.
    if (way.w == 0.0 && sample_at(gas, at - way.xyz).xyz == vec3(0.0))
        return vec4(0.0);
    vec4 rates = sample_at(climate, at);
    vec4 offer = sample_at(feed, at);
    vec4 swirl = grain_at(at, sample_at(carried, at), min(SWIRL_SCALE, 0.06 / grid.sides));
    // Its ridges split the round head of a tongue into points.
    float spike = min(SPIKES * tearing() * rates.z / (length(way.xyz) + 1e-3), 0.5) *
                  (0.8 - min(abs(swirl.y), 2.0));
    vec3 from = at - way.xyz * (1.0 + spike) - swirl.xyz * rates.z * grid.cell / grid.sides;
    mat2 falls;
    vec4 here = sharpen(gas, vec3(grid.fineness) * from, sample_at(gas, from), falls);
    here = react(here, rates, falls, swirl.w, offer.z);
    return bounded(fed(here, way, rates, offer, swirl.w), RICHEST);
}

// To a half float, up or down by chance. Rounded to the nearest, smoke that clears over a minute
// would never change.
float rounded(float value, ivec3 fine) {
    const uint DROPPED = (1u << 13) - 1u;
    uint chance = hash(pack_place(fine, 0u) + 977u * grid.stamp);
    return uintBitsToFloat(floatBitsToUint(value) + (chance & DROPPED) & ~DROPPED);
}

void main() {
    FineCell cell;
    if (!this_fine_cell(cell))
        return;
    ivec3 fine = cell.at, within = cell.within;
    vec3 at = (vec3(fine) + 0.5) / vec3(grid.fineness);
    vec4 way = sample_at(travel, at);
    vec4 here = next_gas(at, way);
    here.z = rounded(here.z, fine);

    float sooty = has_thick_slices() ? 1.0 : mix(1.0, TRACE / SMOKE_TRACE, grid.billowing);
    bool present = cell.live && dot(here.xyz, vec3(1.0, 0.01, sooty)) > TRACE;
    imageStore(target, fine, present ? here : vec4(0.0));

    // The next step's bricks are those that the gas is heading for, and those that it is about to
    // spread into. One cell in four says so, in a pattern that even a thread of smoke touches.
    ivec3 outward = 2 * (within / (BRICK / 2) * 2 - 1);
    // Billows reach further, and would be cut off square. Each slice looks another way for them.
    if (grid.billowing > 0.0 && here.x + here.z > BILLOWS_SEEN && !has_thick_slices())
        outward.xy *= ivec2(within.z >> 1, within.z >> 2) % 2 * (BILLOW_REACH / 2 - 1) + 1;
    if (present && (within.xy + within.z & 1) == ivec2(0))
        want(fine + ivec3(1.1 * way.xyz * vec3(grid.fineness)) + outward);
}
