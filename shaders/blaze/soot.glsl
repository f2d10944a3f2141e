// The light of the smoke along one run of a ray. A program that defines FINE has rays that are
// closer than the fine cells, and draws what lies between them.
#include "blaze/fireball.glsl"
#include "blaze/wisps.glsl"

layout(binding = UNIT_SHINE) uniform sampler3D shine;
layout(location = 3) uniform float soot_glow; // its radiance at temperature 1, at `fill` 0.5

#ifdef BILLOWING
const bool HAS_BILLOWS = true;
#else
const bool HAS_BILLOWS = false; // a software renderer would pay for them even where there are none
#endif
#ifdef FINE
const bool IS_FINE = true;
#else
const bool IS_FINE = false;
#endif

const float SOOT_DENSITY = 20.0; // for a stage unit of soot
const float SOOT_FREE = 0.33;    // young fuel in which none has formed yet
const vec2 SHEER = vec2(0.55, 0.9); // youth, over which a rolling fire shows its sheets instead
const float HOT_CLEAR = 0.85;    // of thin smoke, which shows only once it has left the flames

const float GLOW_POWER = 11.0;           // of the temperature, which its radiance goes with
const float HOTTEST = 0.76;              // that shows, or one ray could outshine its neighbours
const float OPEN_GLOW = 0.03;            // over an open flame, whose tongues it would cap
const float OPEN_CORE = 0.3; // of the core's colour there, which so dimly looks like paint
const float THICK_GLOW = 1.8;            // in thick slices, which average its hottest folds away
const vec2 SOOT_PURITY = vec2(0.9, 4.0); // as purified() takes it
// Light at which it keeps half of the core's colour. That would look khaki, dimmed by soot.
const float REDDENING = 0.4;

// shine.comp's shadows are as coarse as the air's cells. A billow's own relief is added to them:
// it is lighter where the smoke thins toward the light, a cell away.
const float RELIEF = 1.3;
const float THIN_RELIEF = 0.15; // of that in thin smoke, which would look embossed
const float OUTSHONE = 0.4; // alight_at(), where light on soot would only turn its glow pink
const float GLARE = 0.2; // holds its highlights back, for smoke has no gloss

// What billows do to dense smoke, and to a fireball's. All but the first are exponents: for a unit
// of hollow, or of facing the light.
const vec2 DENSER = vec2(1.6, 2.6);
const vec2 CARVING = vec2(2.6, 3.6);
const float SHADING = 0.9;
const float CREASE_SHADE = 0.6;
const float CREASE_HEAT = 0.6;
const float REACH = 0.45 * float(BILLOW_REACH); // cells: they would be cut off by dead bricks
const float HAZE = 0.01;          // soot
// What is drawn out past the smoke's edge is this thin, or it would break off in hard crumbs.
const vec2 FRINGE = vec2(0.05, 0.7);
const float FRAYING = 0.6; // soot where it stands, against that which it is drawn from
const float THIN_BILLOWS = 0.1;   // thin smoke has this share of them
const float COARSE_BILLOWS = 0.5; // and so has a grid in which only the largest show

struct Smoke {
    vec3 light;
    vec3 glow; // of hot soot: in all, in the core's colour, and in the base's
    float clear;
    vec4 last;     // the gas at the last stride
    vec2 lighting; // toward the light, across the picture
    float base_height;
    float rooting; // as rooting_of()
    float veil;    // as Mark has it, at the last stride
};

Smoke no_smoke(Ray ray) {
    vec2 column = column_of(ray);
    Smoke smoke = Smoke(vec3(0.0), vec3(0.0), 1.0, vec4(0.0), lighting_of(column), 0.0, 0.0, 0.0);
    if (HAS_BILLOWS) {
        Palette manner = palette_at(column);
        smoke.base_height = manner.base_height;
        smoke.rooting = rooting_of(manner);
    }
    return smoke;
}

mat3 soot_glows(Ray ray) {
    Palette manner = palette_at(column_of(ray));
    Hues colors = hues_at(column_of(ray));
    vec3 hotter = (colors.core - colors.tip) * mix(1.0, OPEN_CORE, manner.lift);
    return mat3(colors.tip, hotter, colors.base) *
           (soot_glow * (0.5 + manner.fill) * (has_thick_slices() ? THICK_GLOW : 1.0) *
            colors.glow * mix(1.0, OPEN_GLOW, manner.lift));
}

// Its light, and the share that it hides.
vec4 smoke_seen(Smoke smoke, mat3 glows) {
    float level = smoke.glow.x * max(glows[0].r, max(glows[0].g, glows[0].b));
    smoke.glow.y *= level / (level + REDDENING);
    return vec4(smoke.light + purified(glows * smoke.glow, SOOT_PURITY), 1.0 - smoke.clear);
}

float relief_at(vec3 at, float soot, vec2 lighting) {
    float beside = sample_at(gas, at + vec3(lighting, 0.1)).z;
    return exp(RELIEF * (soot - beside) / (soot + beside + 0.02));
}

