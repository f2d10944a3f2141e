// Reads what shadows.comp found, for a pixel.
#include "solid/lamps.glsl"
#include "solid/trace.glsl"

layout(binding = UNIT_OWN) uniform usampler2D shadow_texels;
layout(binding = UNIT_SOAKED) uniform sampler2D soaked_texels;

const float STEEPEST = 6.0; // blocks of depth across one, on a surface that is read from its scouts

ivec2 on_shadows(ivec2 texel) {
    return clamp(texel, ivec2(0), ivec2(view.canvas_size) - 1 >> shadow_shift);
}

Shadows shadows_of(ivec2 texel) {
    return unpack_shadows(texelFetch(shadow_texels, texel, 0));
}

// In texels.
vec2 place_of(ivec2 pixel) {
    return (vec2(pixel) + 0.5) / float(1 << shadow_shift) - 0.5;
}

// One of the four texels round a place, in the first or the second ring.
ivec2 texel_round(vec2 place, int ring, int corner) {
    return ivec2(floor(place)) - ring + (ivec2(corner, corner >> 1) & 1) * (1 + 2 * ring);
}

// Of the first ring.
vec4 tent_at(vec2 place) {
    vec2 far = fract(place), near = 1.0 - far;
    return vec4(near.x, far.x, near.x, far.x) * vec4(near.yy, far.yy);
}

// A ray between four scouts that all found one even surface meets it between them. Else MISS.
Hit hit_between(ivec2 pixel) {
    vec2 place = place_of(pixel);
    uint solid = shadows_of(on_shadows(texel_round(place, 0, 0))).solid;
    bool even = true;
    vec4 ts;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = texel_round(place, 0, i);
        Shadows there = shadows_of(on_shadows(texel));
        even = even && there.even && there.solid == solid && texel == on_shadows(texel);
        ts[i] = there.t;
    }
    float t = dot(ts, tent_at(place));
    vec2 apart = abs(ts.xy - ts.wz) / (float(1 << shadow_shift) * pixel_spread() * t);
    return even && max(apart.x, apart.y) < STEEPEST ? Hit(t, 1.0, solid) : MISS;
}

// From the front, and then MISS. Most rays that have to be traced end on the solid that their
// block's scout did, and near the same place, where they need try no other. Returns whether the hit
// is one between scouts.
bool trace_scouted(ivec2 pixel, vec3 sight, out Hit hits[HITS]) {
    hits = MISSES;
    hits[0] = hit_between(pixel);
    if (hits[0].cover > 0.0)
        return true;
    Shadows scout = shadows_of(on_shadows(pixel >> shadow_shift));
    Stretch stretch = Stretch(max(scout.t - scout.lead, view.nearest), FAR, 1.0, FAR);
    float settled = scout.alone ? scout.t + scout.lead : 0.0;
    for (int turn = int(scout.solid == NO_SOLID); turn < rolled(2) && stretch.to > settled; turn++)
        trace_tile(sight, scout.solid, turn == 0, hits, stretch);
    return false;
}

vec4 weights_round(vec2 place, int ring, Hit hit, float strictness) {
    vec4 weights;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = texel_round(place, ring, i);
        Shadows there = shadows_of(on_shadows(texel));
        vec2 tent = max(1.0 - abs(vec2(texel) - place), 0.0);
        float apart = (there.t - hit.t) * strictness;
        weights[i] = float(there.solid == hit.solid) * (tent.x * tent.y + 0.01) /
                     (1.0 + apart * apart * apart * apart);
    }
    return weights;
}

// A texel's shares for those lamps, which it may have in another order, or not at all.
vec3 hidden_of(ivec3 lamps, Shadows there) {
    vec3 hidden = vec3(0.0);
    for (int n = 0; n < SHADOWS_MAX; n++)
        hidden = mix(hidden, vec3(there.hidden[n]), equal(lamps, ivec3(there.lamps[n])));
    return hidden;
}

// The shadows at a pixel, from the nearest texels that lie on the same surface, and from further
// ones only if there are none. The lamps are those of the texel that counts most.
Shadows shadows_at(ivec2 pixel, Hit hit, bool even, float facing) {
    float block = float(1 << shadow_shift);
    vec2 place = place_of(pixel);
    float strictness = max(facing, 0.1) / (3.0 * block * pixel_spread() * hit.t);
    vec4 weights = even ? tent_at(place) : vec4(0.0);
    int ring = int(even) - 1;
    while (ring < rolled(1) && dot(weights, vec4(1.0)) < 0.005)
        weights = weights_round(place, ++ring, hit, strictness);
    weights /= dot(weights, vec4(1.0)) + 1e-9;
    bool upper = max(weights.z, weights.w) > max(weights.x, weights.y);
    int most = upper ? 2 + int(weights.w > weights.z) : int(weights.y > weights.x);
    Shadows shadows = NO_SHADOWS;
    shadows.lamps = shadows_of(on_shadows(texel_round(place, ring, most))).lamps;
    bool soaks = params[hit.solid].translucency > 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = on_shadows(texel_round(place, ring, i));
        Shadows there = shadows_of(texel);
        shadows.shut += weights[i] * there.shut;
        shadows.warmth += weights[i] * there.warmth;
        shadows.soot += weights[i] * there.soot;
        shadows.hidden += weights[i] * hidden_of(shadows.lamps, there);
        if (soaks && weights[i] > 0.0)
            shadows.soaked += weights[i] * texelFetch(soaked_texels, texel, 0).rgb;
    }
    return shadows;
}
