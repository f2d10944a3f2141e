// One spark: when and where it was born, and where the air has taken it since.
#include "lib/emitter.glsl"
#include "lib/hash.glsl"
#include "lib/noise.glsl"
#include "sparks/shared.h"

layout(std430, binding = BUFFER_ITEMS) readonly buffer Showers {
    Shower showers[];
};
// From where an instance is to where it was, at even steps into the past.
layout(std430, binding = BUFFER_OWN) readonly buffer Marks {
    vec4 marks[];
};

// Chance and eddies belong to the stage, so that a cloud of sparks holds still as the camera moves.
layout(location = 2) uniform vec2 orbit;  // cosine and sine
layout(location = 3) uniform vec4 camera; // its target and zoom

mat3 stage_to_view() {
    return mat3(orbit.x, 0.0, orbit.y, 0.0, 1.0, 0.0, -orbit.y, 0.0, orbit.x);
}

const float TURN = 6.2831853;
const uint GOLDEN_STEP = 0x9e3779b9u;

const vec2 RAGGED = vec2(0.1, 0.4);    // turbulence, over which a burst is no longer an even shell
const float CLUMP_SCALE = 0.3;         // noise tiles to the radius
const vec2 CLUMPING = vec2(0.2, 0.25); // of a spark's direction, and of the logarithm of its speed
const float LAGGING = 0.5;             // of that speed, at most
const vec2 SIZES = vec2(0.45, 1.5);    // of the specks, and of the heaviest
const float RARITY = 4.0;              // of those, as a power
const float FALLING = 3.0;             // as `lift`

struct Life {
    float age; // seconds; outside 0..span while its slot is empty
    float span;
    uint seed;
};

Life life_in(Shower shower, uint slot, float lifetime) {
    float lives = shower.part_life + float((slot * GOLDEN_STEP + shower.seed) >> 8u) / 16777216.0;
    bool steady = shower.burst_age < 0.0;
    uint generation = steady ? shower.whole_lives + uint(lives) : 0u;
    uint seed = hash(hash(shower.seed + slot) + generation);
    float share = mix(2.0 * MEAN_LIFE - 1.0, 1.0, random(seed));
    float wait = random(seed + 1u) * (1.0 - share);
    return Life(steady ? (fract(lives) - wait) * lifetime : shower.burst_age + 0.01 - 0.03 * wait,
                share * lifetime, seed);
}

// The last one that was laid before a spark's birth.
vec4 birth_mark(Shower shower, float age) {
    float along = age * shower.marks_a_second - shower.first_lag + 1.0;
    return marks[shower.first_mark + min(uint(max(along, 0.0)), shower.mark_count - 1u)];
}

vec3 trail_offset(Shower shower, float age) {
    if (shower.strewn > 0u)
        return birth_mark(shower, age).xyz;
    if (shower.mark_count == 0u)
        return shower.shift;
    float along = age * shower.marks_a_second - shower.first_lag;
    uint mark = min(uint(max(along, 0.0)), shower.mark_count - 2u);
    vec3 later = marks[shower.first_mark + mark].xyz;
    if (along < 0.0)
        return later * (1.0 + along / shower.first_lag);
    return mix(later, marks[shower.first_mark + mark + 1u].xyz, along - float(mark));
}

struct Spark {
    vec3 origin;
    vec3 velocity; // at birth
    vec3 terminal; // the velocity that it settles to
    float drag;
    float weight; // about 1; heavy ones are larger, fly straighter and glow longer
    vec3 flutter; // its own place in the noise
};

Spark spark_of(Shower shower, Params p, Life life) {
    Spark spark;
    spark.origin = emit_point(shower.instance, shower.emit_box, random3(life.seed + 2u)) +
                   trail_offset(shower, life.age);

    vec3 chance = random3(life.seed + 3u);
    float up = 2.0 * chance.x - 1.0;
    vec3 way = vec3(sqrt(1.0 - up * up) * vec2(cos(TURN * chance.y), sin(TURN * chance.y)), up);
    float vigour = random(life.seed + 4u);
    float pace = shower.burst_age < 0.0 ? chance.z * (0.3 + chance.z) : 1.05 - pow(chance.z, 2.5);
    // In rough air a burst throws uneven clumps: a few heavy sparks that fall, among many specks.
    float ragged = shower.burst_age < 0.0 ? 0.0 : smoothstep(RAGGED.x, RAGGED.y, p.turbulence);
    if (ragged > 0.0) {
        vec4 clump = ragged * noise(CLUMP_SCALE * way + random3(shower.seed));
        way = normalize(way + CLUMPING.x * (clump.xyz + clump.wxy) + 1e-5);
        pace *= exp(CLUMPING.y * clump.w) * (1.0 - LAGGING * ragged * random(life.seed + 10u));
    }
    spark.velocity =
        shower.jet * (1.15 - 0.6 * vigour * vigour) + stage_to_view() * way * shower.spread * pace;

    float bulk = life.span / p.lifetime * (0.4 + 0.6 * random(life.seed + 5u));
    float rare = pow(random(life.seed + 11u), RARITY);
    spark.weight = (0.35 + 1.5 * bulk * bulk) * mix(1.0, mix(SIZES.x, SIZES.y, rare), ragged);
    spark.drag = p.drag * (1.25 - 0.3 * spark.weight);
    float lift = p.lift - FALLING * ragged * rare;
    spark.terminal = shower.wind + vec3(0.0, lift * p.scale / spark.drag, 0.0);
    spark.flutter = random3(life.seed + 6u);
    return spark;
}

vec3 spark_place(Shower shower, Params p, Spark spark, float age) {
    float coasted = (1.0 - exp(-spark.drag * age)) / spark.drag;
    float carried = age - coasted;
    vec3 flown = spark.velocity * coasted + spark.terminal * carried;

    float pull = shower.steer_strength * age * age / (0.25 + age);
    vec3 to_point = shower.steer_point - spark.origin - flown;
    flown += to_point * (pull > 0.0 ? 1.0 - exp(-1.3 * pull) : pull / (0.3 + length(to_point)));

    // Eddies take neighbours along together, and each spark flutters in them as it tumbles.
    vec3 here =
        0.11 * ((spark.origin / camera.w + flown / p.scale) * stage_to_view() + camera.xyz) +
        shower.eddy_offset;
    vec3 eddy = noise(here).xyz;
    eddy += 0.33 * noise(3.0 * here + 0.03 * eddy).xyz;
    vec3 flutter = noise(spark.flutter + vec3(0.17, 0.26, 0.11) * age / sqrt(spark.weight)).xyz;
    float loose = p.turbulence * p.scale * carried / (0.6 + carried) * exp(-0.6 * max(pull, 0.0));
    return spark.origin + flown + loose * stage_to_view() * (0.2 * eddy + 0.08 * flutter);
}
