// Marches each pixel's ray through the runs that hold fire, from front to back, and adds the smoke.
// The canvas holds what body.comp wrote, and is given the picture in its place. The program may
// define SMOKE_ALONE.
#include "blaze/grain.glsl"
#include "blaze/light.glsl"
#include "blaze/sheets.glsl"
#include "lib/canvas.glsl"
#include "lib/loops.glsl"
#include "lib/props.glsl"
#include "lib/shutter.glsl"
#include "shutter/opening.glsl"

layout(local_size_x = TILE_GROUP_SIDE, local_size_y = TILE_GROUP_SIDE) in;
layout(binding = UNIT_VEIL) uniform sampler3D veil;
layout(binding = UNIT_RUNS) uniform usampler2D runs;
layout(binding = UNIT_OWN) uniform sampler2D fine_smoke;
layout(location = 1) uniform float smoke_spacing; // of its texels, as seen; 0 if there is none
layout(location = 2) uniform int squash;          // rows of pixels that a ray stands for

const float OPACITY = 0.1;           // of a young sheet
const float OPAQUE = 0.02;           // a ray stops when no more than this shows through
const float FAINTEST = 3e-3;         // sheets in a stride that are worth shading

// What shows of thick smoke is its slow outside. Streaked as the fire within is, it looks brushed.
const float SMOKE_LAG = 0.55; // of that fire's speed

// So it is with the flame on a shape, and more so where embers show through that.
const vec2 BODY_LAGS = vec2(0.7, 0.22);

// Detail that is finer than the cells, in as many octaves as the pixels can show.
const vec3 GRAIN_SCALE = vec3(12.0, 2.5, 1.2); // noise tiles to the stage unit
const float FINEST_GRAIN = 0.04;               // and to the pixel, or it would glitter
const vec3 OCTAVE = vec3(2.9, 2.0, 0.7);
const float WRINKLES = 0.002; // stage units
const float FILAMENTS = 0.1;  // of the light

// Stage units over which a flame fades in: a wild one, and one on a shape that is to be read.
const vec2 ROOTING = vec2(0.1, 0.045);
const float BLUNT_ROOTS = 0.3; // of their light that a letter's roots keep, or accents are lost
const float ROOTED = 0.15; // fuel and heat upstream, at which it has half its light
const float HEAD = 0.45;              // of the way upstream, that it looks downstream
const float HEADED = 0.035;            // fuel there
const vec2 HEADLESS = vec2(0.2, 1.3); // of its light, with none and with plenty
const float BLUNT_HEADS = 0.7;        // of that which a letter is spared, as with its roots
const float UNREAD = 0.85;            // of all that sparing, on a shape that reads without it
// The gleam of a sheet that is seen edge on fades twice as steeply toward both ends, even in a
// letter, or it would close round each tongue like the rim of a bubble.
const float RIM = 0.6;
// The rest of its light makes up for that: in a wild flame, a letter, and one on a solid.
const vec3 RIMLESS_GAINS = vec3(1.1, 1.6, 1.1);

// Runs within a body from which it hides fire. The tongues on its face are thinner than a cell, and
// would lose their sides. A deep slice has gas from far within it, which must not show.
const vec2 SUNK = vec2(0.0, -0.25);
const float SINKING = 0.7; // runs over which that gas fades

const float FACE_GAIN = 0.5; // more light from the flames on a thick shape, which hides the rest

// Two props and a body: how far along the ray each is, in runs, and the share that it hides.
struct Hiding {
    vec3 runs;
    vec3 covers;
};

struct Sight {
    vec3 shares;  // as shares_of()
    float hidden; // the share of the smoke's light that fire hides
    float clear;
};

// The smoke in front of a depth, in runs.
vec4 veil_at(vec2 place, float run) {
    return textureLod(veil, vec3(place, (run + 0.5) / float(run_count() + 1)), 0.0);
}

// All the smoke on a pixel's ray.
vec4 smoke_at(vec2 seen, vec4 veiled) {
    if (smoke_spacing == 0.0)
        return veiled;
    vec2 place = seen / (smoke_spacing * vec2(textureSize(fine_smoke, 0))) + 0.5;
    return mix(veiled, expanded(textureLod(fine_smoke, place, 0.0)), grid.billowing);
}

// The part of that which lies in front of a depth.
vec4 smoke_before(vec2 place, float run, vec4 whole, vec4 veiled) {
    vec4 part = veil_at(place, run);
    return mix(part, whole, smoothstep(0.6, 1.0, (part.a + 1e-3) / (veiled.a + 1e-3)));
}

float run_at(Ray ray, float z) {
    float depth = view_to_cell(ray.origin + ray.slope * max(z, -1e3)).z;
    return (float(grid.cells.z) - depth) / float(RUN);
}

