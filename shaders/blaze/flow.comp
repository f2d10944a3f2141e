// Carries the air along itself and pushes it. It also tells the fine cells how far they travel, how
// fast they burn and what they are fed. The program may define OBSTRUCTED.
#include "blaze/advect.glsl"
#include "blaze/cell.glsl"
#include "blaze/forces.glsl"
#include "blaze/obstacle.glsl"
#include "lib/hash.glsl"
#include "lib/loops.glsl"

// xyz: through the cell's three lower faces, relative to the wind; w: the owner of its gas.
layout(binding = UNIT_VELOCITY) uniform sampler3D velocity;
layout(binding = UNIT_GAS) uniform sampler3D gas;
layout(binding = 0) writeonly uniform image3D pushed;
// xyz: cells moved in this step; w: the share of that way which lay inside a source.
layout(binding = 1) writeonly uniform image3D travel;
// For this step: fuel burnt, smoke lost, cells of swirl, and fine cells that a flame eats inward.
layout(binding = 2) writeonly uniform image3D climate;
// The fuel and the smoke that sources offer, how fast gas ages against its burning, and how fast it
// swells.
layout(binding = 3) writeonly uniform image3D feed;
layout(binding = 4) writeonly uniform image3D next_carried;

const float SHELTERED_BURN = 10.0; // against burning in the open, at full legibility
const float BARING = 7.0;          // the same, before a broad face
const float FRONT_SPEED = 0.026;   // eddies, for each unit of fuel burnt
const float SWIRL = 0.08;          // finer than the cells, as a share of the air's speed
const float FASTEST = 12.0;        // stage units a second
const float JET_SPREAD = 0.1;      // of its speed
const float ENGULFING = 0.4;       // fuel
const float FIREBALL_CLAIM = 3.0;  // on a cell, against other gas as dense
const float STALLING = 2.0;        // youth lost, as a power of the speed that is lost
const float ROLLED_AGEING = 0.19;  // against that of a flame
const float PATCHINESS = 1.6;
const float HEMMED = 10.0;      // volumes a second
const float OUTGASSING = 6.0;   // the same
const float ROOF_SWELL = 230.0; // the same, for a unit of young fuel
const float ROOF_FUEL = 0.1;    // any more swells no faster
const float ROOF_COST = 0.25;   // fuel for each volume
const float STARVED = 0.08;     // of the burning, beside an obstacle, where air is short
const float SWEEP_GRIP = 25.0;  // a second
const float BULK_GRIP = 34.0;   // the same, within a thick shape
const float BULK_CLEARING = 12.0; // the same, of smoke that would gather unseen within it
const float QUENCH = 30.0;      // a second, inside an obstacle
const float THINNING = 0.3;     // lifetimes of smoke, for each cell of its way
const float MIXING = 105.0;      // cells of that to the stage unit, for a unit of thin smoke
const float LEAST_DRIFT = 0.06; // stage units a second, which even still smoke counts as going

// Each pace is of burning, and of ageing against that. Tips fade, so an open flame has to burn slowly
// to reach its `height`. Small print or a thick shape's skin holds so little fuel that its flames
// would be stubs.
const vec2 OPEN_PACE = vec2(0.72, 0.75), PRINT_PACE = vec2(0.4, 0.62);
const vec2 SLENDER = vec2(0.02, 0.055); // strokes over which the second ends
const float BULK_PACE = 0.33;           // of the way to that
// Less of the first on a hoop, whose tongues are free anyway, and on letters, where they would be
// taken for accents and ascenders.
const float HASTE = 0.55;

vec3 velocity_at(vec3 at) {
    return vec3(sample_at(velocity, at + vec3(0.5, 0.0, 0.0)).x,
                sample_at(velocity, at + vec3(0.0, 0.5, 0.0)).y,
                sample_at(velocity, at + vec3(0.0, 0.0, 0.5)).z);
}

// Owners cannot be blended, so a cell takes that of the densest gas among a few places upstream.
uint upstream_owner(vec3 at, vec3 air, uint last) {
    at -= (air + view_to_air(at, grid.wind + owners[last].wind)) * grid.dt / grid.sides;
    vec3 aside = 4.0 * random3(grid.stamp) - 2.0;
    float owner = 0.0, densest = -1.0;
    for (int i = -1; i <= 1; i++) {
        ivec3 other = clamp(ivec3(at + aside * float(i)), ivec3(0), grid.cells - 1);
        float candidate = texelFetch(velocity, other, 0).w;
        vec3 there = texelFetch(gas, grid.fineness * other, 0).xyz;
        float density = dot(there, vec3(i == 0 ? 1.5 : 1.0));
        density *= owners[min(uint(candidate), OWNERS - 1u)].swell > 0.0 ? FIREBALL_CLAIM : 1.0;
        bool better = candidate > 0.0 && candidate < float(OWNERS) && density > densest;
        owner = better ? candidate : owner;
        densest = better ? density : densest;
    }
    return uint(owner);
}

