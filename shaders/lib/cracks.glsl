// The cells that char breaks into. Its grain runs along x.
#include "lib/hash.glsl"
#include "lib/loops.glsl"

const vec3 JITTER = vec3(1.0, 0.5, 0.5); // so that long splits follow the grain

struct Crack {
    float gap;   // to the nearest, in cells
    vec3 toward; // it
    vec3 random; // of the cell
};

// Voronoi cells, whose seeds are weighted so that some are much larger than others. Across the
// grain the seeds stray so little that two rows each way hold the nearest.
Crack crack_at(vec3 at) {
    ivec3 first = ivec3(floor(at - vec3(1.0, 0.5 * JITTER.yz)));
    vec4 nearest = vec4(0.0, 0.0, 0.0, 9.0), next = nearest;
    uint owner = 0u;
    for (int row = 0; row < rolled(4); row++) {
        for (int x = 0; x < 3; x++) {
            ivec3 cell = first + ivec3(x, row & 1, row >> 1);
            uint seed = hash(uint(cell.x + 1031 * cell.y + 1065023 * cell.z));
            vec4 chance = unpackUnorm4x8(seed);
            vec3 way = vec3(cell) + JITTER * chance.xyz - at;
            vec4 entry = vec4(way, dot(way, way) + 0.25 * chance.w);
            next = entry.w < nearest.w ? nearest : entry.w < next.w ? entry : next;
            owner = entry.w < nearest.w ? seed : owner;
            nearest = entry.w < nearest.w ? entry : nearest;
        }
    }
    vec3 between = next.xyz - nearest.xyz;
    float apart = length(between) + 1e-4;
    return Crack(0.5 * (next.w - nearest.w) / apart, between / apart, random3(owner) - 0.5);
}

// A crack's gap, measured along a surface, or a wall between cells that grazes it would show as a
// pool.
float crack_gap_on(float gap, vec3 toward, vec3 normal) {
    return gap / max(length(cross(toward, normal)), 0.3);
}
