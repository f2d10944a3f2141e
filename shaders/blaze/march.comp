// Marches each pixel's ray through the runs that hold fire, from front to back, and adds the smoke.
// The canvas holds what body.comp wrote, and is given the picture in its place.
#include "blaze/colors.glsl"
#include "blaze/grain.glsl"
#include "blaze/ray.glsl"
#include "lib/canvas.glsl"
#include "lib/props.glsl"
#include "lib/shutter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = UNIT_VEIL) uniform sampler3D veil;
layout(binding = UNIT_RUNS) uniform usampler2D runs;

const float RADIANCE = 2.0;  // of the youngest sheet, face on
const float DIMMED = 0.75;
const float SKIN = 0.35;      // of the flame that clings to a shape
const float HIDING = 1.0;
const float OPACITY = 0.1;  // of a young sheet, face on
const float SHEET = 0.07;    // the level of fuel at which it lies
const float EDGE_ON = 1.0;
const float FACE_ON = 0.35;
const float HEATING = 1.0;
const float WARM = 0.2;
const float SHARP = 4.0;
const float FILL = 2.5;      // sheets, for a stage unit of rich fuel
const float FADING = 2.2;    // the power of youth that light goes with
const float FILAMENTS = 0.35;
const float INNER_SHEET = 0.45;
const float INNER = 0.15;
const float EDGE_MAX = 6.0;
const float LEGIBLE = 1.8;
const vec3 GRAIN = vec3(8.0, 3.0, 2.5);
const float WRINKLES = 0.18;
const float CONTRAST = 1.6;
const float DEEPEN = 0.7;
const float SMOOTHING = 0.25; // cells
const float OPAQUE = 0.02;   // a ray stops when no more than this shows through

struct Gas {
    vec4 here;
    float slope; // of the fuel across the picture, for a stage unit
};

// Four taps round off the corners that one would show in a sheet, and give its slope.
Gas gas_at(vec3 at) {
    vec4 a = sample_at(gas, at + SMOOTHING * vec3(-1.0, -1.0, 0.0));
    vec4 b = sample_at(gas, at + SMOOTHING * vec3(1.0, -1.0, 0.0));
    vec4 c = sample_at(gas, at + SMOOTHING * vec3(-1.0, 1.0, 0.0));
    vec4 d = sample_at(gas, at + SMOOTHING * vec3(1.0, 1.0, 0.0));
    return Gas(0.25 * (a + b + c + d),
               length(vec2(d.x - a.x, c.x - b.x)) / (2.83 * SMOOTHING * grid.cell));
}

// The share of the sheet that lies in leaner gas than this.
float sheet_below(float fuel) {
    float level = max(fuel - 0.01, 0.0) / SHEET;
    level = pow(level, SHARP);
    float inner = pow(fuel / INNER_SHEET + 1e-6, 4.0);
    return level / (1.0 + level) + INNER * inner / (1.0 + inner);
}

// How many sheets' worth a stride passes through. It is integrated exactly between the two ends,
// and is more by the secant where a sheet is seen edge on.
float sheets_between(Gas from, Gas to) {
    float change = to.here.x - from.here.x;
    change = abs(change) < 1e-3 ? 1e-3 : change;
    float density = (sheet_below(from.here.x + change) - sheet_below(from.here.x)) / change;
    float across = EDGE_ON * 0.5 * (from.slope + to.slope) * 0.5 * min(grid.thickness, 2.0 * grid.cell);
    return density * min(length(vec2(FACE_ON * change, across)), FACE_ON * abs(change) + EDGE_MAX * min(grid.thickness, 2.0 * grid.cell) * 0.5 * (0.15 + 0.5 * (from.here.x + to.here.x)) / 0.25);
}

// The gas where a stride gives most of its light. Taken at either end, it would show the strides
// as contour lines.
vec4 on_sheet(vec4 from, vec4 to) {
    vec2 ends = max(vec2(from.x, to.x), 0.5 * SHEET);
    float change = to.x - from.x;
    return mix(from, to,
               abs(change) < 1e-4 ? 0.5 : clamp((sqrt(ends.x * ends.y) - from.x) / change, 0.0, 1.0));
}

// The smoke in front of a depth, in runs.
vec4 veil_at(vec2 place, float run) {
    return textureLod(veil, vec3(place, (run + 0.5) / float(run_count() + 1)), 0.0);
}

float run_at(Ray ray, float z) {
    return (float(grid.cells.z) - view_to_cell(ray.origin + ray.slope * max(z, -1e3)).z) / RUN_CELLS;
}

