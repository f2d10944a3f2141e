#include "smoke/column.h"

#include "render/frame/noise.h"

/* Steps of these never fall into a pattern, alone or together. */
static const double AGE_STEP = 0.6180339887498949;
static const double ANCHOR_STEP = 0.4142135623730951;
static const double SIDE_STEP = 0.7548776662466927;

static const float PUFFS_DEEP = 5;
static const float PUFFS_MAX = 192;

/* How often the whole column bends from one side to the other, in a puff's life. */
static const double MEANDERS = 3.1;

Column column_of(const Actor *actor, const StagePose *stage, float height, float spread) {
    const ShapeInstance *instance = &actor->instance;
    Column column = {.actor = actor, .reach = height * instance->gauge};
    column.drift = drift_of(actor, stage, column.reach);
    const vec2s tip = {{column.drift.controls[2].x, column.drift.controls[2].y}};
    column.flow = glms_vec2_divs(tip, hypotf(glms_vec2_norm(tip), 0.2f * column.reach));
    column.first_radius = 0.25f * instance->gauge + 0.6f * instance->core;
    /* A steered column narrows as it closes in on the point. */
    const float widening = spread * (1 - 0.8f * column.drift.controls[2].w);
    column.last_radius = column.first_radius + column.reach * (0.07f + 0.42f * widening);
    column.scatter = column.reach * (0.02f + 0.72f * widening);

    const float diameter = column.first_radius + column.last_radius;
    const float abreast = 1 + glms_vec3_max(box_size(instance->bounds)) / diameter;
    const float in_file = 1 + 2 * column.reach / diameter;
    column.full_count = fminf(PUFFS_DEEP * abreast * in_file, PUFFS_MAX);
    return column;
}

Box column_bounds(const Column *column) {
    return box_grow(drift_bounds(&column->drift, &column->actor->instance),
                    column->last_radius + column->scatter);
}

static float fraction(double value) {
    return (float)(value - floor(value));
}

/* Ignition lets the column climb from the source; dying down clears it from the source up. */
static float presence_at(const Pose *pose, float age) {
    static const float FRONT = 0.3f;
    const float front = pose->ignited * (1 + FRONT);
    const float back = (1 - pose->alive) * 0.6f;
    return glm_smoothstep(back, back + 0.16f, age) * (1 - glm_smoothstep(0.5f, 1, age)) *
           (1 - glm_smoothstep(front - FRONT, front, age)) * pose->alive;
}

/* How far from the drift a puff ends, across it and in depth; each from -1 to 1. */
static vec2s stray_of(const Pose *pose, uint32_t slot, double birth, uint32_t seed) {
    const float own = 2 * fraction(slot * SIDE_STEP + floor(birth) * ANCHOR_STEP +
                                   0.25 * noise_random(seed + 1)) -
                      1;
    const float shared = noise_wander(birth * MEANDERS, pose->salt);
    return (vec2s){{0.4f * own * (1 + fabsf(own)) + 0.22f * shared, noise_random(seed + 2) - 0.5f}};
}

Puff column_puff(const Column *column, uint32_t slot) {
    const Pose *pose = &column->actor->pose;
    const ShapeInstance *instance = &column->actor->instance;
    const double head_start = slot * AGE_STEP + noise_random(pose->salt);
    const double lives = pose->phase / PUFF_LIFE + head_start;
    const double life = floor(lives);
    const float age = (float)(lives - life);
    const uint32_t seed = pose->salt + slot * 0x9e3779b9U + (uint32_t)(int64_t)life * 0x85ebca6bU;

    /* Each puff has its own pace, so they slide past one another. */
    const float travel = age * (0.7f + 0.3f * age) * (0.8f + 0.2f * noise_random(seed));
    const float along = fraction(slot * ANCHOR_STEP + life * SIDE_STEP + noise_random(~pose->salt));
    const vec3s origin = instance_anchor(instance, (int)(along * SDF_ANCHORS) % SDF_ANCHORS);
    const vec2s stray = stray_of(pose, slot, life - head_start, seed);
    const vec3s aside = {{stray.x * column->flow.y, -stray.x * column->flow.x, stray.y}};

    /* Puffs roll outward, as the rim of a rising ring does. */
    const float roll = 1.6f * stray.x + noise_random(seed + 3) - 0.5f;
    return (Puff){
        .centre = glms_vec3_muladds(aside, column->scatter * travel * (1.5f - 0.5f * travel),
                                    drift_carry(&column->drift, instance, origin, travel)),
        .radius = glm_lerp(column->first_radius, column->last_radius, travel) *
                  (0.7f + 0.3f * noise_random(seed + 4)),
        .turn = 2 * GLM_PIf * noise_random(seed + 5) - roll * age,
        .age = age,
        .presence = presence_at(pose, age) *
                    glm_clamp_zo(0.5f - instance_wipe_gap(instance, origin) / column->first_radius),
        .seed = seed,
    };
}
