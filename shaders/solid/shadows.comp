// Finds the shadows on solids, for blocks of pixels: fires are broad, so their shadows are soft.
// Its rays also scout for those of the pixels.
#define SHORT_OF_REGISTERS
#include "solid/scout.glsl"
#include "solid/soot.glsl"

layout(binding = 2) writeonly uniform uimage2D target;
layout(binding = 3) writeonly uniform image2D soaked_target; // only on what is translucent
layout(location = 0) uniform int shadow_count; // of the lamps that light a point

const int SHADOW_STEPS = 28;
const float CONE_STEP = 0.4; // of its radius: a finer step would show nothing more

// How far from a solid, in its own units, other things darken the room's light on it.
const float NOOK = 0.16;
const float SPILL = 3.0; // how much further than their shade embers are felt
const float EMBER_PATCHES = 0.9; // noise tiles to the unit
const float BURNT_GLOW = 0.45; // as Hull.glow, at full heat

const float WAX_DEPTH = 0.15; // that light soaks to at full translucency, in the solid's own units
const float WAX_RADIANCE = 0.42;

bool can_shade(Hull caster, Hull own) {
    return caster.instance != own.instance || own.convex == 0u;
}

// The middle one of its half sizes.
float breadth_of(Hull hull) {
    vec3 size = hull.half_size;
    return clamp(size.z, min(size.x, size.y), max(size.x, size.y));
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
        for (int n = 0; n <= SHADOW_STEPS && t <= end && room > -1.0; n++) {
            float gap = solid_gap(caster, instance, point + t * direction, widening * t, false);
            // A plate that is broader than the cone stops all of it, however thin it is.
            float cone = widening * t;
            float spread = max(cone / (breadth_of(caster) + 1e-6), 1.0);
            float deepest = min(cone, 0.7 * caster.core * spread);
            room = min(room, gap / ((gap < 0.0 ? deepest : cone) + 1e-9));
            // The room is often least at the very end, and steps that fell short would draw bands.
            float stride = max(0.6 * abs(gap), gap - CONE_STEP * cone);
            stride = max(stride, max(min(CONE_STEP * cone, 0.7 * caster.core), least_step));
            t = t < end ? min(t + stride, end) : FAR;
        }
        shows *= 1.0 - caster.opacity * (1.0 - smoothstep(-1.0, 1.0, room));
    }
    return shows;
}

// How brightly a solid glows near a point.
float glow_near(Hull hull, ShapeInstance instance, vec3 point) {
#if BURNS
    if (hull.burn != UNBURNT)
        return max(hull.glow, BURNT_GLOW * spot_at(hull.burn, instance, point).heat);
#endif
    if (hull.glow == 0.0)
        return 0.0;
    vec3 at = in_hull(hull, vec4(point, 1.0)) / hull.scale;
    float patches = noise(at * EMBER_PATCHES).w;
    return hull.glow * (1.0 - 0.9 * outer_share(hull, at)) *
           mix(0.1, 1.6, smoothstep(-0.6, 1.6, patches));
}

// The `shut` and the `warmth` of a point, by how much space there is above it.
vec2 nook_at(Hull own, vec3 point, vec3 normal) {
    float reach = NOOK * own.scale;
    float shows = 1.0, warmth = 0.0;
    for (int i = 0; i < lighting.caster_count; i++) {
        Hull caster = lighting.casters[i];
        float apart = hull_gap(caster, point + reach * normal) / reach;
        if (!can_shade(caster, own) || apart > 1.0)
            continue;
        ShapeInstance instance = whole_instance(caster);
        float height = reach, near = 0.0;
        for (int tap = 0; tap < rolled(3); tap++, height *= 0.4) {
            float gap = solid_gap(caster, instance, point + height * normal, height, false);
            shows *= 1.0 - 0.4 * caster.opacity * (1.0 - smoothstep(-0.3, 1.0, gap / height));
            // Embers that lie beside it shade it little, but they light it.
            float felt = caster.instance == own.instance ? height : min(SPILL * height, reach);
            near += 1.0 - smoothstep(-0.3, 1.0, gap / felt);
        }
        near *= (1.0 - apart * apart) / 3.0;
        warmth += near * near * caster.opacity * glow_near(caster, instance, point);
    }
    return vec2(1.0 - shows, min(warmth, 1.0));
}

