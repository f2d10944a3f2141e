/* `smoke`: rising, growing puffs, each a billboard whose cellular texture billows from its middle
 * outward. Fires near it light it. */
#include "render/frame/light_map.h"
#include "render/frame/noise.h"
#include "render/frame/trail.h"
#include "render/frame/volume.h"
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"
#include "shaders/smoke/shared.h"
#include "smoke/column.h"

enum {
    DENSITY,
    HEIGHT,
    SPREAD,
    TILING,
    CONTRAST,
    DISTORTION,
    OPACITY,
    COLOR,
    CORE,
    CORE_COLOR,
    WIND,
};

// clang-format off
static const Param params[] = {
    [DENSITY] = {"density", PARAM_NUMBER, {{0.4f}}, 0, 1, "", "form",
        "How much smoke there is, from none through thin wisps to a thick column."},
    [HEIGHT] = {"height", PARAM_NUMBER, {{3.2f}}, 0.1f, 20, "shape sizes", "form",
        "How far it rises, in multiples of a letter's height or a solid's thickness."},
    [SPREAD] = {"spread", PARAM_NUMBER, {{1}}, 0, 3, "", "form",
        "How much it widens as it rises. 0 is a narrow stream."},
    [TILING] = {"tiling", PARAM_NUMBER, {{1}}, 0.25f, 4, "", "form",
        "How many billows each puff has. More are smaller."},
    [CONTRAST] = {"contrast", PARAM_NUMBER, {{1}}, 0, 3, "", "form",
        "How sharply the billows stand out. 0 is an even haze."},
    [DISTORTION] = {"distortion", PARAM_NUMBER, {{1}}, 0, 2, "", "motion",
        "How much the billows swell and curl."},
    [OPACITY] = {"opacity", PARAM_NUMBER, {{1}}, 0, 1, "", "color",
        "Fades all of it, and leaves its form as it is."},
    [COLOR] = {"color", PARAM_COLOR, {{0.62f, 0.62f, 0.63f}}, 0, 1, "", "color",
        "Its own colour, which tints the light of fires too."},
    [CORE] = {"core", PARAM_NUMBER, {{0}}, 0, 1, "", "color",
        "How far up the column fire glows inside it."},
    [CORE_COLOR] = {"core_color", PARAM_COLOR, {{1, 0.52f, 0.12f}}, 0, 1, "", "color",
        "The colour of that fire."},
    [WIND] = WIND_PARAM,
};
// clang-format on

enum {
    PUFFS_LEAST = 2, /* in a smoke, however small or crowded */
    PUFFS_SHARED = 16384,
    PUFFS_CAPACITY = PUFFS_SHARED + (PUFFS_LEAST + 1) * SCENE_SLOTS,
    CELLS_SIDE = 512,
    CELLS_GROUP = 8,
    UNIT_SWELL = UNIT_OWN + LIGHT_MAP_UNITS,
    UNIT_RELIEF,
};

/* How many puffs deep the whole picture may be covered before every smoke gives up some. It is
 * well under TILE_DEPTH, since smoke never lies evenly. */
static const float LAYERS_MAX = TILE_DEPTH / 4.0f;

/* A smoke whose puffs stay under this radius, in stage units as seen, needs fewer of them. */
static const float SMALL_RADIUS = 0.15f;

/* Noise tiles a second: the eddies climb with the puffs, and change as they go. */
static const vec3s eddy_velocity = {{0.004f, 0.05f, 0.03f}};
static const float EDDY_TILES = 0.6f; /* over the column's height */

typedef struct {
    GLuint coarse, fine; /* the lowest tier has no pixels small enough for the fine one */
    GLuint fill;
    Texture swell, relief;
    LightMap *light_map;
    bool lit; /* whether the light map is this frame's */
    ParamBuffer *params;
    GpuBuffer smoke_buffer, puff_buffer;
    Column columns[SCENE_SLOTS];
    GpuSmoke smokes[SCENE_SLOTS];
    size_t first_puffs[SCENE_SLOTS + 1];
    size_t puff_count;
    GpuPuff puffs[PUFFS_CAPACITY];
    Rect rects[PUFFS_CAPACITY];
} Smokes;

static void make_cells(Smokes *self, GError **error) {
    const GLenum format = gpu_is_software() ? GL_RGBA8 : GL_RGBA16;
    self->swell = texture_new(format, CELLS_SIDE, CELLS_SIDE, 0, GL_REPEAT);
    self->relief = texture_new(format, CELLS_SIDE, CELLS_SIDE, 0, GL_REPEAT);
    const GLuint program = program_build(&(ProgramDesc){.path = "smoke/cells.comp"}, error);
    if (!*error && gpu_allocated("smoke", error)) {
        program_use(program);
        texture_image(&self->swell, 0, GL_WRITE_ONLY);
        texture_image(&self->relief, 1, GL_WRITE_ONLY);
        gpu_dispatch(CELLS_SIDE / CELLS_GROUP, CELLS_SIDE / CELLS_GROUP, 1);
    }
}

