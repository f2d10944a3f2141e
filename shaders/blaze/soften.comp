// Rounds off the corners that the fine cells would show in a sheet, so that a march needs one tap
// where it would need four. Each texel is the mean of the four cells that meet at its lower corner.
#include "blaze/brick.glsl"

layout(binding = UNIT_GAS) uniform sampler3D gas;
// As the gas, but z is the slope of the fuel across the picture, for a stage unit. It has the
// sign of its x, so that it is filtered to 0 down a tongue's ridge.
layout(binding = 4) writeonly uniform image3D softened;

const float CAPS = 0.3; // how much a sheet that faces up counts, for it would blunt a tip

void main() {
    FineCell cell;
    if (!this_fine_cell(cell))
        return;
    ivec3 at = max(cell.at, ivec3(1, 1, 0));
    vec4 a = texelFetch(gas, at - ivec3(1, 1, 0), 0), b = texelFetch(gas, at - ivec3(0, 1, 0), 0);
    vec4 c = texelFetch(gas, at - ivec3(1, 0, 0), 0), d = texelFetch(gas, at, 0);
    vec4 mean = 0.25 * (a + b + c + d);
    vec2 slope = vec2(d.x + b.x - a.x - c.x, CAPS * (c.x + d.x - a.x - b.x)) / grid.cell;
    mean.z = length(slope) * sign(slope.x);
    imageStore(softened, cell.at, cell.live ? mean : vec4(0.0));
}
