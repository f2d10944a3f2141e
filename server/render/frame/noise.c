#include "render/frame/noise.h"

#include <cglm/struct/vec4.h>
#include <math.h>

enum {
    SIDE = 64,
    WAVES = 64
};

static const float GOLDEN_ANGLE = 2.3999632f;
static const float STORED_RANGE = 7; /* standard deviations */

/* Whole wave numbers make the texture tile, and leave each wave with only SIDE different values. */
typedef struct {
    int number[3];
    vec4 values[SIDE];
} NoiseWave;

static vec3s random3(uint32_t seed) {
    return (vec3s){
        {noise_random(3 * seed), noise_random(3 * seed + 1), noise_random(3 * seed + 2)}};
}

/* It moves across its own direction, which makes the sum of them free of divergence. */
static void make_wave(uint32_t index, NoiseWave *wave) {
    const float up = ((float)index + 0.5f) / WAVES;
    const float out = sqrtf(1 - up * up);
    const float around = (float)index * GOLDEN_ANGLE;
    const vec3s chance = random3(index);
    vec3s number = {{out * cosf(around), out * sinf(around), up}};
    for (int axis = 0; axis < 3; axis++) {
        number.raw[axis] = roundf(number.raw[axis] * glm_lerp(3, 7, chance.x * chance.x));
        wave->number[axis] = (int)number.raw[axis];
    }
    const vec3s across = glms_vec3_scale_as(
        glms_vec3_cross(number, glms_vec3_subs(random3(index + WAVES), 0.5f)), sqrtf(3));
    for (int step = 0; step < SIDE; step++) {
        const float turns = (float)step / SIDE;
        const vec3s flow = glms_vec3_scale(across, sinf(2 * GLM_PIf * (turns + chance.y)));
        vec4s value = glms_vec4(flow, sinf(2 * GLM_PIf * (turns + chance.z)));
        glm_vec4_scale(value.raw, sqrtf(2.0f / WAVES) / STORED_RANGE, wave->values[step]);
    }
}

static void upload_slice(const NoiseWave *waves, int z) {
    vec4 slice[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        glm_vec4_broadcast(0.5f, slice[i]);
    }
    for (const NoiseWave *wave = waves; wave < waves + WAVES; wave++) {
        const unsigned stride = (unsigned)wave->number[0];
        for (int y = 0; y < SIDE; y++) {
            unsigned step = (unsigned)(wave->number[1] * y + wave->number[2] * z);
            for (vec4 *texel = slice + y * SIDE, *end = texel + SIDE; texel < end; texel++) {
                glm_vec4_add(*texel, (float *)wave->values[step % SIDE], *texel);
                step += stride;
            }
        }
    }
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, z, SIDE, SIDE, 1, GL_RGBA, GL_FLOAT, slice);
}

Texture noise_new(GError **error) {
    Texture noise =
        texture_new(gpu_is_software() ? GL_RGBA8 : GL_RGBA16F, SIDE, SIDE, SIDE, GL_REPEAT);
    if (!*error && gpu_allocated("the noise", error)) {
        NoiseWave waves[WAVES];
        for (uint32_t i = 0; i < WAVES; i++) {
            make_wave(i, &waves[i]);
        }
        texture_sample(&noise, UNIT_NOISE);
        for (int z = 0; z < SIDE; z++) {
            upload_slice(waves, z);
        }
    }
    return noise;
}

float noise_random(uint32_t seed) {
    seed = seed * 747796405U + 2891336453U;
    seed = ((seed >> ((seed >> 28) + 4)) ^ seed) * 277803737U;
    return (float)(((seed >> 22) ^ seed) >> 8) / (float)(1 << 24);
}

static inline float drifted(float velocity, double phase, uint32_t seed) {
    const double travelled = noise_random(seed) - velocity * phase;
    /* Without SSE4, floor() would be most of the work. */
    const double part = travelled - (double)(int64_t)travelled;
    return (float)(part + (part < 0));
}

vec3s noise_drift(vec3s velocity, double phase, uint32_t salt) {
    return (vec3s){{drifted(velocity.x, phase, salt * 3), drifted(velocity.y, phase, salt * 3 + 1),
                    drifted(velocity.z, phase, salt * 3 + 2)}};
}

float noise_wander(double at, uint32_t salt) {
    const double whole = floor(at);
    const uint32_t cell = (uint32_t)(int64_t)whole + salt;
    const float blend = glm_smooth((float)(at - whole));
    return 2 * glm_lerp(noise_random(cell), noise_random(cell + 1), blend) - 1;
}
