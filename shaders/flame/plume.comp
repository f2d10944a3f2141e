// Traces each flame's plume into its grid: the shape, swept along its drift, thinning as it burns,
// and swayed by the coarsest octave of noise. flame.glsl says what a voxel holds.
#include "flame/flame.glsl"
#include "lib/drift.glsl"
#include "lib/instance.glsl"
#include "lib/noise.glsl"
#include "lib/slices.glsl"

layout(local_size_x = FLAME_BRICK, local_size_y = FLAME_BRICK, local_size_z = FLAME_BRICK) in;
layout(binding = 0) writeonly uniform image3D atlas;
layout(location = 0) uniform ivec2 job; // flames, taps

const vec3 SWAY_SCALE = vec3(0.3, 0.25, 0.2); // noise tiles to the eddy
const float BURNT_AT_TIP = 0.88;
const float LOOK_AHEAD = 0.13; // gauges, to the first tap that looks for shelter
const float LOOK_ASIDE = 0.15; // gauges
const float SHORTEST = 0.2;    // strides
const float AGE_SHARPNESS = 5.0;

// How much sooner sheltered gas burns out, and so in a title. There dim tongues lick into the holes
// of a letter, which would otherwise look stencilled.
const vec2 SHELTERED_BURN = vec2(8.0, 3.5);
const float SHELTERED_AGEING = 10.0;

uint flame_of_brick(uint brick) {
    uint low = 0u, high = uint(job.x);
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (flames[middle].first_brick <= brick)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// Near 1 for gas that is about to meet more of the shape, as under the arm of an F, or that lies in
// a notch, as of a heart. It burns out early there, which keeps the outline open. This is judged in
// the shape's own plane, since gas in front of a gap would hide it just as well.
float shelter(FlameItem flame, ShapeInstance instance, vec3 point) {
    point -= flame.facing * dot(point - flame.centre, flame.facing);
    float outside = instance_distance(instance, point);
    vec3 stride = normalize(flame.drift.controls[1].xyz + flame.drift.controls[2].xyz + 1e-9) *
                  (LOOK_AHEAD * flame.gauge);
    float reach = max(outside, 0.0) + LOOK_ASIDE * flame.gauge;
    vec3 aside = vec3(flame.flow.y, -flame.flow.x, 0.0) * reach;
    float nearest = 1e9, flanks = -1e9;
    for (int i = 0; i < rolled(4); i++) {
        vec3 way = i < 2 ? stride * (1.0 + 1.3 * float(i)) : aside * float(2 * i - 5);
        float gap = instance_distance(instance, point + way);
        nearest = i < 2 ? min(nearest, gap) : nearest;
        flanks = i < 2 ? flanks : max(flanks, gap);
    }
    vec3 gaps = vec3(vec2(outside, nearest) / flame.skin, (nearest - outside) / length(stride));
    float roofed = (1.0 - smoothstep(0.3, 1.5, gaps.y)) * (1.0 - smoothstep(0.1, 0.9, gaps.z));
    float notched = smoothstep(0.0, 0.3, (outside - flanks) / reach);
    return smoothstep(-1.0, 0.2, gaps.x) * max(roofed, notched);
}

// Fuel, age, and how far the gas has run since it first touched the shape, in gauges.
vec3 trace(FlameItem flame, ShapeInstance instance, vec3 point, float decay) {
    // Fuel is the most that any age offers. Age is a soft average around that one, since the
    // colour would show a seam wherever it jumped.
    float fuel = -1e4, weights = 0.0, age = 0.0, run = 0.0;
    float stride = 1.0 / float(job.y);
    float landing = min(1.5 * flame.skin, stride * flame.travel);
    float last = 1e9, advance = 0.0;
    for (float at = 0.0, left = 1.0; left > 0.0;) {
        float gap = instance_distance(instance, drift_origin(flame.drift, flame.centre, point, at));
        float inside = -gap / flame.skin;
        float offered = inside * inversesqrt(1.0 + 0.85 * inside * max(inside, 0.0)) - at * decay;
        float change = exp(-AGE_SHARPNESS * abs(offered - fuel));
        vec2 shares = offered > fuel ? vec2(change, 1.0) : vec2(1.0, change);
        weights = weights * shares.x + shares.y;
        age = age * shares.x + shares.y * at;
        fuel = max(fuel, offered);
        // Taps that close in on the shape land just within it. At even strides a thin stroke would
        // be hit and missed by turns, and its plume would be barred.
        bool closing = gap > -0.5 * landing && gap < last - 0.5 * advance * flame.travel;
        advance = max((0.9 * gap + landing) / flame.travel, closing ? SHORTEST * stride : stride);
        last = gap;
        left = 1.0 - at;
        run += smoothstep(-2.2, 0.75, inside) * min(advance, left);
        at = min(at + advance, 1.0);
    }
    return vec3(fuel, age / weights, run * flame.travel / flame.gauge);
}

vec4 plume(FlameItem flame, ShapeInstance instance, Params p, vec3 point) {
    float outside = instance_distance(instance, point);
    float wild = wildness(outside / flame.gauge);
    vec4 sway =
        noise(flow_point(flame, point, outside / flame.gauge) * SWAY_SCALE + flame.octaves[0].xyz);
    vec3 shift = from_flow(flame, sway.xyz) * (0.085 * wild * p.turbulence);

    float sheltered = shelter(flame, instance, point) * flame.travel / flame.gauge;
    float licking = title_tongues(flame, p.tongues);
    float decay = BURNT_AT_TIP * (1.0 + mix(SHELTERED_BURN.x, SHELTERED_BURN.y, licking) * sheltered);
    vec3 gas = trace(flame, instance, point + at_most(shift, flame.sway), decay);

    gas.y = min(gas.y * (1.0 + SHELTERED_AGEING * licking * sheltered), 1.0);
    float necking = 0.1 * p.tongues * max(sway.w + 1.0, 0.0) * smoothstep(-0.7, 0.7, gas.x + gas.y);
    float root = 1.0 - smoothstep(0.0, 2.0 * p.base_height + 1e-4, gas.z + gas.y);
    float age = max(gas.y - 0.2 * min(p.tongues, 1.0) * sway.y * wild, 0.0);
    return vec4(gas.x - necking, mix(age, -1.0, root), outside / flame.gauge,
                sway.x * p.turbulence * (0.035 + 0.06 * wild));
}

void main() {
    uint brick = group_number();
    uint index = flame_of_brick(brick);
    FlameItem flame = flames[index];
    uvec3 bricks = uvec3(flame.voxels) / gl_WorkGroupSize;
    brick -= flame.first_brick;
    uvec3 place = uvec3(brick, brick / bricks.x, brick / (bricks.x * bricks.y)) % bricks;
    ivec3 voxel = ivec3(place * gl_WorkGroupSize + gl_LocalInvocationID);
    vec3 point = flame.grid_origin + vec3(voxel) * flame.voxel_size;
    imageStore(atlas, flame.corner + voxel,
               clamp(plume(flame, instance_at(flame.instance), params[index], point), -1e4, 1e4));
}
