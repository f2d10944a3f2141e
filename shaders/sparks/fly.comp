// Works out the spark in each slot, and draws its streak.
#include "lib/slices.glsl"
#include "sparks/flight.glsl"
#include "sparks/streak.glsl"
#ifdef BLOCKED
#include "sparks/landing.glsl"
#define PLACE(age) landed_place(shower, p, spark, life, landing, age)
#else
#define PLACE(age) spark_place(shower, p, spark, age)
#endif

layout(local_size_x = 64) in;
layout(location = 0) uniform uvec2 shower_span; // from, to
layout(location = 1) uniform vec2 budget;       // `effort` and `light` in sparks/showers.h

const float DULL_RED = 1050.0;                         // kelvin
const float RADIANCE = 9.0;                            // at 2000 K
const float PIXELS_LEAST = 20.0, PIXELS_MOST = 6000.0; // that one spark may touch
const vec3 ASH = vec3(0.008, 0.004, 0.002);
const float SEGMENT_PIXELS = 12.0;
const vec2 STREAKY = vec2(1.5, 4.0); // radii of length, over which a dot becomes a streak
const int SEGMENTS_MAX = 8;

uint shower_holding(uint slot) {
    uint low = shower_span.x, high = shower_span.y;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        bool within = showers[middle].first_slot <= slot;
        low = within ? middle : low;
        high = within ? high : middle;
    }
    return low;
}

// A black body's hue by Wien's law, fitted to linear sRGB with red at 1.
vec3 blackbody(float kelvin) {
    return exp(vec3(0.0, 4000.0, 10500.0) * (1.0 / 6500.0 - 1.0 / kelvin));
}

vec3 radiance(Params p, Spark spark, Life life, float age) {
    float left = 1.0 - age / life.span;
    float start = p.temperature * (0.8 + 0.25 * spark.flutter.x);
    float kelvin = mix(DULL_RED, start, left * (0.75 + 0.25 * left * left));
    float heat = kelvin / 2000.0;
    float turns = age * (3.0 + 9.0 * spark.flutter.y) + spark.flutter.z;
    float twinkle = 1.0 + p.flicker * sin(TURN * turns) * (1.0 - left * left);
    return mix(blackbody(kelvin), p.color, p.tint) * RADIANCE * pow(heat, 3.0) /
           (0.8 + 0.2 * heat * heat) * twinkle * twinkle * smoothstep(0.0, 0.2, left);
}

// How much of it there is, through ignition, dying down and the lulls between flurries.
float presence(Shower shower, Params p, Life life, float slot) {
    float aged = life.age / p.lifetime;
    float lit = smoothstep(0.0, 0.2, 1.2 * shower.ignited - aged);
    float fed = smoothstep(0.0, 0.2, aged + 0.2 - 1.2 * (1.0 - shower.alive)) * sqrt(shower.alive);

    float born = float(shower.whole_lives % 64u) + shower.part_life - aged;
    float gust = noise(vec3(born * 0.375, born / 64.0, random(shower.seed))).w;
    float flurry =
        smoothstep(0.0, 0.3, 1.0 + 0.6 * p.flicker * (gust - 0.6) - 0.7 * random(life.seed + 7u));
    return lit * fed * (shower.burst_age < 0.0 ? flurry : 1.0) * min(shower.slots - slot, 1.0) *
           (1.0 + 2.0 * shower.makeup * sqrt((slot + 0.25) / shower.slots));
}

// It glows dully at first, and then shows only by the light that falls on it.
Params as_flake(Params p, Life life) {
    p.size *= 2.6;
    p.lift = mix(0.7, -0.9, random(life.seed + 9u));
    p.temperature = 1450.0;
    p.flicker = 1.0;
    p.streak *= 0.8;
    p.color = ASH;
    p.tint = smoothstep(0.25, 0.8, life.age / life.span);
    return p;
}

Params as_any_flake(Params p, Life life) {
    return random(life.seed + 8u) < p.flakes ? as_flake(p, life) : p;
}

vec2 pixel_of(vec3 point) {
    return seen_to_pixel(view_seen(point).xy);
}

void main() {
    uint first = showers[shower_span.x].first_slot, end = showers[shower_span.y].first_slot;
    uint index = first + (group_number() * gl_WorkGroupSize.x + gl_LocalInvocationID.x) / lanes;
    if (index >= end)
        return;
    uint number = shower_holding(index);
    Shower shower = showers[number];
    Params p = params[shower.actor];
    uint slot = index - shower.first_slot;
    Life life = life_in(shower, slot, p.lifetime);
    if (life.age <= 0.0 || life.age >= life.span ||
        (shower.strewn > 0u && birth_mark(shower, life.age).w == 0.0))
        return;
    p = as_any_flake(p, life);

    Spark spark = spark_of(shower, p, life);
#ifdef BLOCKED
    // They are read anew for each part of the work, so that none need hold all of them.
    Landing landing = landing_of(showers[number], as_any_flake(params[shower.actor], life), spark, life);
    shower = showers[number];
    p = as_any_flake(params[shower.actor], life);
    shower.gain *= landed_glow(spark, life, landing);
    if (shower.gain <= 0.0)
        return;
#endif
    vec3 head = PLACE(life.age);
    float fineness = inversesqrt(1.0 + float(slot) / COARSE_SLOTS);
    float radius =
        0.5 * p.size * p.scale * spark.weight * sqrt(fineness) * view_seen(head).z / pixel_size();

    // A streak that would touch too many pixels is drawn narrower and shorter, with all its light.
    float pixels = clamp(budget.x * fineness, PIXELS_LEAST, PIXELS_MOST);
    Pen pen = Pen(clamp(radius, THINNEST, max(0.17 * sqrt(pixels), THINNEST)), head.z, 0.0,
                  0.999 * spark.flutter.z, 0.0);
    float longest = pixels / (2.0 * pen.radius);
    float shutter = min(p.streak, life.age);
    vec2 to = pixel_of(head);
    float reach = distance(to, pixel_of(PLACE(life.age - shutter))) + 1e-3;
    shutter *= min(longest / reach, 1.0);
    pen.drawn_out = smoothstep(STREAKY.x, STREAKY.y, min(reach, longest) / pen.radius);
    int segments = clamp(int(min(reach, longest) / SEGMENT_PIXELS) + 1, 1, SEGMENTS_MAX);

    // Were all to land on one pixel, its sum would still fit.
    pen.ceiling = 4.0e9 * fineness / (budget.y * float(segments));

    // The eye makes more of a fast spark than a camera does.
    float area = 3.1416 * radius * radius * pow(1.0 + reach / (2.0 * radius), 0.7);
    float gain = shower.gain * presence(shower, p, life, float(slot)) * view_nearness(head) * area /
                 float(segments);
    vec3 light = gain * radiance(p, spark, life, life.age);
    for (int i = 0; i < segments; i++) {
        float back = float(i + 1) / float(segments);
        vec2 from = pixel_of(PLACE(life.age - shutter * back));
        vec2 segment = from - to;
        from = to + segment * min(2.0 * longest / (float(segments) * length(segment) + 1e-6), 1.0);
        draw_segment(from, to, light, vec2(i + 1, i) / float(segments), pen);
        to = from;
    }
}
