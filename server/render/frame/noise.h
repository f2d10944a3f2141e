/* The 3D noise that every effect samples through lib/noise.glsl. Render thread only. */
#pragma once

#include "render/gl/gpu.h"

#include <cglm/struct/vec3.h>

/* Makes the texture and binds it to UNIT_NOISE. Does nothing if `error` is already set. */
Texture noise_new(GError **error);

/* Where noise that drifts at `velocity` (tiles a second) has got to after `phase` seconds, from a
 * start picked by `salt`. It wraps with the texture, so it is as exact after a year as at once. */
vec3s noise_drift(vec3s velocity, double phase, uint32_t salt);

/* A well-mixed number in 0..1 for each input. */
float noise_random(uint32_t seed);

/* Smooth noise in -1..1 that changes about once for each unit of `at`. */
float noise_wander(double at, uint32_t salt);
