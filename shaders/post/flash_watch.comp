// Measures the picture's mean luminance, counts its flashes, and decides how far to dim it.
#include "post/flashes.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = UNIT_OWN) uniform sampler2D picture;
layout(location = 0) uniform uint elapsed; // microseconds
layout(std430, binding = BUFFER_OWN) buffer Flashes {
    GpuFlashes flashes;
};

const int SIDE = 96; // samples
const float GAMMA = 2.2;
const uint COUNTED_FOR = 1000000u; // microseconds

// A flash is a rise and a fall by this much of white, or in a dark room by this share of its peak.
// A fire's own flicker is less.
const float SWING = 0.08;
const float SWING_SHARE = 0.4;
const float SWING_LEAST = 0.004;
const float LEEWAY = 0.25; // share of such a swing that still shows while flashes are held back

shared float sums[256];

float swing_below(float peak) {
    return clamp(SWING_SHARE * peak, SWING_LEAST, SWING);
}

// Returns the luminance to show.
float allowed(float wanted) {
    int oldest = 0;
    for (int i = 0; i < FLASHES_A_SECOND; i++) {
        flashes.counts_for[i] -= min(flashes.counts_for[i], elapsed);
        oldest = flashes.counts_for[i] < flashes.counts_for[oldest] ? i : oldest;
    }
    float extreme = flashes.extreme;
    if (flashes.lit != 0u) {
        bool fell = extreme - wanted >= swing_below(extreme);
        flashes.lit = uint(!fell);
        flashes.extreme = fell ? wanted : max(extreme, wanted);
        return wanted;
    }
    if (flashes.counts_for[oldest] > 0u)
        wanted = min(wanted, extreme + LEEWAY * min(SWING_SHARE * extreme, SWING));
    bool rose = wanted - extreme >= swing_below(wanted);
    flashes.lit = uint(rose);
    flashes.extreme = rose ? wanted : min(extreme, wanted);
    if (rose)
        flashes.counts_for[oldest] = COUNTED_FOR;
    return wanted;
}

void main() {
    float sum = 0.0;
    for (int y = int(gl_LocalInvocationID.y); y < SIDE; y += 16) {
        for (int x = int(gl_LocalInvocationID.x); x < SIDE; x += 16) {
            vec4 color = textureLod(picture, (vec2(x, y) + 0.5) / float(SIDE), 0.0);
            sum += dot(pow(color.rgb * color.a, vec3(GAMMA)), vec3(0.2126, 0.7152, 0.0722));
        }
    }
    sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex > 0u)
        return;
    for (int i = 1; i < sums.length(); i++)
        sum += sums[i];

    float wanted = sum / float(SIDE * SIDE);
    float shown = allowed(wanted);
    ivec2 groups = (textureSize(picture, 0) + FLASH_DIM_SIDE - 1) / FLASH_DIM_SIDE;
    flashes.gain = shown < wanted ? pow(shown / wanted, 1.0 / GAMMA) : 1.0;
    flashes.groups = uint[3](shown < wanted ? uint(groups.x) : 0u, uint(groups.y), 1u);
}