static GLuint build(const char *path, const EffectSetup *setup, bool grain, GError **error) {
    g_autofree char *defines =
        g_strdup_printf("%s#define GRAIN %s\n", lighting_defines(setup), grain ? "true" : "false");
    return program_build(&(ProgramDesc){path, defines, setup->type}, error);
}

static void *create(const EffectSetup *setup, GError **error) {
    Smokes *self = g_new0(Smokes, 1);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->smoke_buffer = buffer_new(BUFFER_OWN, sizeof self->smokes);
    self->puff_buffer = buffer_new(BUFFER_ITEMS, sizeof self->puffs);
    self->light_map = light_map_new(error);
    if (setup->lowest == QUALITY_LOW) {
        self->coarse = build("smoke/puffs.comp", setup, false, error);
    }
    if (setup->highest > QUALITY_LOW) {
        self->fine = build("smoke/puffs.comp", setup, true, error);
    }
    if (setup->volume) {
        self->fill = build("smoke/fill.comp", setup, false, error);
    }
    make_cells(self, error);
    return self;
}

static void destroy(void *state) {
    Smokes *self = state;
    texture_free(&self->swell);
    texture_free(&self->relief);
    light_map_free(self->light_map);
    param_buffer_free(self->params);
    buffer_free(&self->smoke_buffer);
    buffer_free(&self->puff_buffer);
    g_free(self);
}

static float intensity_of(const Actor *actor) {
    return actor->pose.params[COMMON_INTENSITY].v[0];
}

/* A puff's radius half-way up, as it is seen. */
static float seen_radius(const Column *column, const View *view) {
    return (column->first_radius + column->last_radius) / 2 *
           view_seen(view, column->actor->instance.centre).z;
}

/* It does not depend on the tier, so a change of tier moves no puff. */
static float puffs_wanted(const Column *column, const View *view) {
    const Actor *actor = column->actor;
    if (intensity_of(actor) * actor_number(actor, DENSITY) * actor_number(actor, OPACITY) <= 0 ||
        rect_is_empty(view_project(view, column_bounds(column)))) {
        return 0;
    }
    return column->full_count * fminf(seen_radius(column, view) / SMALL_RADIUS, 1);
}

/* The share of the puffs that they want which the smokes can have. */
static float affordable_share(const Smokes *self, const View *view, size_t count) {
    float puffs = 0;
    float layers = 0;
    for (size_t i = 0; i < count; i++) {
        const float wanted = puffs_wanted(&self->columns[i], view);
        const float radius = seen_radius(&self->columns[i], view);
        puffs += wanted;
        layers += wanted * fminf(radius * radius / view->aspect, 1);
    }
    return 1 / fmaxf(1, fmaxf(puffs / PUFFS_SHARED, layers / LAYERS_MAX));
}

/* The last of a fractional `count` is faint, so a change in the count never pops. */
static void add_puffs(Smokes *self, const Frame *frame, uint32_t smoke, float count) {
    const View *view = &frame->view;
    const Actor *actor = self->columns[smoke].actor;
    const bool trails =
        actor->is_follower && !trail_is_empty(actor, frame, trail_span(actor, PUFF_LIFE));
    for (uint32_t slot = 0; (float)slot < count; slot++) {
        Puff puff = column_puff(&self->columns[smoke], slot);
        if (trails) {
            const Time born = frame->now - trail_span(actor, puff.age * (float)PUFF_LIFE);
            puff.centre = glms_vec3_add(puff.centre, trail_offset(actor, frame, born));
        }
        const vec3s seen = view_seen(view, puff.centre);
        const float radius = puff.radius * seen.z;
        const Rect rect = view_pixels(view, glms_vec2_subs(glms_vec2(seen), radius),
                                      glms_vec2_adds(glms_vec2(seen), radius));
        const float presence =
            puff.presence * fminf(count - (float)slot, 1) * view_nearness(view, puff.centre);
        if (presence <= 0 || rect_is_empty(rect)) {
            continue;
        }
        self->rects[self->puff_count] = rect;
        self->puffs[self->puff_count++] = (GpuPuff){
            .centre = glms_vec2(seen),
            .axis = {{cosf(puff.turn) / radius, sinf(puff.turn) / radius}},
            .age = puff.age,
            .presence = presence,
            .seed = puff.seed,
            .smoke = smoke,
            .depth = {{puff.centre.z, puff.radius}},
        };
    }
}

