// The passes of a multigrid solver for the pressure that takes the divergence out of the air.
// PASS picks one. Lengths are in the level's own cells, and open air has pressure 0. Most passes
// end in a Jacobi sweep, since on a fast card a dispatch costs more than the work in it.
// A texel holds a pair of cells, the second in front of the first, which halves the reads.
#define PAIRS
#include "blaze/cell.glsl"

layout(binding = 1) uniform sampler3D pressure;
layout(binding = 2) uniform sampler3D divergence;
layout(binding = 3) uniform sampler3D other; // the velocity, or the coarser level's pressure
layout(binding = UNIT_FEED) uniform sampler3D feed;
layout(binding = 0) writeonly uniform image3D target;
layout(binding = 1) writeonly uniform image3D target_divergence;
layout(location = 0) uniform int level; // of the target
layout(location = 1) uniform float sweep_weight;

const float GREATEST = 1e4;
const float PINNED = 1e3; // a diagonal above this marks a cell that stands for open air
const ivec3 X = ivec3(1, 0, 0), Y = ivec3(0, 1, 0), Z = ivec3(0, 0, 1);

// Tiles that are not live hold zeros; this makes it so beyond the grid too.
vec4 fetch(sampler3D field, ivec3 at) {
    ivec3 within = clamp(at, ivec3(0), textureSize(field, 0) - 1);
    return at == within ? texelFetch(field, within, 0) : vec4(0.0);
}

// A cell's width, over its depth. A neighbour in depth weighs on it by the square of that.
float closeness() {
    return 1.0 / grid.stretch;
}

// The pressure in and round a pair of cells.
struct Stencil {
    vec4 column; // behind the pair, the pair, and in front of it
    vec2 beside; // the sum of the four pairs next to it
};

Stencil stencil_at(ivec3 pair) {
    vec2 own = texelFetch(pressure, pair, 0).xy;
    return Stencil(vec4(fetch(pressure, pair - Z).y, own, fetch(pressure, pair + Z).x),
                   fetch(pressure, pair - X).xy + fetch(pressure, pair + X).xy +
                       fetch(pressure, pair - Y).xy + fetch(pressure, pair + Y).xy);
}

vec2 neighbours(Stencil stencil) {
    return stencil.beside + (stencil.column.xy + stencil.column.zw) * (closeness() * closeness());
}

// A cell keeps only its lower faces, so on the finest level the last cell before open air stands
// for that air itself. A coarser cell leans on the air by how near that same boundary is.
vec2 diagonal(bvec3 open_below, bvec3 open_above, int of_level) {
    float offset = 0.5 / float(1 << of_level);
    vec2 extra = 1.0 / max(0.5 + vec2(offset, -offset), 1e-6) - 1.0;
    vec3 below = 1.0 + vec3(open_below) * extra.x, above = 1.0 + vec3(open_above) * extra.y;
    return dot(below.xy + above.xy, vec2(1.0)) +
           (1.0 + vec2(below.z, above.z)) * (closeness() * closeness());
}

vec2 unless_pinned(vec2 values, vec2 diagonals) {
    return mix(values, vec2(0.0), greaterThan(diagonals, vec2(PINNED)));
}

ivec3 cell_of(ivec3 pair, int which) {
    return ivec3(pair.xy, 2 * pair.z + which);
}

float outflow_of(ivec3 at) {
    vec3 above = vec3(fetch(other, at + X).x, fetch(other, at + Y).y, fetch(other, at + Z).z);
    float swelling = texelFetch(feed, at, 0).w * grid.cell;
    return dot(above - texelFetch(other, at, 0).xyz, vec3(1.0, 1.0, closeness())) - swelling;
}

// The sum of the residuals of the eight finer cells in one cell of a pair.
float residual_in(Cell pair, int which) {
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec3 corner = ivec3(i & 1, i >> 1, which);
        ivec3 fine = 2 * pair.at + corner;
        vec2 weight = diagonal(bvec3(ivec3(pair.open_below) & ~corner),
                               bvec3(ivec3(pair.open_above) & corner), level - 1);
        Stencil stencil = stencil_at(fine);
        vec2 left =
            texelFetch(divergence, fine, 0).xy - neighbours(stencil) + weight * stencil.column.yz;
        sum += dot(unless_pinned(left, weight), vec2(1.0));
    }
    return sum;
}

// The coarser level's pressure, filtered to a Stencil's column.
vec4 correction(ivec3 pair) {
    vec3 texel = 1.0 / vec3(grid.cells.xy >> level, textureSize(other, 0).z);
    // The pair is one cell there, and the cells behind and in front of that lie in two texels.
    vec3 place = vec3(pair.xy, pair.z - 1 >> 1) + 0.5;
    vec4 four = vec4(textureLod(other, place * texel, 0.0).xy,
                     textureLod(other, (place + vec3(Z)) * texel, 0.0).xy);
    vec3 three = (pair.z & 1) == 1 ? four.xyz : four.yzw;
    return mix(three.yyyy, three.xxzz, vec4(0.75, 0.25, 0.25, 0.75));
}

Stencil corrected(Cell pair) {
    Stencil stencil = stencil_at(pair.at);
    vec3 below = vec3(not(pair.open_below)), above = vec3(not(pair.open_above));
    stencil.column += correction(pair.at) * vec4(below.z, 1.0, 1.0, above.z);
    stencil.beside += below.x * correction(pair.at - X).yz + above.x * correction(pair.at + X).yz +
                      below.y * correction(pair.at - Y).yz + above.y * correction(pair.at + Y).yz;
    return stencil;
}

vec4 checked(Cell pair, vec2 values) {
    return bounded(pair.live ? values.xyxy : vec4(0.0), GREATEST);
}

void sweep(Cell pair, Stencil stencil, vec2 outflow) {
    vec2 weight = diagonal(pair.open_below, pair.open_above, level);
    vec2 next = mix(stencil.column.yz, (neighbours(stencil) - outflow) / weight, sweep_weight);
    imageStore(target, pair.at, checked(pair, unless_pinned(next, weight)));
}

void main() {
    Cell pair = this_cell(level);
    ivec3 at = pair.at;

#if PASS == PASS_DIVERGENCE
    vec2 outflow = vec2(outflow_of(cell_of(at, 0)), outflow_of(cell_of(at, 1)));
    imageStore(target_divergence, at, checked(pair, outflow));
    sweep(pair, stencil_at(at), outflow);

#elif PASS == PASS_RELAX
    sweep(pair, stencil_at(at), texelFetch(divergence, at, 0).xy);

#elif PASS == PASS_RESTRICT
    // The mean of eight, in cells twice as wide.
    vec2 outflow = 0.5 * vec2(residual_in(pair, 0), residual_in(pair, 1));
    imageStore(target_divergence, at, checked(pair, outflow));
    sweep(pair, Stencil(vec4(0.0), vec2(0.0)), outflow);

#elif PASS == PASS_PROLONG
    sweep(pair, corrected(pair), texelFetch(divergence, at, 0).xy);

#elif PASS == PASS_PROJECT
    vec3 column = stencil_at(at).column.xyz;
    vec2 left = fetch(pressure, at - X).xy, below = fetch(pressure, at - Y).xy;
    for (int which = 0; which < 2; which++) {
        vec3 gradient = column[which + 1] - vec3(left[which], below[which], column[which]);
        gradient.z *= closeness();
        vec4 air = texelFetch(other, cell_of(at, which), 0) - vec4(gradient, 0.0);
        imageStore(target, cell_of(at, which), pair.live ? air : vec4(0.0));
    }
#endif
}
