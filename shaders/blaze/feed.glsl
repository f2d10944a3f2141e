// What a source gives to a cell, from what matter.comp found.
#include "blaze/grid.glsl"
#include "blaze/source.glsl"
#include "lib/noise.glsl"

layout(binding = UNIT_MATTER) uniform sampler3D matter;
layout(binding = UNIT_OUTLINE) uniform sampler2D outline;

// Fuel comes in tall patches with gaps between them, and each patch grows into a tongue. They are
// deep too, so that the gaps show, and finer in a shape that is to be read.
const vec3 PATCH_SCALE = vec3(1.45, 0.55, 0.65); // noise tiles to the eddy
const vec3 LEGIBLE_SCALE = vec3(1.9, 0.43, 0.62);
const vec3 BOLD_SCALE = vec3(1.7, 0.42, 0.27);
const vec3 BULKY_SCALE = vec3(0.85, 0.4, 0.55);
const vec3 BLOWN_SCALE = vec3(1.5, 0.65, 0.4); // of a thick shape with a jet
const float BROAD_SCALE = 0.6; // and to the billow
const float PATCH_CONTRAST = 1.5;
const float BROAD_CONTRAST = 0.7;
const vec2 BROAD_RANGE = vec2(-0.7, 1.3); // deeper lulls and surges would slow its pace
const float PATCH_GAP = 1.1;
// How much wider and leaner they are in a shape that is no stroke, and in a thick one that burns.
const vec2 BODY_GAPS = vec2(0.0, 0.25), BULKY_GAPS = vec2(0.7, 1.0);
const float ROOTED = 0.3; // rootedness() from which patches stay put
const float RICHEST = 2.2;
const float THIN = 0.05;     // stage units: the depth of a bold letter's stroke
const float LEANEST = 0.6;   // in the gaps of such a stroke, against the square of legibility
const float BOLD_GAPS = 0.2; // less in a bold one, which reads with dark gaps
const float STANDOFF = 0.3; // of the flames on a thicker shape, against its depth
const float STANDOFF_MAX = 0.055;
const float RAGGED = 0.14;     // gauges
const float RAGGED_MAX = 0.06; // stage units
const float LATE = 0.025;      // stage units, for each standard deviation of the noise below
const vec3 LATE_SCALE = vec3(2.2, 0.5, 0.2); // noise tiles to the stage unit
const vec2 LICKING = vec2(0.7, 0.25); // of the shelter; a bold E's taller tongues would close it
const float FLOOR_STRIDE = 0.13; // gauges
const float UNFLOORED = 0.3;     // of the shelter, for smoke that falls clear
const int FEED_TAPS = 3;

// A broad face has a few large flames, and is dark between them. Fed like its rim, it would be
// filled with small ones that all rise alike.
const vec3 INLAND_SCALE = vec3(0.5, 0.22, 0.1); // noise tiles to the eddy
const float INLAND_CONTRAST = 3.2;
const float INLAND_GAP = 1.7;
const float INLAND_PATCHES = 0.4; // of those by the rim
const float CROWNING = 0.3; // richer where a thick shape faces up

// Thin smoke leaves its source in strands, which fray its edge. Filled evenly, it would look solid.
const vec3 STRAND_SCALE = vec3(2.2, 0.5, 0.6); // noise tiles to the stage unit
const float STRANDS = 0.7;                     // the spread of the logarithm of their density
const float FRAYED = 0.0085;                   // stage units by which one stands out
const float FRAYED_CELLS = 0.7;                // at most
const float DILUTION = 2.0; // for a unit of fumes in a stroke, which the eye must see into

struct Feed {
    float inside; // the share of the step's way that lay in the source
    float fuel;
    float fumes;
    float shelter;
    float inland; // 1 on a broad face of a burning shape that is to be read, and 0 by its edge
};

// Cells outside a source.
float source_gap(vec4 matter_there) {
    return NEAR - matter_there.x;
}

// Below 0 inland.
float shelter_at(vec3 at) {
    return textureLod(outline, at.xy / vec2(grid.cells.xy), 0.0).y;
}

