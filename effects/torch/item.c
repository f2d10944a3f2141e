#include "torch/item.h"

#include "render/frame/drift.h"
#include "render/frame/flight.h"
#include "render/frame/noise.h"
#include "render/frame/trail.h"
#include "render/gl/param_buffer.h"
#include "shaders/lib/film.h"
#include "torch/params.h"

/* Tiles of each noise for a beat of `scroll`. No two keep step, so their sum never just slides. */
static const vec3s eddy_velocities[] = {{{0.011f, 0.26f, 0.045f}}, {{-0.03f, 0.82f, 0.11f}}};
static const vec3s sheet_velocities[TORCH_SHEETS] = {
    {{0.013f, 0.3f}}, {{-0.02f, 0.41f}}, {{0.007f, 0.55f}}};

/* Widths that the noise climbs through free gas in a beat of `scroll`. */
static const float RISE = 4;

static const double SURGE_HERTZ = 4.7;
static const float QUADS_MAX = 512;
static const float AMPLE_DEPTH = 5; /* of quads over one another */

/* Slower than this, a torch would never catch up with its own root. */
static const float TRAIL_SECONDS_MAX = 3;

static float length_of(const Actor *actor, int row) {
    return actor_number(actor, row) * actor_scale(actor);
}

static float vigour_of(const Pose *pose) {
    return glm_smooth(pose->ignited) * pose->alive * (1 - pose->snuffed);
}

float torch_reach(const Actor *actor) {
    return length_of(actor, TORCH_HEIGHT);
}

static float surge_of(const Actor *actor) {
    const double beats = actor->pose.phase * SURGE_HERTZ;
    float surge = 0;
    for (uint32_t octave = 0; octave < 3; octave++) {
        surge += noise_wander(beats * (0.3 + octave * (0.4 + 0.3 * octave)),
                              actor->pose.salt * (2 * octave + 1));
    }
    return actor_number(actor, TORCH_FLICKER) * surge / 2;
}

/* From a point of the billboard, in the torch's own units about its root. */
static vec2s flatten(const TorchItem *item, const View *view, vec3s point) {
    return glms_vec2_divs(glms_vec2_sub(glms_vec2(view_seen(view, point)), item->seen), item->unit);
}

static float way_to(int point) {
    return (float)point / (SPINE_POINTS - 1);
}

/* Bends the spine with steer and wind, and leaves each age of it where the root was then. Returns
 * the middle of the flame. */
static vec3s lay_spine(TorchItem *item, const Actor *actor, const Frame *frame, float reach) {
    const Drift drift = drift_of(actor, &frame->stage, reach * OVERSHOOT);
    const Time span = MIN(trail_span(actor, actor_number(actor, TORCH_LIFETIME)),
                          time_from_seconds(TRAIL_SECONDS_MAX));
    const bool trails = !trail_is_empty(actor, frame, span);
    vec3s points[SPINE_POINTS];
    for (int i = 0; i < SPINE_POINTS; i++) {
        points[i] = drift_carry(&drift, &actor->instance, item->centre, way_to(i));
    }
    for (int i = 1; i < SPINE_POINTS && trails; i++) {
        const Time ago = llroundf((float)span * way_to(i) * (1 - 0.35f * way_to(i)));
        points[i] = glms_vec3_add(points[i], trail_offset(actor, frame, frame->now - ago));
    }
    vec2s flats[1 + SPINE_POINTS] = {0};
    for (int i = 0; i < SPINE_POINTS; i++) {
        flats[i + 1] = flatten(item, &frame->view, points[i]);
    }
    float length = 0;
    for (int i = 0; i < SPINE_POINTS; i++) {
        const vec2s flat = flats[i + 1];
        length += glms_vec2_distance(flat, flats[i]);
        item->spine[i] = (vec4s){{flat.x, flat.y, 1 - way_to(i) * drift.controls[2].w, length}};
    }
    return points[SPINE_POINTS / 3];
}

/* Around the instance as it is carried along the spine, with room for the flame's width and sway.
 */
static vec4s frame_of(const TorchItem *item, const Actor *actor, const View *view) {
    const Box seen = view_seen_box(view, actor->instance.bounds);
    const vec2s low = glms_vec2_divs(glms_vec2_sub(glms_vec2(seen.low), item->seen), item->unit);
    const vec2s high = glms_vec2_divs(glms_vec2_sub(glms_vec2(seen.high), item->seen), item->unit);
    const float core = actor_number(actor, TORCH_CORE_RADIUS) / actor_number(actor, TORCH_WIDTH);
    const float turbulence = actor_number(actor, TORCH_TURBULENCE);
    vec2s least = glms_vec2_subs(low, core + 0.1f);
    vec2s most = glms_vec2_adds(high, core + 0.1f);
    for (int i = 0; i < SPINE_POINTS; i++) {
        const vec4s at = item->spine[i];
        const float margin = 0.58f + turbulence * (0.05f + 0.3f * (float)i / SPINE_POINTS);
        least = glms_vec2_minv(
            least, glms_vec2_subs(glms_vec2_muladds(low, at.z, (vec2s){{at.x, at.y}}), margin));
        most = glms_vec2_maxv(
            most, glms_vec2_adds(glms_vec2_muladds(high, at.z, (vec2s){{at.x, at.y}}), margin));
    }
    /* What cannot be seen would only take texels from the rest. */
    const vec2s picture = glms_vec2_adds((vec2s){{view->aspect, 1}}, fminf(item->unit, 1));
    least = glms_vec2_maxv(least, glms_vec2_divs(glms_vec2_add(picture, item->seen), -item->unit));
    most = glms_vec2_minv(most, glms_vec2_divs(glms_vec2_sub(picture, item->seen), item->unit));
    return (vec4s){{least.x, least.y, most.x, most.y}};
}

