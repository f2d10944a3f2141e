#include "solid/lighting.h"

#include "render/gl/param_buffer.h"
#include "solid/hull.h"
#include "solid/params.h"

/* On the stage, toward where most of the room's light comes from. */
static const vec3s WINDOW = {{0.72f, 0.5f, 0.48f}};

/* The light of a fire whose box shows a face of one square unit, a unit away. An eye opens up for
 * a small fire, so the light grows more slowly than the face or its brightness does. */
static const float POWER = 0.8f;
static const float POWER_GROWTH = 0.45f;

/* A fire's light comes from this much of the middle of its box. */
static const vec3s HEART = {{0.7f, 0.45f, 0.5f}};

/* The eye also gets used to a fire's colour, and sees what it lights as paler than the flame. */
static const float PALING = 0.66f;

/* And it sees only this share of the room's light, once the fires' power is well past the next. A
 * candle's is, so the room does not flicker with it. */
static const float DAZZLED = 0.16f;
static const float DAZZLING = 0.03f;

static const float SMOULDER_POWER = 0.4f; /* against a blaze as large */
static const float EMBER_IMAGE = 0.1f;    /* in a mirror, against flames of that power */
static const float NEARBY = 0.1f;         /* where their light is compared with the fires' */
static const float OUTSHONE = 4;          /* by fires that light it so much more than it does */

enum {
    EMBER_LAMPS_MAX = 8
};

/* The power goes with the square of the zoom, so that moving the camera changes no brightness. */
static Lamp lamp_of(const Light *light, float zoom) {
    const vec3s half = glms_vec3_scale(box_size(light->box), 0.5f);
    const float face = 4 * fmaxf(half.x, half.z) * half.y;
    const float power = POWER * zoom * zoom * powf(face / (zoom * zoom), POWER_GROWTH);
    const float peak = glms_vec3_max(light->color);
    const float seen_peak = peak / (0.8f + 0.2f * peak);
    Lamp lamp = {.centre = glms_vec3_center(light->box.low, light->box.high),
                 .radius = 0.35f * sqrtf(face),
                 .heart = glms_vec3_mul(HEART, half),
                 .soot = light->soot,
                 .reach = light->reach,
                 .spread = glms_vec3_scale(glms_vec3_mul(half, half), 0.5f)};
    lamp.per_heart = glms_vec3_div(GLMS_VEC3_ONE, glms_vec3_adds(lamp.heart, 1e-6f));
    for (int i = 0; i < 3; i++) {
        lamp.power.raw[i] = power * seen_peak * powf(light->color.raw[i] / peak, PALING);
    }
    /* A mirror shows the flame's own deep colour. */
    for (int i = 0; i < 3; i++) {
        const float part = lamp.power.raw[i];
        lamp.image.raw[i] = 2.5f * part * sqrtf(part / (glms_vec3_hadd(lamp.power) + 1e-12f));
    }
    return lamp;
}

static vec3s ember_color(const Actor *const *actors, size_t count) {
    vec3s sum = glms_vec3_zero();
    float total = 1e-9f;
    for (size_t i = 0; i < count; i++) {
        const float weight = actors[i]->burn ? 1 : smoulder_of(actors[i]);
        vec3s color;
        param_linear_color(actor_param(actors[i], SOLID_GLOW_COLOR), color.raw);
        sum = glms_vec3_muladds(color, weight, sum);
        total += weight;
    }
    return glms_vec3_divs(sum, total);
}

static Box box_of(const Hull *hull) {
    const vec4s *axes = hull->axes;
    const mat3s turn = {.col = {glms_vec3(axes[0]), glms_vec3(axes[1]), glms_vec3(axes[2])}};
    const Box own = box_about((vec3s){{-axes[0].w, -axes[1].w, -axes[2].w}}, hull->half_size);
    return box_carry(own, turn, glms_vec3_zero());
}

static float light_near(const Lamp *lamp, vec3s point) {
    return glms_vec3_max(lamp->power) / (glms_vec3_distance2(lamp->centre, point) +
                                         2 * glm_pow2(lamp->radius) + glm_pow2(NEARBY));
}

/* Every lamp costs every pixel, so embers that lie in a fire get none. */
static void add_ember_lamp(GpuLighting *lighting, const Hull *hull, float zoom) {
    Light light = {
        box_of(hull),
        .color = glms_vec3_scale(lighting->embers, SMOULDER_POWER * hull->glow * hull->opacity)};
    if (glms_vec3_max(light.color) == 0) {
        return;
    }
    const Lamp whole = lamp_of(&light, zoom);
    float fires = 0;
    for (int i = 0; i < lighting->fire_count; i++) {
        fires += light_near(&lighting->lamps[i], whole.centre);
    }
    const float share =
        1 - glm_smoothstep(0, OUTSHONE * light_near(&whole, whole.centre) + 1e-9f, fires);
    if (share > 0) {
        light.color = glms_vec3_scale(light.color, share);
        Lamp *lamp = &lighting->lamps[lighting->lamp_count++];
        *lamp = lamp_of(&light, zoom);
        lamp->image = glms_vec3_scale(lamp->image, EMBER_IMAGE);
    }
}

void lighting_add_embers(GpuLighting *lighting, const Actor *const *actors, size_t count,
                         float zoom) {
    lighting->embers = ember_color(actors, count);
    const int most = MIN(lighting->fire_count + EMBER_LAMPS_MAX, LAMPS_MAX);
    for (int i = 0; i < lighting->caster_count && lighting->lamp_count < most; i++) {
        add_ember_lamp(lighting, &lighting->casters[i], zoom);
    }
}

void lighting_set_lamps(GpuLighting *lighting, const Frame *frame) {
    lighting->window = camera_direction(&frame->view.camera, WINDOW);
    lighting->up = camera_direction(&frame->view.camera, GLMS_YUP);
    Light lights[LAMPS_MAX];
    const size_t count = lights_merge(frame->lights, &frame->view, lights);
    const float zoom = frame->view.camera.zoom;
    float glare = 0;
    lighting->lamp_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (glms_vec3_max(lights[i].color) > 0) {
            const Lamp lamp = lamp_of(&lights[i], zoom);
            lighting->lamps[lighting->lamp_count++] = lamp;
            glare += glms_vec3_max(lamp.power) / (zoom * zoom);
        }
    }
    lighting->fire_count = lighting->lamp_count;
    param_linear_color(frame->stage.params[STAGE_AMBIENT], lighting->ambient.raw);
    lighting->ambient =
        glms_vec3_scale(lighting->ambient, glm_lerp(DAZZLED, 1, expf(-glare / DAZZLING)));
}

static float size_of(const Hull *hull) {
    return glms_vec3_norm2(hull->half_size);
}

void lighting_offer_caster(GpuLighting *lighting, const Hull *hull) {
    int place = MIN(lighting->caster_count, CASTERS_MAX - 1);
    if (lighting->caster_count < CASTERS_MAX) {
        lighting->caster_count++;
    } else if (size_of(hull) <= size_of(&lighting->casters[place])) {
        return;
    }
    for (; place > 0 && size_of(hull) > size_of(&lighting->casters[place - 1]); place--) {
        lighting->casters[place] = lighting->casters[place - 1];
    }
    lighting->casters[place] = *hull;
}

bool lighting_has_caster(const GpuLighting *lighting, const Hull *hull) {
    bool found = false;
    for (int i = 0; i < lighting->caster_count; i++) {
        found |= lighting->casters[i].instance == hull->instance;
    }
    return found;
}
