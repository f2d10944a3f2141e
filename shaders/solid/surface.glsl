// What a solid is made of at one point: blotches, the grain of wood, blocks and embers.
#include "solid/char.glsl"
#include "solid/print.glsl"

// Noise tiles to the unit.
const float STAIN_SCALE = 0.13, BLOTCH_SCALE = 0.5, LUMP_SCALE = 2.1, PIT_SCALE = 7.3;
const float SAND_SCALE = 17.9, DUST_SCALE = 27.0;
const vec3 RING_SCALE = vec3(0.05, 0.6, 0.6), FIBRE_SCALE = vec3(0.35, 16.0, 16.0);

const float ASH_SHADE = 0.75; // stops, on embers
const float GRIT = 0.6, SOOT = 0.3; // stops by which what smoulders is speckled, and darkened
const float HEART = 0.35; // of the way from a pile's heart to its ends, where its glow is its own
const vec3 BARK = vec3(3.0, 2.0, 1.2); // on those ends, against a sooty colour
const float RINGS = 3.2;    // to each standard deviation of their noise
const float JOINT = 0.0065; // half its width, in units
const float BACKLIT = 0.16; // of a picture, so that its colours show on a dark stage
const vec3 MORTAR = vec3(0.3, 0.28, 0.25);

// Noise that fades to its mean where it is too fine for a pixel of that footprint.
vec4 filtered(vec3 at, vec3 scale, vec3 footprint, vec3 offset) {
    return noise(ASKEW * (at * scale) + offset) *
           (1.0 - smoothstep(0.03, 0.16, length(footprint * scale)));
}

struct Block {
    vec3 random;
    float joint; // the share of the pixel that is one
    vec3 bevel;
};

