#include "fire/fire.h"

#include "render/frame/noise.h"
#include "render/gl/param_buffer.h"
#include "shaders/lib/film.h"

static const double SURGE_HERTZ = 4.3;

/* The share of `height` that has flames in it most of the time. */
static const float STEADY = 0.8f;

float fire_surge(const Actor *actor) {
    const double beats = actor->pose.phase * SURGE_HERTZ;
    return actor_number(actor, FIRE_FLICKER) *
           (0.7f * noise_wander(beats, actor->pose.salt) +
            0.3f * noise_wander(beats * 2.7, ~actor->pose.salt));
}

FlameReach fire_reach(const Value *params) {
    return (FlameReach){.gauges = STEADY * params[COMMON_COUNT + FIRE_HEIGHT].v[0]};
}

Exhaust fire_exhaust(const Actor *actor) {
    return (Exhaust){.reach = actor_number(actor, FIRE_HEIGHT) * actor->instance.gauge,
                     .sparks = actor_number(actor, FIRE_SPARKS),
                     .color = actor_param(actor, FIRE_CORE_COLOR)};
}

Light fire_light(const Actor *actor, Box box, float power) {
    vec3s color;
    param_linear_color(actor_param(actor, FIRE_CORE_COLOR), color.raw);
    return (Light){box, .color = glms_vec3_scale(filmed(color),
                                                 power * actor->pose.ignited * actor->pose.alive)};
}
