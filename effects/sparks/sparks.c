/* `sparks`: embers whose whole flight follows from a hash of their number, drawn as streaks. */
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"
#include "sparks/params.h"
#include "sparks/showers.h"

// clang-format off
static const Param params[] = {
    [SPARKS_COUNT] = {"count", PARAM_NUMBER, {{350}}, 0, 1000000, "", "form",
        "How many are in the air at once. The more there are, the finer the last of them. At 0 "
        "there are only bursts."},
    [SPARKS_LIFETIME] = {"lifetime", PARAM_NUMBER, {{2.4f}}, 0.1f, 6, "seconds", "form",
        "How long the last of them take to go out."},
    [SPARKS_SIZE] = {"size", PARAM_NUMBER, {{0.007f}}, 0.001f, 0.05f, "units", "form",
        "How wide the larger ones are."},
    [SPARKS_JET] = {"jet", PARAM_VECTOR, {{0, 0.5f, 0}}, -8, 8, "units/s", "motion",
        "The velocity with which they leave the shape."},
    [SPARKS_SPREAD] = {"spread", PARAM_NUMBER, {{0.6f}}, 0, 8, "units/s", "motion",
        "How fast they scatter in all directions."},
    [SPARKS_LIFT] = {"lift", PARAM_NUMBER, {{1.4f}}, -10, 10, "units/s²", "motion",
        "How strongly hot air carries them up. Below 0 they fall."},
    [SPARKS_DRAG] = {"drag", PARAM_NUMBER, {{1.8f}}, 0.1f, 10, "per second", "motion",
        "How soon the air slows them, and the wind takes hold."},
    [SPARKS_TURBULENCE] = {"turbulence", PARAM_NUMBER, {{1}}, 0, 3, "", "motion",
        "How much they swirl."},
    [SPARKS_STREAK] = {"streak", PARAM_NUMBER, {{0.04f}}, 0, 0.5f, "seconds", "form",
        "How much of its flight each one draws, as a camera's shutter would. 0 gives dots."},
    [SPARKS_TEMPERATURE] = {"temperature", PARAM_NUMBER, {{2250}}, 1200, 6000, "kelvin", "color",
        "How hot they start. They cool through orange to a dull red."},
    [SPARKS_FLICKER] = {"flicker", PARAM_NUMBER, {{0.5f}}, 0, 1, "", "motion",
        "How much they twinkle, and come in flurries."},
    [SPARKS_COLOR] = {"color", PARAM_COLOR, {{0.3f, 0.6f, 1}}, 0, 1, "", "color",
        "The colour that `tint` gives them."},
    [SPARKS_TINT] = {"tint", PARAM_NUMBER, {{0}}, 0, 1, "", "color",
        "How far `color` takes the place of the colours of heat."},
    [SPARKS_WIND] = WIND_PARAM,
    [SPARKS_FLAKES] = {"flakes", PARAM_NUMBER, {{0}}, 0, 1, "", "form",
        "The share of them that are flakes of ash, which are larger, go grey and flutter down."},
};
// clang-format on

enum {
    CHANNELS = 3,
    FLY_GROUP = 64,
    LANES_MAX = 16,
    AMPLE_THREADS = 1 << 15,
    FIRST_BYTES = 1 << 18,  /* of the buffers that grow with the showers */
    SLICE_GROUPS = 1 << 15, /* of sparks from plain shapes */
};

typedef struct {
    InstanceProgram flights, blocked_flights;
    int cost; /* of this frame's costliest instance */
    GLuint resolve;
    Texture sums[CHANNELS]; /* in fixed point, and all zeros between layers */
    Texture touched;
    uint32_t stamp;
    ParamBuffer *params;
    GpuBuffer shower_buffer, mark_buffer, barrier_buffer, heeded_buffer;
    bool cramped; /* those could not grow to hold this frame's showers */
    Showers showers;
    Barriers barriers;
} Sparks;

