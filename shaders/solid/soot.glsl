// The soot that smouldering and burnt solids have left on others.
#include "solid/ash.glsl"
#include "solid/lamps.glsl"

const float SOOT_REACH = 0.4;     // of the size of its source
const float SOOT_REACH_MAX = 0.6; // in that one's own units
const float SOOT_RISE = 0.78;     // the share of a height above it that is no distance to a plume
const float SOOT_SPREAD = 0.5;    // how much further that reaches, over its first unit of height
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

// From 0 to 1. It is thickest beside its source, and climbs a wall in streaks.
float soot_at(Hull own, vec3 point) {
    vec3 at = ASKEW * (in_hull(own, vec4(point, 1.0)) / own.scale * SMUDGE_SCALE);
    float uneven = exp(0.16 * noise(at).w + 0.1 * noise(3.1 * at).w);
    float soot = 0.0;
    for (int i = 0; i < lighting.caster_count; i++) {
        Hull source = lighting.casters[i];
        if (source.soiling > 0.0 && source.instance != own.instance)
            soot = max(soot, soot_from(source, point, uneven));
    }
    return soot;
}
