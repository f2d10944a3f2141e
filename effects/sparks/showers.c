#include "sparks/showers.h"

#include "render/frame/noise.h"
#include "render/frame/trail.h"
#include "render/gl/param_buffer.h"
#include "sparks/params.h"

/* Slots, each of which holds one spark after another, and the pixels that they may touch. */
static const struct {
    float slots, pixels;
} budgets[QUALITY_TIERS] = {{4e4f, 1e6f}, {3e5f, 8e6f}, {1.6e6f, 4e7f}, {4e6f, 2e8f}};

enum {
    BIRTH_ATTEMPTS = 96
};

static const float BURST_SLOTS = 420; /* at strength 1 */
static const float BURST_SPEED = 1.7f;

/* What a slot costs beyond the usual once it has to look out for obstacles, and for each of them.
 */
static const float LOOKOUT_COST = 1, BARRIER_COST = 1;

/* Noise tiles a second. */
static const vec3s eddy_velocity = {{0.013f, 0.05f, 0.04f}};

/* All that an actor's showers have in common. */
static Shower shower_of(const Actor *actor, const Frame *frame, size_t index) {
    const Pose *pose = &actor->pose;
    const float scale = actor_scale(actor);
    const vec3s jet = vec3_of(actor_param(actor, SPARKS_JET).v);
    return (Shower){
        .emit_box = emit_box_of(&actor->instance),
        .instance = actor->instance.index,
        .actor = (uint32_t)index,
        /* The camera's zoom is in both. */
        .jet = glms_vec3_scale(jet, scale / frame->view.camera.zoom),
        .spread = actor_number(actor, SPARKS_SPREAD) * scale,
        .wind = glms_vec3_scale(actor_wind(actor, &frame->stage), 0.8f * scale),
        .steer_point = vec3_of(pose->steer_point),
        .steer_strength = pose->steer_strength,
        .eddy_offset = noise_drift(eddy_velocity, pose->phase, pose->salt),
        .eddy_velocity = eddy_velocity,
        .speed = fmaxf(pose->params[COMMON_SPEED].v[0], 0.01f),
        .gain = pose->params[COMMON_INTENSITY].v[0],
        .ignited = pose->ignited,
        .alive = pose->alive,
        .seed = pose->salt,
    };
}

static Time span_of(const Actor *actor) {
    return trail_span(actor, actor_number(actor, SPARKS_LIFETIME));
}

/* `lag` is how long ago the first was laid. */
static void lay_marks(const Showers *self, Shower *shower, const Actor *actor, Time lag,
                      Time stride) {
    const Time span = span_of(actor);
    shower->first_mark = (uint32_t)self->mark_count;
    shower->mark_count = (uint32_t)(span / stride + 2);
    shower->first_lag = (float)lag / (float)stride;
    shower->marks_a_second = (float)span / (float)stride / actor_number(actor, SPARKS_LIFETIME);
}

/* Marks fall on fixed moments, so a spark finds the same birthplace in every frame. */
static void lay_trail(Showers *self, Shower *shower, const Actor *actor, const Frame *frame,
                      Time stride) {
    if (trail_is_empty(actor, frame, span_of(actor))) {
        return;
    }
    const Time lag = (frame->now % stride + stride) % stride;
    lay_marks(self, shower, actor, lag, stride);
    for (uint32_t i = 0; i < shower->mark_count; i++) {
        self->marks[self->mark_count++] =
            glms_vec4(trail_offset(actor, frame, frame->now - lag - i * stride), 0);
    }
}

/* A place that was alight at `time`, or a w of 0 if too little was for one to be found. */
static vec4s birthplace(const Actor *actor, double time, uint32_t seed) {
    const Fuel *fuel = &actor->burn->fuel;
    for (uint32_t attempt = 0; attempt < BIRTH_ATTEMPTS; attempt++) {
        const uint32_t node = burn_hash(seed * BIRTH_ATTEMPTS + attempt) % fuel->bed->count;
        const vec3s at = fuel->bed->nodes[node].at;
        if (fuel->bed->nodes[node].bare && front_flamed_at(fuel->front, (int)node, time)) {
            return glms_vec4(burn_view_box(actor->burn, &actor->instance, (Box){at, at}).low, 1);
        }
    }
    return glms_vec4(actor->instance.centre, 0);
}

