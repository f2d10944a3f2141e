#include "blaze/blaze.h"

#include "blaze/fill.h"
#include "blaze/following.h"
#include "blaze/params.h"
#include "blaze/simulation.h"

// clang-format off
static const Param params[] = {
    FIRE_PARAMS,
    [BLAZE_FUEL] = {"fuel", PARAM_NUMBER, {{1}}, 0, 2, "", "form",
        "How richly the shape feeds the fire. At 0 the last flames rise and die."},
    [BLAZE_LEGIBILITY] = {"legibility", PARAM_NUMBER, {{0.7f}}, 0, 1, "", "form",
        "At 1 the fire keeps to its shape and letters stay open. At 0 it runs wild."},
    [BLAZE_JET] = {"jet", PARAM_VECTOR, {{0}}, -8, 8, "units/s", "motion",
        "The velocity with which gas leaves the shape."},
    [BLAZE_CHARGE] = {"charge", PARAM_NUMBER, {{0}}, 0, 4, "", "form",
        "The strength of a fireball that goes off as it is spawned, as `burst` would throw."},
    [BLAZE_SMOKE] = {"smoke", PARAM_NUMBER, {{0.3f}}, 0, 1, "", "smoke",
        "How dense the smoke is that the fire leaves."},
    [BLAZE_SMOKE_COLOR] = {"smoke_color", PARAM_COLOR, {{0.46f, 0.45f, 0.44f}}, 0, 1, "", "smoke",
        "The colour of the smoke, before the fire lights it."},
    [BLAZE_SMOKE_LIFETIME] = {"smoke_lifetime", PARAM_NUMBER, {{1.5f}}, 0.1f, 60, "seconds", "smoke",
        "How long the thickest smoke takes to clear."},
    [BLAZE_SMOKE_LIFT] = {"smoke_lift", PARAM_NUMBER, {{0}}, -2, 2, "", "smoke",
        "How smoke rises once it is cold. Below 0 it sinks, as far as the foot of the picture."},
    [BLAZE_FUMES] = {"fumes", PARAM_NUMBER, {{0}}, 0, 2, "", "smoke",
        "How much smoke the shape gives off by itself. With `fuel` 0 there is no flame."},
};
// clang-format on

typedef struct {
    Simulation simulation; /* first, so that tests can take the state for one */
    March march;
    FillPrograms fill;
    int layer; /* that of the topmost blaze, or of the last there was */
} Blaze;

static void *create(const EffectSetup *setup, GError **error) {
    Blaze *self = g_new0(Blaze, 1);
    simulation_init(&self->simulation, setup, error);
    march_init(&self->march, setup, error);
    if (setup->volume) {
        self->fill = fill_programs_new(setup->type, error);
    }
    return self;
}

static void *create_dense(const EffectSetup *setup, GError **error) {
    Blaze *self = create(setup, error);
    self->simulation.keep = KEEP_ALL;
    return self;
}

static void destroy(void *state) {
    Blaze *self = state;
    simulation_clear(&self->simulation);
    march_clear(&self->march);
    g_free(self);
}

static void resize(void *state, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED, float aspect,
                   GError **error) {
    simulation_resize(&((Blaze *)state)->simulation, aspect, error);
}

static void restart(void *state) {
    simulation_restart(&((Blaze *)state)->simulation);
}

static void simulate(void *state, Frame *frame, DrawList *draw_list) {
    simulation_advance(&((Blaze *)state)->simulation, frame, draw_list);
}

/* How high its flames get from a point, and so where its light comes from. */
static float headroom(Obstacles obstacles, vec3s point) {
    float least = INFINITY;
    for (size_t i = 0; i < MIN(obstacles.count, OBSTACLES_MAX); i++) {
        const Box box = obstacles.actors[i]->instance.bounds;
        if (box.low.x < point.x && point.x < box.high.x && box.low.z < point.z &&
            point.z < box.high.z && point.y < box.low.y) {
            least = fminf(least, (box.low.y - point.y) / pose_blocks(&obstacles.actors[i]->pose));
        }
    }
    return least;
}

