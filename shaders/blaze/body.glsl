// The thin flame that clings to a burning shape, and the char that takes its place on a thick one.
// Only a program with BURNS has the char.
#include "blaze/charred.glsl"
#include "blaze/flamelets.glsl"
#include "blaze/shared.h"
#include "lib/burn.glsl"
#include "lib/noise.glsl"
#include "lib/view.glsl"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Bodies {
    GpuBody bodies[];
};

// Of its flame, in sheets.
const vec2 STROKE_GLOW = vec2(0.13, 0.09); // between the tongues on letters, and on bold ones
const float COARSE_GLOW = 0.25; // where the grid has no slices to spare for flames in front
const float THIN_GLOW = 1.9;    // on strokes too thin for the grid, which have nothing else
const float FINE_PRINT = 0.8;  // of that in any grid, or the accents of small letters would be lost
const float THINNING = 1.7;     // the power of thinness() that it goes with

// Gas has no room to catch on an accent or a dot, so its own flame makes up for that.
const float ACCENT_GLOW = 0.42;
const float ACCENT_REACH = 0.16; // gauges

const float CLOAKING = 18.0; // how much deeper a ray sees, for each unit by which it clears an edge

// In fringes.
const float WAVERING = 0.38;
const float HEADROOM = 3.5;    // tongues would close a hole that is any lower
const float ROOT_HEIGHT = 1.6; // over which they fade in
const float BURIED = 2.0;      // behind a stroke's face, where its distances are those of its outline

const vec2 UPWARD = vec2(0.45, 0.95); // the sine of the way out; tongues would stand beside a corner

// Small letters have the tongues of larger ones, since finer ones would look like the grain of wood.
const float FINEST = 0.014;  // stage units, of their fringe
const float COARSEST = 1.45; // times their own, or the gaps would break them

const int STEPS = bool(BURNS) ? 40 : 24; // char would smear where a ray fell short of it
const vec3 LICK_SCALE = vec3(2.2, 0.5, 1.0); // noise tiles to the root of the gauge

struct Hit {
    float z;
    float cloak; // the z from which it hides fire
    float gap;   // the least along the ray
};

// Beside an inner edge the cloak comes forward by degrees, or that edge would be a hard line.
Hit trace(GpuBody body, ShapeInstance instance, Ray ray, vec2 span) {
    float pace = inversesqrt(dot(ray.slope, ray.slope));
    float least = max(0.5 * body.fringe, (span.y - span.x) / float(4 * STEPS));
    Hit hit = Hit(span.y, -1e4, 1e4);
    float z = span.y;
    for (int i = 0; i < rolled(STEPS) && z > span.x && hit.gap > -body.fringe; i++) {
        float gap = instance_distance(instance, ray.origin + ray.slope * z);
        hit = Hit(gap < hit.gap && hit.gap > 0.0 ? z - min(gap, 0.0) : hit.z,
                  max(hit.cloak, z - CLOAKING * max(gap, 0.0)), min(gap, hit.gap));
        z -= max(abs(gap), least) * pace;
    }
    return Hit(hit.z, max(hit.z, hit.cloak), hit.gap);
}

vec3 normal_at(GpuBody body, ShapeInstance instance, vec3 point) {
    vec3 slope = instance_surface(instance, point, max(body.grain, 0.5 * body.fringe)).xyz;
    return slope / (length(slope) + 1e-9);
}

// 1 where there is no more of the shape on any side of a point.
float aloneness(GpuBody body, ShapeInstance instance, vec3 point) {
    float gap = 1e4;
    for (int side = 0; side < rolled(4); side++) {
        vec2 aside = vec2(ivec2(side, side + 1) & 1) * float((side & 2) - 1);
        vec3 there = vec3(point.xy + ACCENT_REACH * body.gauge * aside, body.centre.z);
        gap = min(gap, instance_distance(instance, there));
    }
    return smoothstep(-0.03, 0.015, gap / body.gauge);
}

Footing footing_at(GpuBody body, ShapeInstance instance, Ray ray, Hit hit) {
    float gap = hit.gap / body.fringe;
    vec3 point = ray.origin + ray.slope * (hit.cloak - BURIED * clamp(-hit.gap, 0.0, body.fringe));
    vec3 up = vec3(0.0, body.fringe, 0.0);
    float over = instance_distance(instance, point + HEADROOM * up) / body.fringe;
    float under = instance_distance(instance, point - ROOT_HEIGHT * up) / body.fringe;
    return Footing(gap, smoothstep(UPWARD.x, UPWARD.y, (over - gap) / HEADROOM),
                   smoothstep(-0.7, 2.4, under) * smoothstep(0.0, 1.2, under - gap),
                   boldness(body.stroke));
}

// How brightly a stroke's own flame shines, in sheets.
float stroke_glow(GpuBody body, ShapeInstance instance, vec3 point) {
    float coarse = smoothstep(0.02, 0.035, grid.cell);
    float print = FINE_PRINT * smallness(body.stroke);
    float thin = thinness(body.stroke, grid.cell);
    thin = max(pow(thin, THINNING), print);
    float glow = mix(mix(STROKE_GLOW.x, STROKE_GLOW.y, boldness(body.stroke)), COARSE_GLOW, coarse);
    glow = mix(glow, THIN_GLOW * (1.0 - 0.1 * coarse), thin);
    float accented = body.text * (1.0 - max(thin, coarse));
    if (accented > 0.0)
        glow += ACCENT_GLOW * accented * aloneness(body, instance, point);
    return glow;
}

// As body.comp writes it.
vec4 shade(GpuBody body, Ray ray) {
    vec2 span = ray_span(ray, body.low, body.high);
    if (span.x >= span.y)
        return vec4(0.0);
    vec3 own = ray.origin + ray.slope * body.centre.z - body.centre;
    vec4 lick = noise(own * LICK_SCALE * inversesqrt(body.gauge) + body.drift);
    ray.origin.xy += lick.xy * WAVERING * (body.stir * body.fringe);

    ShapeInstance instance = instance_at(body.instance);
    Hit hit = trace(body, instance, ray, span);
    if (hit.gap > FLAMELET_REACH * body.fringe)
        return vec4(0.0);
    vec3 point = ray.origin + ray.slope * hit.z;
    vec4 seen = vec4(0.0, hit.cloak, 0.0, 0.0);
    if (body.bulk < 1.0) {
        float unit = clamp(FINEST, body.fringe, COARSEST * body.fringe);
        Footing footing = footing_at(body, instance, ray, hit);
        if (is_within_reach(footing))
            seen.xw = flamelets(own / unit, body.drift, lick, pixel_size() / unit, footing) *
                      vec2(stroke_glow(body, instance, point), 1.0) * (1.0 - body.bulk);
    }
#if BURNS
    if (body.bulk > 0.0) {
        vec3 normal = normal_at(body, instance, point);
        float facing = clamp(dot(normal, normalize(ray.slope)), 0.0, 1.0);
        vec2 bare = charred(instance, point, normal, facing, hit.gap / body.fringe, lick.w);
        // Only its outer rim lets fire through. One that lies over more of it would be a bright line.
        float solid = max(smoothstep(0.0, 0.4, facing), step(hit.gap, -body.fringe));
        seen.xzw += body.bulk * bare.y * vec3(bare.x * bare.y, mix(0.7, 1.0, solid), 1.0);
    }
#endif
    seen.xzw *= body.presence * vec3(body.presence, 1.0, 1.0);
    return seen;
}