/* In still air there is no pattern to see move. */
static vec2s rise_of(const TorchItem *item, const Actor *actor) {
    const float beats = actor_number(actor, TORCH_SCROLL) * actor->pose.params[COMMON_SPEED].v[0];
    const float rough = fminf(actor_number(actor, TORCH_TURBULENCE), 1);
    const vec4s along = item->spine[SPINE_POINTS / 2];
    return glms_vec2_scale(glms_vec2_normalize((vec2s){{along.x, along.y}}),
                           fminf(RISE * beats * rough * item->unit, MOTION_RANGE));
}

static void set_clocks(TorchItem *item, const Pose *pose) {
    const double lives = pose->beats[TORCH_LIVES];
    const double scrolled = pose->beats[TORCH_SCROLLED];
    item->whole_lives = (uint32_t)(int64_t)floor(lives);
    item->part_life = (float)(lives - floor(lives));
    for (uint32_t i = 0; i < G_N_ELEMENTS(eddy_velocities); i++) {
        item->eddies[i] = glms_vec4(noise_drift(eddy_velocities[i], scrolled, pose->salt + i), 0);
    }
    for (uint32_t i = 0; i < TORCH_SHEETS; i++) {
        item->scrolls[i] =
            glms_vec4(noise_drift(sheet_velocities[i], scrolled, ~pose->salt + i), 0);
    }
}

void torch_item(const Actor *actor, const Frame *frame, TorchItem *item, Light *light) {
    const Pose *pose = &actor->pose;
    const ShapeInstance *instance = &actor->instance;
    const float surge = surge_of(actor);
    const float vigour = vigour_of(pose);
    const float width = length_of(actor, TORCH_WIDTH) * (0.3f + 0.7f * sqrtf(vigour));
    const float reach = torch_reach(actor) * (0.08f + 0.92f * vigour) * (1 + 0.22f * surge);
    const vec3s seen = view_seen(&frame->view, instance->centre);
    const vec3s size = glms_vec3_divs(box_size(instance->bounds), width);
    const float power =
        pose->params[COMMON_INTENSITY].v[0] * (1 + 0.3f * surge) * glm_smoothstep(0, 0.25f, vigour);
    *item = (TorchItem){
        .emit_box = emit_box_of(instance),
        .instance = instance->index,
        .centre = instance->centre,
        .seen = glms_vec2(seen),
        .flight = flight_of(actor, frame),
        .unit = width * seen.z,
        .height = reach / width,
        .glow = power * view_nearness(&frame->view, instance->centre),
        .seed = pose->salt,
        .radius = actor_number(actor, TORCH_SIZE) / actor_number(actor, TORCH_WIDTH) / 2,
        .foot = (instance->bounds.low.y - instance->centre.y) / width,
        .breadth = size.x / 2,
        .top = (instance->bounds.high.y - instance->centre.y) / width,
        .stature = glm_smoothstep(0.5f, 1.1f, size.y),
    };
    /* A shape that is larger than the flame is so many flames, side by side. */
    const float flames = fmaxf(size.x, 1) * fmaxf(size.y / item->height + 0.7f, 1);
    item->quads = fminf(actor_number(actor, TORCH_COUNT) * flames, QUADS_MAX);
    /* Few or small quads are denser, or the noise would leave nothing of them. */
    const float depth =
        actor_number(actor, TORCH_COUNT) * item->radius * item->radius / item->height;
    item->crowding = actor_number(actor, TORCH_COUNT) * flames / item->quads *
                     sqrtf(fmaxf(AMPLE_DEPTH / depth, 1));
    set_clocks(item, pose);

    const vec3s middle = lay_spine(item, actor, frame, reach);
    item->rise = rise_of(item, actor);
    item->frame = frame_of(item, actor, &frame->view);
    light->box = box_union(instance->bounds, box_grow((Box){middle, middle}, 0.5f * width));
    param_linear_color(actor_param(actor, TORCH_COLOR), light->color.raw);
    light->color = glms_vec3_scale(filmed(light->color), 1.5f * power);
}