// For each of the two moments that grain.glsl tells of. Noise starts out squashed for round
// billows.
vec4 come_so_far(GpuOwner owner, vec3 at, vec3 way, float dt) {
    vec2 squashed = vec2(0.0, (1.0 - owner.squat) * cell_to_air(at).y);
    return mix(sample_at(carried, at - way) + way.xyxy * grid.cell,
               grid.grain_starts * sign(dt) + squashed.xyxy,
               greaterThan(grid.grain_starts, vec4(0.0)));
}

// Smoke thins as it leaves a shape that is to be read, which then stands out from its own plume.
// Billows hide that if it is done at the rim. Thin smoke would show a seam, so it thins all the
// way, and fastest where there is most. `gap` is in cells, and so is `way`.
float thinning(float gap, float shelter, vec3 way, float soot, float dense) {
    float rim = 1.0 - smoothstep(2.0, 3.5, gap);
    float outside = smoothstep(0.2, 1.2, gap) * mix(MIXING * grid.cell * soot, rim, dense);
    return (outside + shelter) * THINNING * (LEAST_DRIFT / grid.cell + length(way.xy) / grid.dt);
}

vec2 pace_of(GpuOwner owner) {
    float read = readability(owner.legibility);
    float lettered = read * (1.0 - max(owner.bulk, openness(owner)));
    float open = smoothstep(0.6, 0.9, owner.lift) * (1.0 - owner.cling) *
                 mix(1.0, boldness(owner.stroke), read);
    // Thick slices keep their gas longer anyway, but for a letter's.
    open *= has_thick_slices() ? lettered : 1.0 - HASTE * max(lettered, openness(owner));
    float sparing = max(read * (1.0 - smoothstep(SLENDER.x, SLENDER.y, owner.stroke)),
                        BULK_PACE * dressing(owner) * owner.bulk);
    return mix(mix(vec2(1.0), OPEN_PACE, open), PRINT_PACE, sparing);
}

// A source draws the air within it toward its jet. A thick one also stops what would rise through
// it, or its flames would stand on its top and not wrap round it. `seconds` are those spent in the
// source, and in its bulk.
vec3 held_by_source(GpuOwner owner, Params p, vec3 at, vec3 air, vec3 wind, vec2 seconds) {
    vec3 carry = view_to_air(at, owner.carry) - wind;
    vec3 spray = noise(cell_to_air(at) * 0.3 / owner.eddy + grid.swirl_drift).xyz;
    vec3 jet = carry + JET_SPREAD * p.turbulence * length(p.jet) * spray;
    air = mix(jet, air, 1.0 / (1.0 + owner.hold * seconds.x));
    return mix(carry, air, exp(-BULK_GRIP * tearing() * seconds.y));
}

