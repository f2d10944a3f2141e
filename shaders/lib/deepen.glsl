// A dim flame that kept the hue of a bright one would look tan.

const float DEEPEST = 0.25;      // more than the first power of its hue, in the dimmest
const float HALF_DEEPENED = 2.0; // radiance

// Its brightest channel stays as it is. `share` is from 0 to 1.
vec3 deepened(vec3 light, float share) {
    float peak = max(light.r, max(light.g, light.b));
    float power = share * DEEPEST / (1.0 + peak * peak / (HALF_DEEPENED * HALF_DEEPENED));
    return light * pow(light / (peak + 1e-6) + 1e-6, vec3(power));
}
