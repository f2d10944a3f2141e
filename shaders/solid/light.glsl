// The light that leaves a solid toward the eye.
#include "solid/shadow.glsl"
#include "solid/surface.glsl"

layout(location = 0) uniform int shadow_count;

const int SHADOWS_MAX = 3;

// A fire's light comes from this much of the middle of its box.
const vec3 HEART = vec3(0.7, 0.45, 0.5);

// The share of a fire's light that comes back off the room, and so reaches into its shadows.
const float BOUNCE = 0.03;

const float DIM = 0.08;                        // light that leaves a surface, in all three channels
const float DIM_LOSS = 0.7, DIM_PALING = 0.12; // shares of it, in the dimmest

const float ASH_PALING = 0.45; // of the colour of the light on it

const float WAX_DEPTH = 0.15; // that light soaks to at full translucency, in the solid's own units
const float WAX_RADIANCE = 0.42;

// What a point mirrors.
struct Mirror {
    vec3 direction;
    float blur; // radians
};

struct Lit {
    vec3 diffuse;
    vec3 mirrored;
    vec3 arriving; // whichever way the surface faces
    vec3 to_lamp;
};

float strength(vec3 light) {
    return light.r + light.g + light.b;
}

Lit lit_by(Lamp lamp, vec3 point, vec3 normal, Mirror mirror) {
    vec3 to_centre = lamp.centre - point;
    vec3 heart = HEART * lamp.half_size;
    // A wide fire shines from the part of it that is nearest, eased so that its ends do not show.
    vec3 shift = to_centre / (heart + 1e-6);
    Lit lit;
    lit.to_lamp = to_centre - heart * shift * inversesqrt(1.0 + shift * shift) + 1e-6;
    float squared = dot(lit.to_lamp, lit.to_lamp);
    float spread = lamp.radius * lamp.radius;
    lit.arriving = lamp.power / (squared + 2.0 * spread + 1e-6);

    // A large lamp still shows over the horizon when its middle has set.
    float wrap = 0.5 * lamp.radius * inversesqrt(squared + spread);
    float facing = dot(normal, lit.to_lamp) * inversesqrt(squared);
    float risen = clamp(facing + wrap, 0.0, 2.0 * wrap);
    lit.diffuse = lit.arriving * max(risen * risen / (4.0 * wrap + 1e-6), facing);

    // A glancing reflection is drawn out into a streak, since the blur narrows across it.
    float ahead = max(dot(to_centre, mirror.direction), 0.0);
    vec3 miss = ahead * mirror.direction - to_centre;
    float blur = mirror.blur * length(to_centre);
    vec3 aside = cross(normal, mirror.direction);
    float narrowing = 1.0 / max(dot(normal, mirror.direction), 0.3);
    miss += aside * (dot(miss, aside) * (narrowing - 1.0) * blur / (blur + lamp.radius + 1e-6));
    vec3 size = 0.5 * lamp.half_size * lamp.half_size + blur * blur + 1e-9;
    float lobe = 1.0 / (1.0 + 0.5 * dot(miss * miss, 1.0 / size));
    // A mirror shows the flame's own deep colour.
    vec3 flame = 2.5 * lamp.power * sqrt(lamp.power / (strength(lamp.power) + 1e-12));
    lit.mirrored = flame * (lobe * lobe * lobe * narrowing * smoothstep(0.0, 0.3, facing + wrap) *
                            inversesqrt(max(size.x, size.z) * size.y));
    return lit;
}

// Firelight that has entered at the nearest place and diffused to `point`. It loses its blue first.
vec3 soaked(Lamp lamp, ShapeInstance instance, Hull hull, Params p, vec3 point) {
    float gap = max(instance_distance(instance, lamp.centre), 0.0);
    float depth = max(distance(point, lamp.centre) - gap, 0.0) /
                  (WAX_DEPTH * hull.scale * (0.05 + p.translucency));
    vec3 entering = lamp.power / (gap * gap + lamp.radius * lamp.radius + 1e-6);
    entering /= 1.0 + 0.03 * strength(entering);
    return WAX_RADIANCE * p.translucency * entering * p.color *
           exp(-depth * (vec3(1.0, 1.18, 1.9) + 1.0 - p.color)) / (1.0 + 1.5 * depth);
}

