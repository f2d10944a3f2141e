// Finds how near each cell of the live tiles is to a source and to an obstacle.
#include "blaze/column.glsl"
#include "blaze/source.glsl"
#include "lib/burn.glsl"
#include "lib/noise.glsl"

// x, y: nearness to a source and to an obstacle; z: that source's owner; w: which obstacle.
layout(binding = 0, rgba16f) uniform image3D matter;

const float SOURCE_MARGIN = 3.0; // cells round a box in which distances are taken
const float OBSTACLE_MARGIN = 8.0;
const float TAP_SPACING = 2.0; // widths of a cell, through its depth
const float TAPS_MAX = 6.0;
const float OPENNESS = 0.75;   // any more, and a thin ceiling would leak
const float SKIN = 0.19;                      // gauges
const float SKIN_MAX = 0.05;                  // stage units
const vec3 PATCH_SCALE = vec3(1.4, 0.3, 0.5); // noise tiles to the eddy, of the flames on a solid
const float UNFED = 3.6;                      // cells from a source, at which it gives nothing

float fireball_gap(GpuSource source, vec3 point) {
    vec3 own = (point - source.ball.xyz) / source.ball.w;
    vec3 drift = 0.2 * owners[source.owner].drift + source.ball.xyz;
    vec3 way = own / (length(own) + 1e-4);
    float lumps =
        0.3 * abs(noise(0.2 * way + drift).w) + 0.13 * abs(noise(0.5 * way + drift.zyx).w) - 0.35;
    return (length(own) - 1.0 - clamp(lumps, -0.5, FIREBALL_LUMPS - 1.0)) * source.ball.w;
}

float skin_of(GpuSource thing) {
    return thing.part == FEEDS_WHOLE ? 0.0 : min(SKIN * owners[thing.owner].gauge, SKIN_MAX);
}

// Gas leaves a burning solid from a skin round the part that flames, which breaks up as that dies
// down; or from the part that steams, and in wisps from its embers. Both gaps are as seen.
float burning_gap(GpuSource thing, ShapeInstance instance, vec3 point, float gap) {
    BurnSpot spot = spot_at(thing.burn, instance, point);
    GpuOwner owner = owners[thing.owner];
    float patches = noise(PATCH_SCALE * point / owner.eddy + owner.slow_drift).w;
    float wisps = spot.heat * max(1.0 - 4.0 * spot.flame, 0.0) *
                  smoothstep(-0.8, 0.0, patches - 2.0 * owner.fumes);
    float strength = thing.part == FEEDS_FLAMING ? spot.flame * exp(thing.patchy * (patches - 0.85))
                                                 : max(0.3 * spot.steam * exp(patches), wisps);
    float skin = skin_of(thing);
    return max(max(gap - skin, -gap - skin - grid.thickness),
               UNFED * grid.cell * (1.0 - strength / 0.3));
}

// A cell may be far deeper than it is wide, so it has several taps, within the thing's own depths.
// A source counts by the nearest. An obstacle counts mostly by the furthest, or it would close the
// gaps in a pile of logs.
float nearness(GpuSource thing, ShapeInstance instance, ivec3 cell, bool is_obstacle) {
    float back = float(cell.z) - (thing.part == FEEDS_WHOLE ? 0.0 : FORWARD);
    vec2 span = clamp(vec2(thing.low.z, thing.high.z), back, back + 1.0);
    float taps = min(ceil(grid.thickness / (TAP_SPACING * grid.cell)), TAPS_MAX);
    float least = 1e4, most = -1e4;
    vec3 nearest = vec3(0.0);
    for (float tap = 0.5; tap < taps; tap++) {
        vec4 point = cell_to_view(vec3(vec2(cell.xy) + 0.5, mix(span.x, span.y, tap / taps)));
#if BURNS
        point.y -= skin_of(thing); // or flames would hang under a beam like drips
#endif
        float gap = thing.instance == FIREBALL ? fireball_gap(thing, point.xyz)
                                               : instance_distance(instance, point.xyz);
        nearest = gap * point.w < least ? point.xyz : nearest;
        least = min(least, gap * point.w);
        most = max(most, gap * point.w);
    }
    if (is_obstacle)
        least = mix(least, most, OPENNESS) - obstacles[thing.owner].padding.x;
#if BURNS
    if (thing.part != FEEDS_WHOLE && least < SKIN_MAX + UNFED * grid.cell)
        least = burning_gap(thing, instance, nearest, least);
#endif
    // A fireball takes over from any shape that it goes off in.
    least -= thing.instance == FIREBALL && least < -grid.cell ? 1e3 : 0.0;
    return clamp(NEAR - least / grid.cell, 0.0, NEAR + (thing.instance == FIREBALL ? 5.0 : 4.0));
}

// Several threads share a deep column, and take its cells in turn. One alone would keep the rest of
// a GPU waiting.
int column_threads() {
    return grid.cells.z / THREAD_DEPTH;
}

// This thread's first cell at that depth, or after it.
int own_depth(int z) {
    return z + (int(group_number()) + z * (column_threads() - 1)) % column_threads();
}

// Marks a source, or with `channel` 1 an obstacle, wherever it is the nearest so far.
void mark(GpuSource thing, ivec2 column, int channel) {
    float margin = channel == 0 ? SOURCE_MARGIN : max(OBSTACLE_MARGIN, starving_reach());
    vec2 middle = vec2(column) + 0.5;
    if (any(lessThan(middle, thing.low.xy - margin)) ||
        any(greaterThan(middle, thing.high.xy + margin)))
        return;
    ShapeInstance instance = instance_at(thing.instance == FIREBALL ? 0u : thing.instance);
    instance.gpu.front += 1e9 * float(channel); // a solid fades in whole
    margin *= grid.cell / grid.thickness;
    int end = int(clamp(ceil(thing.high.z + margin), 0.0, float(grid.cells.z)));
    for (int z = own_depth(int(max(thing.low.z - margin, 0.0))); z < end; z += column_threads()) {
        float near = nearness(thing, instance, ivec3(column, z), channel == 1);
        vec4 held = imageLoad(matter, ivec3(column, z));
        vec4 marked = channel == 0 ? vec4(near, held.y, thing.owner, held.w)
                                   : vec4(held.x, near, held.z, thing.owner);
        if (near > held[channel])
            imageStore(matter, ivec3(column, z), marked);
    }
}

void main() {
    ivec2 column = this_column(column_threads());
    if (any(greaterThanEqual(column, grid.cells.xy)))
        return;
    int tile = tile_index(column >> grid.tile_shift);
    uint state = tiles[tile].place.state;
    if (grid.settled != 0u && state == LIVE && tiles[tile].woken == 0u)
        return;
    for (int z = own_depth(0); state > 0u && z < grid.cells.z; z += column_threads())
        imageStore(matter, ivec3(column, z), vec4(0.0));

    uint count = tiles[tile].source_count;
    for (uint i = 0u; state == LIVE && i < count + grid.obstacle_count; i++)
        mark(thing_in(tile, i), column, int(i >= count));
}
