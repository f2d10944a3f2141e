// What pushes the air: buoyancy, steering, eddies and drag.
#include "blaze/grain.glsl"

// Stage units a second squared, at temperature 1.
const float BUOYANCY = 56.0;
const float STIRRING = 20.0;
const float BILLOWING = 6.0;
const float UNCOMBED = 0.6; // more of both on a thick shape, whose flames would all rise alike

// The same, in smoke.
const float WAFTING = 0.6;
const float CURLING = 1.3;
const vec2 LAMINAR = vec2(0.12, 0.45); // soot, over which a thread comes to feel neither

// Temperatures that act as these would.
const float FUEL_HEAT = 0.45;  // a unit of fuel
const float SMOKE_LIFT = 0.04; // `smoke_lift` 1
const float SMOKE_PULL = 0.03; // steering, on cold smoke
const float LEAN = 0.15;       // gas well below this rises twice as well, and draws flames out

const vec3 STIRRING_SCALE = vec3(1.0, 0.7, 1.0); // noise tiles to the eddy
const float BILLOW_SCALE = 0.35;                 // and to the billow
const float WAFT_SCALE = 0.45;                   // and to the stage unit
const float CURL_SCALE = 1.8;

const float STEER_PULL = 1.7;   // against buoyancy
const float FINGER = 0.22;      // stage units: how near a moving steer point drags the gas
const float FINGER_GRIP = 30.0; // a second
const float DRAG = 1.2;         // a second
const float SMOKE_DRAG = 4.0;   // the same, for lasting smoke that has cooled

const float FLATNESS = 2.0;     // the square of a fireball's width to its height
const float VORTEX_EDGE = 0.03; // of its speed, where it has half its grip
// Thick slices would blur its rolling away, and leave a fat stem behind.
const float THICK_GRIP = 4.0;
const float THICK_RADIUS = 1.4;

// The eddies that the grid is too coarse and too smooth to start by itself. `come` is what the cell
// carries.
vec4 eddies_at(GpuOwner owner, vec3 at, vec4 come) {
    return grain_at(at, come, STIRRING_SCALE / owner.eddy);
}

// Gas that moves fast through the air gets more of them.
vec3 stirring(GpuOwner owner, vec3 at, vec3 eddies, vec3 air, vec3 wind) {
    vec3 point = cell_to_air(at);
    vec3 fine = eddies * vec3(1.0, 0.6, 1.0);
    vec3 broad = noise(point * BILLOW_SCALE / owner.billow + owner.drift + 0.5).xyz;
    return (STIRRING * fine + BILLOWING * broad * vec3(1.0, 1.0, 0.6)) *
           (0.6 + dot(abs(air), vec3(0.33, 0.16, 0.0)) + 0.5 * length(wind));
}

// Smoke has slower ones of its own.
vec3 wafting(GpuOwner owner, float detail, vec3 point) {
    vec3 scale = min(vec3(CURL_SCALE), 0.035 / grid.sides);
    vec3 push = WAFTING * noise(point * WAFT_SCALE + owner.slow_drift).xyz +
                CURLING * detail * noise(point * scale + 3.0 * owner.slow_drift).xyz;
    return push * vec3(1.0, 1.0, 0.35);
}

// Gas is drawn up a fireball's middle, over its top and down its sides. The flow has no sources.
vec3 in_vortex(GpuVortex vortex, vec3 at, vec3 air, float dt) {
    float radius = vortex.radius * (has_thick_slices() ? THICK_RADIUS : 1.0);
    vec3 own = (cell_to_view(at).xyz - vortex.centre) / radius;
    float speed = length(vortex.draught);
    float up = dot(own, vortex.draught) / speed;
    vec3 aside = own - vortex.draught * (up / speed);
    float within = exp(-dot(aside, aside) - FLATNESS * up * up);
    vec3 flow = vortex.draught * (1.0 - dot(aside, aside)) + aside * (FLATNESS * up * speed);
    float grip = vortex.grip * (has_thick_slices() ? THICK_GRIP : 1.0);
    return mix(view_to_air(at, within * flow), air,
               exp(-grip * dt * within / (within + VORTEX_EDGE)));
}

// The air, after `dt`, of a cell that holds `gas`.
vec3 pushed_by_gas(GpuOwner owner, Params p, vec3 at, vec3 air, vec3 wind, vec4 gas,
                   vec3 eddies, float dt) {
    float heat = min(FUEL_HEAT * gas.x + gas.y, 1.2);
    heat *= 1.0 + LEAN / (LEAN + heat);
    float smoke = min(8.0 * gas.z, 1.0);
    vec3 to_point = owner.steer_point - cell_to_view(at).xyz;
    float strength = abs(owner.steer_strength);
    vec3 pull = to_point * inversesqrt(dot(to_point, to_point) + 0.02) *
                (STEER_PULL * owner.steer_strength * inversesqrt(max(strength, 1.0)));
    vec3 up = vec3(0.0, 1.0 - 0.8 * min(strength, 1.0), 0.0);
    vec3 lift = owner.lift * heat * (up + pull) +
                min(3.0 * gas.z, 1.0) * SMOKE_LIFT * p.smoke_lift * up + smoke * SMOKE_PULL * pull;

    float uncombed = UNCOMBED * tearing() * bodiliness(owner);
    float stirred = owner.lift * min(heat, 0.5) * (1.0 + uncombed);
    air += dt * (BUOYANCY * view_to_air(at, lift) +
                 stirring(owner, at, eddies, air, wind) * p.turbulence * stirred);
    // A thread runs straight while it is fresh, and curls once it has spread.
    float unrest = 1.0 - threadiness(owner.core) * smoothstep(LAMINAR.x, LAMINAR.y, gas.z);
    if (smoke > 0.0)
        air += dt * smoke * unrest * p.turbulence * wafting(owner, p.detail, cell_to_air(at));
    // Thin smoke is stopped as well as thick, or its plume would carry it all out of the picture.
    float cooled = min(40.0 * gas.z, 1.0) * (1.0 - smoothstep(0.0, 0.12, heat)) *
                   smoothstep(0.0, 7.0, p.smoke_lifetime);
    air *= exp(-dt * SMOKE_DRAG * cooled * dot(air, air) / (dot(air, air) + 0.3));

    if (owner.vortex.grip > 0.0)
        air = in_vortex(owner.vortex, at, air, dt * (1.0 - min(strength, 1.0)));

    // A finger is on the glass, and so reaches through every depth.
    vec2 aside = (view_to_cell(owner.steer_point).xy - at.xy) * (grid.cell / FINGER);
    float touch = min(strength, 1.0) * min(length(owner.finger), 1.0) * exp(-dot(aside, aside));
    return mix(view_to_air(at, owner.finger) - wind, air, exp(-FINGER_GRIP * touch * dt));
}
