// The burning gas at one point: a flame's plume, curled and cut into tongues by noise.
#include "flame/flame.glsl"
#include "lib/noise.glsl"

// Noise tiles to the eddy. They are drawn out along the flow, as buoyancy draws out gas.
const vec3 TONGUE_SCALE = vec3(0.85, 0.24, 0.35);
const vec3 WRINKLE_SCALE = vec3(2.1, 0.46, 0.45);

// Pixels to a tile of noise between which an octave fades out, since it would only glitter.
const vec2 RESOLVED = vec2(7.0, 17.0);
const vec2 UNRESOLVED = vec2(0.5, 0.15); // the share of each that is left

const vec2 CLINGING = vec2(0.22, 0.06); // gauges, from a title and from smaller letters

// How deeply the tongues' octave and the wrinkles' cut the fuel. Broad tongues on a title look waxy.
const vec2 BITES = vec2(0.5, 0.2), TITLE_BITES = vec2(0.45, 0.33);

const float FEATHER = 1.3;      // pixels
const float FEATHER_MAX = 0.35; // in fuel, so that a tiny flame still shows

layout(binding = 1) uniform sampler3D atlas;

// Takes a point on the stage to the atlas.
struct Grid {
    vec3 scale;
    vec3 offset;
};

Grid grid_of(FlameItem flame) {
    vec3 texel = 1.0 / vec3(textureSize(atlas, 0));
    vec3 scale = texel / flame.voxel_size;
    return Grid(scale, texel * (vec3(flame.corner) + 0.5) - flame.grid_origin * scale);
}

Plume plume_at(Grid grid, vec3 point) {
    vec4 voxel = textureLod(atlas, point * grid.scale + grid.offset, 0.0);
    return Plume(voxel.x, voxel.y, voxel.z, voxel.w);
}

// How much of the tongues' octave and of the wrinkles' the pixels can show. Small flames are
// smoother anyway.
vec2 resolved(FlameItem flame) {
    vec2 pixels = 1.0 / (flame.pixel * vec2(TONGUE_SCALE.x, WRINKLE_SCALE.x));
    return mix(UNRESOLVED, vec2(1.0, 1.0 - 0.4 * flame.small),
               smoothstep(RESOLVED.x, RESOLVED.y, pixels));
}

// In fuel: how far in from its edge a flame reaches its brightness. It is grown to make up for it.
float feather(FlameItem flame) {
    return min(FEATHER * flame.pixel * flame.eddy / flame.skin, FEATHER_MAX);
}

struct Gas {
    // There is fuel where x > |y|. y is noise that changes sign down the middle of each tongue,
    // which is what brings tongues to a point.
    vec2 field;
    float age;
    float heat;    // about 1 in the shape and 0 at the tips
    float lit;     // how fully the sheet burns here; its gaps let far tongues show through
    float root;    // 1 where the base colour holds
    float outside; // how far it is from the shape, in gauges
};

// `calm` is the plume at the point itself, and `octaves` is what resolved() gave.
Gas gas_at(FlameItem flame, Params p, Grid grid, vec2 octaves, Plume calm, vec3 point) {
    // Each octave is carried by those before it, which folds the sheets.
    vec3 at = flow_point(flame, point, calm.outside);
    at.x += calm.lean;
    vec4 tongue = noise(at * TONGUE_SCALE + flame.octaves[1].xyz) * octaves.x;
    vec3 curl = tongue.xyz * p.turbulence;
    vec4 wrinkle =
        noise((at + 0.04 * curl) * WRINKLE_SCALE + flame.octaves[2].xyz) * (p.detail * octaves.y);

    // On the shape gas strays mostly in depth, where it cannot spoil the outline. Its underside
    // is as smooth as a candle's.
    float wild = wildness(calm.outside);
    float leaping = 0.008 + 0.014 * titledness(flame);
    vec3 shift = curl * vec3(0.008 + 0.03 * wild, leaping + 0.028 * wild, 0.05) +
                 wrinkle.xyz * vec3(0.007, 0.022, 0.02);
    shift = from_flow(flame, shift * (1.0 + 0.6 * min(calm.age, 0.0)));
    Plume plume = plume_at(grid, clamp(point + at_most(shift, flame.stray), flame.low, flame.high));

    Gas gas;
    gas.age = max(plume.age, 0.0);
    gas.root = gas.age - plume.age;
    gas.outside = 0.5 * (calm.outside + plume.outside);
    // A title's gas breaks free by degrees and unevenly. Smaller letters need a sharp top to read.
    float clinging = mix(CLINGING.y, CLINGING.x, titledness(flame));
    float free = smoothstep(-0.05, clinging, gas.outside + 0.15 * (clinging - CLINGING.y) * tongue.x);
    float bite = p.tongues * (1.0 - 0.7 * gas.root) * smoothstep(-0.7, 0.7, plume.fuel + gas.age);
    // Tongues part above a stroke, and not on it.
    float held = flame.thin * (1.0 - free);
    bite *= 1.0 - 0.45 * held;
    float torn = min(p.tongues, 1.0);
    float title = title_tongues(flame, p.tongues);
    vec2 patches = torn * tongue.xz;
    gas.field = vec2(plume.fuel + 0.1 * held + 0.45 * feather(flame),
                     bite * dot(vec2(tongue.w, wrinkle.w), mix(BITES, TITLE_BITES, title)));
    gas.heat =
        clamp(0.93 - 0.44 * gas.age - 0.05 * free + 0.13 * wrinkle.z + 0.2 * patches.x, 0.0, 1.7);
    gas.lit = smoothstep(
        -1.3, 0.7, 0.6 * (wrinkle.x - torn) - 0.75 * patches.y + 0.2 * (plume.fuel - free));
    return gas;
}