// The room is a dim dome with one broad window, whose light wraps round what it soaks into.
Lit lit_by_room(vec3 normal, Mirror mirror, float translucency) {
    float facing = max(dot(normal, lighting.window) + 0.15 + 0.15 * translucency, 0.0);
    float size = 0.02 + mirror.blur * mirror.blur;
    // The window is tall, so that upright things catch it.
    vec3 miss = (mirror.direction - lighting.window) * vec3(1.0, 0.25, 1.0);
    float lobe = 1.0 / (1.0 + 0.5 * dot(miss, miss) / size);
    return Lit(lighting.ambient * (0.16 + 0.08 * normal.y + 1.1 * facing * facing),
               lighting.ambient *
                   (0.3 + 0.2 * mirror.direction.y + 0.8 * lobe * lobe * lobe / size),
               vec3(0.0), lighting.window);
}

// Beside the flames, an eye or a camera loses dim firelight, and its colour first.
vec3 dazzled(vec3 light) {
    float lost = DIM / (DIM + strength(light));
    return mix(light, vec3(strength(light) / 3.0), DIM_PALING * lost) * (1.0 - DIM_LOSS * lost);
}

// `point` is a little above the surface.
vec3 light_from(Hull hull, ShapeInstance instance, Params p, Surface surface, vec3 point,
                vec3 normal, vec3 sight) {
    Mirror mirror = Mirror(reflect(sight, surface.normal), surface.roughness * surface.roughness);
    float glancing = pow(1.0 - clamp(-dot(sight, surface.normal), 0.0, 1.0), 5.0);
    // The roughest things trap their sheen, or soot would be no darker than brick.
    float sheen = 0.045 - 0.033 * smoothstep(0.7, 1.0, surface.roughness);
    vec3 shine = mix(vec3(sheen), surface.color, p.metal);
    shine += (1.0 - shine) * glancing * 0.8 * (1.0 - surface.roughness);
    vec3 matte = surface.color * (1.0 - 0.9 * p.metal);

    // Every lamp is summed as if nothing were in its way, and the strongest are noted.
    vec3 light = vec3(0.0), arriving = vec3(0.0);
    vec2 strongest[SHADOWS_MAX + 1] = {vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0)};
    for (int i = 0; i < lighting.lamp_count; i++) {
        Lit lit = lit_by(lighting.lamps[i], point, surface.normal, mirror);
        light += matte * lit.diffuse + shine * lit.mirrored;
        arriving += lit.arriving;
        vec2 entry = vec2(strength(lit.arriving), i);
        for (int place = 0; place <= SHADOWS_MAX; place++) {
            vec2 held = strongest[place];
            strongest[place] = entry.x > held.x ? entry : held;
            entry = entry.x > held.x ? held : entry;
        }
    }

    // A shadow fades out as its lamp nears the first that casts none, so no border shows.
    float unshaded = strongest[shadow_count].x;
    vec3 inner = vec3(0.0);
    for (int place = 0; place < shadow_count && strongest[place].x > unshaded; place++) {
        Lamp lamp = lighting.lamps[int(strongest[place].y)];
        float share = smoothstep(0.0, 0.5, 1.0 - unshaded / strongest[place].x);
        Lit lit = lit_by(lamp, point, surface.normal, mirror);
        float hidden = 1.0 - lamp_shows(hull, point, lit.to_lamp, 0.7 * lamp.radius);
        light -= share * hidden * (matte * lit.diffuse + shine * lit.mirrored);
        inner += share * soaked(lamp, instance, hull, p, point);
    }

    Lit room = lit_by_room(surface.normal, mirror, p.translucency);
    vec3 bounced = BOUNCE * arriving / (1.0 + 0.6 * strength(arriving));
    vec3 around = matte * (room.diffuse + bounced) + shine * (room.mirrored + 2.0 * bounced);
    float open = room_shows(hull, point, normal);
    light = (dazzled(max(light, 0.0)) * mix(open, 1.0, 0.4) + around * open) * surface.open + inner;
    // An eye that is used to firelight sees ash as grey.
    light = mix(light, vec3(dot(light, vec3(0.2, 0.4, 0.1))), ASH_PALING * surface.ashen);
    float nook = 1.0 - smoothstep(0.15, 1.0, open);
    // However near a fire it is, only polished metal may look as bright as the flames.
    return light / (1.0 + mix(0.3, 0.03, p.metal) * strength(light)) + surface.glow +
           crusted_glow(p.glow_color, max(nook * surface.nook_heat, 0.0), surface.crust);
}
