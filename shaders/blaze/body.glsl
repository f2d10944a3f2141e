// The thin flame that clings to a burning shape, and the char that shows through it on a thick one.
#include "blaze/charred.glsl"
#include "blaze/shared.h"
#include "lib/instance.glsl"
#include "lib/noise.glsl"
#include "lib/view.glsl"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Bodies {
    GpuBody bodies[];
};

layout(location = 0) uniform float cell; // of the grid

// Of its flame, in sheets.
const float GLOW = 0.11;
const float COARSE_GLOW = 0.35; // where the grid has no slices to spare for flames in front
const vec2 STROKE_GLOW = vec2(0.13, 0.09); // between the tongues on letters, and on bold ones
const float THIN_GLOW = 2.4; // on those too thin for the grid, which have nothing else
const float FINE_PRINT = 0.85; // of that in any grid, or the accents of small letters would be lost

const float MODELLING = 0.8;            // flames gather on its top, which shows its form
const vec2 BULK_STIR = vec2(0.65, 0.05); // how far its flame and its char waver, against a stroke
const vec2 PATCHES = vec2(0.55, 1.7);   // of its glow
const vec3 PATCH_SCALE = vec3(0.4, 0.8, 0.6); // of the licks'

const float CHAR_FRINGE = 0.35; // of that of its flame, for char has a hard edge

// Cells across a thick shape. On any fewer, flames would be too large to leave its char bare.
const vec2 ROOMY = vec2(4.0, 8.0);

// Gas has no room to catch on an accent or a dot, so its own flame makes up for that.
const float ACCENT_GLOW = 0.3;
const float ACCENT_REACH = 0.16; // gauges

const float CLOAKING = 18.0; // how much deeper a ray sees, for each unit by which it clears an edge

const float SPIKES = 0.6;                     // fringes by which a stroke's edge is ragged
const vec3 SPIKE_SCALE = vec3(1.6, 1.2, 1.0); // of the licks'
const float TRAILING = 2.0;                   // fringes

const int STEPS = 24;
const vec3 LICK_SCALE = vec3(2.2, 0.5, 1.0); // noise tiles to the root of the gauge

struct Hit {
    float z;
    float gap; // the least along the ray
};

