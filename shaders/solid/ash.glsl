// A solid's shape, less what fire has eaten of it.
#include "lib/burn.glsl"
#include "lib/noise.glsl"
#include "solid/hull.glsl"

const float GONE = 0.85;   // of eaten_at(), past which nothing is left
const float SHRINKING = 0.7; // of its core, before that
const float PITTING = 0.36;  // how rough its char is, in cells of its burn
const float CRUMBLING = 0.3; // stage units from the edge of a hole, for each unit past GONE

// Noise that is about as fine as the burn's cells, and hides them; w has broad patches too.
vec4 ragged_at(Hull hull, vec3 point) {
    vec3 cells = ASKEW * in_hull(hull, vec4(point, 1.0)) / burns[hull.burn].pitch;
    vec4 fine = 0.8 * noise(0.019 * cells) + 0.45 * noise(0.071 * cells.yzx);
    return vec4(fine.xyz, 0.4 * fine.w + noise(0.0065 * cells.zxy).w);
}

BurnSpot ragged_spot(Hull hull, ShapeInstance instance, vec3 point, vec4 ragged) {
    vec3 aside = mat3(hull.axes[0].xyz, hull.axes[1].xyz, hull.axes[2].xyz) * ragged.xyz;
    return spot_at(hull.burn, instance, point + 0.55 * burns[hull.burn].pitch * aside);
}

float eaten_at(Hull hull, BurnSpot spot, vec4 ragged) {
    return 1.6 * hull.ash * smoothstep(0.5, 2.0, spot.wear) *
           (1.0 + clamp(0.2 * ragged.w, -0.35, 0.35));
}

// A hole is at least `clear` wide of anything, so that a ray which passes it sees no edge.
// A shadow can do with less than the `exact` edge. `gap` is that to the whole shape.
float burnt_gap(Hull hull, ShapeInstance instance, vec3 point, float gap, float clear, bool exact) {
#if BURNS
    // Fire only takes away, so further off the whole shape is a safe guide.
    if (hull.ash > 0.0 && gap < 2.0 * clear) {
        vec4 ragged = exact ? ragged_at(hull, point) : vec4(0.0);
        BurnSpot spot = ragged_spot(hull, instance, point, ragged);
        float eaten = eaten_at(hull, spot, ragged);
        gap += min(PITTING * burns[hull.burn].pitch, 0.1 * hull.core) * min(2.0 * spot.wear, 1.0) *
               max(1.5 + ragged.x + ragged.w, 0.0);
        float stride = max(1.5 * burns[hull.burn].pitch, clear);
        gap = max(gap + SHRINKING * hull.core * min(eaten, GONE),
                  min(CRUMBLING * (eaten - GONE) * max(1.0, 40.0 * clear), stride));
    }
#endif
    return gap;
}

float solid_gap(Hull hull, ShapeInstance instance, vec3 point, float clear, bool exact) {
    return burnt_gap(hull, instance, point, instance_distance(instance, point), clear, exact);
}
