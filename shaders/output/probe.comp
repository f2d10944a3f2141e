// The mean light round each of some places in the picture. One group works on each.
layout(local_size_x = 64) in;
layout(binding = UNIT_OWN) uniform sampler2D picture;
layout(std430, binding = BUFFER_OWN) readonly buffer Probes { float probes[][3]; }; // x, y, radius
layout(std430, binding = BUFFER_MORE) writeonly buffer Colors { vec4 colors[]; };
layout(location = 0) uniform vec3 to_pixels; // where the origin is, and the pixels to a unit
layout(location = 1) uniform float taps_max; // along each side

// Near enough to sRGB's curve, and with it a dimmed picture gives the same colour, dimmed.
const float GAMMA = 2.2;
const float RADIUS_MIN = 0.75; // pixels; at that, a disc always holds the middle of one

shared vec4 sums[gl_WorkGroupSize.x];

// This thread's share of the weighted light, and of the weights.
vec4 gather(vec2 middle, float radius) {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 low = clamp(floor(middle - radius), vec2(0.0), size);
    vec2 span = clamp(ceil(middle + radius), vec2(0.0), size) - low;
    ivec2 taps = ivec2(min(span, taps_max));
    vec4 sum = vec4(0.0);
    for (int i = int(gl_LocalInvocationIndex); i < taps.x * taps.y; i += int(gl_WorkGroupSize.x)) {
        // Rows are staggered, or a thin upright flame could hide between two columns.
        int row = i / taps.x;
        vec2 tap = vec2(i - row * taps.x, row) + vec2(fract(0.5 + 0.618034 * float(row)), 0.5);
        ivec2 pixel = ivec2(low + min(tap * span / vec2(taps), span - 0.5));
        vec2 away = (vec2(pixel) + 0.5 - middle) / radius;
        float weight = max(1.0 - dot(away, away), 0.0);
        sum += weight * vec4(pow(texelFetch(picture, pixel, 0).rgb, vec3(GAMMA)), 1.0);
    }
    return sum;
}

void main() {
    float probe[3] = probes[gl_WorkGroupID.x];
    vec2 middle = to_pixels.xy + to_pixels.z * vec2(probe[0], -probe[1]);
    sums[gl_LocalInvocationIndex] = gather(middle, max(to_pixels.z * probe[2], RADIUS_MIN));
    barrier();
    if (gl_LocalInvocationIndex > 0u)
        return;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < sums.length(); i++)
        sum += sums[i];
    colors[gl_WorkGroupID.x] =
        sum.a > 0.0 ? vec4(pow(sum.rgb / sum.a, vec3(1.0 / GAMMA)), 1.0) : vec4(0.0);
}