vec4 fine_grain(vec3 at) {
    float room = FINEST_GRAIN / (GRAIN_SCALE.x * pixel_size());
    vec4 come = sample_at(carried, at);
    vec4 grain = grain_at(at, come, GRAIN_SCALE * vec3(min(vec2(room, sqrt(room)), 1.0), 1.0));
    float finer = smoothstep(0.6, 1.0, room / OCTAVE.x);
    if (finer > 0.0)
        grain += finer * vec4(0.35, 0.35, 0.0, 0.8) * grain_at(at, come, GRAIN_SCALE * OCTAVE);
    return grain;
}

// A flame has no outline at its root: it gives its full light only where there is fire upstream.
// This is the share of that light which it keeps for its root, and for its head.
vec2 rooted_at(vec3 at, vec2 upstream) {
    vec2 near = gas_at(at + vec3(0.35 * upstream, 0.0)).xy;
    vec2 far = gas_at(at + vec3(upstream, 0.0)).xy;
    vec2 fire = vec2(near.x + near.y, far.x + far.y);
    fire /= fire + ROOTED;
    // Nor has it one at its head, where it would look like a skin.
    float ahead = gas_at(at - vec3(HEAD * upstream, 0.0)).x;
    float head = mix(HEADLESS.x, HEADLESS.y, ahead / (ahead + HEADED));
    return vec2(0.04 + (0.6 + fire.y) * fire.x + 0.1 * fire.y, head);
}

// `veiled` is the share that all the smoke on the ray hides.
Sight march(Ray ray, vec2 place, uint burning, Hiding hiding, float veiled) {
    Palette colors = palette_at(column_of(ray));
    Sight sight = Sight(vec3(0.0), 0.0, 1.0);
    vec4 before = vec4(0.0);
    float read = smoothstep(0.15, 0.6, colors.legibility) * (1.0 - UNREAD * colors.rooted);
    float rooting = rooting_of(colors);
    float blunting = 1.0 - BLUNT_ROOTS * read;
    float gain = mix(mix(RIMLESS_GAINS.x, RIMLESS_GAINS.y, read), RIMLESS_GAINS.z, colors.cling);
    float heading = 1.0 - BLUNT_HEADS * read;
    float root = mix(ROOTING.x, ROOTING.y, read) * (3.5 - 2.5 * colors.lift) / grid.cell;
    vec3 sharpness = vec3(vec2(run_strides()), has_thick_slices() ? float(RUN) : 1.0 / SINKING);
    while (burning != 0u && sight.clear > OPAQUE) {
        int run = findLSB(burning);
        burning &= burning - 1u;
        // The gas is carried on from the last step to the frame's own moment.
        vec3 first = run_point(ray, float(run)), last = run_point(ray, float(run + 1));
        vec3 way = sample_at(travel, first).xyz;
        // A flame that is seen end on has its root behind it, and not beside it.
        vec2 upstream = -normalize(way * vec3(1.0, 1.0, grid.stretch) + vec3(0.0, 0.05, 0.0)).xy;
        // Roots vary in upright streaks, which would be stripes across a level flame.
        upstream *= root * mix(colors.root, 1.0, abs(upstream.x));
        first -= since_step * way;
        last -= since_step * sample_at(travel, last).xyz;
        vec4 grain = colors.detail * fine_grain(0.5 * (first + last));
        vec3 wrinkle = vec3(grain.xy * (WRINKLES / grid.cell), 0.0);
        float filament = exp(FILAMENTS * grain.w);
        vec2 veils = vec2(veil_at(place, float(run)).a, veil_at(place, float(run + 1)).a);

        for (int i = 0; i < run_strides(); i++) {
            vec4 next = gas_at(mix(first, last, run_share(i)) + wrinkle);
            vec4 from = before;
            before = next;
            if (max(from.x, next.x) < LEANEST)
                continue;
            vec2 parts = filament * sheets_between(colors, from, next);
            if (parts.x + parts.y < FAINTEST)
                continue;
            float along = sheet_place(from, next);
            vec4 here = mix(from, next, along);
            if (rooting > 0.0) {
                vec2 ends = rooted_at(mix(first, last, run_share(i)), upstream);
                float faced = mix(1.0, ends.x * mix(1.0, ends.y, heading), blunting);
                float tapered = ends.x * ends.y;
                parts *= mix(vec2(1.0), vec2(gain * faced, RIM * tapered * tapered), rooting);
            }
            float depth = float(run) + run_share(i) + (along - 0.5) / float(run_strides());
            vec3 behind = clamp(0.5 + sharpness * (depth - hiding.runs), 0.0, 1.0);
            vec3 shows = 1.0 - hiding.covers * behind;
            float sheets = parts.x + parts.y;
            float absorbed =
                sight.clear * shows.x * shows.y * shows.z * (1.0 - exp(-OPACITY * sheets));
            float youth = youth_of(here);
            float ahead = mix(veils.x, veils.y, run_share(i));
            sight.shares += shares_of(colors, here, youth) * (absorbed * (1.0 - ahead) / OPACITY);
            // A tip that has faded away must not leave its shadow behind.
            absorbed *= min(2.0 * youth, 1.0);
            sight.hidden += absorbed * max(1.0 - ahead / (veiled + 1e-4), 0.0);
            sight.clear -= absorbed;
        }
        before *= float((burning >> run & 2u) != 0u);
    }
    return sight;
}

