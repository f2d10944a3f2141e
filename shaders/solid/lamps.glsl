// The frame's lamps, and which of them cast shadows on a point.
#include "solid/shared.h"

layout(std140, binding = UNIFORM_OWN) uniform Lights {
    Lighting lighting;
};
layout(location = 0) uniform int shadow_count;
layout(location = 1) uniform int shadow_block; // pixels along each side of a texel of the shadows

const int SHADOWS_MAX = 3;

// A fire's light comes from this much of the middle of its box.
const vec3 HEART = vec3(0.7, 0.45, 0.5);

float strength(vec3 light) {
    return light.r + light.g + light.b;
}

// A wide fire shines from the part of it that is nearest, eased so that its ends do not show.
vec3 way_to(Lamp lamp, vec3 point) {
    vec3 to_centre = lamp.centre - point;
    vec3 heart = HEART * lamp.half_size;
    vec3 shift = to_centre / (heart + 1e-6);
    return to_centre - heart * shift * inversesqrt(1.0 + shift * shift) + 1e-6;
}

// Whichever way a surface faces.
vec3 arriving_from(Lamp lamp, vec3 to_lamp) {
    return lamp.power / (dot(to_lamp, to_lamp) + 2.0 * lamp.radius * lamp.radius + 1e-6);
}

// The four lamps from which most light arrives, in order.
struct Strongest {
    vec4 strengths;
    ivec4 lamps;
};

const Strongest NO_LAMPS = Strongest(vec4(0.0), ivec4(0));

void rank(inout Strongest strongest, int lamp, vec3 arriving) {
    float entry = strength(arriving);
    for (int place = 0; place <= SHADOWS_MAX; place++) {
        float held = strongest.strengths[place];
        int holder = strongest.lamps[place];
        strongest.strengths[place] = max(entry, held);
        strongest.lamps[place] = entry > held ? lamp : holder;
        lamp = entry > held ? holder : lamp;
        entry = min(entry, held);
    }
}

// How much of its shadow each of the first three casts. It fades out as its lamp nears the first
// that casts none, so no border shows.
vec3 shadow_shares(Strongest strongest) {
    vec3 own = strongest.strengths.xyz;
    return smoothstep(0.0, 0.5, (own - strongest.strengths[shadow_count]) / (own + 1e-20));
}

// What shadows.comp finds at one point.
struct Shadows {
    float t;    // from the eye
    uint solid; // NO_SOLID if there is none
    float shut; // the share of the room that other things hide
    ivec3 lamps;
    vec3 hidden; // the share of each
};

const uint NO_SOLID = 0xffffu;

uvec4 pack_shadows(Shadows shadows) {
    uvec3 lamps = uvec3(shadows.lamps) << uvec3(0u, 8u, 16u);
    uvec3 hidden = uvec3(shadows.hidden * 1023.0 + 0.5) << uvec3(0u, 10u, 20u);
    return uvec4(floatBitsToUint(shadows.t), shadows.solid | packUnorm2x16(vec2(0.0, shadows.shut)),
                 lamps.x | lamps.y | lamps.z, hidden.x | hidden.y | hidden.z);
}

Shadows unpack_shadows(uvec4 texel) {
    return Shadows(uintBitsToFloat(texel.x), texel.y & 0xffffu, unpackUnorm2x16(texel.y).y,
                   ivec3(texel.zzz >> uvec3(0u, 8u, 16u) & 255u),
                   vec3(texel.www >> uvec3(0u, 10u, 20u) & 1023u) / 1023.0);
}
