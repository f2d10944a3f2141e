#include "flame/item.h"

#include "fire/fire.h"
#include "render/frame/flight.h"
#include "render/frame/noise.h"

/* Noise tiles a second. Each octave climbs at its own rate, so their sum never just scrolls. */
static const vec3s octave_velocities[FLAME_OCTAVES] = {
    {{0.021f, 0.43f, 0.047f}}, {{-0.083f, 1.07f, -0.061f}}, {{0.17f, 2.3f, 0.13f}}};

/* Eddies a second at which the two finer octaves climb through free gas. */
static const float RISE = 5;

/* Gauges. The inside of a deeper shape glows no more in all. */
static const float SHALLOW = 0.6f;

/* Half the width of their strokes, in stage units. */
static const float FINE_PRINT = 0.022f;
static const float TITLE = 0.085f;

static const struct {
    float steps; /* along a ray, to the eddy */
    float ample; /* stage units: a small flame takes no shorter steps */
} tiers[QUALITY_TIERS] = {{8, 0.014f}, {13, 0.014f}, {19, 0.014f}, {48, 0}};

/* Steps to the eddy, however small the flame. */
static const float STEPS_LEAST = 7;

/* And through the whole box. */
static const float STEPS_MAX = 160;

/* Steps shorter than this many pixels add little that can be seen. */
static const float AMPLE_PIXELS = 4;

static float step_of(const FlameItem *item, const Frame *frame) {
    const float pixel = view_pixel_size(&frame->view, item->centre);
    const float ample = glm_max(AMPLE_PIXELS * pixel, tiers[frame->tier].ample);
    const float step =
        glm_clamp(ample, item->eddy / tiers[frame->tier].steps, item->eddy / STEPS_LEAST);
    /* A step too short to change a float this large would never end the march. */
    const float least = 1e-6f * glm_max(fabsf(item->low.z), fabsf(item->high.z));
    return glm_max(glm_max(step, least), (item->high.z - item->low.z) / STEPS_MAX);
}

static vec2s flow_of(const Drift *drift) {
    const vec2s tip = glms_vec2(glms_vec3(glms_vec4_add(drift->controls[1], drift->controls[2])));
    const float length = glms_vec2_norm(tip);
    return length > 0 ? glms_vec2_divs(tip, length) : (vec2s){{0, 1}};
}

static vec3s facing_of(const ShapeInstance *instance) {
    const vec3s front = glms_vec3_normalize(instance->to_stage.col[2]);
    return glms_vec3_scale(front, glm_smoothstep(0.3f, 0.6f, fabsf(front.z)));
}

void flame_item(const Actor *actor, const Frame *frame, FlameItem *item) {
    const Pose *pose = &actor->pose;
    const ShapeInstance *instance = &actor->instance;
    const float surge = fire_surge(actor);
    const float turbulence = actor_number(actor, FIRE_TURBULENCE);
    const float eddy =
        glm_clamp(6.5f * instance->core, 0.7f * instance->gauge, 1.05f * instance->gauge);
    /* About 0.11 for bold letters, 0.17 for a bar or a ring, and 0.5 for a ball. */
    const float stoutness = instance->core / instance->gauge;
    *item = (FlameItem){
        .gauge = instance->gauge,
        .skin = glm_min(instance->core, 0.3f * instance->gauge) / 1.5f,
        .eddy = eddy,
        .thin = 1 - glm_smoothstep(0.13f, 0.28f, stoutness),
        .small = (1 - glm_smoothstep(FINE_PRINT, TITLE, instance->core)) *
                 (1 - 0.7f * glm_smoothstep(0.125f, 0.17f, stoutness)),
        .shallow = fminf(SHALLOW * instance->gauge / box_size(instance->bounds).z, 1),
        .facing = facing_of(instance),
        .pixel = view_pixel_size(&frame->view, instance->centre) /
                 (eddy * sqrtf((float)frame->subframes)),
        .flight = flight_of(actor, frame),
        .centre = instance->centre,
        .glow = pose->params[COMMON_INTENSITY].v[0] * (1 + 0.45f * surge),
        .instance = instance->index,
        .stray = eddy * (0.01f + 0.07f * turbulence + 0.03f * actor_number(actor, FIRE_DETAIL)),
        .sway = eddy * (0.01f + 0.24f * turbulence),
    };
    const float grown = (0.35f + 0.65f * pose->ignited) * (0.1f + 0.9f * pose->alive);
    const float height = actor_number(actor, FIRE_HEIGHT) * grown * (1 + 0.18f * surge);
    item->drift = drift_of(actor, &frame->stage, height * instance->gauge);
    item->travel = glm_max(drift_length(&item->drift), 1e-6f);
    item->flow = flow_of(&item->drift);
    const float magnified = view_seen(&frame->view, instance->centre).z;
    item->rise =
        glms_vec2_scale(item->flow, RISE * eddy * magnified * pose->params[COMMON_SPEED].v[0]);
    for (uint32_t i = 0; i < FLAME_OCTAVES; i++) {
        item->octaves[i] =
            glms_vec4(noise_drift(octave_velocities[i], pose->phase, pose->salt + i), 0);
    }
    const Box plume = drift_bounds(&item->drift, instance);
    item->low = plume.low;
    item->high = plume.high;
}

void flame_item_clip(FlameItem *item, const Frame *frame) {
    const Box plume = {item->low, item->high};
    const float streak = 0.5f * frame->shutter.seconds * glms_vec2_norm(item->flight);
    const float margin = item->stray + 0.5f * item->sway + fminf(streak, item->gauge);
    const Box box = view_clip(&frame->view, box_grow(plume, margin), item->stray);
    item->low = box.low;
    item->high = box.high;
    item->step = step_of(item, frame);
}
