// From what a ray has gathered in one flame to that flame's light.
#include "flame/gas.glsl"
#include "lib/deepen.glsl"

const float RADIANCE = 31.0; // of hot gas too deep to see through

// Gas brighter than this radiance is twice as bright again. Between the next two it pales, by up to
// a share of the way to its colour's root.
const float HOT = 7.0;
const vec2 PALES = vec2(2.0, 16.0);
const float PALEST = 0.25;

const float STROKE_FLOOR = 2.5;     // the radiance of fine print
const float FLOOR_EBB = 0.75;       // the share of that which it keeps between puffs
const vec2 RIM = vec2(0.025, 0.06); // stage units inside an outline over which both end
const float OUTLINE_BLUR = 0.012;   // gauges

// Each of these is for a title, and then for fine print.
const vec2 PLUME_CEILING = vec2(9.0, 0.8);  // the radiance of the gas beside a stroke
const vec2 CLOSE = vec2(0.17, 0.02);         // gauges from a stroke over which that takes hold
const vec2 RIM_LIFT = vec2(2.0, 3.2); // the most radiance that the flames on an outline gain
const vec2 RIM_KNEES = vec2(0.6, 0.15);      // flames of this radiance gain half of RIM_LIFT
const vec2 PUFF_DEPTH = vec2(0.6, 0.4);      // stops, for each deviation of the noise

// Noise tiles to the eddy.
const vec3 PUFF_SCALE = vec3(0.6, 0.25, 0.55);
const vec3 STREAK_SCALE = vec3(3.2, 0.32, 0.45);
const float STREAK_CURL = 0.04; // eddies, for each deviation of the puffs' noise
const float STREAK_DEPTH = 0.65; // against that of the puffs
const float STREAK_REACH = 0.9;  // the spread of the logarithm of CLOSE
const float STREAK_LIFT = 0.3;   // and of that of RIM_LIFT

// Fuel over which a torn flame fades in from its edge, which would look like wax if it were sharp:
// on its shape, and more for each gauge away from that.
const vec2 SOFTNESS = vec2(0.42, 0.4);
const float FRAYING = 0.25; // of that, for each deviation of the streaks

// A title's flames fade in from its lower edges, in streaks. With bright feet it would look like wax.
const float FOOT = 0.11;        // gauges
const float FOOT_STREAKS = 0.5; // the spread of the logarithm of that
const float FOOT_DIMMING = 4.5; // stops

struct Gathered {
    vec3 shares;   // of the tip's, the core's and the base's colour
    float richest; // fuel that the ray met
    float nearest; // that the ray came to the shape, in gauges
    float shown;   // the share of the shape that nothing else hides
};

float by_size(FlameItem flame, vec2 range) {
    return mix(range.x, range.y, flame.small);
}

// A march sums these, and so need not hold the colours themselves. Only age reddens the gas, or
// every edge would be red.
vec3 color_shares(Gas gas) {
    float tip = smoothstep(0.3, 1.1, gas.age);
    float root = smoothstep(0.0, 0.9, gas.root);
    float squared = gas.heat * gas.heat;
    float power = (0.05 + squared * squared) * (1.0 - 0.8 * smoothstep(0.5, 1.05, gas.age));
    return vec3(vec2(tip, 1.0 - tip) * (power * (1.0 - root)), 0.25 * root);
}

// The many sheets of a deep fire would average out to one flat glow, so they flare and fail
// together, in puffs that climb and in streaks along those. This is the noise of each. `point` is
// where the ray passes the flame's centre.
vec2 swings_at(FlameItem flame, Params p, vec3 point) {
    vec3 at = flow_point(flame, point, 0.0);
    vec4 puff = noise(at * PUFF_SCALE + flame.octaves[1].xyz);
    at.x += STREAK_CURL * puff.x;
    float streak = noise(at * STREAK_SCALE + flame.octaves[2].xyz).w;
    float shows = smoothstep(RESOLVED.x, RESOLVED.y, 1.0 / (flame.pixel * STREAK_SCALE.x)) *
                  min(p.detail, 1.0) * (1.0 - flame.small);
    return vec2(puff.y * resolved(flame).x, streak * shows) * min(p.tongues, 1.0);
}

