// Finds the solids that a pixel shows: the nearest that fills it, and the edges in front of that.
#include "lib/view.glsl"
#include "solid/ash.glsl"

const int HITS = 3;
const int TRACE_STEPS = 96;
const float FAR = 1e9;
const float SIDE_ROUGHNESS = 0.08; // pixels

struct Hit {
    float t; // from the eye
    float cover;
    uint solid;
};

const Hit MISS = Hit(FAR, 0.0, 0u);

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

// `spread` is a pixel's side for each unit of the ray. A ray that passes within a pixel of the
// surface and leaves it again has met an edge, which covers the pixel by how near it came.
void trace(uint index, vec3 direction, float spread, inout Hit hits[HITS], inout float limit) {
    Hull hull = solids[index].hull;
    float margin = spread * (length(in_hull(hull, vec4(view.eye, 1.0))) + length(hull.half_size));
    vec2 span = hull_span(hull, view.eye, direction, margin);
    float t = max(span.x, view.nearest);
    float end = min(span.y, limit);
    if (t >= end)
        return;
    ShapeInstance instance = whole_instance(hull);
    Hit edge = MISS, nearest = MISS;
    bool struck = false;
    // A mask's sides run along every ray. Running out of steps beside one is no hit, and its edge
    // is at the front, not wherever rounding brings the ray nearest.
    bool tapers = instance.gpu.taper.xyz != vec3(0.0);
    float nearer = tapers ? SIDE_ROUGHNESS : 0.0;
    for (int i = 0; t < end && !struck; i++) {
        float pixel = spread * t;
        float gap = solid_gap(hull, instance, view.eye + t * direction, 2.0 * pixel, true);
        float cover = 1.0 - gap / pixel;
        struck = cover > 0.97 || (i >= TRACE_STEPS && cover > -3.0 && !tapers);
        edge = cover < 0.0 && nearest.cover > edge.cover ? nearest : edge;
        nearest = cover > nearest.cover + nearer ? Hit(t, cover, index) : nearest;
        t += struck ? gap : max(gap, pixel * (i < TRACE_STEPS ? 0.3 : float(i)));
    }
    edge = !struck && nearest.cover > edge.cover ? nearest : edge;
    edge.cover *= hull.opacity;
    keep(hits, edge);
    keep(hits, struck ? Hit(max(t, view.nearest), hull.opacity, index) : MISS);
    limit = struck && hull.opacity >= 1.0 ? t : limit;
}

// Taken over `reach`, which rounds corners off and so keeps them from aliasing.
vec3 normal_at(ShapeInstance instance, vec3 point, float reach) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(ivec3(i + 3 >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        sum += corner * instance_distance(instance, point + 0.577 * reach * corner);
    }
    return normalize(sum + vec3(0.0, 0.0, 1e-9));
}
