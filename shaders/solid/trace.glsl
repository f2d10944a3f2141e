// Finds the solids that a pixel shows: the nearest that fills it, and the edges in front of that.
#include "lib/tiles.glsl"
#include "lib/view.glsl"
#include "solid/ash.glsl"

const int HITS = 3;
const int TRACE_STEPS = 96;
const float FAR = 1e9;
const float LEAP_FROM = 3.0, LANDING = 0.1; // pixels from a surface
const float FLATTEST = 0.04;                // the least that a leaping ray nears it in a unit
const float SKIM = 6.0, SKIM_MAX = 0.1;     // pixels, and cores
const float SKIM_LOSS = 0.06;               // of the cover of an edge, at most
const float SIDE_ROUGHNESS = 0.08;          // pixels
const float BEVEL = 0.004;                  // in the solid's own units

struct Hit {
    float t; // from the eye
    float cover;
    uint solid;
};

const Hit MISS = Hit(FAR, 0.0, 0u);
const Hit MISSES[HITS] = {MISS, MISS, MISS};

// One ray scouts for each block of pixels. It finds how far all of theirs can go before they come
// near anything, so that they start from there.
struct Stretch {
    float from, to; // that is left to trace
    float breadth;  // pixels from this ray, within which the others lie with their edges
    float clear;    // how far those can go
};

// A pixel's side, for each unit of its ray.
float pixel_spread() {
    return pixel_size() / view.distance;
}

// Keeps the nearest in order. The last place goes to one that fills the pixel, or edges could
// crowd it out and leave a hole.
void keep(inout Hit hits[HITS], Hit hit) {
    for (int i = 0; i < HITS; i++) {
        bool fuller = hit.cover >= 1.0 && hits[i].cover < 1.0;
        bool emptier = hit.cover < 1.0 && hits[i].cover >= 1.0;
        bool takes = i < HITS - 1 ? hit.t < hits[i].t : fuller || (!emptier && hit.t < hits[i].t);
        Hit displaced = takes ? hits[i] : hit;
        hits[i] = takes ? hit : hits[i];
        hit = displaced;
    }
}

// A ray that skims a surface goes further than its gap. Where it is about to cover its pixel, it
// does so only if that gap hardly changes, or it would step over its nearest point to a corner.
float stride_for(Hull hull, float gap, float nearing, float pixel) {
    float spare = max(gap - 1.2 * pixel, SKIM_LOSS * pixel);
    return clamp(spare / (abs(nearing) + 1e-6), gap, gap + min(SKIM * pixel, SKIM_MAX * hull.core));
}

// A ray that passes within a pixel of the surface and leaves it again has met an edge, which covers
// the pixel by how near it came.
void trace(uint index, vec3 direction, inout Hit hits[HITS], inout Stretch stretch) {
    float spread = pixel_spread();
    Hull hull = solids[index].hull;
    float margin = spread * (length(in_hull(hull, vec4(view.eye, 1.0))) + length(hull.half_size));
    vec2 span = hull_span(hull, view.eye, direction, margin * stretch.breadth);
    float t = max(span.x, stretch.from);
    float end = min(span.y, stretch.to);
    if (t >= end)
        return;
    ShapeInstance instance = whole_instance(hull);
    Hit edge = MISS, nearest = MISS;
    bool struck = false;
    // A mask's sides run along every ray. Running out of steps beside one is no hit, and its edge
    // is at the front, not wherever rounding brings the ray nearest.
    bool tapers = instance.gpu.taper.xyz != vec3(0.0);
    float nearer = tapers ? SIDE_ROUGHNESS : 0.0;
    // A glancing ray would creep the last pixels, so once it leaps to where its last two gaps
    // point. Unless it lands on the surface, it goes back.
    vec2 last = vec2(-FAR, 1.0); // the gap before, and the stride since
    float back = 0.0;           // while it leaps, where it would have stepped to; afterwards -1
    for (int i = 0; t < end && !struck; i++) {
        float pixel = spread * t;
        vec3 point = view.eye + t * direction;
        float gap = instance_distance(instance, point);
        // The gap in a burnt hole is no true distance, so a scout goes by the whole shape.
        float skimmed = clamp(last.y - last.x, 0.0, SKIM * pixel);
        if (gap < (stretch.breadth + LEAP_FROM) * pixel || i >= TRACE_STEPS)
            stretch.clear = min(stretch.clear, t - skimmed - stretch.breadth * pixel);
        gap = burnt_gap(hull, instance, point, gap, 2.0 * pixel, true);
        float cover = 1.0 - gap / pixel;
        if (back > 0.0) {
            struck = abs(gap) < LANDING * pixel;
            t = struck ? t + gap : back;
            back = -1.0;
            continue;
        }
        struck = cover > 0.97 || (i >= TRACE_STEPS && cover > -3.0 && !tapers);
        edge = cover < 0.0 && nearest.cover > edge.cover ? nearest : edge;
        nearest = cover > nearest.cover + nearer ? Hit(t, cover, index) : nearest;
        float nearing = (last.x - gap) / last.y;
        float least = pixel * (i < TRACE_STEPS ? 0.3 : float(i));
        float stride = max(stride_for(hull, gap, nearing, pixel), least);
        last = vec2(gap, struck ? gap : stride);
        bool leaps = back == 0.0 && !struck && gap < LEAP_FROM * pixel && nearing > FLATTEST &&
                     t + gap / nearing < end;
        back = leaps ? t + last.y : back;
        t += leaps ? gap / nearing : last.y;
    }
    edge = !struck && nearest.cover > edge.cover ? nearest : edge;
    edge.cover *= hull.opacity;
    keep(hits, edge);
    keep(hits, struck ? Hit(max(t, view.nearest), hull.opacity, index) : MISS);
    stretch.to = struck && hull.opacity >= 1.0 ? t : stretch.to;
}

// Traces one solid of this work group's tile if `only`, and else all the others.
void trace_tile(vec3 sight, uint solid, bool only, inout Hit hits[HITS], inout Stretch stretch) {
    for (uint i = tile_from(); i < tile_to(); i++) {
        if (only == (solid == tile_words[i]))
            trace(tile_words[i], sight, hits, stretch);
    }
}

// The share of the pixel that each hit gives its light to.
vec3 shown_of(vec3 covers) {
    return covers * vec3(1.0, 1.0 - covers.x, (1.0 - covers.x) * (1.0 - covers.y));
}

// A point of a solid that the eye sees.
struct Spot {
    vec3 point;
    vec3 normal;
    vec3 above; // a little way off it, where light is taken
};

Spot spot_of(Hit hit, ShapeInstance instance, vec3 sight) {
    Hull hull = solids[hit.solid].hull;
    vec3 point = view.eye + hit.t * sight;
    float reach = max(max(pixel_spread() * hit.t, hull.grain), BEVEL * hull.scale);
    vec3 normal =
        normalize(instance_surface(instance, point, 0.577 * reach).xyz + vec3(0.0, 0.0, 1e-9));
#ifdef TRACED
    reach = max(hull.grain, BEVEL * hull.scale); // a whole pixel would bring a near fire nearer
#endif
    return Spot(point, normal, point + reach * normal);
}
