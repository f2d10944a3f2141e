// What the ray of a block of pixels finds out for theirs.
#include "solid/lamps.glsl"
#include "solid/trace.glsl"

const float EVEN_RADIUS = 2.5; // blocks: that of the tightest curve in an even surface
const float APPROACH = 16.0;   // pixels over a surface, by which it has first come near a scout
// Of such a ball that must fit: on a smooth thing, and on one so rough that no error would show.
const vec2 FITTING = vec2(0.95, 0.45);

// Where a ray shows several solids, the texels of each two by two share them out.
Hit chosen(Hit hits[HITS], ivec2 texel) {
    vec3 shown = shown_of(vec3(hits[0].cover, hits[1].cover, hits[2].cover));
    Hit last = shown.z > 0.0 ? hits[2] : shown.y > 0.0 ? hits[1] : hits[0];
    Hit middle = shown.z > 0.0 ? hits[1] : hits[0];
    ivec2 odd = texel & 1;
    return odd.x != odd.y ? last : odd.x == 1 ? middle : hits[0];
}

bool is_alone(uint solid, vec3 point, float reach) {
    bool alone = true;
    for (uint i = tile_from(); i < tile_to() && alone; i++) {
        Hull hull = solids[tile_words[i]].hull;
        if (tile_words[i] != solid && hull_gap(hull, point) < reach)
            alone = instance_distance(whole_instance(hull), point) > reach;
    }
    return alone;
}

// A surface is even where a ball fits against it on both sides, so that it has no crease, slit or
// stud that the scouts could miss. `lead` is as in Shadows.
bool is_even(ShapeInstance instance, Spot spot, Hit hit, vec3 sight, float lead) {
    float pixel = pixel_spread() * hit.t;
    float radius = EVEN_RADIUS * float(1 << shadow_shift) * pixel;
    vec2 sums = vec2(0.0); // the gap at the spot, which fire may have sunk, and its slope
    for (int i = 0; i < rolled(2); i++) {
        float side = i == 0 ? radius : -radius;
        sums += vec2(0.5, 0.5 / side) * instance_distance(instance, spot.point + side * spot.normal);
    }
    float mottle = params[hit.solid].mottle;
    return hit.cover >= 1.0 && sums.y > mix(FITTING.x, FITTING.y, mottle * mottle) &&
           T_ROUNDING < 0.5 * pixel_spread() &&
           sums.x - lead * dot(sight, spot.normal) < APPROACH * pixel;
}
