#include "solid/burning.h"

#include "render/frame/noise.h"
#include "render/gl/param_buffer.h"
#include "shaders/lib/film.h"
#include "solid/params.h"

static const Value FLAME_COLOR = {{1, 0.54f, 0.13f}};

static const double SPARKS_OUTLAST = 3; /* seconds after the last ember */
static const double FLICKER_HERTZ = 4.3;
static const float FLICKER = 0.2f;
/* Against a blaze as large. A pile has a light for each of its parts. */
static const float FLAME_POWER = 0.7f, EMBER_POWER = 0.2f;
static const float FANNING = 0.9f;

static float reach_of(const Actor *actor) {
    return actor_number(actor, SOLID_BURNING + BURN_FLAME_HEIGHT) * actor_scale(actor);
}

Exhaust burning_exhaust(const Actor *actor) {
    const BurnState *burn = actor->burn;
    if (!burn || front_cold_for(burn->fuel.front) > SPARKS_OUTLAST) {
        return (Exhaust){0};
    }
    const float smoke = actor_number(actor, SOLID_SMOKE);
    const float wet = burn->steam / (burn->steam + 0.1f * burn->embers + 1e-9f);
    return (Exhaust){.reach = fmaxf(reach_of(actor), 1e-3f),
                     .sparks = actor_number(actor, SOLID_SPARKS),
                     .color = FLAME_COLOR,
                     .flames = burn->flames > 0 && reach_of(actor) > 0,
                     .soot = smoke,
                     .vapour = box_is_empty(burn->hot) ? 0 : glm_lerp(0.5f * smoke, 1, wet),
                     .flakes = actor_number(actor, SOLID_BURNING + BURN_ASH)};
}

float burning_fanned(const Actor *actor, const StagePose *stage) {
    return 1 + FANNING * sqrtf(glms_vec3_norm(actor_wind(actor, stage)));
}

/* How much of a box's face is covered by an area in the bed's units. */
static float cover_of(const Actor *actor, float area, Box box) {
    const vec3s size = box_size(box);
    const float face = fmaxf(size.x, size.z) * size.y;
    return sqrtf(fminf(area * glm_pow2(actor_scale(actor)) / (face + 1e-9f), 1));
}

/* The box stands out toward the eye as flames do, or a flat thing would not light itself. */
bool burning_light(const Actor *actor, const StagePose *stage, Light *light) {
    const BurnState *burn = actor->burn;
    if (!burn || burn->flames + burn->embers == 0) {
        return false;
    }
    const float flaming = fminf(2 * burn->flames / (burn->flames + burn->embers), 1);
    const Box hot = burn_view_box(burn, &actor->instance, burn->hot);
    const Box flames = flaming > 0 ? burn_view_box(burn, &actor->instance, burn->flaming) : hot;
    Box box = {glms_vec3_lerp(hot.low, flames.low, flaming),
               glms_vec3_lerp(hot.high, flames.high, flaming)};
    const float height = flaming * reach_of(actor);
    box = box_grow(box, 0.02f);
    box.high = glms_vec3_add(box.high, (vec3s){{0, 0.8f * height + 0.05f, 0.8f * height}});

    vec3s flame;
    vec3s ember;
    param_linear_color(FLAME_COLOR, flame.raw);
    param_linear_color(actor_param(actor, SOLID_GLOW_COLOR), ember.raw);
    const float surge = FLICKER * noise_wander(actor->pose.phase * FLICKER_HERTZ, actor->pose.salt);
    flame = glms_vec3_scale(filmed(flame), (height > 0 ? FLAME_POWER : 0) * (1 + surge) *
                                               cover_of(actor, burn->flames, box));
    const float glow =
        EMBER_POWER * burning_fanned(actor, stage) * cover_of(actor, burn->embers, box);
    const float shown = fminf(actor->pose.params[COMMON_INTENSITY].v[0], 1) * actor->pose.ignited *
                        actor->pose.alive;
    *light = (Light){box, .color = glms_vec3_scale(glms_vec3_muladds(ember, glow, flame), shown)};
    return true;
}
