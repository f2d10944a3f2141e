// The passes of a multigrid solver for the pressure that takes the divergence out of the air.
// PASS picks one. Lengths are in the level's own cells, and open air has pressure 0. Most passes
// end in a Jacobi sweep, since on a fast card a dispatch costs more than the work in it.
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

// A cell's width, over its side along each axis. A neighbour weighs on it by the square of that.
vec3 closeness() {
    return vec3(1.0, 1.0, 1.0 / grid.stretch);
}

float weighed(vec3 by_axis) {
    return dot(by_axis, closeness() * closeness());
}

float neighbours(ivec3 at) {
    return weighed(vec3(fetch(pressure, at - X).r + fetch(pressure, at + X).r,
                        fetch(pressure, at - Y).r + fetch(pressure, at + Y).r,
                        fetch(pressure, at - Z).r + fetch(pressure, at + Z).r));
}

// A cell keeps only its lower faces, so on the finest level the last cell before open air stands
// for that air itself. A coarser cell leans on the air by how near that same boundary is.
float diagonal(bvec3 open_below, bvec3 open_above, int of_level) {
    float offset = 0.5 / float(1 << of_level);
    vec2 extra = 1.0 / max(0.5 + vec2(offset, -offset), 1e-6) - 1.0;
    return weighed(2.0 + vec3(open_below) * extra.x + vec3(open_above) * extra.y);
}

float correction(ivec3 at) {
    return textureLod(other, (vec3(at) + 0.5) / vec3(grid.cells >> level), 0.0).r;
}

// The sum of the residuals of the eight finer cells in a cell.
float residual_at_edge(Cell cell) {
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 fine = 2 * cell.at + corner;
        float weight = diagonal(bvec3(ivec3(cell.open_below) & ~corner),
                                bvec3(ivec3(cell.open_above) & corner), level - 1);
        float left = texelFetch(divergence, fine, 0).r - neighbours(fine) +
                     weight * texelFetch(pressure, fine, 0).r;
        sum += weight > PINNED ? 0.0 : left;
    }
    return sum;
}

// The same away from open air, where each filtered read sums eight cells or the four by a face.
float residual_within(ivec3 at) {
    vec3 texel = 1.0 / vec3(grid.cells >> level);
    vec3 middle = (vec3(at) + 0.5) * texel;
    vec3 rise = vec3(8.0 * textureLod(pressure, middle, 0.0).r);
    for (int axis = 0; axis < 3; axis++) {
        vec3 aside = 0.75 * texel * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        rise[axis] -= 4.0 * (textureLod(pressure, middle - aside, 0.0).r +
                      textureLod(pressure, middle + aside, 0.0).r);
    }
    return 8.0 * textureLod(divergence, middle, 0.0).r + weighed(rise);
}

vec4 checked(Cell cell, float value) {
    return bounded(vec4(cell.live ? value : 0.0), GREATEST);
}

void sweep(Cell cell, float own, float around, float outflow) {
    float weight = diagonal(cell.open_below, cell.open_above, level);
    float next = mix(own, (around - outflow) / weight, sweep_weight);
    imageStore(target, cell.at, checked(cell, weight > PINNED ? 0.0 : next));
}

void main() {
    Cell cell = this_cell(level);
    ivec3 at = cell.at;

#if PASS == PASS_DIVERGENCE
    vec3 above = vec3(fetch(other, at + X).x, fetch(other, at + Y).y, fetch(other, at + Z).z);
    float swelling = texelFetch(feed, at, 0).w * grid.cell;
    float outflow = dot(above - texelFetch(other, at, 0).xyz, closeness()) - swelling;
    imageStore(target_divergence, at, checked(cell, outflow));
    sweep(cell, texelFetch(pressure, at, 0).r, neighbours(at), outflow);

#elif PASS == PASS_RELAX
    sweep(cell, texelFetch(pressure, at, 0).r, neighbours(at), texelFetch(divergence, at, 0).r);

#elif PASS == PASS_RESTRICT
    bool at_edge = any(cell.open_below) || any(cell.open_above);
    float residual = at_edge ? residual_at_edge(cell) : residual_within(at);
    // The mean of eight, in cells twice as wide.
    imageStore(target_divergence, at, checked(cell, 0.5 * residual));
    sweep(cell, 0.0, 0.0, 0.5 * residual);

#elif PASS == PASS_PROLONG
    vec3 below = vec3(correction(at - X), correction(at - Y), correction(at - Z));
    vec3 above = vec3(correction(at + X), correction(at + Y), correction(at + Z));
    float around = weighed(below * vec3(not(cell.open_below)) + above * vec3(not(cell.open_above)));
    sweep(cell, texelFetch(pressure, at, 0).r + correction(at), neighbours(at) + around,
          texelFetch(divergence, at, 0).r);

#elif PASS == PASS_PROJECT
    vec3 below =
        vec3(fetch(pressure, at - X).r, fetch(pressure, at - Y).r, fetch(pressure, at - Z).r);
    vec3 gradient = (texelFetch(pressure, at, 0).r - below) * closeness();
    vec4 air = texelFetch(other, at, 0) - vec4(gradient, 0.0);
    imageStore(target, at, cell.live ? air : vec4(0.0));
#endif
}
