// Lights the smoke: from the fires and from a dim sky, each shadowed by the smoke between.
#include "blaze/cell.glsl"
#include "blaze/source.glsl"
#include "lib/film.h"
#include "lib/light_map.glsl"

layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = UNIT_VELOCITY) uniform sampler3D velocity;
// w: how dense its owner's smoke is; xyz: the light that it scatters, times that.
layout(binding = 3) writeonly uniform image3D shine;

const int TAPS = 5;
const float SHADOW = 20.0; // for a stage unit of soot
const float SKYLIGHT = 0.42;
const float SCATTERED = 0.06; // the share of it that finds its way into any shadow
const float DAZZLE = 6.0;     // as to an eye, the sky seems dimmer near a fire
const float NEAR_FIRELIGHT = 2.0;
const float FAR_FIRELIGHT = 1.9;

// Along a direction in the air's space: the soot that is met, and the fire that shows through it.
vec2 look(vec3 at, vec3 direction, float stride, float density) {
    vec2 found = vec2(0.0);
    float from = 0.0;
    for (int tap = 1; tap <= TAPS; tap++) {
        float to = stride * float(tap * tap);
        vec4 here = sample_at(gas, at + direction * 0.5 * (from + to + grid.cell) / grid.sides);
        found.y += min(here.w, 0.5) * exp(-0.5 * found.x) * (to - from) / (0.05 + 2.0 * to * to);
        found.x += SHADOW * density * here.z * (to - from) * (1.0 - smoothstep(0.0, 0.1, here.x));
        from = to;
    }
    return found;
}

void main() {
    Cell cell = this_cell(0);
    vec3 at = vec3(cell.at) + 0.5;
    uint index = min(uint(texelFetch(velocity, cell.at, 0).w), OWNERS - 1u);
    GpuOwner owner = owners[index];
    // A blaze that is dimmed away must not leave its shadow behind.
    float density = owner.soot * owner.lingering * min(4.0 * owner.glow, 1.0);
    if (density == 0.0 || !is_by_gas(cell.at)) {
        imageStore(shine, cell.at, vec4(0.0));
        return;
    }
    vec3 point = cell_to_view(at).xyz;
    Firelight fires = firelight_on_wall(0.5 * view_seen(point).xy / view.half_extent + 0.5);
    vec3 toward = normalize(vec3(fires.toward - vec2(0.0, 0.05), fires.z - point.z));
    vec2 to_fire = look(at, toward, 0.014, density);
    vec2 to_sky = look(at, SKY, 0.009, density);

    Params p = params[index];
    vec3 own = filmed(mix(p.tip_color, p.core_color, 0.75)) * owner.glow;
    vec3 fire = firelight_color(fires, point.z);
    float sky = SKYLIGHT * p.intensity / (1.0 + DAZZLE * max(fire.r, max(fire.g, fire.b)));
    vec3 light = own * (NEAR_FIRELIGHT * (to_fire.y + to_sky.y)) +
                 fire * (FAR_FIRELIGHT * mix(exp(-1.3 * to_fire.x), 1.0, SCATTERED)) +
                 sky * mix(exp(-to_sky.x), 1.0, SCATTERED);
    // It thins toward the grid's front and back, which would show as flat walls.
    float inside = min(at.z, float(grid.cells.z) - at.z) / float(grid.cells.z);
    density *= smoothstep(0.0, 0.15, inside);
    imageStore(shine, cell.at, vec4(p.smoke_color * owner.albedo * light, 1.0) * density);
}