static float sooting(const Actor *actor) {
    static const float SECONDS = 3, SMOKY = 0.3f; /* from which it is at its blackest */
    return fminf((float)actor->pose.phase / SECONDS, 1) * actor->pose.alive *
           fminf(actor_number(actor, BLAZE_FUEL), 1) *
           fminf(actor_number(actor, BLAZE_SMOKE) / SMOKY, 1);
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Blaze *self = state;
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = actors[i];
        self->layer = actor_layer(actor);
        if (actor->is_follower) {
            continue;
        }
        Box box = actor->instance.bounds;
        const vec3s top = {{box_middle(box).x, box.high.y, box_middle(box).z}};
        const float height = actor_number(actor, FIRE_HEIGHT) * actor->instance.gauge;
        box.high.y += 0.7f * fminf(height, headroom(frame->obstacles, top));
        const float power = actor->pose.params[COMMON_INTENSITY].v[0] *
                            fminf(actor_number(actor, BLAZE_FUEL), 1) *
                            (1 + 0.45f * fire_surge(actor));
        Light light = fireballs_light(actor, frame->now, box, power);
        light.soot = sooting(actor);
        light.reach = top.y + height - box_middle(box).y;
        lights_add(frame->lights, light);
    }
    if (self->simulation.grid) {
        bodies_prepare(&self->march.bodies, &frame->view, self->simulation.grid->cell, actors,
                       count);
    }
}

static void fill(void *state, Frame *frame, Volume *volume, size_t count G_GNUC_UNUSED) {
    Blaze *self = state;
    const Simulation *simulation = &self->simulation;
    if (simulation->grid) {
        owners_bind(simulation->owners);
        fill_with_grid(&self->fill, &self->march, simulation->grid, frame,
                       simulation_since_step(simulation, frame->now), volume);
    }
}

static void draw_grid(Blaze *self, Frame *frame, bool smoke_alone) {
    const Simulation *simulation = &self->simulation;
    if (simulation->grid) {
        owners_bind(simulation->owners);
        march_draw(&self->march, simulation->grid, frame,
                   simulation_since_step(simulation, frame->now), smoke_alone);
    }
}

static void draw(void *state, Frame *frame, size_t first G_GNUC_UNUSED,
                 size_t count G_GNUC_UNUSED) {
    draw_grid(state, frame, false);
}

/* What hot soot gives off is fire, as in a fireball. */
static void draw_smoke(void *state, Frame *frame, size_t first G_GNUC_UNUSED,
                       size_t count G_GNUC_UNUSED) {
    draw_grid(state, frame, true);
}

static int shared_layer(const void *state) {
    return ((const Blaze *)state)->layer;
}

static Exhaust exhaust(const Actor *actor) {
    Exhaust exhaust = fire_exhaust(actor);
    exhaust.quiet = exhaust.sparks == 0;
    exhaust.charge = actor_number(actor, BLAZE_CHARGE);
    exhaust.sparks *= fminf(actor_number(actor, BLAZE_FUEL), 1);
    return exhaust;
}

/* A jet carries its gas on for about this long before it has burnt. */
static const float JET_SECONDS = 0.3f;

static FlameReach flames(const Value *values) {
    const Value *own = values + COMMON_COUNT;
    const float *jet = own[BLAZE_JET].v;
    FlameReach reach = fire_reach(values);
    reach.gauges *= fminf(own[BLAZE_FUEL].v[0], 1);
    reach.jet = (Value){{JET_SECONDS * jet[0], JET_SECONDS * jet[1], JET_SECONDS * jet[2]}};
    return reach;
}

#define BLAZE_CALLBACKS                                                                            \
    .destroy = destroy, .resize = resize, .simulate = simulate, .prepare = prepare, .draw = draw,  \
    .draw_smoke = draw_smoke, .fill = fill, .restart = restart, .shared_layer = shared_layer

const Effect blaze_effect = {
    .type = {.name = "blaze",
             .help = "Simulated fire on any shape. It trails, merges with other blazes and turns "
                     "to smoke.",
             .main = "height intensity turbulence core_color tip_color",
             .own = PARAM_TABLE(params),
             .bursts = true,
             .flames = flames,
             .wind = COMMON_COUNT + FIRE_WIND},
    .create = create,
    .exhaust = exhaust,
    .follows = following_count,
    .follow = following_adjust,
    BLAZE_CALLBACKS,
};

const Effect blaze_dense_effect = {.create = create_dense, BLAZE_CALLBACKS};
