// The light of burning gas. It comes from a thin sheet at one level of fuel, where the gas meets
// the air, and from another within.
#include "blaze/colors.glsl"
#include "blaze/ray.glsl"

const vec2 SHEET_FUELS = vec2(0.06, 0.42);
const float LEANEST = 0.012;         // fuel that has any worth shading
const float INNER = 1.4; // against the outer one, at `fill` 1
// How far a letter's flames count as held, and those of a shape that reads without being filled.
// Any more, and they would be a brown blur.
const vec2 HOLDING = vec2(0.55, 0.2);
// Each pair is of a free flame, and of one that is held to a shape or a solid.
const vec2 FACE_ON = vec2(0.14, 0.27); // against a sheet seen at a slant, which folds bring out
const float THICK_FACE_ON = 0.5;
const float EDGE_ON = 28.0; // sheets to the stage unit at most, or a source would be outlined
const vec2 SOFTENING = vec2(4.5, 9.0); // of a sheet in steep fuel
const vec2 FILL = vec2(1.0, 2.2);      // sheets, for a stage unit of rich fuel
// Cells of a stride that count for a sheet seen edge on, and for rich fuel; and so in thick slices.
const vec2 LONGEST_EDGE = vec2(2.25, 2.8), LONGEST_FILL = vec2(4.5, 3.0);
const float FADING = 2.2;              // the power of youth that light goes with
const float LEGIBLE = 2.4; // and so much more at full legibility, so that a shape stands out
const float FREED = 0.5;   // less of that on a shape that reads without it
const float WARM = 0.2;    // the temperature at which gas gives its nominal light
const float ROOT = 0.4;    // how much dimmer gas is before it has made its soot
const float BASE_GLOW = 0.025;
// A jet is brightest where it has slowed and billows, and not at its nozzle, as a comet would be.
const vec2 JET_GAINS = vec2(3.0, 0.52);
// Youth over which sheets take over from soot that glows. Older ones would lie on it like glass.
const vec2 UNSOOTED = vec2(0.42, 0.75);

// A burning face has only one sheet before it, which would be hollow, and a jet or a fireball would
// have a skin. So both give more light face on, and this share of it edge on.
const float CLINGING_FACE_ON = 0.5, CLINGING_EDGE_ON = 0.4;
const float ROLLING_FACE_ON = 0.26, ROLLING_EDGE_ON = 0.4;
const float RIMLESS = 0.7; // of that loss in a letter, whose sides are all edge on and would gleam

// As soften.comp has it, whose texture a march of the fire finds in place of the gas.
vec4 gas_at(vec3 at) {
    return sample_at(gas, at + vec3(0.25, 0.25, 0.0));
}

// How much of the sheets lies in leaner gas than this.
float sheets_below(float fuel, float fill) {
    vec2 level = max(fuel - 0.01, 0.0) / SHEET_FUELS;
    level *= level;
    level *= level;
    level *= has_thick_slices() ? vec2(1.0) : level; // so thin a sheet would show their cells
    return dot(vec2(1.0, INNER * fill), level / (1.0 + level));
}

// How many sheets' worth a stride passes through. It is integrated exactly between the two ends,
// and is more by the secant where a sheet is seen edge on; y is that gain, and x the rest.
vec2 sheets_between(Palette colors, vec4 from, vec4 to) {
    // Thick slices have no folds to show, so they give their light more evenly.
    bool thick = has_thick_slices();
    float stride = min(stride_length(), LONGEST_EDGE[int(thick)] * grid.cell);
    // A flame that is held to something would draw a bright line round it.
    float held =
        max(readability(colors.legibility) * mix(HOLDING.x, HOLDING.y, colors.rooted), colors.cling);
    float face_on = thick ? THICK_FACE_ON : mix(FACE_ON.x, FACE_ON.y, held);
    face_on = mix(face_on, CLINGING_FACE_ON, colors.cling);
    face_on += thick ? 0.0 : ROLLING_FACE_ON * (1.0 - colors.lift);
    // Where fuel falls steeply, the sheets lie further in, or they would be a hard, stepped skin.
    float slope = 0.5 * (abs(from.z) + abs(to.z));
    float softened = 1.0 / (1.0 + mix(SOFTENING.x, SOFTENING.y, held) * slope * grid.cell);
    float first = softened * from.x;
    float change = softened * to.x - first;
    float fuel = first + 0.5 * change;
    change = abs(change) < 1e-3 ? 1e-3 : change;
    float density =
        (sheets_below(first + change, colors.fill) - sheets_below(first, colors.fill)) / change;
    float across = softened * stride * min(slope, EDGE_ON * (0.15 + fuel)) *
                   mix(1.0, CLINGING_EDGE_ON, max(colors.cling, RIMLESS * held)) *
                   mix(ROLLING_EDGE_ON, 1.0, colors.lift);
    float within = smoothstep(SHEET_FUELS.x, 1.0, fuel) *
                   min(stride_length(), LONGEST_FILL[int(thick)] * grid.cell);
    float faced = density * abs(face_on * change);
    return vec2(faced + mix(FILL.x, FILL.y, held) * colors.fill * within,
                density * length(vec2(face_on * change, across)) - faced);
}

// How far along a stride it gives most of its light. Gas taken at either end would show the
// strides as contour lines.
float sheet_place(vec4 from, vec4 to) {
    vec2 ends = max(vec2(from.x, to.x), 0.5 * SHEET_FUELS.x);
    float change = to.x - from.x;
    float share = (sqrt(ends.x * ends.y) - from.x) / change;
    return abs(change) < 1e-4 ? 0.5 : clamp(share, 0.0, 1.0);
}

float youth_of(vec4 here) {
    return clamp(here.w / (here.x + 1e-4), 1e-3, 1.3);
}

// A sheet's light, in shares of the tip's, the core's and the base's colour. Its hue follows the
// gas's youth, which is the same right across the sheet, so no edge has a colour of its own.
vec3 shares_of(Palette colors, vec4 here, float youth) {
    float young = smoothstep(0.0, 0.55, youth);
    float alight = caught(here, colors.base_height);
    float fading = FADING + LEGIBLE * colors.legibility * (1.0 - FREED * colors.rooted);
    float power = pow(youth, fading) *
                  pow(min((here.y + 0.02) / WARM, 1.6), 1.0 - 0.6 * colors.legibility);
    power *= 1.0 - ROOT * colors.lift * (1.0 - colors.legibility) * smoothstep(0.7, 1.05, youth);
    float jetting = rooting_of(colors) * (1.0 - smoothstep(0.4, 0.8, colors.lift));
    power *= mix(1.0, mix(JET_GAINS.x, JET_GAINS.y, smoothstep(0.35, 0.95, youth)),
                 jetting * (1.0 - colors.legibility));
    power *= mix(1.0, smoothstep(UNSOOTED.x, UNSOOTED.y, youth), colors.sooty);
    return vec3(vec2(1.0 - young, young) * power * alight, BASE_GLOW * (1.0 - alight));
}