/* On a burning solid, the sparks of each moment are born at one place that was alight then. While a
 * pause holds the burn, they go on coming from where it is. */
static void strew(Showers *self, Shower *shower, const Actor *actor, const Frame *frame,
                  Time stride) {
    const double reached = actor->burn->fuel.time;
    const bool held = actor->pose.object->burn.clock.held;
    const Time clock = held ? frame->now : time_from_seconds(reached);
    const Time lag = (clock % stride + stride) % stride;
    lay_marks(self, shower, actor, lag, stride);
    shower->strewn = true;
    shower->emit_box = emit_box_at(GLMS_VEC3_ZERO);
    for (uint32_t i = 0; i < shower->mark_count; i++) {
        const Time ago = lag + i * stride;
        vec4s mark = birthplace(actor, held ? reached : reached - time_to_seconds(ago),
                                actor->pose.salt + (uint32_t)((clock - ago) / stride));
        const vec3s moved = trail_offset(actor, frame, frame->now - ago);
        self->marks[self->mark_count++] = glms_vec4_add(mark, glms_vec4(moved, 0));
    }
}

/* The time between marks at which every trail fits. */
static Time trail_stride(const Frame *frame, const Actor *const *actors, size_t count) {
    Time total = 0;
    for (size_t i = 0; i < count; i++) {
        const Time span = span_of(actors[i]);
        total += !actors[i]->burn && trail_is_empty(actors[i], frame, span) ? 0 : span;
    }
    Time stride = TRAIL_TICK;
    while (total / stride > MARKS_MAX - 2 * SCENE_SLOTS) {
        stride *= 2;
    }
    return stride;
}

/* `source` is where its sparks are born. */
static void heed(Showers *self, Shower *shower, const Barriers *barriers, Box source) {
    shower->first_heeded = (uint32_t)self->heeded_count;
    shower->heeded_count = barriers_choose(barriers, source, self->heeded + self->heeded_count);
    self->heeded_count += shower->heeded_count;
}

static void add_stream(Showers *self, Shower shower, const Actor *actor, const Frame *frame,
                       Time stride) {
    const double lives = actor->pose.beats[0];
    shower.slots = actor_number(actor, SPARKS_COUNT) / MEAN_LIFE;
    shower.burst_age = -1;
    shower.whole_lives = (uint32_t)(int64_t)floor(lives);
    shower.part_life = (float)(lives - floor(lives));
    if (shower.slots > 0) {
        (actor->burn ? strew : lay_trail)(self, &shower, actor, frame, stride);
        self->items[self->count++] = shower;
    }
}

static void add_burst(Showers *self, Shower shower, const Actor *actor, const Frame *frame,
                      const Barriers *barriers, const Burst *burst) {
    shower.burst_age = (float)fmax(actor->pose.phase - burst->phase, 0);
    if (shower.burst_age >= actor_number(actor, SPARKS_LIFETIME)) {
        return;
    }
    shower.slots = BURST_SLOTS * burst->strength;
    shower.seed += (burst->serial + 1) * 0x9e3779b9U;
    shower.spread = (shower.spread + BURST_SPEED * actor_scale(actor)) * sqrtf(burst->strength);
    shower.ignited = 1;
    if (burst->placed) {
        const vec3s point = vec3_of(burst->point);
        shower.emit_box = emit_box_at(point);
        heed(self, &shower, barriers, (Box){point, point});
    } else {
        shower.shift = trail_offset(actor, frame, burst->at);
    }
    self->items[self->count++] = shower;
}