// Smoke that sinks fills a gap only if there is more of the shape below it.
float floored(vec3 at, float gauge) {
    float most = 0.0;
    for (float tap = 1.0; tap <= 4.0; tap++) {
        vec2 below = at.xy - vec2(0.0, tap * FLOOR_STRIDE * gauge / grid.cell);
        most = max(most, textureLod(outline, below / vec2(grid.cells.xy), 0.0).x);
    }
    return smoothstep(NEAR - 2.0, NEAR, most);
}

// 1 by a surface that faces up, and 0 by one that stands.
float upturned(vec3 at) {
    const vec3 UP = vec3(0.0, 1.5, 0.0); // cells
    float rise = sample_at(matter, at - UP).x - sample_at(matter, at + UP).x;
    return smoothstep(0.45, 0.85, rise / (2.0 * UP.y));
}

float richness_at(GpuOwner owner, Params p, vec3 point, float inland, float crown) {
    // They are drawn out along a jet too, or they would lie across it as stripes.
    point -= p.jet * (0.95 * dot(point, p.jet) / (dot(p.jet, p.jet) + 4.0));
    // A thick shape has its own, which leave its char bare, unless a jet blows them off it.
    float bold = boldness(owner.stroke) * (1.0 - owner.bulk * owner.lift);
    float bulky = owner.bulk * sign(owner.fuel);
    vec3 fine = mix(LEGIBLE_SCALE, BULKY_SCALE, bulky);
    vec3 coarse = mix(BOLD_SCALE, BLOWN_SCALE, owner.bulk);
    vec3 scale = mix(PATCH_SCALE * inversesqrt(0.6 * owner.eddy * owner.billow),
                     mix(fine, coarse, bold) / owner.eddy, p.legibility);
    scale.x /= owner.squat; // or smoke would start in stripes
    // Where they can, they stay put, so that each roots a tongue. Rising, they would be drops.
    vec3 drift = rootedness(owner) > ROOTED ? 2.0 * owner.slow_drift : owner.drift;
    float patches = noise(point * min(scale, 0.09 / grid.sides) + drift).w;
    float broad = noise(point * BROAD_SCALE / owner.billow + owner.drift.zyx).w;
    // A shape that is no stroke reads with larger gaps, and would be evenly filled without them.
    float body = p.legibility * smoothstep(0.06, 0.12, owner.stroke);
    vec2 gaps = body * mix(BODY_GAPS, BULKY_GAPS, bulky);
    float uneven = BROAD_CONTRAST * owner.lift * (1.3 - p.legibility + body);
    float richness = PATCH_CONTRAST * patches - PATCH_GAP - gaps.x +
                     uneven * clamp(broad, BROAD_RANGE.x, BROAD_RANGE.y);
    float leanest = min(p.legibility * p.legibility, 0.6) * min(LEANEST * THIN / owner.core, 1.2) *
                    (1.0 - gaps.y) * (1.0 - BOLD_GAPS * bold * (1.0 - owner.bulk));
    if (inland > 0.0) {
        float large = INLAND_CONTRAST * noise(point * INLAND_SCALE / owner.eddy + owner.drift).x;
        richness = mix(richness, INLAND_PATCHES * richness + large - INLAND_GAP, inland);
        leanest *= 1.0 - inland;
    }
    richness += CROWNING * crown;
    return owner.swell > 0.0 ? max(1.0 + 0.5 * broad, 0.1)
                             : clamp(1.0 + p.tongues * richness, leanest, RICHEST);
}

// Cells by which a rich patch reaches further up, so that a shape's top is not level.
float ragged(GpuOwner owner, Params p, float richness) {
    float reach = min(RAGGED * owner.gauge, RAGGED_MAX) * p.tongues * owner.lift *
                  (1.0 - owner.cling) * boldness(owner.stroke) *
                  (1.0 - thinness(owner.stroke, grid.cell));
    reach *= has_thick_slices() ? 1.0 - owner.legibility : 1.0; // their fat tongues would blur it
    return min(reach / grid.cell, RAGGED_CELLS) * smoothstep(0.5, RICHEST, richness);
}