static void *create(const EffectSetup *setup, GError **error) {
    Sparks *self = g_new0(Sparks, 1);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->shower_buffer =
        buffer_new(BUFFER_ITEMS, setup->sparing ? FIRST_BYTES : sizeof self->showers.items);
    self->mark_buffer = buffer_new(BUFFER_OWN, sizeof self->showers.marks);
    self->barrier_buffer =
        buffer_new(BUFFER_MORE, sizeof self->barriers.marks + sizeof self->barriers.items);
    self->heeded_buffer =
        buffer_new(BUFFER_LAST, setup->sparing ? FIRST_BYTES : sizeof self->showers.heeded);
    self->flights =
        instance_program_build(&(ProgramDesc){"sparks/fly.comp", NULL, setup->type}, error);
    self->blocked_flights =
        instance_program_build(&(ProgramDesc){"sparks/fly_blocked.comp", NULL, setup->type}, error);
    self->resolve = program_build(&(ProgramDesc){.path = "sparks/resolve.comp"}, error);
    return self;
}

static void free_sums(Sparks *self) {
    for (int i = 0; i < CHANNELS; i++) {
        texture_free(&self->sums[i]);
    }
    texture_free(&self->touched);
}

static void resize(void *state, int width, int height, float aspect G_GNUC_UNUSED, GError **error) {
    Sparks *self = state;
    free_sums(self);
    self->touched = texture_new(GL_R32UI, groups_of(width, SQUARE), groups_of(height, SQUARE), 0,
                                GL_CLAMP_TO_EDGE);
    for (int i = 0; i < CHANNELS; i++) {
        self->sums[i] = texture_new(GL_R32UI, width, height, 0, GL_CLAMP_TO_EDGE);
        if (!gpu_allocated("sparks", error)) {
            return;
        }
        texture_zero(&self->sums[i]);
    }
}

static void destroy(void *state) {
    Sparks *self = state;
    free_sums(self);
    param_buffer_free(self->params);
    buffer_free(&self->shower_buffer);
    buffer_free(&self->mark_buffer);
    buffer_free(&self->barrier_buffer);
    buffer_free(&self->heeded_buffer);
    g_free(self);
}

static void upload_barriers(const Sparks *self) {
    const Barriers *barriers = &self->barriers;
    buffer_write(&self->barrier_buffer, 0, barriers->marks, barriers->mark_count * sizeof(vec4s));
    buffer_write(&self->barrier_buffer, sizeof barriers->marks, barriers->items,
                 barriers->count * sizeof(Barrier));
    buffer_write(&self->heeded_buffer, 0, self->showers.heeded,
                 self->showers.heeded_count * sizeof(uint32_t));
}

static void make_room(Sparks *self) {
    const Showers *showers = &self->showers;
    const bool fits = buffer_grow(&self->shower_buffer, (showers->count + 1) * sizeof(Shower)) &&
                      buffer_grow(&self->heeded_buffer, showers->heeded_count * sizeof(uint32_t));
    if (!fits && !self->cramped) {
        g_warning("sparks are left out, since the GPU has no memory left for so many");
    }
    self->cramped = !fits;
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Sparks *self = state;
    const Showers *showers = &self->showers;
    if (count > 0) {
        barriers_gather(&self->barriers, frame);
    }
    showers_gather(&self->showers, frame, &self->barriers, actors, count);
    make_room(self);
    if (showers->count == 0 || self->cramped) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        param_buffer_set(self->params, i, &actors[i]->pose);
        if (!actors[i]->is_follower) {
            lights_add(frame->lights, showers_light(showers, i, actors[i]));
        }
    }
    self->cost = MAX(actors_cost(actors, count), self->barriers.cost);
    param_buffer_upload(self->params, count);
    buffer_write(&self->shower_buffer, 0, showers->items, (showers->count + 1) * sizeof(Shower));
    buffer_write(&self->mark_buffer, 0, showers->marks, showers->mark_count * sizeof(vec4s));
    if (self->barriers.count > 0) {
        upload_barriers(self);
    }
}