// What a ray has to pass, besides fire.
struct Passage {
    vec2 point; // as seen
    vec2 place; // in the grid, from 0 to 1
    vec4 body;
    vec4 veiled; // the veil's smoke, in all
};

Passage passage_of(ivec2 pixel) {
    vec2 point = stage_point(block_middle(pixel, ivec2(1, squash)));
    vec2 place = point / (grid.cell * vec2(grid.cells.xy)) + 0.5;
    return Passage(point, place, imageLoad(canvas, pixel), veil_at(place, float(run_count())));
}

Hiding hiding_of(Passage way, Prop prop) {
    Ray seen = seen_ray(way.point);
    float sunk = mix(SUNK.x, SUNK.y, smoothstep(0.02, 0.075, stride_length()));
    return Hiding(
        vec3(run_at(seen, prop.z), run_at(seen, prop.far_z), run_at(seen, way.body.y) + sunk),
        vec3(prop.cover, prop.far_cover, way.body.z));
}

// All but the fire is read again here, so that the march need not hold it.
vec4 picture_of(ivec2 pixel, Sight sight) {
    Passage way = passage_of(pixel);
    Prop prop = prop_over(pixel, squash);
    vec3 hidden = hiding_of(way, prop).runs;
    vec4 smoke = smoke_at(way.point, way.veiled);
    if (prop.cover + prop.far_cover > 0.0) {
        vec4 whole = smoke;
        smoke = mix(smoke, smoke_before(way.place, hidden.y, whole, way.veiled), prop.far_cover);
        smoke = mix(smoke, smoke_before(way.place, hidden.x, whole, way.veiled), prop.cover);
    }
    float skin = way.body.x * prop_lets_through(prop, way.body.y, 0.01) *
                 (1.0 - veil_at(way.place, hidden.z).a);

    Hues colors = hues_at(column_of(grid_ray(seen_ray(way.point))));
    // A blaze that is dimmed away must not leave its shadow behind.
    float presence = min(4.0 * colors.glow, 1.0);
#ifdef SMOKE_ALONE
    return smoke * (1.0 - sight.hidden * presence);
#else
    float charred = way.body.z;
    vec3 shares = sight.shares * (colors.share * (1.0 + FACE_GAIN * charred)) +
                  SKIN_SHARES * ((1.0 - charred) * max(skin, 0.0));
    vec3 light = light_of(colors, shares) + char_light(colors, charred * skin);
    return vec4(light + smoke.rgb * (1.0 - sight.hidden * presence),
                1.0 - mix(1.0, sight.clear, presence) * (1.0 - smoke.a));
#endif
}

void main() {
    ivec2 pixel = open_texel(squash);
    Passage way = passage_of(pixel);
    // The picture lies within a margin of the grid, and gas within a tile of the live ones' edge.
    ivec2 tile = clamp(ivec2(way.place * vec2(tile_counts())), ivec2(0), tile_counts() - 1);
    if (tiles[tile_index(tile)].place.state == 0u && way.body.w == 0.0)
        return;
    uint burning = runs_near(runs, way.place);
    vec2 motion = motion_at(way.place * vec2(grid.cells.xy));
    if (motion != vec2(0.0))
        set_motion(pixel, motion * (1.0 - dot(BODY_LAGS, way.body.wz)) *
                              (1.0 - SMOKE_LAG * way.veiled.a));

    Sight sight = Sight(vec3(0.0), 0.0, 1.0);
    if (burning != 0u) {
        sight = march(grid_ray(seen_ray(way.point)), way.place, burning,
                      hiding_of(way, prop_over(pixel, squash)), way.veiled.a);
    } else if (smoke_at(way.point, way.veiled).a + way.body.w == 0.0) {
        return;
    }
    pixel = ivec2(afresh(uint(pixel.x)), afresh(uint(pixel.y)));
    imageStore(canvas, pixel, clamp(picture_of(pixel, sight), 0.0, BRIGHTEST));
}