// Cells by which a bold stroke's tongues start higher up, so that its foot is not level.
float lateness(GpuOwner owner, Params p, float streak) {
    float lettered = boldness(owner.stroke) * (1.0 - owner.bulk) * (1.0 - owner.cling) *
                     owner.legibility * owner.lift * min(owner.fuel, 1.0) * min(p.tongues, 1.0);
    float late = clamp(0.4 + streak, -1.0, 2.0);
    return LATE / grid.cell * lettered * late;
}

// It is averaged over the step's way. Taken at one point, it would leave stripes one step apart.
Feed feed_along(GpuOwner owner, Params p, vec3 at, vec3 way) {
    vec3 middle = at - 0.5 * way;
    vec3 point = cell_to_air(middle);
    float lie = max(shelter_at(at), shelter_at(middle));
    float shelter = max(lie, 0.0);
    float held = dressing(owner);
    // A sill or a bonnet burns all over, even where there is more of the shape behind it.
    float crown = owner.bulk * held > 0.0 ? owner.bulk * upturned(at) : 0.0;
    float inland = max(-lie, 0.0) * held * (1.0 - crown);
    float richness = richness_at(owner, p, point, inland, held * crown);
    vec2 streaks = noise(point * LATE_SCALE + owner.drift).xw;
    // Some tongues lick into a letter's holes, which would otherwise look stencilled.
    float licking = mix(LICKING.x, LICKING.y, boldness(owner.stroke)) * sign(owner.fuel) *
                    float(!has_thick_slices());
    shelter *= 1.0 - licking * (smoothstep(-0.3, 1.3, streaks.y) - 0.2);
    way.y += ragged(owner, p, richness) * max(1.0 - owner.legibility * shelter, 0.0);
    at.y -= lateness(owner, p, streaks.x);
    float clear = clamp(STANDOFF * (owner.core - THIN), 0.0, STANDOFF_MAX) / grid.cell;
    float standoff = owner.legibility * (clear - 0.6 * thinness(owner.stroke, grid.cell));
    // A thread of smoke starts as fine as the cells allow.
    float thread = min(p.fumes, 1.0) * threadiness(owner.core);
    standoff -= 0.6 * thread * owner.core / grid.cell;
    // A source that is taken far too fat must not give more smoke for that.
    float fumes = owner.fumes * clamp(1.5 * owner.core / grid.cell, 0.2, 1.0 + thread);
    if (p.fumes > 0.0) {
        if (p.smoke_lift < 0.0 && owner.fuel == 0.0)
            shelter *= mix(UNFLOORED, 1.0, floored(at, owner.gauge));
        float sheer = min(p.fumes, 1.0) * (1.0 - denseness(owner.soot)) * (1.0 - thread) *
                      max(1.0 - owner.fuel, 0.0);
        vec3 scale = min(STRAND_SCALE, 0.07 / grid.sides);
        float strand = sheer * (min(noise(point * scale + 2.0 * owner.slow_drift).w, 1.3) - 0.4);
        standoff += strand * min(FRAYED / grid.cell, FRAYED_CELLS);
        fumes /= 1.0 + (owner.stroke < 1.0 ? DILUTION * sheer * fumes : 0.0);
        fumes *= exp(STRANDS * strand) * (1.0 + thread);
    }
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < FEED_TAPS; tap++) {
        vec3 past = at - way * ((float(tap) + 0.5) / float(FEED_TAPS));
        float gap = source_gap(sample_at(matter, past));
        // A shape is taken a little fat, so that one thinner than a cell still burns.
        sum += 1.0 - smoothstep(vec2(-0.3, 1.2), vec2(1.0, 3.0), vec2(gap - standoff));
    }
    sum /= float(FEED_TAPS);
    richness *= sum.y;
    return Feed(sum.x, owner.fuel * richness, fumes * richness, shelter, inland);
}