// Rows run along x, and along z on the ends.
Block block_at(Params p, vec3 at, vec3 normal, vec3 footprint) {
    vec3 facing = abs(normal);
    vec3 along = facing.x > max(facing.y, facing.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 across = facing.y > max(facing.x, facing.z) ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    mat2x3 face = mat2x3(along, across);
    vec2 size = vec2(p.block_length, p.block_width);
    vec2 place = at * face / size + 0.5;
    float row = floor(place.y);
    // Bricks break their joints by half; planks, which are far longer, anywhere.
    place.x += 0.5 * row + random(uint(int(row))) * clamp(size.x / size.y * 0.15 - 0.35, 0.0, 1.0);
    vec2 within = (fract(place) - 0.5) * size;
    vec2 gap = 0.5 * size - abs(within);
    vec2 blur = footprint * face + 0.002;
    float half_width = min(JOINT * (0.4 + p.mottle), 0.1 * min(size.x, size.y));
    vec2 joint = (clamp(gap + 0.5 * blur, -half_width, half_width) -
                  clamp(gap - 0.5 * blur, -half_width, half_width)) /
                 blur;
    vec2 sharp = 1.0 - smoothstep(0.3, 1.0, blur / size);
    joint = mix(2.0 * half_width / size, joint, sharp);

    vec2 rim = 2.5 * half_width + blur;
    vec3 own = random3(hash(uint(int(row))) + uint(int(floor(place.x))));
    return Block((own - 0.5) * sharp.x * sharp.y, max(joint.x, joint.y),
                 face *
                     (sign(within) * (1.0 - smoothstep(0.0, 1.0, gap / rim)) * half_width / rim));
}

// How wood's rings and fibres tilt it, and in w how they shade it. `board` is its place in the noise.
vec4 grain_at(vec3 at, vec3 footprint, vec3 board) {
    float ring = RINGS * noise(at * RING_SCALE + board).w;
    float late = pow(abs(2.0 * fract(ring) - 1.0), 2.0) - 0.33;
    late *= 1.0 - smoothstep(0.004, 0.02, length(footprint * RING_SCALE));
    vec4 fibre = filtered(at, FIBRE_SCALE, footprint, board);
    return vec4(0.02 * fibre.xyz * vec3(0.2, 1.0, 1.0),
                0.3 * late + 0.1 * fibre.w + 0.05 * ring + 0.12);
}

// `footprint` is how much of each of the solid's own axes the pixel spans.
Surface surface_at(GpuSolid solid, ShapeInstance instance, Params p, vec3 point, vec3 normal,
                   vec3 footprint) {
    Hull hull = solid.hull;
#if BURNS
    // What needs the instance comes first, which frees its registers for the noise.
    float blur = 0.6 * length(footprint);
    BurnSpot spot = BurnSpot(-1.0, 0.0, 0.0, 0.0, 0.0);
    float eaten = 0.0;
    if (hull.burn != UNBURNT) {
        vec4 ragged = ragged_at(hull, point);
        spot = ragged_spot(hull, instance, point, ragged);
        eaten = eaten_at(hull, spot, ragged);
    }
    if (solid.print.strength > 0.0)
        p.color = mix(p.color, print_at(solid.print, instance, point, blur * hull.scale),
                      solid.print.strength);
#endif
    vec3 at = in_hull(hull, vec4(point, 1.0)) / hull.scale;
    vec3 own_normal = in_hull(hull, vec4(normal, 0.0));
    float outer = outer_share(hull, at);
    vec4 stain = noise(ASKEW * at * STAIN_SCALE + solid.pattern);
    vec4 blotch = filtered(at, vec3(BLOTCH_SCALE), footprint, solid.pattern + 0.02 * stain.xyz);
    vec4 lump = filtered(at, vec3(LUMP_SCALE), footprint, solid.pattern + 0.03 * blotch.xyz);
    vec4 pit = filtered(at, vec3(PIT_SCALE), footprint, solid.pattern + 0.05 * blotch.zxy);
    pit = 0.65 * pit + 0.6 * filtered(at.yzx, vec3(SAND_SCALE), footprint.yzx, 0.06 * lump.xyz);
#if BURNS
    float opened =
        solid.thick * pow(clamp(spot.wear, 1e-6, 1.0), 0.3) * smoothstep(0.3, 1.0, spot.scorch);
    Charcoal coal = Charcoal(0.0, 0.0, vec3(0.0), vec3(0.0));
    // In old char, ash has filled the cracks in places.
    float unfilled =
        solid.cracked * mix(0.15, 1.2, smoothstep(-0.9, 0.9, blotch.y)) * (1.0 - 0.6 * outer);
    if (max(opened, solid.cracked) > 0.0)
        coal = char_at(hull, at + 9.0 * solid.pattern, own_normal, blur, lump, pit,
                       max(opened, unfilled));
#endif
    // Rough blocks have chipped edges, and in rough wood the joints wander.
    vec3 warp =
        0.001 * lump.xyz + 0.0011 * pit.xyz + p.grain * (0.016 * blotch.xyz + 0.007 * lump.yzw);
    Block block = block_at(p, at + p.mottle * p.mottle * warp, own_normal, footprint);
#if BURNS
    // In the roughest wood the joints are cracks.
    if (solid.cracked > 0.0)
        block = Block(coal.random, max(coal.crack, 0.5 * coal.brink), vec3(0.0));
#endif

    vec4 grain = vec4(0.0);
    if (p.grain > 0.0)
        grain = p.grain * grain_at(at, footprint, solid.pattern + p.joints * block.random);

    // Darker parts are also deeper in colour, as they are in wood and clay. In a sooty thing they
    // would be black.
    float shade = p.mottle * (0.16 * stain.w + 0.13 * blotch.w + 0.08 * lump.w + 0.1 * pit.w) +
                  grain.w + p.joints * (0.5 + 0.8 * p.mottle * p.mottle) * block.random.x;
    float joint = p.joints * block.joint;
    Surface surface;
    float sooted = min(2.5 * (p.color.r + p.color.g + p.color.b) + 1e-4, 1.0);
    surface.color =
        sooted * pow(max(p.color / sooted, 1e-4), vec3(exp2(0.35 * shade))) * exp2(-0.7 * shade);
    surface.color = mix(min(surface.color, 1.0), min(MORTAR, 3.0 * p.color.r) * exp2(-shade),
                        joint * p.mottle * p.mottle);
    surface.open = 1.0 - 0.65 * joint;
    surface.roughness = clamp(1.0 - p.gloss + 0.12 * shade + joint, 0.05, 1.0);

    vec3 tilt = p.mottle * p.mottle * (0.03 * blotch.xyz + 0.09 * lump.xyz + 0.11 * pit.xyz) +
                grain.xyz + p.joints * (1.3 * block.bevel + 0.04 * block.random);
#if BURNS
    tilt += coal.tilt + smoothstep(0.0, 0.6, spot.scorch) * (0.08 * lump.xyz + 0.1 * pit.xyz);
    // A sheet cockles ahead of the fire, and crinkles behind it.
    tilt += (1.0 - solid.thick) * smoothstep(-1.0, 0.5, spot.scorch) *
            (0.35 * blotch.xyz + 0.25 * lump.yzw);
#endif
    tilt = hull.axes[0].xyz * tilt.x + hull.axes[1].xyz * tilt.y + hull.axes[2].xyz * tilt.z;
    surface.normal = normalize(normal + tilt - normal * dot(tilt, normal));

    // The skin over embers is thickest on top, and broken along the cracks.
    float draught = noise(at * 0.5 + solid.draught).w;
    surface.crust = 0.42 + 0.11 * pit.z + 0.06 * lump.z + 0.3 * p.joints * block.random.z +
                    0.1 * normal.y - 0.15 * joint;
#if BURNS
    surface.crust += 0.25 * opened * coal.random.z - 0.3 * max(coal.crack, 0.6 * coal.brink);
#endif
    float kept = min(3.0 * solid.thick, 1.0); // a wick or a sheet sheds it
    surface.crust = kept * max(surface.crust, 0.12);
    surface.glow = vec3(0.0);
    surface.ashen = surface.nook_heat = 0.0;
    if (p.glow > 0.0) {
        float hotter = hull.pile * HEART - outer;
        // Embers show in the cracks between lumps, in patches that a draught fans.
        float fanned = 0.5 * draught + 0.5 * blotch.x + 0.8 * p.joints * block.random.y +
                       3.2 * p.glow + solid.fanned - 3.0 + 2.6 * hotter;
        float crack = max(joint, 0.7 * smoothstep(0.0, 2.0, lump.x + 0.6 * pit.y));
        float heat = min(4.0 * p.glow, 1.0) * smoothstep(-1.4, 1.8, fanned) *
                     clamp(0.33 + 0.35 * crack + 0.08 * (pit.x + lump.y), 0.0, 1.0);
        float broken = 0.14 * pit.w + 0.26 * lump.w + 0.3 * crack + 0.3 * p.joints * block.random.z;
        surface.nook_heat = p.glow * (0.7 + 0.25 * draught + broken) *
                            clamp(0.85 + 0.9 * normal.y, 0.0, 1.0) * (1.0 + 0.85 * hotter);
        // Dust is nearly always seen at a slant, which must not blur it.
        float square_on = 0.5 * max(min(footprint.x, footprint.z), footprint.y);
        vec4 dust = filtered(at.zxy, vec3(DUST_SCALE), vec3(square_on), 0.1 * pit.xyz);
        surface.crust = max(surface.crust + 0.06 * kept * dust.z, 0.12 * kept);
        surface.glow = crusted_glow(p.glow_color, heat, surface.crust);
        // The thickest of the skin is ash.
        float smouldering = smoothstep(0.1, 0.4, p.glow) * (1.0 - 0.45 * outer);
        surface.color *= mix(vec3(1.0), BARK, outer * outer * (1.0 - sooted));
        surface.ashen =
            smouldering * smoothstep(0.33, 0.95, surface.crust + 0.1 * blotch.z + 0.07 * dust.w);
        surface.color = mix(surface.color, ASH * exp2(0.2 * (pit.x + dust.x) - ASH_SHADE),
                            surface.ashen * surface.ashen);
        float sooty = (GRIT * (dust.y + pit.w) - SOOT) * (1.0 - 0.75 * surface.ashen);
        surface.color *= exp2(smouldering * (sooty + 0.3 * lump.y));
        surface.open *= 1.0 - 0.6 * smouldering * (1.0 - surface.ashen);
    }
#if BURNS
    surface.glow += BACKLIT * solid.print.strength * p.color;
    if (hull.burn != UNBURNT)
        burn_surface(surface, solid, p, spot, coal, eaten, 0.7 * lump.w + 0.7 * pit.w,
                     0.8 * draught + 0.6 * blotch.x, normal.y);
#endif
    return surface;
}
