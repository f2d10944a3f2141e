// Reads a field between its cells without the blur that linear filtering adds at every step.

const int AXES = 2;
const float UPRIGHT = 0.3;

// `at` is in the field's own cells, and `middle` is the filtered value there. Linear filtering errs
// by f (1 - f) / 2 times the second difference along an axis, f being the fraction of a cell; that
// is taken back out, but never past the neighbours' values, so no new peak can grow.
// Depth is left blurred: from the front, that hides the grid's slices. `fall` gets how far x falls
// to its lower neighbour, along each axis across the picture.
vec4 sharpen(sampler3D field, vec3 at, vec4 middle, out vec2 fall) {
    vec3 texel = 1.0 / vec3(textureSize(field, 0));
    vec3 f = fract(at - 0.5);
    vec3 blur = 0.5 * f * (1.0 - f);
    at *= texel;
    fall = vec2(0.0);
    vec4 value = middle, least = middle, most = middle;
    for (int axis = 0; axis < AXES; axis++) {
        vec3 aside = texel * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        vec4 before = textureLod(field, at - aside, 0.0);
        vec4 after = textureLod(field, at + aside, 0.0);
        value -= blur[axis] * (before + after - 2.0 * middle);
        fall += (axis != 1 ? 1.0 : UPRIGHT) * pow(max(middle.xy - min(before.xy, after.xy), 1e-6), vec2(2.0));
        least = min(least, min(before, after));
        most = max(most, max(before, after));
    }
    fall = sqrt(fall);
    return clamp(value, least, most);
}
