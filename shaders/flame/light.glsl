// From what a ray has gathered in one flame to that flame's light.
#include "flame/gas.glsl"

const float RADIANCE = 31.0; // of hot gas too deep to see through

// Gas brighter than this radiance is twice as bright again. Between the next two it pales, by up to
// a share of the way to its colour's root.
const float HOT = 7.0;
const vec2 PALES = vec2(2.0, 16.0);
const float PALEST = 0.25;

const float STROKE_FLOOR = 2.5;     // the radiance of fine print
const float FLOOR_EBB = 0.75;       // the share of that which it keeps between puffs
const float RIM_LIFT = 3.2;         // the most radiance that the flames on an outline gain
const float RIM_KNEE = 0.4;         // flames of this radiance gain half of that
const vec2 RIM = vec2(0.025, 0.06); // stage units inside an outline over which both end
const float OUTLINE_BLUR = 0.012;   // gauges

// Each of these is for a title, and then for fine print.
const vec2 PLUME_CEILING = vec2(9.0, 1.05);  // the radiance of the gas beside a stroke
const vec2 CLOSE = vec2(0.16, 0.02);         // gauges from a stroke over which that takes hold
const vec2 PUFF_DEPTH = vec2(0.6, 0.4);      // stops, for each deviation of the noise

const vec3 PUFF_SCALE = vec3(0.6, 0.25, 0.55); // noise tiles to the eddy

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
    float tip = smoothstep(0.35, 1.25, gas.age);
    float root = smoothstep(0.0, 0.9, gas.root);
    float squared = gas.heat * gas.heat;
    float power = (0.05 + squared * squared) * (1.0 - 0.85 * smoothstep(0.5, 1.05, gas.age));
    return vec3(vec2(tip, 1.0 - tip) * (power * (1.0 - root)), 0.25 * root);
}

// The many sheets of a deep fire would average out to one flat glow, so they flare and fail
// together, in puffs that climb. `point` is where the ray passes the flame's centre.
float puff(FlameItem flame, Params p, vec3 point) {
    vec3 at = flow_point(flame, point, 0.0);
    float swing = noise(at * PUFF_SCALE + flame.octaves[1].xyz).y * resolved(flame).x;
    return exp2(swing * by_size(flame, PUFF_DEPTH) * min(p.tongues, 1.0));
}

// An edge far brighter than white would show every pixel's step, so it fades in.
float feathered(FlameItem flame, float richest) {
    float share = min(richest / feather(flame), 1.0);
    return share * share;
}

// Strokes are read by their outline. The flames on it are lifted and those beside it held down,
// and fine print, which has no room for tongues, glows as a whole. Returns what to add.
float letter(FlameItem flame, Params p, Gathered gathered, inout vec2 light) {
    float weight = flame.thin * min(2.0 * p.fill, 1.0);
    float sum = light.x + light.y;
    float blur = 0.5 * flame.pixel + OUTLINE_BLUR;
    float stroke = 1.0 - smoothstep(-blur, blur, gathered.nearest);
    float rim = 1.0 - smoothstep(RIM.x, RIM.y, -gathered.nearest * flame.gauge);
    float close = exp(-max(gathered.nearest + blur, 0.0) / by_size(flame, CLOSE));
    light /= 1.0 + weight * (1.0 - close) * sum * by_size(flame, 1.0 / PLUME_CEILING);
    return weight * rim * (gathered.shown * stroke * STROKE_FLOOR * flame.small * flame.small +
                           close * RIM_LIFT * sum / (sum + RIM_KNEE));
}

// `point` is as for puff().
vec3 light_of(FlameItem flame, Params p, Gathered gathered, vec3 point) {
    float flare = puff(flame, p, point);
    vec2 light = gathered.shares.xy * (RADIANCE * flare);
    light *= feathered(flame, gathered.richest);
    light.y *= 1.0 + min(light.y / HOT, 1.0);
    float lift = letter(flame, p, gathered, light);
    light.y += lift * mix(1.0, max(flare * flare, FLOOR_EBB), flame.small);
    float pale = PALEST * smoothstep(PALES.x, PALES.y, light.y);
    mat3 colors = mat3(p.tip_color, mix(p.core_color, sqrt(p.core_color), pale), p.base_color);
    return colors * vec3(light, gathered.shares.z * RADIANCE) * flame.glow;
}