void main() {
    Cell cell = this_cell(0);
    vec3 at = vec3(cell.at) + 0.5;
    vec3 own_air = velocity_at(at);
    vec3 to_cells = grid.dt / grid.sides;
    // The air round a fire is never seen, so it is carried more cheaply.
    bool by_gas = is_by_gas(cell.at);
    vec4 near = texelFetch(matter, cell.at, 0);
    vec4 last = texelFetch(velocity, cell.at, 0);
    uint index = min(uint(last.w), OWNERS - 1u);
    // A shape does not feed the part of a fireball that is passing over it.
    bool engulfed = owners[index].swell > 0.0 && index != uint(near.z) &&
                    texelFetch(gas, grid.fineness * cell.at, 0).x > ENGULFING;
    if (source_gap(near) < 2.5 && !engulfed)
        index = uint(near.z);
    else if (by_gas)
        index = upstream_owner(at, own_air, index);
    GpuOwner owner = owners[index];
    Params p = params[index];

    float dt = grid.dt * owner.speed;
    vec3 wind = view_to_air(at, grid.wind + owner.wind);
    vec3 way = (own_air + wind) * to_cells * owner.speed;
    if (by_gas)
        way = (velocity_at(at - 0.5 * way) + wind) * to_cells * owner.speed;
    float buried = 0.0, aired = 1.0, roofed = 0.0;
    vec3 sweep = view_to_air(at, vec3(texelFetch(outline, cell.at.xy, 0).zw, 0.0));
#ifdef OBSTRUCTED
    Wall wall = wall_at(at, near);
    wall.velocity += sweep;
    Wall ground = ground_at(at);
    if (p.smoke_lift < 0.0 && ground.gap < wall.gap)
        wall = ground;
    wall.blocks *= float(wall.gap < NEAR);
    way = way_past(wall, way);
    buried = wall.blocks * wall.blocks * (1.0 - smoothstep(-0.5, 0.3, wall.gap));
    aired = mix(1.0, STARVED,
                wall.blocks * (1.0 - smoothstep(0.4, 1.0, wall.gap / starving_reach())));
    roofed = wall.blocks * (1.0 - owner.cling) * roofing(wall);
#endif

    Feed fed = Feed(0.0, 0.0, 0.0, 0.0, 0.0);
    if (tiles[tile_index(cell.tile)].source_count > 0u && by_gas && !engulfed)
        fed = feed_along(owner, p, at, way);
    // They are read again, since registers are too short to hold them all this way.
    owner = owners[afresh(index)];
    p = params[afresh(index)];

    vec3 air = sample_at(velocity, at - way).xyz;
    vec4 here = vec4(0.0);
    if (by_gas) {
        mat2 unused;
        air = sharpen(velocity, at - way, vec4(air, 0.0), unused).xyz;
        here = sample_at(gas, at - 0.5 * way);
    }
    // A tongue that runs into slower air spreads into a cap, which mixes and fades.
    float slowing = max(length(air) - length(own_air), 0.0) / (length(air) + 0.3) / grid.dt;
    float capping = STALLING * tearing() * slowing * owner.lift * owner.lift * aired * aired;
    vec4 come = come_so_far(owner, at, way, dt);
    vec3 beyond = at - way - clamp(at - way, vec3(0.5), vec3(grid.cells) - 0.5);
    air *= exp(-DRAG * dt) * max(1.0 - length(beyond), 0.0); // outside the grid the air is still
    vec4 eddies = vec4(0.0);
    if (here != vec4(0.0)) {
        eddies = eddies_at(owner, at, come);
        air = pushed_by_gas(owner, p, at, air, wind, here, eddies.xyz, dt);
    }

    float in_bulk = owner.bulk * dressing(owner) * (1.0 - smoothstep(-1.5, 0.0, source_gap(near)));
    if (fed.inside + in_bulk > 0.0)
        air = held_by_source(owner, p, at, air, wind, vec2(fed.inside, in_bulk) * dt);
    // An edge pushes what is slower than itself, and lets flames rise along it.
    float lag = max(dot(sweep, sweep - air - wind), 0.0) / (dot(sweep, sweep) + 0.05);
    air += sweep * lag * min(SWEEP_GRIP * dt, 1.0);
#ifdef OBSTRUCTED
    air = air_past(wall, cell.at, air, last.xyz, wind);
#endif

    float early = owner.burn * SHELTERED_BURN * owner.legibility * fed.shelter;
    // In a long step, new fuel would cross a letter's gap before it could burn.
    fed.fuel *= exp(-early * dt);
    // Flames swell as they burn under a ceiling, where their draught would press them to a film.
    // That costs fuel, or they would multiply and fill the room.
    float spreading = ROOF_SWELL * roofed * min(here.w, ROOF_FUEL);
    // Flames from below would hide the face of a thick shape.
    float baring = BARING * fed.inland * owner.bulk * (1.0 - fed.inside);
    vec2 pace = pace_of(owner);
    float burn = owner.burn * (pace.x * aired + baring) + early + ROOF_COST * spreading;
    // Gas stays young in a shape that is to be read, and so fades from its edge without a seam.
    // On a thick one it would lie in blunt drips, and on a broad one fill every gap.
    float kept = min(owner.legibility, 0.75) * (1.0 - max(owner.bulk, fed.inland));
    float ageing = pace.y * (1.0 - fed.inside * kept);
    ageing *= 1.0 + (1.0 - fed.inside) * capping / burn;
    // Gas that rolls, and does not rise clear, stays young in some folds and goes dark in others.
    float rolling = 1.0 - owner.lift;
    ageing *= mix(1.0, ROLLED_AGEING, rolling) * exp(PATCHINESS * rolling * eddies.w);
    // Fuel that is hemmed in drives its flames out through the gaps.
    float hemmed = HEMMED * fed.fuel * (1.0 - aired) * (1.0 - buried);
    // So does a thick shape, or its own draught would suck their tips in through its sides.
    float outgassing = OUTGASSING * bodiliness(owner) * min(owner.fuel, 1.0);
    float swelling = owner.speed * (fed.inside * (owner.swell + hemmed + outgassing) + spreading);
    float swirl = SWIRL * p.detail * min(length(own_air) + min(here.x, 1.0), 3.0);
    float front = FRONT_SPEED * pace.x * aired * owner.burn * owner.eddy;
    float clearing = 1.0 / p.smoke_lifetime + BULK_CLEARING * in_bulk;
    if (p.fumes > 0.0 && owner.stroke < 1.0)
        clearing += owner.legibility *
                    thinning(source_gap(near), fed.shelter, way, here.z, denseness(owner.soot));
    vec4 rates =
        dt * vec4(vec2(burn, clearing) + QUENCH * buried, vec2(swirl, 2.0 * front) / grid.cell);
    vec4 offer = vec4(fed.fuel, fed.fumes, ageing, swelling);
    float live = float(cell.live);
    imageStore(pushed, cell.at, live * vec4(bounded(vec4(air, 0.0), FASTEST).xyz, index));
    imageStore(travel, cell.at, live * bounded(vec4(way, fed.inside * (1.0 - buried)), 64.0));
    imageStore(climate, cell.at, live * bounded(rates, 64.0));
    imageStore(next_carried, cell.at, live * bounded(come, 4.0));
    imageStore(feed, cell.at, live * bounded(offer, 256.0));
}
