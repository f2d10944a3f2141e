// How a camera sees the light of a fire, for every effect that burns.

// A sensor's channels overlap, so the weakest gets this share of the middle one. It takes orange
// through cream to white as it brightens, where it would stop at yellow, and leaves pure hues pure.
const float OVERLAP = 0.23;

vec3 filmed(vec3 light) {
    float middle = max(min(light.r, light.g), min(max(light.r, light.g), light.b));
    return light + OVERLAP * max(middle - light, 0.0);
}
