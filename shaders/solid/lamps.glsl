// The frame's lamps, and the shadows that they cast on a point.
#include "solid/shared.h"

layout(std140, binding = UNIFORM_OWN) uniform Lights {
    GpuLighting lighting;
};
layout(location = 1) uniform int shadow_shift; // a texel is 2 to this power pixels wide

const int SHADOWS_MAX = 3;
const int NO_LAMP = 127;

float strength(vec3 light) {
    return light.r + light.g + light.b;
}

// A wide fire shines from the part of it that is nearest, eased so that its ends do not show.
vec3 way_to(Lamp lamp, vec3 point) {
    vec3 to_centre = lamp.centre - point;
    vec3 shift = to_centre * lamp.per_heart;
    return to_centre - lamp.heart * shift * inversesqrt(1.0 + shift * shift) + 1e-6;
}

// Whichever way a surface faces.
vec3 arriving_from(Lamp lamp, vec3 to_lamp) {
    return lamp.power / (dot(to_lamp, to_lamp) + 2.0 * lamp.radius * lamp.radius + 1e-6);
}

// What shadows.comp finds at one point.
struct Shadows {
    float t;      // from the eye
    float lead;   // how long before that a ray of its block may come near anything
    bool alone;   // no other solid is within as far of the point
    bool even;    // the surface is smooth for blocks around, and nothing lies before it
    uint solid;   // NO_SOLID if there is none
    float shut;   // the share of the room that other things hide
    float warmth; // the share of it that embers fill, times their glow
    float soot;   // that has settled on it
    ivec3 lamps;  // from which most light arrives
    vec3 hidden;  // the share of each that does not arrive
    vec3 soaked;  // light that has come through the solid; it has a texture to itself
};

const Shadows NO_SHADOWS =
    Shadows(0.0, 0.0, false, false, NO_SOLID, 0.0, 0.0, 0.0, ivec3(0), vec3(0.0), vec3(0.0));

const ivec3 LAMP_SHIFTS = ivec3(0, 7, 14); // bits
const uint EVEN = 1u << 21;                // above those
const float T_ROUNDING = 1.0 / 32768.0;    // of `t`, at most

// `t` is rounded down and `lead` up, so that no ray starts too late.
uvec4 pack_shadows(Shadows shadows) {
    float lead = shadows.alone ? -shadows.lead : shadows.lead;
    ivec3 lamps = shadows.lamps << LAMP_SHIFTS;
    return uvec4(floatBitsToUint(shadows.t) & ~255u | uint(sqrt(shadows.warmth) * 255.0 + 0.5),
                 shadows.solid | floatBitsToUint(lead) + NO_SOLID & ~NO_SOLID,
                 uint(lamps.x | lamps.y | lamps.z) | EVEN * uint(shadows.even) |
                     uint(shadows.shut * 1023.0 + 0.5) << 22,
                 packUnorm4x8(vec4(sqrt(max(1.0 - shadows.hidden, 0.0)), shadows.soot)));
}

Shadows unpack_shadows(uvec4 texel) {
    float warmth = float(texel.x & 255u) / 255.0;
    float lead = uintBitsToFloat(texel.y & ~NO_SOLID);
    vec4 bytes = unpackUnorm4x8(texel.w);
    return Shadows(uintBitsToFloat(texel.x & ~255u), abs(lead), lead < 0.0,
                   (texel.z & EVEN) != 0u, texel.y & NO_SOLID, float(texel.z >> 22) / 1023.0,
                   warmth * warmth, bytes.w, ivec3(texel.z) >> LAMP_SHIFTS & NO_LAMP,
                   1.0 - bytes.xyz * bytes.xyz, vec3(0.0));
}