static GpuSmoke describe(const Column *column, const View *view, float puffs) {
    const Pose *pose = &column->actor->pose;
    const vec3s centre = column->actor->instance.centre;
    const vec3s seen = view_seen(view, centre);
    const float tiles = EDDY_TILES / (fmaxf(column->reach, 3 * column->last_radius) * seen.z);
    /* The eddies lean with the column but never turn over, which they could only do at a jump. */
    const float lean = atan2f(column->flow.x, fabsf(column->flow.y) + 0.2f);
    return (GpuSmoke){
        .centre = {{seen.x, seen.y, centre.z}},
        .fewness = sqrtf(column->full_count / puffs),
        .eddy_offset = noise_drift(eddy_velocity, pose->phase, pose->salt),
        .eddy_axis = {{tiles * cosf(lean), -tiles * sinf(lean)}},
    };
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Smokes *self = state;
    for (size_t i = 0; i < count; i++) {
        self->columns[i] = column_of(actors[i], &frame->stage, actor_number(actors[i], HEIGHT),
                                     actor_number(actors[i], SPREAD));
    }
    const float share = affordable_share(self, &frame->view, count);

    self->puff_count = 0;
    for (size_t i = 0; i < count; i++) {
        const float wanted = puffs_wanted(&self->columns[i], &frame->view);
        if (wanted > 0) {
            const float puffs = fmaxf(wanted * share, PUFFS_LEAST);
            self->smokes[i] = describe(&self->columns[i], &frame->view, puffs);
            param_buffer_set(self->params, i, &actors[i]->pose);
            add_puffs(self, frame, (uint32_t)i, puffs);
        }
        self->first_puffs[i + 1] = self->puff_count;
    }
    self->lit = false;
    if (self->puff_count == 0) {
        return;
    }
    param_buffer_upload(self->params, count);
    buffer_write(&self->smoke_buffer, 0, self->smokes, count * sizeof(GpuSmoke));
    buffer_write(&self->puff_buffer, 0, self->puffs, self->puff_count * sizeof(GpuPuff));
}

static void bind(const Smokes *self, GLuint program) {
    program_use(program);
    param_buffer_bind(self->params);
    buffer_bind(&self->puff_buffer);
    buffer_bind(&self->smoke_buffer);
    texture_sample(&self->swell, UNIT_SWELL);
    texture_sample(&self->relief, UNIT_RELIEF);
}

static void fill(void *state, Frame *frame, Volume *volume, size_t count G_GNUC_UNUSED) {
    const Smokes *self = state;
    bind(self, self->fill);
    for (size_t i = 0; i < self->puff_count; i++) {
        const vec2s depth = self->puffs[i].depth;
        volume_fill(volume, MATTER_SMOKE,
                    view_box_behind(&frame->view, self->rects[i], depth.x, depth.y), i, 1);
    }
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Smokes *self = state;
    const size_t from = self->first_puffs[first];
    const size_t to = self->first_puffs[first + count];
    if (from == to) {
        return;
    }
    if (!self->lit) {
        light_map_update(self->light_map, frame->lights, &frame->view);
        timer_lap(frame->timer, "light map");
        self->lit = true;
    }
    bind(self, frame->tier == QUALITY_LOW ? self->coarse : self->fine);
    light_map_bind(self->light_map);
    tiles_dispatch(frame->tiles, &frame->view, self->rects, from, to - from, 1);
    timer_lap(frame->timer, "smoke puffs");
}

static int follows(const Actor *leader G_GNUC_UNUSED, const Exhaust *exhaust) {
    return exhaust->smoke > 0;
}

/* Smoke starts where a fire's light ends, and rises as fast as its hot gas. */
static void follow(Actor *self, int number G_GNUC_UNUSED, const Exhaust *exhaust,
                   const StagePose *stage) {
    static const float HASTE = 2.2f;
    ShapeInstance *instance = &self->instance;
    const Drift drift = drift_of(self, stage, exhaust->reach);
    const vec3s start = drift_carry(&drift, instance, instance->centre, 0.4f);
    const vec3s shift = glms_vec3_sub(start, instance->centre);
    instance->centre = start;
    instance->bounds = (Box){glms_vec3_add(instance->bounds.low, shift),
                             glms_vec3_add(instance->bounds.high, shift)};
    instance->gauge = fmaxf(instance->gauge, 0.35f * exhaust->reach);

    Value *common = self->pose.params;
    common[COMMON_INTENSITY].v[0] = fminf(4 * common[COMMON_INTENSITY].v[0], 1);
    common[COMMON_SPEED].v[0] *= HASTE;
    self->pose.phase *= HASTE;
    self->pose.params[COMMON_COUNT + COLOR] = (Value){{0.46f, 0.45f, 0.44f}};
    actor_set_number(self, DENSITY, 0.7f * exhaust->smoke);
    actor_set_number(self, HEIGHT, 2 + 1.2f * exhaust->reach / instance->gauge);
    actor_set_number(self, SPREAD, 0.4f);
    actor_set_number(self, CONTRAST, 0.6f);
}

const Effect smoke_effect = {
    .type = {.name = "smoke",
             .help = "Billowing smoke that rises from any shape, lit by the fires near it.",
             .main = "density speed height spread color",
             .own = PARAM_TABLE(params),
             .wind = COMMON_COUNT + WIND},
    .pass = PASS_SMOKE,
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .fill = fill,
    .draw = draw,
    .follows = follows,
    .follow = follow,
};
