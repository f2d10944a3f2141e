// What shows of a thick shape between its flames: char that has broken into blocks, with ash on some
// and embers between others.
#include "blaze/ray.glsl"
#include "lib/cracks.glsl"
#include "lib/instance.glsl"
#include "lib/noise.glsl"

// To the shape's own unit: noise tiles, and blocks.
const float BED_SCALE = 0.55, LUMP_SCALE = 2.3, GRIT_SCALE = 8.0, DUST_SCALE = 21.0;
const vec3 BLOCKS = vec3(21.0, 28.0, 28.0);
const vec2 RESOLVED = vec2(0.05, 0.12); // tiles to the pixel, over which noise would come to glitter
const float CRACK_WIDTH = 0.035;        // blocks
const float CRUMBLED = 2.2;             // fringes by which its outline is uneven
const vec3 TILTS = vec3(0.08, 0.8, 1.0); // of its normal: by grit, by a block, and toward a crack

// In sheets, for a unit of firelight. Any lighter, it would look like clay.
const float CHAR = 0.032, ASH = 0.16;
const float SHEEN = 0.1; // where it mirrors the flames above it

const float FAR_FIRELIGHT = 0.36;
const float TOP_LIT = 1.7; // an exponent, since those flames gather on top
const float BACKLIGHT = 3.0; // from those behind, which picks its outline out of the dark
const float NEAR_FIRELIGHT = 0.65;
const float THICK_FIRELIGHT = 0.3; // in thick slices, which have gas from within the shape
const float HALF_LIT = 0.5;        // the heat and young fuel that give half of either
const vec2 SURROUND = vec2(0.075, 0.045); // stage units aside and out, where those are looked for
const float SCATTER = 0.22;               // of the former, or each tap would show a ghost of its flame

// Each pair is of a crack, and of a block's face.
const vec2 EMBERS = vec2(1.1, 0.33);  // sheets, at most
const vec2 KINDLED = vec2(2.0, 2.25); // the heat at which they have half of that
const float SHARPNESS = 1.9;

// Embers keep each other hot in a nook, which draws the lines between a shape's parts.
const float NOOK = 0.08; // stage units
const float NOOK_HEAT = 2.2, RIM_HEAT = 0.6;

// The char at a point. The noises are from the broadest to the finest.
struct Crust {
    vec4 bed, lump, grit;
    float crack; // the share of the pixel
    float brink; // 1 at a crack, falling to 0 on the face of a block
    vec3 block;  // random
    vec3 facet;  // its normal
};

// Noise that fades to its mean where it would glitter.
vec4 resolved(vec3 at, float scale, float pixel) {
    return noise(at * scale) * (1.0 - smoothstep(RESOLVED.x, RESOLVED.y, scale * pixel));
}

Crust crust_at(ShapeInstance instance, vec3 point, vec3 normal, float facing) {
    mat3x4 to_own = to_own_of(instance.first);
    float scale = length(to_own[0].xyz);
    vec3 own = ASKEW * (vec4(point, 1.0) * to_own);
    float pixel = pixel_size() * scale * inversesqrt(max(facing, 0.03));
    Crust crust;
    crust.bed = noise(own * BED_SCALE);
    crust.lump = noise(own * LUMP_SCALE);
    crust.grit = 0.7 * (resolved(own + 0.01 * crust.lump.xyz, GRIT_SCALE, pixel) +
                        resolved(own.yzx, DUST_SCALE, pixel));

    Crack crack =
        crack_at(own * BLOCKS + 0.3 * crust.bed.xyz + 0.07 * crust.lump.xyz + 0.04 * crust.grit.xyz);
    vec3 toward = mat3(to_own) * (crack.toward * ASKEW) / scale;
    float gap = crack_gap_on(crack.gap, toward, normal);
    // Cracks gape in some places, and have not opened in others.
    float opened = smoothstep(-2.4, 0.6, crust.bed.x + 0.6 * crust.bed.w + 0.5 * crust.lump.x);
    float width = max(CRACK_WIDTH * opened * (1.0 + 0.4 * crust.lump.y), 0.0);
    float blur = 0.7 * BLOCKS.y * pixel;
    crust.crack = width / (width + 0.5 * blur) * (1.0 - smoothstep(0.0, 2.0 * width + blur, gap));
    opened *= 1.0 - smoothstep(0.18, 0.5, blur);
    crust.brink = opened * exp(-6.0 * gap);
    crust.block = opened * crack.random;
    vec3 tilt = mat3(crust.grit.xyz + 0.5 * crust.lump.xyz, crust.block, crust.brink * toward) * TILTS;
    crust.facet = normalize(normal + tilt + 1e-6);
    return crust;
}

float firelight_on(Crust crust, vec3 point, vec3 normal) {
    const mat2 FIFTH_TURN = mat2(0.309, 0.951, -0.951, 0.309);
    vec3 at = view_to_cell(point + SURROUND.y * normal);
    float near = has_thick_slices() ? THICK_FIRELIGHT : NEAR_FIRELIGHT;
    vec2 aside = vec2(0.0, 1.0);
    float turned = 1.0 - max(crust.facet.z, 0.0);
    float light = FAR_FIRELIGHT * exp(TOP_LIT * crust.facet.y) + BACKLIGHT * turned * turned;
    for (int tap = 0; tap < rolled(5); tap++, aside *= FIFTH_TURN) {
        vec2 way = (aside + SCATTER * crust.grit.xy) * (SURROUND.x / grid.cell);
        float fire = dot(sample_at(gas, at + vec3(way, 0.0)).yw, vec2(1.0));
        float facing = dot(crust.facet - 0.5 * normal, vec3(aside, 0.0) + normal) + 0.5;
        light += near * fire / (fire + HALF_LIT) * max(facing, 0.0);
    }
    return light;
}

// The light of its embers less the firelight on it, in sheets, so that it is black where one gives
// way to the other; and its cover. `gap` is in fringes. `fanned` is noise that moves with the
// flames, where the embers keep to the shape.
vec2 charred(ShapeInstance instance, vec3 point, vec3 normal, float facing, float gap, float fanned) {
    float nook = 1.0 - clamp(instance_distance(instance, point + NOOK * normal) / NOOK, 0.0, 1.0);
    Crust crust = crust_at(instance, point, normal, facing);
    float ashen = smoothstep(0.5, 2.2, crust.bed.y + 0.5 * (crust.lump.w + crust.grit.w) +
                                           2.0 * crust.block.x);
    float mirrored = smoothstep(0.75, 1.0, 2.0 * crust.facet.y * crust.facet.z);
    float pale = (mix(CHAR, ASH, ashen) + SHEEN * mirrored) * exp(0.25 * crust.grit.w) *
                 (1.0 - crust.crack) * (1.0 - 0.6 * crust.brink);

    float heat = crust.bed.w + 0.2 * fanned + 0.45 * crust.lump.z + 0.6 * crust.grit.x - 0.5 * normal.y;
    heat += NOOK_HEAT * nook * (1.0 + 0.3 * crust.lump.y) + RIM_HEAT * (1.0 - facing);
    vec2 heats = heat + vec2(0.0, 2.0 * crust.block.y);
    float embers = dot(EMBERS / (1.0 + exp(SHARPNESS * (KINDLED - heats))),
                       vec2(crust.crack + 0.14 * crust.brink, 1.0 - ashen));

    float cover = 1.0 - smoothstep(-1.0, 1.0, gap + CRUMBLED * min(crust.lump.w + crust.brink, 0.0));
    return vec2(embers - pale * firelight_on(crust, point, normal), cover);
}
