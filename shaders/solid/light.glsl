// The light that leaves a solid toward the eye.
#include "solid/lamps.glsl"
#include "solid/surface.glsl"
#include "solid/trace.glsl"
#ifdef TRACED
#include "trace/path.glsl"
#endif

// The share of a fire's light that comes back off the room, and so reaches into its shadows.
const float BOUNCE = 0.05;

const float DIM = 0.08;                        // light that leaves a surface, in all three channels
const float DIM_LOSS = 0.4, DIM_PALING = 0.12; // shares of it, in the dimmest

// Embers light what lies beside them. That shows on soot too, and yet outshines them on nothing.
const float EMBER_LIGHT = 3.0; // for a unit of warmth
const float SOOTY_SPILL = 0.03; // the colour, in all three channels, that gives back half of it
const float ASH_SPARED = 0.6;   // of it, or ash would be salmon pink

const float COLD_NOOK = 0.5; // of the heat in a nook, where what shuts it in does not glow

const float ASH_PALING = 0.25; // of the colour of the light on it

// What a point mirrors.
struct Mirror {
    vec3 direction;
    float blur; // radians
};

struct Lit {
    vec3 diffuse;
    vec3 mirrored;
    vec3 arriving; // whichever way the surface faces
};

Lit lit_by(Lamp lamp, vec3 point, vec3 normal, Mirror mirror) {
    vec3 to_centre = lamp.centre - point;
    vec3 to_lamp = way_to(lamp, point);
    float squared = dot(to_lamp, to_lamp);
    float spread = lamp.radius * lamp.radius;
    Lit lit;
    lit.arriving = arriving_from(lamp, to_lamp);

    // A large lamp still shows over the horizon when its middle has set.
    float wrap = 0.5 * lamp.radius * inversesqrt(squared + spread);
    float facing = dot(normal, to_lamp) * inversesqrt(squared);
    float risen = clamp(facing + wrap, 0.0, 2.0 * wrap);
    lit.diffuse = lit.arriving * max(risen * risen / (4.0 * wrap + 1e-6), facing);

    // A glancing reflection is drawn out into a streak, since the blur narrows across it.
    float ahead = max(dot(to_centre, mirror.direction), 0.0);
    vec3 miss = ahead * mirror.direction - to_centre;
    float blur = mirror.blur * length(to_centre);
    vec3 aside = cross(normal, mirror.direction);
    float narrowing = 1.0 / max(dot(normal, mirror.direction), 0.3);
    miss += aside * (dot(miss, aside) * (narrowing - 1.0) * blur / (blur + lamp.radius + 1e-6));
    vec3 size = lamp.spread + blur * blur + 1e-9;
    float lobe = 1.0 / (1.0 + 0.5 * dot(miss * miss, 1.0 / size));
    lit.mirrored = lamp.image * (lobe * lobe * lobe * narrowing * smoothstep(0.0, 0.3, facing + wrap) *
                            inversesqrt(max(size.x, size.z) * size.y));
    return lit;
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
               vec3(0.0));
}

// Beside the flames, an eye or a camera loses dim firelight, and its colour first.
vec3 dazzled(vec3 light) {
    float lost = DIM / (DIM + strength(light));
    return mix(light, vec3(strength(light) / 3.0), DIM_PALING * lost) * (1.0 - DIM_LOSS * lost);
}

#ifdef TRACED
// The radiance of the room that lit_by_room() sums.
vec3 room_from(vec3 way) {
    const float WINDOW = 4.0, FOCUS = 4.0;
    return lighting.ambient *
           (0.16 + 0.12 * way.y + WINDOW * pow(max(dot(way, lighting.window), 1e-6), FOCUS));
}

vec3 reflected(uint solid, Shadows shadows, Surface surface, vec3 point, vec3 sight, vec3 matte,
               vec3 shine) {
    float blur = max(surface.roughness * surface.roughness, 0.01);
    Arrival arrival = follow_path(Scatterer(point, surface.normal, sight, matte, shine, blur),
                                  solids[solid].hull.instance);
    return arrival.fire + arrival.open * room_from(arrival.way);
}

// A sample must stay in proportion to its light, or their mean would be wrong.
vec3 held_back(vec3 light, Params p) {
    return light;
}
#else
vec3 reflected(uint solid, Shadows shadows, Surface surface, vec3 point, vec3 sight, vec3 matte,
               vec3 shine) {
    Mirror mirror = Mirror(reflect(sight, surface.normal), surface.roughness * surface.roughness);
    vec3 light = vec3(0.0), arriving = vec3(0.0);
    for (int i = 0; i < lighting.lamp_count; i++) {
        Lit lit = lit_by(lighting.lamps[i], point, surface.normal, mirror);
        float hidden = dot(shadows.hidden, vec3(equal(shadows.lamps, ivec3(i))));
        light += max(1.0 - hidden, 0.0) * (matte * lit.diffuse + shine * lit.mirrored);
        arriving += lit.arriving;
    }

    Lit room = lit_by_room(surface.normal, mirror, params[solid].translucency);
    vec3 bounced = BOUNCE * arriving / (1.0 + 0.6 * strength(arriving));
    vec3 around = matte * (room.diffuse + bounced) + shine * (room.mirrored + 2.0 * bounced);
    float open = 1.0 - shadows.shut;
    return dazzled(light) * mix(open, 1.0, 0.4) + around * open;
}

// However near a fire it is, only polished metal may look as bright as the flames.
vec3 held_back(vec3 light, Params p) {
    return light / (1.0 + mix(0.3, 0.03, p.metal) * strength(light));
}
#endif

// `point` is a little above the surface.
vec3 light_from(uint solid, Shadows shadows, Surface surface, vec3 point, vec3 sight) {
    Params p = params[solid];
    soil(surface, shadows.soot);
    float glancing = pow(1.0 - clamp(-dot(sight, surface.normal), 0.0, 1.0), 5.0);
    // The roughest things trap their sheen, which would lie over soot and ash like a film of clay.
    float sheen = mix(0.045, min(0.08 * strength(surface.color), 0.012),
                      smoothstep(0.7, 0.95, surface.roughness));
    vec3 shine = mix(vec3(sheen), surface.color, p.metal);
    shine += (1.0 - shine) * glancing * 0.8 * (1.0 - surface.roughness);
    vec3 matte = surface.color * (1.0 - 0.9 * p.metal);

    // All that is its own is summed before the lamps' loops, which are short of registers.
    float nook = 1.0 - smoothstep(0.15, 1.0, 1.0 - shadows.shut);
    nook *= mix(COLD_NOOK, 1.0, smoothstep(0.0, 0.04, shadows.warmth));
    vec3 glow =
        surface.glow + crusted_glow(p.glow_color, max(nook * surface.nook_heat, 0.0), surface.crust);
#ifndef TRACED
    float spill = surface.open * EMBER_LIGHT * shadows.warmth / (strength(matte) + SOOTY_SPILL);
    spill *= 1.0 - ASH_SPARED * surface.ashen;
    glow += held_back(spill * lighting.embers * matte, p);
#endif

    vec3 light = reflected(solid, shadows, surface, point, sight, matte, shine) * surface.open +
                 shadows.soaked;
    // An eye that is used to firelight sees ash as grey.
    light = mix(light, vec3(dot(light, vec3(0.2, 0.4, 0.1))), ASH_PALING * surface.ashen);
    return held_back(light, p) + glow;
}