static void use_flight(const Sparks *self) {
    if (self->barriers.count == 0) {
        program_use(instance_program_for(&self->flights, self->cost));
        return;
    }
    program_use(instance_program_for(&self->blocked_flights, self->cost));
    buffer_bind(&self->barrier_buffer);
    buffer_bind(&self->heeded_buffer);
    glUniform1f(4, self->barriers.first_lag);
}

/* As shaders/sparks/streak.glsl explains. A software renderer has no idle threads. */
static int lanes_for(uint32_t slots) {
    int lanes = 1;
    while (lanes < LANES_MAX && 2 * lanes * slots <= AMPLE_THREADS && !gpu_is_software()) {
        lanes *= 2;
    }
    return lanes;
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Sparks *self = state;
    const Showers *showers = &self->showers;
    const size_t from = showers->firsts[first];
    const size_t to = showers->firsts[first + count];
    if (from == to || self->cramped) {
        return;
    }
    for (int i = 0; i < CHANNELS; i++) {
        texture_image(&self->sums[i], 1 + i, GL_READ_WRITE);
    }
    texture_image(&self->touched, 4, GL_READ_WRITE);
    use_flight(self);
    const uint32_t slots = showers->items[to].first_slot - showers->items[from].first_slot;
    const uint32_t stamp = slots < AMPLE_THREADS ? ++self->stamp : 0;
    glUniform1ui(6, stamp);
    param_buffer_bind(self->params);
    buffer_bind(&self->shower_buffer);
    buffer_bind(&self->mark_buffer);
    glUniform2ui(0, (GLuint)from, (GLuint)to);
    glUniform2f(1, showers->effort, showers->light);
    const Camera *camera = &frame->view.camera;
    glUniform2fv(2, 1, camera->orbit.raw);
    glUniform4fv(3, 1, glms_vec4(camera->target, camera->zoom).raw);
    const int lanes = lanes_for(slots);
    glUniform1ui(5, lanes);
    slices_start(groups_of((int)slots * lanes, FLY_GROUP),
                 (int)(SLICE_GROUPS / showers->slot_cost) / self->cost);
    gpu_barrier();
    timer_lap(frame->timer, "sparks fly");

    program_use(self->resolve);
    glUniform1ui(6, stamp);
    gpu_dispatch(groups_of(frame->view.width, SQUARE), groups_of(frame->view.height, SQUARE), 1);
    timer_lap(frame->timer, "sparks resolve");
}

/* A fire that reaches this far has sparks of scale 1. */
static const float FIRE_REACH = 0.8f;

/* In the air at once, at most, over a burning solid two units long. */
static const float SPARKS = 330, FLAKES = 70;

static float shed_by(const Exhaust *exhaust) {
    return SPARKS * exhaust->sparks * exhaust->sparks + FLAKES * exhaust->flakes;
}

/* Fires too small for their sparks to be seen have none, which keeps a crowd of them cheap. */
static float count_behind(const Actor *leader, const Exhaust *exhaust) {
    if (leader->burn) {
        const float size = fminf(glms_vec3_max(box_size(leader->instance.bounds)), 2);
        return shed_by(exhaust) * (0.2f + 0.4f * size);
    }
    const float breadth = glms_vec3_max(box_size(leader->instance.bounds)) / exhaust->reach;
    return 260 * exhaust->sparks * sqrtf(exhaust->sparks) * fminf(0.6f + 0.6f * breadth, 4) *
           glm_smoothstep(0.08f, 0.3f, exhaust->reach);
}

static bool has_charge_in_flight(const Pose *pose, const Exhaust *exhaust) {
    return exhaust->charge > 0 && pose->phase < params[SPARKS_LIFETIME].initial.v[0];
}

static int follows(const Actor *leader, const Exhaust *exhaust) {
    return exhaust->reach > 0 && !exhaust->quiet &&
           (leader->pose.burst_count > 0 || has_charge_in_flight(&leader->pose, exhaust) ||
            count_behind(leader, exhaust) > 0);
}

