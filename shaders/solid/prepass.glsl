// Reads what shadows.comp found, for a pixel.
#include "solid/lamps.glsl"
#include "solid/trace.glsl"

layout(binding = UNIT_OWN) uniform usampler2D shadow_texels;
layout(binding = UNIT_SOAKED) uniform sampler2D soaked_texels;

ivec2 on_shadows(ivec2 texel) {
    return clamp(texel, ivec2(0), ivec2(view.canvas_size) - 1 >> shadow_shift);
}

Shadows shadows_of(ivec2 texel) {
    return unpack_shadows(texelFetch(shadow_texels, texel, 0));
}

// From the front, and then MISS. Most rays end on the solid that their block's scout did, and near
// the same place, where they need try no other.
void trace_scouted(ivec2 pixel, vec3 sight, out Hit hits[HITS]) {
    Shadows scout = shadows_of(on_shadows(pixel >> shadow_shift));
    Stretch stretch = Stretch(max(scout.t - scout.lead, view.nearest), FAR, 1.0, FAR);
    float settled = scout.alone ? scout.t + scout.lead : 0.0;
    hits = MISSES;
    for (int turn = int(scout.solid == NO_SOLID); turn < rolled(2) && stretch.to > settled; turn++)
        trace_tile(sight, scout.solid, turn == 0, hits, stretch);
}

// One of the four texels round a place, in the first or the second ring.
ivec2 texel_round(vec2 place, int ring, int corner) {
    return ivec2(floor(place)) - ring + (ivec2(corner, corner >> 1) & 1) * (1 + 2 * ring);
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

// The shadows at a pixel, from the nearest texels that lie on the same surface, and from further
// ones only if there are none. The lamps are those of the texel that counts most.
Shadows shadows_at(ivec2 pixel, Hit hit, float facing) {
    float block = float(1 << shadow_shift);
    vec2 place = (vec2(pixel) + 0.5) / block - 0.5;
    float strictness = max(facing, 0.1) / (3.0 * block * pixel_spread() * hit.t);
    vec4 weights = vec4(0.0);
    int ring = -1;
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
        for (int n = 0; n < SHADOWS_MAX; n++)
            shadows.hidden += mix(vec3(0.0), vec3(weights[i] * there.hidden[n]),
                                  equal(shadows.lamps, ivec3(there.lamps[n])));
        if (soaks && weights[i] > 0.0)
            shadows.soaked += weights[i] * texelFetch(soaked_texels, texel, 0).rgb;
    }
    return shadows;
}
