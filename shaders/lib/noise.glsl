// Smooth 3D noise that repeats every unit, with about five waves to the unit.

layout(binding = UNIT_NOISE) uniform sampler3D noise_texture;

// It repeats along its axes, so a wall must not lie along them.
const mat3 ASKEW = mat3(0.8, 0.36, 0.48, -0.6, 0.48, 0.64, 0.0, -0.8, 0.6);

// xyz swirls without diverging, and w is independent of it. Each is 0 on average, with a standard
// deviation of 1.
vec4 noise(vec3 at) {
    return textureLod(noise_texture, at, 0.0) * 7.0 - 3.5;
}
