// How densely a flame glows, in its sheet and within it.
#include "flame/gas.glsl"
#include "lib/sheet.glsl"

const vec2 SHEET = vec2(0.06, 0.1);   // its thickness in fuel, and what it gains by the tip
const float FILL = 0.13;              // the inside's density at `fill` 1, as a share of the sheet's

// The sheet's and the interior's density along a step, and the most fuel on it. The field has a
// crease where its y changes sign, so the step is cut in two there.
vec3 densities(vec2 from, Gas gas) {
    vec2 to = gas.field;
    float cut = from.y * to.y < 0.0 ? from.y / (from.y - to.y) : 0.5;
    vec2 middle = mix(from, to, cut);
    vec3 fuel = vec3(from.x, middle.x, to.x) - abs(vec3(from.y, middle.y, to.y));
    float interior = clamp(dot(fuel, vec3(0.5, 1.0, 0.5)), 0.0, 1.0);
    float richest = max(fuel.y, fuel.z);
    fuel /= SHEET.x + SHEET.y * gas.age;
    return vec3(mix(sheet_between(fuel.y, fuel.z), sheet_between(fuel.x, fuel.y), cut),
                interior * interior, richest);
}

// Against the sheet's density.
float fill_of(FlameItem flame, Params p) {
    return FILL * p.fill * flame.shallow;
}

// Of a stage unit, at a density of 1.
float opacity_of(FlameItem flame) {
    return inversesqrt(flame.skin * flame.gauge);
}