/* Its fragments have to outrun the fireball, and then they fall. So do those of later bursts. */
static void follow_charge(Actor *self, const Exhaust *exhaust) {
    if (actor_number(self, SPARKS_COUNT) == 0) {
        actor_set_number(self, SPARKS_SPREAD, 3.2f);
        actor_set_number(self, SPARKS_LIFT, -0.8f);
        actor_set_number(self, SPARKS_TURBULENCE, 0.4f);
    }
    if (has_charge_in_flight(&self->pose, exhaust) && self->pose.burst_count < BURSTS_MAX) {
        const vec3s at = self->instance.centre;
        self->pose.bursts[self->pose.burst_count++] = (Burst){.placed = true,
                                                              .point = {at.x, at.y, at.z},
                                                              .strength = exhaust->charge,
                                                              .serial = UINT32_MAX};
    }
}

/* With the most sparks, a burning solid spits them as a fuse does. */
static void follow_burn(Actor *self, const Exhaust *exhaust) {
    const float spitting = glm_smoothstep(0.6f, 1, exhaust->sparks);
    const float scale = glm_lerp(fmaxf(actor_scale(self), 0.4f), 1, spitting);
    self->pose.params[COMMON_SCALE].v[0] = scale;
    self->pose.params[COMMON_INTENSITY].v[0] = fminf(self->pose.params[COMMON_INTENSITY].v[0], 1);
    actor_set_number(self, SPARKS_SIZE, 0.0055f / sqrtf(scale));
    actor_set_number(self, SPARKS_LIFETIME, glm_lerp(2.4f, 0.4f, spitting));
    actor_set_number(self, SPARKS_SPREAD, glm_lerp(0.45f, 2.2f, spitting));
    actor_set_number(self, SPARKS_LIFT, glm_lerp(1.4f, -2, spitting));
    actor_set_number(self, SPARKS_DRAG, glm_lerp(1.8f, 5, spitting));
    actor_set_number(self, SPARKS_TURBULENCE, 1 - 0.7f * spitting);
    actor_set_number(self, SPARKS_TEMPERATURE, glm_lerp(2150, 2900, spitting));
    actor_set_number(self, SPARKS_FLAKES, FLAKES * exhaust->flakes / shed_by(exhaust));
}

static void follow(Actor *self, int number G_GNUC_UNUSED, const Exhaust *exhaust,
                   const StagePose *stage G_GNUC_UNUSED) {
    const float scale = powf(exhaust->reach / FIRE_REACH, 0.7f);
    actor_set_number(self, SPARKS_SIZE, 0.006f / sqrtf(scale));
    self->pose.params[COMMON_SCALE].v[0] = scale;
    actor_set_number(self, SPARKS_COUNT, count_behind(self, exhaust));
    actor_set_number(self, SPARKS_SPREAD, 0.45f);
    if (self->burn) {
        follow_burn(self, exhaust);
    }
    if (exhaust->charge > 0) {
        follow_charge(self, exhaust);
    }
    self->pose.beats[0] = self->pose.phase / actor_number(self, SPARKS_LIFETIME);

    /* Fire of an unnatural colour throws sparks to match. */
    const float *color = exhaust->color.v;
    const float unnatural = fmaxf(fmaxf(color[1], color[2]) - color[0], color[2] - color[1]);
    self->pose.params[COMMON_COUNT + SPARKS_COLOR] = exhaust->color;
    actor_set_number(self, SPARKS_TINT, glm_smoothstep(0, 0.3f, unnatural));
}

const Effect sparks_effect = {
    .type = {.name = "sparks",
             .help = "Embers that leave any shape, swirl, cool and streak: a steady stream, and a "
                     "shower for each burst.",
             .main = "count lift turbulence temperature size",
             .own = PARAM_TABLE(params),
             .bursts = true,
             .wind = COMMON_COUNT + SPARKS_WIND,
             .tempos = {{SPARKS_LIFETIME, .is_period = true}},
             .tempo_count = 1},
    .pass = PASS_SPARKS,
    .create = create,
    .resize = resize,
    .destroy = destroy,
    .prepare = prepare,
    .draw = draw,
    .follows = follows,
    .follow = follow,
};
