// Sums each torch's quads into its sprite.
#include "lib/tiles.glsl"
#include "lib/view.glsl"
#include "torch/torch.glsl"

layout(binding = 0) writeonly uniform image2D sprites;

const float WAIST = 0.23; // where the ellipse is widest, as a share of its height
const float QUAD_ALPHA = 0.7;

vec2 place_of(uint index, ivec2 texel) {
    return (vec2(texel) + 0.5 - torches[index].sprite.xy) / torches[index].sprite.z;
}

bool holds(uint index, ivec2 texel) {
    vec4 root = torches[index].sprite;
    vec4 span = torches[index].frame * root.z;
    vec2 at = vec2(texel) + 0.5 - root.xy;
    return all(greaterThan(at, span.xy - 1.0)) && all(lessThan(at, span.zw + 1.0));
}

// 1 in the heart of the bounds and 0 on their edge. It comes to more of a point above.
float ellipse(float across, float risen, float height) {
    float below = (WAIST * height - risen) / (WAIST * height + 0.15);
    float above = (risen / height - WAIST) / (1.0 - WAIST);
    return 1.0 - across * across - (above > 0.0 ? above * sqrt(above) : below * below);
}

Gas gather(uint index, vec2 place) {
    float radius = torches[index].radius;
    float cover = 0.0;
    vec4 mean = vec4(0.0);
    uint first = torches[index].first_quad;
    for (uint i = first; i < first + uint(ceil(torches[index].quads)); i++) {
        vec2 axis = quads[i].axis;
        vec2 offset = place - quads[i].centre;
        offset = vec2(offset.x * axis.y - offset.y * axis.x, dot(offset, axis));
        float squash = quads[i].squash;
        vec2 own = offset * vec2(1.25 - 0.25 * squash, squash);
        float along = offset.y * (0.5 + 0.5 * squash);
        float away = (own.x * own.x + along * along) / (radius * radius);
        float falloff = max(1.0 - away, 0.0);
        cover += quads[i].alpha * falloff * falloff;

        // Gas is drawn out behind the root, but not ahead of it.
        float risen = quads[i].risen + own.y;
        risen = min(risen, risen / squash);
        vec2 rest = quads[i].rest + vec2(own.x, mix(own.y, offset.y, UNSTRETCHED));

        // These weights never reach 0, so the gas around the quads has a place at rest too.
        float weight = 1.0 / (0.6 + away);
        weight *= weight;
        mean +=
            vec4(rest, risen, 1.0) * (weight * weight * quads[i].alpha / (1.0 + quads[i].risen));
    }
    mean.xyz /= mean.w + 1e-30;

    float height = torches[index].height;
    float breadth = torches[index].breadth;
    float across = abs(mean.x) / (0.5 + breadth);
    float shape = ellipse(pow(across, 1.0 + 0.8 * breadth), mean.z, height);
    float alpha = 1.0 - exp(-QUAD_ALPHA * cover * torches[index].crowding);
    return Gas(
        min(shape * mix(1.0, alpha, shape > 0.0 ? 0.5 : 0.0), alpha * (2.4 - 0.8 * alpha) - 0.5),
        mean.z / height, mean.xy - place);
}

float core_at(uint index, vec2 place) {
    Params p = params[index];
    float width = torches[index].unit / view_seen(torches[index].centre).z;
    vec3 point = torches[index].centre + vec3(place * width, 0.0);
    float away = instance_distance(instance_at(torches[index].instance), point) / width;
    return 1.0 - away / (p.core_radius / p.width * (1.0 - 0.75 * torches[index].stature) + 0.02);
}

void main() {
    ivec2 texel = tile_pixel();
    uint i = tile_from(), end = tile_to();
    while (i < end && !holds(tile_words[i], texel))
        i++;
    uint index = tile_words[min(i, end - 1u)];
    vec2 place = place_of(index, texel);
    Gas gas = gather(index, place);
    float core = core_at(index, place);
    float strength = smoothstep(0.0, 0.1, params[index].core_radius / params[index].width);

    // Flames thin out in front of a tall instance, or they would fill its letters in.
    float top = torches[index].top;
    float veil = strength * torches[index].stature *
                 (1.0 - smoothstep(top - 0.3, top + 0.4, place.y + gas.bend.y));
    gas.fuel = max(gas.fuel - 0.55 * veil, -1.0);
    gas.phase += 0.3 * veil;
    gas.fuel = mix(gas.fuel, 1.2 - 0.2 * veil, strength * smoothstep(-0.5, 1.5, core));
    gas.phase *= 1.0 - strength * smoothstep(0.3, 1.2, core) * (1.0 - 0.4 * veil);
    if (i < end)
        imageStore(sprites, texel,
                   vec4(gas.fuel, clamp(gas.phase, -1.0, 2.0), clamp(gas.bend, -999.0, 999.0)));
}
