// Draws the solids of a tile, and notes their depth for the effects that follow.
#define SHORT_OF_REGISTERS
#include "lib/canvas.glsl"
#include "solid/light.glsl"
#include "solid/prepass.glsl"

layout(binding = 1) writeonly uniform image2D prop_depths;

// An edge is evened out as the tone curve will show it, or a bright one would stay jagged. Traced
// samples are evened out by their number.
#ifdef TRACED
const float EVENING = 0.0;
#else
const float EVENING = 0.3;
#endif

const float HAZIEST = 0.18; // so that a solid 40 units deep is gone at its far edge

// A floor melts into what is behind it, or it would end in a ruled horizon.
float presence_of(Hit hit, vec3 sight) {
    vec2 haze = solids[hit.solid].haze;
    float behind = max(view_depth(view.eye + hit.t * sight) - haze.x, 0.0);
    return smoothstep(HAZIEST, 1.0, haze.y / (haze.y + behind));
}

// How much of each of a solid's own axes a pixel spans, where it lies on the surface.
vec3 footprint_of(Hull hull, vec3 sight, vec3 normal, float pixel) {
    vec3 footprint = vec3(0.0);
    float facing = min(dot(sight, normal), -0.02);
    for (int i = 0; i < 2; i++) {
        vec3 side = i == 0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, view.tilt.x, -view.tilt.y);
        footprint += abs(in_hull(hull, vec4(side - sight * (dot(side, normal) / facing), 0.0)));
    }
    return footprint * pixel / hull.scale;
}

vec3 shade(ivec2 pixel, Hit hit, bool even, vec3 sight) {
    Spot spot = spot_of(hit, whole_instance(solids[hit.solid].hull), sight);
    GpuSolid solid = solids[hit.solid];
    vec3 footprint = footprint_of(solid.hull, sight, spot.normal, pixel_spread() * hit.t);
    Surface surface = surface_at(solid, whole_instance(solid.hull), params[afresh(hit.solid)],
                                 spot.point, spot.normal, footprint);
    Shadows shadows = shadows_at(pixel, hit, even, -dot(sight, spot.normal));
    return light_from(hit.solid, shadows, surface, spot.above, sight) *
           max(params[hit.solid].intensity, 1.0);
}

void main() {
    ivec2 pixel = tile_pixel();
    vec3 sight = -normalize(pixel_ray(pixel).slope);
#ifdef TRACED
    seed_chances(ivec3(wall_pixel(pixel), -1));
#endif
    Hit hits[HITS];
    bool even = trace_scouted(pixel, sight, hits);

    vec3 ts = vec3(hits[0].t, hits[1].t, hits[2].t);
    vec3 covers = vec3(hits[0].cover, hits[1].cover, hits[2].cover);
    vec3 presence = vec3(presence_of(hits[0], sight), 0.0, 0.0);
    if (covers.y + covers.z > 0.0)
        presence.yz = vec2(presence_of(hits[1], sight), presence_of(hits[2], sight));
    vec3 shown = shown_of(covers) * presence;
    covers *= presence;
    vec3 zs = max(view.eye.z + ts * sight.z, -6e4);
    vec2 far = shown.z > 0.0 ? vec2(zs.z, covers.z) : vec2(zs.y, covers.y) * float(shown.y > 0.0);
    imageStore(prop_depths, pixel, vec4(zs.x * float(covers.x > 0.0), covers.x, far));

    // Registers are short from here on, so each hit's solid and its share of the pixel have one.
    uvec3 words = uvec3(hits[0].solid, hits[1].solid, hits[2].solid) |
                  NO_SOLID * uvec3(equal(shown, vec3(0.0))) | uvec3(shown * 65535.0 + 0.5) << 16;
    vec3 light = vec3(0.0);
    // A work group shades one solid at a time, so that its threads share all that describes it.
    for (uint i = tile_from(); i < tile_to(); i++) {
        uint solid = tile_words[i];
        while (any(equal(words & NO_SOLID, uvec3(solid)))) {
            int n = (words.x & NO_SOLID) == solid ? 0 : (words.y & NO_SOLID) == solid ? 1 : 2;
            Hit hit = Hit(n == 0 ? ts.x : n == 1 ? ts.y : ts.z, 1.0, solid); // faster than ts[n]
            vec3 shaded = shade(pixel, hit, even, -normalize(pixel_ray(pixel).slope));
            float share = float((n == 0 ? words.x : n == 1 ? words.y : words.z) >> 16) / 65535.0;
            light += share * shaded / (1.0 + (1.0 - share) * EVENING * strength(shaded));
            words |= NO_SOLID * uvec3(equal(ivec3(n), ivec3(0, 1, 2)));
        }
    }
    lay_over_canvas(pixel, light, max(1.0 - dot(vec3(words >> 16), vec3(1.0)) / 65535.0, 0.0));
}