// Light in shares of the tip's, the core's and the base's colour, and their sum.
vec3 shares_of(Palette colors, vec4 here, float youth) {
    float young = smoothstep(0.0, 0.55, youth);
    float caught = smoothstep(0.0, colors.base_height + 1e-4, here.y / (here.x + here.y + 0.02));
    float power = pow(youth, FADING + LEGIBLE * colors.legibility) * pow((here.y + 0.02) / WARM, HEATING * (1.0 - 0.6 * colors.legibility));
    return vec3(vec2(1.0 - young, young) * power * caught, 0.05 * (1.0 - caught));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 place = stage_point(pixel) / (grid.cell * vec2(grid.cells.xy)) + 0.5;
    // A pixel's taps reach past the nearest rays.
    uvec4 nearby = textureGatherOffset(runs, place, ivec2(-1, -1)) | textureGatherOffset(runs, place, ivec2(1, -1)) |
                   textureGatherOffset(runs, place, ivec2(-1, 1)) | textureGatherOffset(runs, place, ivec2(1, 1));
    uint burning = nearby.x | nearby.y | nearby.z | nearby.w;
    vec4 smoke = veil_at(place, float(run_count()));
    vec4 body = imageLoad(canvas, pixel);
    vec2 motion = motion_at(place * vec2(grid.cells.xy));
    if (motion != vec2(0.0))
        set_motion(pixel, motion * (1.0 - 0.7 * body.w));
    if (burning == 0u && smoke.a + body.w == 0.0)
        return;

    Ray seen = pixel_ray(pixel);
    Ray ray = grid_ray(seen);
    Prop prop = prop_at(pixel);
    vec3 hiding = vec3(run_at(seen, prop.z), run_at(seen, prop.far_z), run_at(seen, body.y));
    vec3 covers = vec3(prop.cover, prop.far_cover, HIDING * body.z);
    if (prop.cover + prop.far_cover > 0.0)
        smoke = mix(mix(smoke, veil_at(place, hiding.y), covers.y), veil_at(place, hiding.x), covers.x);
    Palette colors = palette_at(run_point(ray, 0.5 * float(run_count())).xy);

    vec3 shares = vec3(0.0), hidden = vec3(0.0);
    float clear = 1.0;
    Gas before = Gas(vec4(0.0), 0.0);
    while (burning != 0u && clear > OPAQUE) {
        int run = findLSB(burning);
        burning &= burning - 1u;
        vec3 first_way = sample_at(travel, run_point(ray, float(run))).xyz;
        vec3 last_way = sample_at(travel, run_point(ray, float(run + 1))).xyz;
        vec4 first_come = sample_at(carried, run_point(ray, float(run)) - since_step * first_way);
        vec4 last_come = sample_at(carried, run_point(ray, float(run + 1)) - since_step * last_way);
        for (int i = 0; i < RUN; i++) {
            float depth = float(run) + run_share(i);
            vec3 way = mix(first_way, last_way, run_share(i));
            vec3 at = run_point(ray, depth) - since_step * way;
            vec4 grain = colors.detail * grain_at(at, mix(first_come, last_come, run_share(i)), GRAIN);
            Gas next = gas_at(at + vec3(WRINKLES * grain.xy, 0.0));
            vec4 here = on_sheet(before.here, next.here);
            float sheets = sheets_between(before, next) +
                           FILL * colors.fill * smoothstep(SHEET, 1.0, here.x) * 0.5 * grid.thickness;
            before = next;
            vec3 behind = covers * clamp(0.5 + float(RUN) * (depth - hiding), 0.0, 1.0);
            float shows = clear * (1.0 - behind.x) * (1.0 - behind.y);
            if (sheets > 1e-4) {
                float youth = clamp(here.w / (here.x + 1e-4), 1e-3, 1.3);
                sheets *= exp(FILAMENTS * grain.w);
                vec4 ahead = veil_at(place, depth);
                float absorbed = shows * (1.0 - behind.z) * (1.0 - exp(-OPACITY * sheets));
                vec3 given = shares_of(colors, here, youth) * (absorbed * (1.0 - ahead.a) / OPACITY);
                shares += given;
                absorbed *= min(2.0 * youth, 1.0);
                hidden += absorbed * max(smoke.rgb - ahead.rgb, 0.0);
                clear -= absorbed;
            }
        }
        before.here *= float((burning >> run & 2u) != 0u);
    }

    float skin = SKIN / RADIANCE * body.x * prop_lets_through(prop, body.y, 0.01) *
                 (1.0 - veil_at(place, hiding.z).a);
    shares = shares * (1.0 - DIMMED * colors.thin) + skin * vec3(0.15, 0.85, 0.0);
    float level = RADIANCE * (shares.x + shares.y);
    float deep = DEEPEN * shares.y / (1.0 + 2.0 * level);
    shares.xy = (shares.xy + vec2(deep, -deep)) * pow(level + 0.02, CONTRAST - 1.0);
    vec3 light = mat3(colors.tip, colors.core, colors.base) * shares * (RADIANCE * colors.glow);
    // A blaze that is dimmed away must not leave its shadow behind.
    float presence = min(4.0 * colors.glow, 1.0);
    light += smoke.rgb - hidden * presence;
    float cover = 1.0 - mix(1.0, clear, presence) * (1.0 - smoke.a);
    imageStore(canvas, pixel, clamp(vec4(light, cover), 0.0, BRIGHTEST));
}
