// Draws the solids of a tile, and notes their depth for the effects that follow.
#include "lib/canvas.glsl"
#include "solid/light.glsl"

layout(binding = 1) writeonly uniform image2D prop_depths;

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

vec3 shade(ivec2 pixel, Hit hit, vec3 sight) {
    Spot spot = spot_of(hit, whole_instance(solids[hit.solid].hull), sight);
    GpuSolid solid = solids[hit.solid];
    vec3 footprint = footprint_of(solid.hull, sight, spot.normal, pixel_spread() * hit.t);
    Surface surface = surface_at(solid, whole_instance(solid.hull), params[hit.solid], spot.point,
                                 spot.normal, footprint);
    return light_from(pixel, hit, spot, surface, sight) * max(params[hit.solid].intensity, 1.0);
}

void main() {
    ivec2 pixel = tile_pixel();
    vec3 sight = -normalize(pixel_ray(pixel).slope);
    Hit hits[HITS];
    trace_all(sight, hits);

    vec3 light = vec3(0.0);
    float clear = 1.0;
    vec4 depths = vec4(0.0);
    for (int i = 0; hits[0].cover > 0.0 && clear > 0.0; i++) {
        Hit hit = hits[0];
        hits = Hit[](hits[1], hits[2], MISS);
        // An edge is evened out as the tone curve will show it, or a bright one would stay jagged.
        vec3 shaded = shade(pixel, hit, sight);
        light += clear * hit.cover * shaded / (1.0 + (1.0 - hit.cover) * 0.3 * strength(shaded));
        clear *= 1.0 - hit.cover;
        vec2 depth = vec2(max(view.eye.z + hit.t * sight.z, -6e4), hit.cover);
        depths = i == 0 ? vec4(depth, 0.0, 0.0) : vec4(depths.xy, depth);
    }
    lay_over_canvas(pixel, light, clear);
    imageStore(prop_depths, pixel, depths);
}