/* Later slots hold ever finer sparks. This is their light, in sparks of the first slot. */
static float light_of(float slots) {
    return 2 * COARSE_SLOTS * (sqrtf(1 + slots / COARSE_SLOTS) - 1);
}

static float slots_within(const Showers *self, float most) {
    float total = 0;
    for (size_t i = 0; i < self->count; i++) {
        total += fminf(self->items[i].slots, most);
    }
    return total;
}

/* The largest showers give up their finest sparks first, and the rest make up for the light. */
static void share_work(Showers *self, Quality tier) {
    const float allowed = budgets[tier].slots / self->slot_cost;
    float most = allowed;
    while (slots_within(self, most) > allowed) {
        most *= 0.8f;
    }
    uint32_t slots = 0;
    float light = 1;
    for (Shower *shower = self->items; shower < self->items + self->count; shower++) {
        const float kept = fminf(shower->slots, most);
        shower->makeup = kept < shower->slots ? light_of(shower->slots) / light_of(kept) - 1 : 0;
        shower->slots = kept;
        shower->first_slot = slots;
        slots += (uint32_t)ceilf(kept);
        light += light_of(kept) + 1;
    }
    self->items[self->count].first_slot = slots;
    self->light = light;
    self->effort = budgets[tier].pixels / light;
}

void showers_gather(Showers *showers, const Frame *frame, const Barriers *barriers,
                    const Actor *const *actors, size_t count) {
    const Time stride = trail_stride(frame, actors, count);
    showers->count = showers->mark_count = showers->heeded_count = 0;
    const float heeded = (float)MIN(barriers->count, HEEDED_MAX);
    showers->slot_cost = heeded > 0 ? 1 + LOOKOUT_COST + BARRIER_COST * heeded : 1;
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = actors[i];
        Shower shower = shower_of(actor, frame, i);
        if (shower.gain > 0) {
            heed(showers, &shower, barriers, actor->instance.bounds);
            add_stream(showers, shower, actor, frame, stride);
            for (int burst = 0; burst < actor->pose.burst_count; burst++) {
                add_burst(showers, shower, actor, frame, barriers, &actor->pose.bursts[burst]);
            }
        }
        showers->firsts[i + 1] = showers->count;
    }
    share_work(showers, frame->tier);
}

Light showers_light(const Showers *showers, size_t index, const Actor *actor) {
    static const vec3s EMBER = {{1, 0.3f, 0.04f}};
    const float lifetime = actor_number(actor, SPARKS_LIFETIME);
    float power = 0;
    vec3s middle = actor->instance.centre;
    for (size_t i = showers->firsts[index]; i < showers->firsts[index + 1]; i++) {
        const Shower *shower = &showers->items[i];
        const float heat = shower->burst_age < 0 ? 0.3f * shower->ignited
                                                 : 2 * powf(1 - shower->burst_age / lifetime, 4);
        const float own = heat * light_of(shower->slots) * (1 + shower->makeup) / BURST_SLOTS;
        power += own;
        vec3s from = shower->shift;
        for (int axis = 0; axis < 3; axis++) {
            from.raw[axis] +=
                glms_vec4_dot(shower->emit_box.rows[axis], (vec4s){{0.5f, 0.5f, 0.5f, 1}});
        }
        middle = glms_vec3_lerp(middle, from, own / (power + 1e-9f));
    }
    vec3s color;
    param_linear_color(actor_param(actor, SPARKS_COLOR), color.raw);
    color = glms_vec3_lerp(EMBER, color, actor_number(actor, SPARKS_TINT));
    power = fminf(power, 2) * actor->pose.params[COMMON_INTENSITY].v[0] * actor->pose.alive;
    const vec3s half = glms_vec3_adds(glms_vec3_scale(box_size(actor->instance.bounds), 0.5f),
                                      0.2f * actor_scale(actor));
    return (Light){{glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                   .color = glms_vec3_scale(color, power)};
}
