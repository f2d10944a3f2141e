// The frame's lamps and the solids that shade others.
#include "solid/ash.glsl"

layout(std140, binding = UNIFORM_OWN) uniform Lights {
    Lighting lighting;
};

const int SHADOW_STEPS = 28;

// How far from a solid, in its own units, other things darken the room's light on it.
const float NOOK = 0.16;

bool can_shade(Hull caster, Hull own) {
    return caster.instance != own.instance || own.convex == 0u;
}

// The share of a round lamp that shows from `point`: a cone is marched to it, and keeps the least
// room that it had.
float lamp_shows(Hull own, vec3 point, vec3 to_lamp, float radius) {
    float reach = length(to_lamp);
    vec3 direction = to_lamp / reach;
    float widening = min(radius / reach, 0.5);
    float shows = 1.0;
    for (int i = 0; i < lighting.caster_count && shows > 0.0; i++) {
        Hull caster = lighting.casters[i];
        float farthest = length(in_hull(caster, vec4(point, 1.0))) + length(caster.half_size);
        vec2 span = hull_span(caster, point, direction, widening * min(reach, farthest));
        float t = max(span.x, 0.02 * reach);
        float end = can_shade(caster, own) ? min(span.y, reach - radius) : 0.0;
        if (t >= end)
            continue;
        ShapeInstance instance = whole_instance(caster);
        float least_step = (end - t) / float(SHADOW_STEPS);
        float room = 1.0;
        for (int n = 0; n <= SHADOW_STEPS && t < end && room > -1.0; n++) {
            float gap = solid_gap(caster, instance, point + t * direction, widening * t, false);
            // A plate that is broader than the cone stops all of it, however thin it is.
            float cone = widening * t;
            float deepest = min(cone, 0.7 * caster.core * max(cone / (caster.breadth + 1e-6), 1.0));
            room = min(room, gap / ((gap < 0.0 ? deepest : cone) + 1e-9));
            t += max(0.6 * abs(gap), least_step);
        }
        shows *= 1.0 - caster.opacity * (1.0 - smoothstep(-1.0, 1.0, room));
    }
    return shows;
}

// The share of the room that shows from a point, by how much space there is above it.
float room_shows(Hull own, vec3 point, vec3 normal) {
    float reach = NOOK * own.scale;
    float shows = 1.0;
    for (int i = 0; i < lighting.caster_count; i++) {
        Hull caster = lighting.casters[i];
        vec3 outside = abs(in_hull(caster, vec4(point + reach * normal, 1.0))) - caster.half_size;
        if (!can_shade(caster, own) || length(max(outside, 0.0)) > reach)
            continue;
        ShapeInstance instance = whole_instance(caster);
        for (float height = reach; height > 0.1 * reach; height *= 0.4) {
            float room = solid_gap(caster, instance, point + height * normal, height, false) / height;
            shows *= 1.0 - 0.4 * caster.opacity * (1.0 - smoothstep(-0.3, 1.0, room));
        }
    }
    return shows;
}
