// The soot that smouldering and burnt solids have left on others, and that flames lay on what stands
// in their way.
#include "solid/ash.glsl"
#include "solid/lamps.glsl"

const float SOOT_REACH = 0.4;     // of the size of its source
const float SOOT_REACH_MAX = 0.6; // in that one's own units
const float SOOT_RISE = 0.78;     // the share of a height above it that is no distance to a plume
const float SOOT_SPREAD = 0.5;    // how much further that reaches, over its first unit of height
const float SOOTIEST = 1.35;      // right over a fire
const float FANNING = 1.9;        // radii of the fire, by which its soot spreads under an obstacle
const float CURLING = 0.16;       // and how far it climbs the sides
const vec3 SMUDGE_SCALE = vec3(0.55, 0.2, 0.55); // noise tiles to the unit

// `uneven` stretches the distance to the source.
float soot_from(Hull source, vec3 point, float uneven) {
    vec3 up = in_hull(source, vec4(lighting.up, 0.0));
    float above = max(dot(in_hull(source, vec4(point, 1.0)), up), 0.0);
    float reach = min(SOOT_REACH * length(source.half_size), SOOT_REACH_MAX * source.scale) +
                  SOOT_SPREAD * min(above, source.scale);
    point -= SOOT_RISE * above * lighting.up;
    if (hull_gap(source, point) * uneven >= reach)
        return 0.0;
    float gap = max(instance_distance(whole_instance(source), point), 0.0);
    return source.soiling * (1.0 - gap * uneven / reach);
}

float soot_over(Lamp fire, vec3 point, float uneven) {
    float above = dot(point - fire.centre, lighting.up);
    vec3 aside = abs(point - fire.centre - above * lighting.up);
    float gap = length(max(aside - 0.5 * fire.heart, 0.0)) * uneven;
    float risen = above / fire.reach;
    float reached = smoothstep(-0.3, 0.0, risen) - smoothstep(1.0, 1.8, risen);
    return fire.soot * reached * clamp(SOOTIEST - gap / (FANNING * fire.radius + 1e-6), 0.0, 1.0);
}

// 1 on what flames meet as they rise: an underside, and the sides just above the lowest part.
float overhanging(Hull own, vec3 point, vec3 normal) {
    vec3 up = in_hull(own, vec4(lighting.up, 0.0));
    float height = dot(in_hull(own, vec4(point, 1.0)), up) + dot(own.half_size, abs(up));
    float facing = dot(normal, lighting.up);
    return max(smoothstep(0.1, 0.7, -facing), (1.0 - height / CURLING) * (1.0 - abs(facing)));
}

// From 0 to 1. It is thickest beside its source, and climbs a wall in streaks. `takes` is how much
// the point takes from solids, and from flames.
float soot_at(Hull own, vec3 point, vec2 takes) {
    vec3 at = ASKEW * (in_hull(own, vec4(point, 1.0)) / own.scale * SMUDGE_SCALE);
    float uneven = exp(0.16 * noise(at).w + 0.1 * noise(3.1 * at).w);
    float soot = 0.0;
    for (int i = 0; i < lighting.caster_count && takes.x > 0.0; i++) {
        Hull source = lighting.casters[i];
        if (source.soiling > 0.0 && source.instance != own.instance)
            soot = max(soot, takes.x * soot_from(source, point, uneven));
    }
    for (int i = 0; i < lighting.fire_count && takes.y > 0.0; i++) {
        if (lighting.lamps[i].soot > 0.0)
            soot = max(soot, takes.y * soot_over(lighting.lamps[i], point, uneven));
    }
    return soot;
}