// An edge far brighter than white would show every pixel's step, so it fades in.
float feathered(FlameItem flame, Params p, Gathered gathered, float streak) {
    float soft = dot(SOFTNESS, vec2(1.0, max(gathered.nearest, 0.0))) * exp(-FRAYING * streak) *
                 min(p.tongues, 1.0) * (1.0 - flame.small);
    float share = min(gathered.richest / feather(flame), 1.0);
    return min(share * share, gathered.richest / (soft + 1e-6));
}

// Strokes are read by their outline. The flames on it are lifted and those beside it held down,
// and fine print, which has no room for tongues, glows as a whole. Returns what to add.
float letter(FlameItem flame, Params p, Gathered gathered, float streak, inout vec2 light) {
    float weight = flame.thin * min(2.0 * p.fill, 1.0);
    float sum = light.x + light.y;
    float blur = 0.5 * flame.pixel + OUTLINE_BLUR;
    // An even glow would show through a larger letter's gaps as a ghost of its glyph.
    float stroke = (1.0 - smoothstep(-blur, blur, gathered.nearest)) * 2.0 *
                   smoothstep(-0.6, 0.6, streak);
    float rim = 1.0 - smoothstep(RIM.x, RIM.y, -gathered.nearest * flame.gauge);
    // Its streaks reach out unevenly, or the top of a title would be a level seam.
    float reach = by_size(flame, CLOSE) * exp(STREAK_REACH * streak);
    float close = exp(-max(gathered.nearest + blur, 0.0) / reach);
    float least = STROKE_FLOOR * smoothstep(0.15, 1.0, flame.small);
    float lift = by_size(flame, RIM_LIFT) * exp(STREAK_LIFT * streak);
    float knee = mix(RIM_KNEES.y, RIM_KNEES.x, titledness(flame));
    light /= 1.0 + weight * (1.0 - close) * sum * by_size(flame, 1.0 / PLUME_CEILING);
    return weight * rim * (gathered.shown * stroke * least +
                           close * lift * sum / (sum + knee));
}

// The share of its light that is left at a point, which is as for swings_at().
float footed(FlameItem flame, Params p, vec3 point, float streak) {
    float foot = FOOT * exp(FOOT_STREAKS * streak);
    vec3 below = point - vec3(flame.flow, 0.0) * (foot * flame.gauge);
    float here = plume_at(grid_of(flame), clamp(point, flame.low, flame.high)).outside / foot;
    float under = plume_at(grid_of(flame), clamp(below, flame.low, flame.high)).outside / foot;
    float lowest = smoothstep(-0.1, 1.0, under) * smoothstep(0.0, 0.5, under - here);
    return exp2(-FOOT_DIMMING * title_tongues(flame, p.tongues) * lowest);
}

// `point` is as for swings_at().
vec3 light_of(FlameItem flame, Params p, Gathered gathered, vec3 point) {
    vec2 swings = swings_at(flame, p, point);
    float flare = exp2((swings.x + STREAK_DEPTH * swings.y) * by_size(flame, PUFF_DEPTH));
    vec2 light = gathered.shares.xy * (RADIANCE * flare);
    light *= feathered(flame, p, gathered, swings.y);
    light.y *= 1.0 + min(light.y / HOT, 1.0);
    float lift = letter(flame, p, gathered, swings.y, light);
    light.y += lift * mix(1.0, max(flare * flare, FLOOR_EBB), flame.small);
    if (title_tongues(flame, p.tongues) > 0.0)
        light *= footed(flame, p, point, swings.y);
    float pale = PALEST * smoothstep(PALES.x, PALES.y, light.y);
    vec3 soot = mat2x3(p.tip_color, mix(p.core_color, sqrt(p.core_color), pale)) * light;
    vec3 base = p.base_color * (gathered.shares.z * RADIANCE);
    return (deepened(soot, min(p.tongues, 1.0)) + base) * flame.glow;
}
