// Reads a field between its cells without the blur that linear filtering adds at every step.

// `at` is in the field's own cells, and `middle` is the filtered value there. Linear filtering errs
// by f (1 - f) / 2 times the second difference along an axis, f being the fraction of a cell; that
// is taken back out, but never past the neighbours' values, so no new peak can grow.
// Depth is left blurred: from the front, that hides the grid's slices. For each of the two axes,
// `falls` gets how far the first two channels fall to their lower neighbour.
vec4 sharpen(sampler3D field, vec3 at, vec4 middle, out mat2 falls) {
    vec3 texel = 1.0 / vec3(textureSize(field, 0));
    vec2 f = fract(at.xy - 0.5);
    vec2 blur = 0.5 * f * (1.0 - f);
    at *= texel;
    vec4 value = middle, least = middle, most = middle;
    for (int axis = 0; axis < 2; axis++) {
        vec3 aside = texel * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        vec4 before = textureLod(field, at - aside, 0.0);
        vec4 after = textureLod(field, at + aside, 0.0);
        value -= blur[axis] * (before + after - 2.0 * middle);
        falls[axis] = max(middle.xy - min(before.xy, after.xy), 0.0);
        least = min(least, min(before, after));
        most = max(most, max(before, after));
    }
    return clamp(value, least, most);
}
