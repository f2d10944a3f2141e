// Notes how far each cell's air has come across the picture since each of the two moments that
// billows.glsl tells of. Thin smoke is left to be drawn out into wisps. Dense smoke takes on the
// way that the air round it has come, so its billows move with it and stay round.
#include "blaze/cell.glsl"
#include "blaze/source.glsl"
#include "lib/hash.glsl"

layout(binding = UNIT_BORNE) uniform sampler3D borne; // in stage units
layout(binding = UNIT_VELOCITY) uniform sampler3D velocity;
layout(binding = UNIT_TRAVEL) uniform sampler3D travel;
layout(binding = 0) writeonly uniform image3D next_borne;

const vec2 ROUNDING = vec2(0.001, 1.2); // square stage units a second, in thin and dense smoke

void main() {
    Cell cell = this_cell(0);
    GpuOwner owner = owners[min(uint(texelFetch(velocity, cell.at, 0).w), OWNERS - 1u)];
    vec3 way = texelFetch(travel, cell.at, 0).xyz;
    float dense = denseness(owner.soot);
    float spread = mix(ROUNDING.x, ROUNDING.y, dense * dense) * grid.dt * owner.speed;
    // The taps differ from step to step, or a pattern as wide as they are would never even out.
    vec3 reach = sqrt(spread) * (0.6 + 0.8 * random3(grid.stamp)) / grid.sides;
    reach *= (grid.stamp & 1u) == 0u ? 1.0 : -1.0;
    vec4 sum = vec4(0.0);
    float taps = 1e-6;
    for (int i = 0; i < 4; i++) {
        vec3 corner = 2.0 * vec3((i + 3 >> 1) & 1, i >> 1, i & 1) - 1.0;
        vec4 there = sample_at(borne, vec3(cell.at) + 0.5 - way + corner * reach);
        sum += there;
        taps += float(there != vec4(0.0)); // it holds zeros where the air is not simulated
    }
    vec4 come = (sum / taps + way.xyxy * grid.cell) * (1.0 - grid.billow_renewed.xxyy);
    imageStore(next_borne, cell.at, float(cell.live) * bounded(come, 4.0));
}
