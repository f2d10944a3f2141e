// Keeps air and gas out of obstacles. The pressure solver knows nothing of them: the air within one
// is set to its velocity plus what the last step's pressure took away, so that the same pressure
// leaves just that velocity, and any error is pushed back in the next step.
#include "blaze/feed.glsl"

layout(binding = UNIT_OWN) uniform sampler3D pressure;

const float MEMORY = 0.97;    // of the pressure; below 1, so that it cannot build up for ever
const float DAMPING = 0.5;    // of what still leaks
const float SKIN = 0.85;      // cells, so that one thinner than a cell still holds
const float SLIDE = 2.5;      // cells outside it from which air is turned along it
const float POROUS = 25.0;    // a second: how fast one that half blocks stops the air
const float PUSH_MAX = 6.0;   // stage units a second; any faster, it has jumped

struct Wall {
    float gap;   // cells
    vec3 normal; // in the air's space
    vec3 velocity;
    float blocks;
};

// Smoke that sinks finds the ground at the foot of the picture, if nothing else stops it. The film
// that it leaves there is just out of sight.
Wall ground_at(vec3 at) {
    const float SUNK = 0.03; // stage units
    float gap = (height_of(at) + max(SUNK, grid.cell)) / grid.cell;
    return Wall(gap, vec3(0.0, 1.0, 0.0), vec3(0.0), 1.0);
}

Wall wall_at(vec3 at, vec4 matter_there) {
    GpuObstacle obstacle = obstacles[min(uint(matter_there.w), OBSTACLES_MAX - 1u)];
    vec3 slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3 aside = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        vec2 ends = vec2(sample_at(matter, at - aside).y, sample_at(matter, at + aside).y);
        ends = mix(ends, vec2(matter_there.y), equal(ends, vec2(0.0)));
        slope[axis] = (ends.x - ends.y) / grid.sides[axis];
    }
    vec3 velocity = vec4(cell_to_view(at).xyz, 1.0) *
                    mat3x4(obstacle.motion[0], obstacle.motion[1], obstacle.motion[2]);
    return Wall(NEAR - matter_there.y, slope / (length(slope) + 1e-3),
                view_to_air(at, velocity) * float(length(velocity) < PUSH_MAX), obstacle.blocks);
}

// How far a cell lies within it.
float within(Wall wall) {
    return 1.0 - smoothstep(SKIN - 0.5, SKIN + 0.5, wall.gap);
}

// 1 a little way under it, and 0 further down or beside it. Gas that swelled right against a thin
// one would be pushed through.
float roofing(Wall wall) {
    return smoothstep(0.8, 0.96, -wall.normal.y) * smoothstep(SKIN + 0.5, SKIN + 2.0, wall.gap) *
           (1.0 - smoothstep(0.3, 0.8, wall.gap / starving_reach()));
}

// Shortens a step's way, in cells, so that it does not come through the wall.
vec3 way_past(Wall wall, vec3 way) {
    float outward = dot(way * grid.sides - wall.velocity * grid.dt, wall.normal);
    float through = max(outward - max(wall.gap - SKIN, 0.0) * grid.cell, 0.0);
    vec3 kept = mix(way - wall.normal * through / grid.sides, wall.velocity * grid.dt / grid.sides,
                    within(wall));
    return mix(way, kept, wall.blocks * wall.blocks);
}

// As pressure.comp keeps it.
float pressure_at(ivec3 cell) {
    vec2 pair = texelFetch(pressure, ivec3(cell.xy, cell.z >> 1), 0).xy;
    return (cell.z & 1) == 0 ? pair.x : pair.y;
}

// `air` is relative to `wind`.
vec3 air_past(Wall wall, ivec3 cell, vec3 air, vec3 last_air, vec3 wind) {
    float grip = 1.0 - exp(-POROUS * grid.dt * wall.blocks / (1.001 - wall.blocks));
    vec3 still = wall.velocity - wind;
    float inward = max(-dot(air - still, wall.normal), 0.0);
    air += wall.normal * (inward * grip * (1.0 - smoothstep(SKIN, SKIN + SLIDE, wall.gap)));

    ivec3 below = max(cell - 1, 0);
    vec3 gradient = pressure_at(cell) - vec3(pressure_at(ivec3(below.x, cell.yz)),
                                             pressure_at(ivec3(cell.x, below.y, cell.z)),
                                             pressure_at(ivec3(cell.xy, below.z)));
    vec3 held = MEMORY * gradient * vec3(1.0, 1.0, 1.0 / grid.stretch) -
                DAMPING * (last_air - still);
    return mix(air, still + wall.blocks * wall.blocks * held, grip * within(wall));
}