// Firelight that has entered at the nearest place and diffused to `point`. It loses its blue first.
vec3 soaked(Lamp lamp, uint solid, vec3 point) {
    Hull hull = solids[solid].hull;
    float gap = max(instance_distance(whole_instance(hull), lamp.centre), 0.0);
    Params p = params[solid];
    float depth = max(distance(point, lamp.centre) - gap, 0.0) /
                  (WAX_DEPTH * hull.scale * (0.05 + p.translucency));
    vec3 entering = lamp.power / (gap * gap + lamp.radius * lamp.radius + 1e-6);
    entering /= 1.0 + 0.03 * strength(entering);
    return WAX_RADIANCE * p.translucency * entering * p.color *
           exp(-depth * (vec3(1.0, 1.18, 1.9) + 1.0 - p.color)) / (1.0 + 1.5 * depth);
}

// The four lamps from which most light arrives, in order.
struct Strongest {
    vec4 strengths;
    ivec4 lamps;
};

Strongest strongest_at(vec3 point) {
    Strongest strongest = Strongest(vec4(0.0), ivec4(NO_LAMP));
    for (int i = 0; i < lighting.fire_count; i++) {
        float entry = strength(arriving_from(lighting.lamps[i], way_to(lighting.lamps[i], point)));
        int lamp = i;
        for (int place = 0; place <= SHADOWS_MAX; place++) {
            float held = strongest.strengths[place];
            int holder = strongest.lamps[place];
            strongest.strengths[place] = max(entry, held);
            strongest.lamps[place] = entry > held ? lamp : holder;
            lamp = entry > held ? holder : lamp;
            entry = min(entry, held);
        }
    }
    return strongest;
}

Shadows shadows_on(Hit hit, vec3 sight, float lead) {
    Hull hull = solids[hit.solid].hull;
    Spot spot = spot_of(hit, whole_instance(hull), sight);
    bool even = is_even(whole_instance(hull), spot, hit, sight, lead);
    Strongest strongest = strongest_at(spot.above);
    vec3 own = strongest.strengths.xyz;
    // A lamp counts for less as it nears the first that casts no shadow.
    vec3 shares = smoothstep(0.0, 0.5, (own - strongest.strengths[shadow_count]) / (own + 1e-20));
    vec3 hidden = vec3(0.0);
    for (int place = 0; place < shadow_count && shares[place] > 0.0; place++) {
        Lamp lamp = lighting.lamps[strongest.lamps[place]];
        hidden[place] =
            1.0 - lamp_shows(hull, spot.above, way_to(lamp, spot.above), 0.7 * lamp.radius);
    }
    vec2 nook = nook_at(hull, spot.above, spot.normal);
    vec3 through = vec3(0.0);
    int soaking = params[hit.solid].translucency > 0.0 ? shadow_count : 0;
    for (int place = 0; place < soaking && shares[place] > 0.0; place++) {
        Lamp lamp = lighting.lamps[strongest.lamps[place]];
        through += shares[place] * soaked(lamp, afresh(hit.solid), spot.above);
    }
    vec2 takes = vec2(params[hit.solid].soot, params[hit.solid].blocks);
    takes.y *= overhanging(solids[afresh(hit.solid)].hull, spot.point, spot.normal);
    float soot = 0.0;
    if (takes != vec2(0.0))
        soot = soot_at(solids[afresh(hit.solid)].hull, spot.point, takes);
    return Shadows(hit.t, 0.0, false, even, hit.solid, nook.x, nook.y, soot, strongest.lamps.xyz,
                   shares * hidden, through);
}

void main() {
    ivec2 texel = tile_pixel();
    int block = 1 << shadow_shift;
    vec3 sight = -normalize(pixel_ray(block_middle(texel, ivec2(block))).slope);
    Hit hits[HITS] = MISSES;
    Stretch stretch = Stretch(view.nearest, FAR, 0.71 * float(block - 1) + 1.0, FAR);
    trace_tile(sight, NO_SOLID, false, hits, stretch);
    Hit hit = chosen(hits, texel);
    Shadows shadows = NO_SHADOWS;
    shadows.t = max(stretch.clear, 0.0);
    if (hit.cover > 0.0) {
        shadows = shadows_on(hit, sight, hit.t - stretch.clear);
        if (params[hit.solid].translucency > 0.0)
            imageStore(soaked_target, texel, vec4(shadows.soaked, 0.0));
    }
    shadows.lead = max(shadows.t - stretch.clear, 0.0);
    float breadth = stretch.breadth * pixel_spread() * hit.t;
    if (hit.cover > 0.0)
        shadows.alone = is_alone(hit.solid, view.eye + hit.t * sight, shadows.lead + breadth);
    // For an even surface it is enough that the way to it is clear.
    if (shadows.even && !shadows.alone)
        shadows.even = is_alone(hit.solid, view.eye + (hit.t - 0.5 * shadows.lead) * sight,
                                0.5 * shadows.lead + breadth);
    shadows.even = shadows.even && hit.t == hits[0].t;
    imageStore(target, texel, pack_shadows(shadows));
}
