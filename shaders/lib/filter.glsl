// A GPU weighs neighbouring texels in steps of 1/256. A place that lay between two steps would
// round one way or the other with the texture's size, and a wall's viewports would differ.

// `at` is in texels from `origin`, which is a whole number of them from the texture's corner.
// `texel` is one over its size.
vec4 filtered_at(sampler2D picture, vec2 texel, vec2 origin, vec2 at) {
    const float STEPS = 256.0;
    return textureLod(picture, (origin + round(at * STEPS) / STEPS) * texel, 0.0);
}