// As Smoke.glow has it. Heat lasts in the creases, since what stands out has cooled.
vec3 glow_of(vec4 here, float hollow) {
    float heat = min(here.y * exp(CREASE_HEAT * hollow), HOTTEST);
    return pow(heat + 1e-4, GLOW_POWER) * vec3(1.0, smoothstep(0.3, 0.85, heat), 0.0);
}

// Returns the most fuel and soot that it met. `spacing` is that of the rays, in stage units.
vec2 march_smoke(Ray ray, int run, float spacing, inout Smoke smoke) {
    // The gas is carried on from the last step to the frame's own moment.
    vec3 middle = run_point(ray, float(run) + 0.5);
    middle -= since_step * sample_at(travel, middle).xyz;
    vec3 way = -float(RUN) * ray.slope;
    vec4 first = sample_at(shine, middle - 0.25 * way);
    vec4 last = sample_at(shine, middle + 0.25 * way);
    float dense = denseness(max(first.a, last.a));
    float ball = HAS_BILLOWS ? sootiness(max(first.a, last.a)) : 0.0;
    vec2 lighting = mix(smoke.lighting, SKY.xy, ball);
    float billowy = grid.billowing * step(0.01, smoke.clear) *
                    (has_thick_slices() ? COARSE_BILLOWS * dense : mix(THIN_BILLOWS, 1.0, dense));
    bool wispy = IS_FINE && dense < 1.0;
    Billows billows = NO_BILLOWS;
    vec2 most = vec2(smoke.last.x, 0.0);
    for (int i = 0; i < run_strides(); i++) {
        vec3 at = middle + (run_share(i) - 0.5) * way;
        if (HAS_BILLOWS && billowy > 0.0 && i % 2 == 0)
            billows = billows_at(at + way * 0.5 / float(run_strides()), spacing, IS_FINE ? 4 : 2,
                                 ball > 0.0);
        vec4 unmoved = HAS_BILLOWS && billowy > 0.0 ? sample_at(gas, at) : vec4(0.0);
        most.x = max(most.x, unmoved.x); // billows do not move the sheets
        vec3 inward = billows.inward / vec3(grid.cell, grid.cell, grid.thickness);
        at += clamp(billowy * inward, -REACH, REACH);
        float hollow = billowy * billows.hollow;
        vec4 here = sample_at(gas, at);
        // A veil would show the corners of the cells, which four taps round off.
        if (wispy)
            here.z = dot(soot_about(at, 0.18), vec4(0.25));
        vec4 lit = mix(first, last, float(i) / float(run_strides() - 1));
        float sheer = smoke.rooting * smoothstep(SHEER.x, SHEER.y, here.w / (here.x + 1e-3));
        float soot = mix(here.z * (1.0 - smoothstep(0.0, SOOT_FREE, here.w)),
                         here.z + BALL_SOOT * here.x, ball * (1.0 - sheer));
        // Billows have an edge, where the grid has a haze round them.
        float denser =
            has_thick_slices() ? 1.0 : mix(DENSER.x, DENSER.y, ball) * soot / (soot + HAZE);
        float frayed = FRAYING * soot / (FRAYING * soot + unmoved.x + unmoved.z + 1e-5);
        denser *= 1.0 - (1.0 - mix(FRINGE.x, FRINGE.y, ball)) * billowy * frayed;
        soot *= lit.a * exp(-mix(CARVING.x, CARVING.y, ball) * hollow) *
                mix(1.0 - HOT_CLEAR * smoothstep(0.004, 0.05, here.y), denser, dense);
        if (soot > 0.0 && smoke.clear > 0.0) {
            if (wispy) {
                Mark mark = mark_at(at, here.z);
                float from = smoke.last.z > 0.0 ? smoke.veil : mark.veil;
                soot *= mix(wisps_at(at, here.z, from, mark, dense), 1.0, dense);
                smoke.veil = mark.veil;
            }
            float relief = relief_at(at, here.z, lighting * mix(THIN_RELIEF, 1.0, dense));
            // What faces the sky has cooled, so the fire shows under a billow and not on it.
            vec3 glow = glow_of(here, hollow) / max(relief * relief, 0.7);
            float alight = 0.0;
            if (ball > 0.0) {
                alight = alight_at(at, here, hollow, billows.fold, IS_FINE);
                soot *= mix(1.0, ball_density(alight, billows.fold), ball);
                float facing = billowy * billows.facing.z;
                vec3 own = ball_glow(here, alight, hollow, billows.fold, facing, smoke.base_height);
                glow = mix(glow, own, ball);
            }
            float absorbed = smoke.clear * (1.0 - exp(-SOOT_DENSITY * soot * stride_length()));
            float shade =
                exp(SHADING * billowy * dot(billows.facing.xy, lighting) - CREASE_SHADE * hollow);
            shade *= relief * (1.0 - smoothstep(0.0, OUTSHONE, ball * alight));
            shade *= (1.0 + GLARE) / (1.0 + GLARE * shade);
            smoke.light += lit.rgb * (absorbed * shade / max(lit.a, 1e-4));
            smoke.glow += glow * absorbed;
            smoke.clear -= absorbed;
        }
        smoke.last = here;
        most = max(most, vec2(here.x, soot));
    }
    return most;
}
