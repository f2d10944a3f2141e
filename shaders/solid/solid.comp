// Draws the solids of a tile, and notes their depth for the effects that follow.
#include "lib/canvas.glsl"
#include "lib/tiles.glsl"
#include "solid/light.glsl"
#include "solid/trace.glsl"

layout(binding = 1) writeonly uniform image2D prop_depths;

const float BEVEL = 0.004; // in the solid's own units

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

vec3 shade(Hit hit, vec3 sight, float spread) {
    GpuSolid solid = solids[hit.solid];
    Params p = params[hit.solid];
    ShapeInstance instance = whole_instance(solid.hull);
    vec3 point = view.eye + hit.t * sight;
    float pixel = spread * hit.t;
    float reach = max(max(pixel, solid.hull.grain), BEVEL * solid.hull.scale);
    vec3 normal = normal_at(instance, point, reach);
    Surface surface =
        surface_at(solid, instance, p, point, normal, footprint_of(solid.hull, sight, normal, pixel));
    return max(p.intensity, 1.0) *
           light_from(solid.hull, instance, p, surface, point + reach * normal, normal, sight);
}

void main() {
    ivec2 pixel = tile_pixel();
    vec3 sight = -normalize(pixel_ray(pixel).slope);
    float spread = pixel_size() / view.distance;
    Hit hits[HITS] = {MISS, MISS, MISS};
    float limit = FAR;
    for (uint i = tile_from(); i < tile_to(); i++)
        trace(tile_words[i], sight, spread, hits, limit);

    vec3 light = vec3(0.0);
    float clear = 1.0;
    vec4 depths = vec4(0.0);
    for (int i = 0; i < HITS && hits[i].cover > 0.0 && clear > 0.0; i++) {
        Hit hit = hits[i];
        // An edge is evened out as the tone curve will show it, or a bright one would stay jagged.
        vec3 shaded = shade(hit, sight, spread);
        light += clear * hit.cover * shaded / (1.0 + (1.0 - hit.cover) * 0.3 * strength(shaded));
        clear *= 1.0 - hit.cover;
        vec2 depth = vec2(max(view.eye.z + hit.t * sight.z, -6e4), hit.cover);
        depths = i == 0 ? vec4(depth, 0.0, 0.0) : vec4(depths.xy, depth);
    }
    lay_over_canvas(pixel, light, clear);
    imageStore(prop_depths, pixel, depths);
}
