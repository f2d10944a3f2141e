/* How a camera sees the light of a fire, for C and GLSL alike. Any thread. */
#pragma once

#include "shaders/lib/shared.h"

/* A sensor's channels overlap, so the weakest gets this share of the middle one. It takes orange
 * through cream to white as it brightens, where it would stop at yellow, and keeps pure hues. */
static const float OVERLAP = 0.215f;

static inline vec3s filmed(vec3s light) {
    const float middle =
        glm_max(glm_min(light.x, light.y), glm_min(glm_max(light.x, light.y), light.z));
    light.x += OVERLAP * glm_max(middle - light.x, 0.0f);
    light.y += OVERLAP * glm_max(middle - light.y, 0.0f);
    light.z += OVERLAP * glm_max(middle - light.z, 0.0f);
    return light;
}
