// Lights the smoke: from the fires and from a dim sky, each shadowed by the smoke between.
#include "blaze/cell.glsl"
#include "blaze/source.glsl"
#include "lib/film.h"
#include "lib/light_map.glsl"
#ifdef TRACED
#include "trace/air.glsl"
#endif

layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = UNIT_VELOCITY) uniform sampler3D velocity;
// w: how dense its owner's smoke is; xyz: the light that it scatters, times that.
layout(binding = 3) writeonly uniform image3D shine;

const int TAPS = 5;
const float FIRE_STRIDE = 0.014; // stage units to the first tap; the rest go with the square
const float SKY_STRIDE = 0.016;
const vec2 SHADOWS = vec2(180.0, 120.0);     // from fire and sky, for a stage unit of soot
const vec2 THICK_SHADOWS = vec2(70.0, 30.0); // in thick slices, which have no lit skin in front
const float SKYLIGHT = 0.43;
const float SCATTERED = 0.06;       // the share of it that finds its way into any shadow
const float FIRE_SCATTERED = 0.03;  // the same for firelight
const float WHITE_SCATTERED = 0.16; // so much more in white smoke
const float ONWARD = 0.15;          // and the share that goes five times as deep as the rest
const float DAZZLE = 3.5;           // as to an eye, the sky seems dimmer near a fire
// And it takes on some of the fire's colour, or grey smoke over orange flames would look blue.
const float WARMING = 0.5;
const float FIRELIT = 0.04; // firelight that gives half of that
const float NEAR_FIRELIGHT = 2.0;
const float FAR_FIRELIGHT = 2.4;

// A fireball's crust stays black beside the fire in its folds, which any light on it would veil.
const float CRUST_LIGHT = 0.05; // of what soaks through soot
const float CRUST_FACING = 0.3; // of what falls on it from the fires
const float CRUST_DAZZLE = 12.0;

// A pool is seen edge on, and would be an even grey. No light is scattered into it from below.
const float POOL_DENSITY = 1.2;
const float POOL_SHADOWS = 5.0;
const float POOL_UNSCATTERED = 0.7;
const float POOL_DEPTH = 0.25; // stage units over which it darkens

// Dense soot that is still hot goes on lighting its folds after the flames have gone.
const float SOOT_LIGHT = 2.5; // against a unit of young fuel

float fire_in(vec4 here, float sooty) {
    float hot = smoothstep(0.1, 0.3, here.y) * (1.0 - smoothstep(0.0, 0.12, here.w));
    return max(min(here.w, 0.5), SOOT_LIGHT * sooty * hot);
}

// Along a direction in the air's space: the soot that is met, and the fire that shows through it.
vec2 look(vec3 at, vec3 direction, float stride, float density, float sooty) {
    vec2 found = vec2(0.0);
    float from = 0.0;
    for (int tap = 1; tap <= TAPS; tap++) {
        float to = stride * float(tap * tap);
        vec3 there = at + direction * 0.5 * (from + to + grid.cell) / grid.sides;
        // Smoke goes on beyond the picture's edge, which would otherwise be lit in bands.
        there.xy = clamp(there.xy, vec2(2.0), vec2(grid.cells.xy) - 2.0);
        vec4 here = sample_at(gas, there);
        found.y += fire_in(here, sooty) * exp(-0.5 * found.x) * (to - from) / (0.05 + 2.0 * to * to);
        found.x += density * here.z * (to - from) * (1.0 - smoothstep(0.0, 0.1, here.x));
        from = to;
    }
    return found;
}

// Light that smoke scatters is not lost: some of it goes on, far deeper than a shadow's edge.
// White smoke absorbs none, so its shadows are palest.
float let_through(float shadow, vec3 albedo) {
    return mix(mix(exp(-shadow), exp(-0.2 * shadow), ONWARD), 1.0,
               SCATTERED + WHITE_SCATTERED * albedo.r * albedo.g * albedo.b);
}

void main() {
    Cell cell = this_cell(0);
    vec3 at = vec3(cell.at) + 0.5;
    uint index = min(uint(texelFetch(velocity, cell.at, 0).w), OWNERS - 1u);
    GpuOwner owner = owners[index];
    // A blaze that is dimmed away must not leave its shadow behind.
    float density = owner.soot * owner.lingering * min(4.0 * owner.glow, 1.0);
    if (density == 0.0 || !is_by_gas(cell.at)) {
        imageStore(shine, cell.at, vec4(0.0));
        return;
    }
    Params p = params[index];
    float pooled = pooling(at) * float(p.smoke_lift < 0.0);
    density *= mix(1.0, POOL_DENSITY, pooled);
    vec3 point = cell_to_view(at).xyz;
    Firelight fires = firelight_on_wall(0.5 * view_seen(point).xy / view.half_extent + 0.5);
    vec3 fire = firelight_color(fires, point.z);
    float firelight = max(fire.r, max(fire.g, fire.b));
    float sooty = sootiness(owner.soot);
    vec3 sky = mix(vec3(1.0), (fire + FIRELIT) / (firelight + FIRELIT), WARMING) *
               (SKYLIGHT * p.intensity / (1.0 + mix(DAZZLE, CRUST_DAZZLE, sooty) * firelight));
#ifdef TRACED
    vec4 traced = traced_light_at(point);
    vec3 light = traced.rgb + sky * traced.a;
#else
    vec3 toward = normalize(vec3(fires.toward - vec2(0.0, 0.05), fires.z - point.z));
    vec2 shadow = has_thick_slices() ? THICK_SHADOWS : SHADOWS;
    shadow.y *= mix(1.0, POOL_SHADOWS, pooled);
    vec2 to_fire = look(at, toward, FIRE_STRIDE, shadow.x * density, sooty);
    vec2 to_sky = look(at, SKY, SKY_STRIDE, shadow.y * min(density, 1.0), sooty);
    vec3 own = filmed(mix(p.tip_color, p.core_color, 0.6)) * owner.glow;
    float soaking = mix(1.0, CRUST_LIGHT, sooty);
    float reaching = mix(exp(-1.3 * to_fire.x), 1.0, FIRE_SCATTERED * soaking) *
                     mix(1.0, CRUST_FACING, sooty);
    float floored = pooled * POOL_UNSCATTERED * (1.0 - smoothstep(0.0, POOL_DEPTH, height_of(at)));
    float open = mix(let_through(to_sky.x, p.smoke_color), exp(-to_sky.x), floored);
    vec3 light = own * (NEAR_FIRELIGHT * soaking * (to_fire.y + to_sky.y)) +
                 fire * (FAR_FIRELIGHT * reaching) + sky * open;
#endif
    // It thins toward the grid's front and back, which would show as flat walls.
    float inside = min(at.z, float(grid.cells.z) - at.z) / float(grid.cells.z);
    density *= smoothstep(0.0, 0.15, inside);
    imageStore(shine, cell.at, vec4(p.smoke_color * owner.albedo * light, 1.0) * density);
}
