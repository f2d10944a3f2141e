// Lights the smoke: from the fire below it and from a dim sky, each shadowed by the smoke between.
#include "blaze/cell.glsl"

layout(binding = 1) uniform sampler3D gas;
layout(binding = 2) uniform sampler3D travel;
layout(binding = 1) writeonly uniform image3D shine; // firelight, skylight, freshness

const float FRESH_SECONDS = 0.1;
const int TAPS = 8;
const float SHADOW = 22.0; // for a stage unit of soot
const vec3 SKY = vec3(-0.5, 0.65, 0.55);

// 1 in a source, and on into the rich tongues that have just left it, so its edge is ragged.
float freshness(vec3 at) {
    vec4 way = sample_at(travel, at);
    vec3 upstream = way.xyz * (FRESH_SECONDS / grid.dt * min(sample_at(gas, at).x, 1.0));
    return 0.3 * way.w +
           0.35 * (sample_at(travel, at - 0.5 * upstream).w + sample_at(travel, at - upstream).w);
}

void main() {
    Cell cell = this_cell(0);
    vec3 at = vec3(cell.at) + 0.5;
    float fire = 0.0, shade = 0.0, sky_shade = 0.0;
    float from = 0.0;
    for (int tap = 1; tap <= TAPS; tap++) {
        float to = 0.016 * float(tap * tap);
        float turn = 2.4 * float(tap);
        vec3 below = at + to / grid.cell * vec3(0.25 * cos(turn), -1.0, 0.0);
        below.z = mix(below.z, 0.5 * float(grid.cells.z), min(2.0 * to, 1.0));
        vec3 here = sample_at(gas, below).xyz;
        shade += here.z * (to - from) * (1.0 - smoothstep(0.0, 0.1, here.x));
        fire += (here.x + here.y * here.y) * exp(-0.4 * SHADOW * shade) * (to - from) /
                (0.15 + 3.0 * to * to);
        from = to;
    }
    for (int tap = 1; tap <= 3; tap++)
        sky_shade += sample_at(gas, at + SKY * (0.014 * float(tap * tap) / grid.sides)).z * 0.028 *
                     float(tap);
    imageStore(shine, cell.at, vec4(fire, exp(-SHADOW * sky_shade), freshness(at), 0.0));
}