// Beside an inner edge the hit comes forward by degrees, or that edge would be a hard line.
Hit trace(GpuBody body, ShapeInstance instance, Ray ray, vec2 span) {
    float pace = inversesqrt(dot(ray.slope, ray.slope));
    float least = max(0.5 * body.fringe, (span.y - span.x) / float(4 * STEPS));
    Hit hit = Hit(span.y, 1e4);
    float cloak = -1e4;
    float z = span.y;
    for (int i = 0; i < rolled(STEPS) && z > span.x && hit.gap > -body.fringe; i++) {
        float gap = instance_distance(instance, ray.origin + ray.slope * z);
        hit = Hit(gap < hit.gap && hit.gap > 0.0 ? z - min(gap, 0.0) : hit.z, min(gap, hit.gap));
        cloak = max(cloak, z - CLOAKING * max(gap, 0.0));
        z -= max(abs(gap), least) * pace;
    }
    return Hit(max(hit.z, cloak), hit.gap);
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

// Where a ray has met a body, and what the flames' noise is there.
struct Skin {
    vec3 point;
    vec3 normal;
    float facing;
    float licks;
    float patches;
};

float thinness_of(GpuBody body) {
    return thinness(body.stroke, cell) * (1.0 - body.bulk);
}

// How far it is thick enough to show char.
float charring(GpuBody body) {
    return body.bulk * (1.0 - thinness_of(body));
}

// In sheets.
float glow_of(GpuBody body, ShapeInstance instance, Skin skin) {
    float coarse = smoothstep(0.02, 0.035, cell), thin = thinness_of(body);
    float rounded =
        mix(GLOW, COARSE_GLOW, coarse) / (0.6 * skin.facing + 0.6) * exp(MODELLING * skin.normal.y);
    float print = FINE_PRINT * (1.0 - smoothstep(0.02, 0.03, body.stroke)) * (1.0 - body.bulk);
    float stroke = mix(STROKE_GLOW.x, STROKE_GLOW.y, boldness(body.stroke));
    float glow = mix(mix(stroke, 0.52 * COARSE_GLOW, coarse), rounded, body.bulk);
    glow = mix(glow, THIN_GLOW * (1.0 - 0.25 * coarse), max(thin * thin, print));
    float accented = body.text * (1.0 - max(max(body.bulk, print), max(thin * thin, coarse)));
    if (accented > 0.0)
        glow += ACCENT_GLOW * accented * aloneness(body, instance, skin.point);
    glow *= exp(skin.licks * mix(1.3 - 0.8 * thin * thin, 1.1, body.bulk));

    // Fire takes a thick shape in broad patches that climb it, and leaves it dark between them.
    float charred = charring(body);
    glow *= mix(1.0, mix(PATCHES.x, PATCHES.y, smoothstep(-0.7, 1.3, skin.patches)), charred);
    if (charred > 0.0) {
        float bare = charred_glow(instance, skin.point, skin.normal, skin.facing, skin.patches);
        glow = mix(glow, bare, charred);
    }
    return glow;
}

// As body.comp writes it.
vec4 shade(GpuBody body, Ray ray) {
    vec2 span = ray_span(ray, body.low, body.high);
    if (span.x >= span.y)
        return vec4(0.0);
    body.bulk *= smoothstep(ROOMY.x, ROOMY.y, body.gauge / cell);
    body.fringe = mix(body.fringe, max(CHAR_FRINGE * body.fringe, char_pixel()), charring(body));
    vec3 scale = LICK_SCALE * inversesqrt(body.gauge);
    vec3 own = ray.origin + ray.slope * body.centre.z - body.centre;
    vec4 lick = noise(own * scale + body.drift);
    float stirred = mix(BULK_STIR.x, BULK_STIR.y, smoothstep(0.0, 0.6, charring(body)));
    float wavering = body.stir * body.fringe * mix(1.0, stirred, body.bulk);
    ray.origin.xy += lick.xy * vec2(0.3, 0.6) * wavering;
    float lettered = body.stir * (1.0 - body.bulk);
    float spike = max(noise(own * scale * SPIKE_SCALE + body.drift.zyx).w, 0.0);
    ray.origin.y -= lettered * body.fringe * SPIKES * (spike - 0.3);

    ShapeInstance instance = instance_at(body.instance);
    Hit hit = trace(body, instance, ray, span);
    if (hit.gap > (1.0 + TRAILING) * body.fringe)
        return vec4(0.0);
    vec3 point = ray.origin + ray.slope * hit.z;
    // Within a stroke, it would change nothing.
    vec3 normal = body.bulk > 0.0 || hit.gap > 0.0 ? normal_at(body, instance, point) : vec3(0.0);
    // A stroke's flame trails off upward, or there would be a level seam where its tongues begin.
    float trail = TRAILING * min(lettered * (0.4 + spike), 1.0) * smoothstep(0.3, 1.0, normal.y);
    float gap = min(hit.gap, hit.gap / (1.0 + trail));
    float cover = body.presence * (1.0 - smoothstep(-body.fringe, body.fringe, gap));
    float facing = clamp(dot(normal, normalize(ray.slope)), 0.0, 1.0);
    // Licks stand upright even on a roof, where noise that lay on it would be seen as ripples.
    vec3 bent = own + vec3(0.0, 0.0, 0.4 * (hit.z - body.centre.z)) +
                mix(0.04, 0.025, body.bulk) * lick.xyz * body.gauge;
    float licks = 0.4 * lick.w + 0.3 * noise(2.0 * (bent * scale + body.drift)).w;
    float patches = noise(bent * scale * PATCH_SCALE + body.drift.zyx).w + 0.8 * licks;
    float glow = glow_of(body, instance, Skin(point, normal, facing, licks, patches));
    // Only its outer rim lets fire through. One that lies over more of it would be a bright line.
    float solid = max(smoothstep(0.0, 0.4, facing), step(hit.gap, -body.fringe));
    float hides = cover * body.bulk * mix(0.7, 1.0, solid);
    return vec4(cover * cover * glow, hit.z, hides, cover);
}
