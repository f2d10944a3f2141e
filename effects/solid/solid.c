/* `solid`: props that do not burn. They hide what is behind them, and fires light them. */
#include "render/frame/noise.h"
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"
#include "solid/lighting.h"

enum {
    COLOR,
    GLOSS,
    METAL,
    TRANSLUCENCY,
    MOTTLE,
    GRAIN,
    JOINTS,
    BLOCK_LENGTH,
    BLOCK_WIDTH,
    GLOW,
    GLOW_COLOR,
    BLOCKS,
};

// clang-format off
static const Param params[] = {
    [COLOR] = {"color", PARAM_COLOR, {{0.78f, 0.76f, 0.72f}}, 0, 1, "", "color",
        "Its colour in white light."},
    [GLOSS] = {"gloss", PARAM_NUMBER, {{0.3f}}, 0, 1, "", "surface",
        "How sharply it mirrors fires. 0 is chalk."},
    [METAL] = {"metal", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "At 1 it shows only reflections, in its own colour."},
    [TRANSLUCENCY] = {"translucency", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "How far firelight soaks into it, as into wax."},
    [MOTTLE] = {"mottle", PARAM_NUMBER, {{0.3f}}, 0, 1, "", "surface",
        "How blotched and uneven it is."},
    [GRAIN] = {"grain", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "How strongly the grain of wood shows, along its x axis."},
    [JOINTS] = {"joints", PARAM_NUMBER, {{0}}, 0, 1, "", "blocks",
        "How plainly it is made of bricks, planks or flagstones."},
    [BLOCK_LENGTH] = {"block_length", PARAM_NUMBER, {{0.42f}}, 0.02f, 8, "units", "blocks",
        "The length of each of those."},
    [BLOCK_WIDTH] = {"block_width", PARAM_NUMBER, {{0.14f}}, 0.02f, 2, "units", "blocks",
        "The width of each row of them."},
    [GLOW] = {"glow", PARAM_NUMBER, {{0}}, 0, 1, "", "color",
        "How much of it smoulders, as embers do."},
    [GLOW_COLOR] = {"glow_color", PARAM_COLOR, {{1, 0.33f, 0.04f}}, 0, 1, "", "color",
        "The colour of those embers."},
    [BLOCKS] = {"blocks", PARAM_NUMBER, {{0}}, 0, 1, "", "placement",
        "At 1 a blaze's flames and smoke go round it and sparks stop at it, even if it is hidden."},
};
// clang-format on

/* How many of the fires that light a point can cast a shadow on it. */
static const int tier_shadows[QUALITY_TIERS] = {2, 2, 3, 3};

/* Noise tiles a second: the draught that makes embers breathe. */
static const vec3s DRAUGHT = {{0.05f, 0.09f, 0.13f}};

typedef struct {
    InstanceProgram program;
    GLuint clear;
    ParamBuffer *params;
    GpuBuffer solid_buffer, lighting_buffer;
    GpuSolid solids[SCENE_SLOTS];
    Rect rects[SCENE_SLOTS];
    Lighting lighting;
    bool lit; /* whether the lamps are this frame's */
    int cost; /* of the costliest, which may cast its shadow on any other */
} Solids;

static void *create(const EffectSetup *setup, GError **error) {
    Solids *self = g_new0(Solids, 1);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->solid_buffer = buffer_new(BUFFER_ITEMS, sizeof self->solids);
    self->lighting_buffer = buffer_new_uniform(UNIFORM_OWN, sizeof self->lighting);
    self->program = instance_program_build("solid/solid.comp", setup->type, error);
    self->clear = program_build(&(ProgramDesc){.path = "post/clear.comp"}, error);
    return self;
}

static void destroy(void *state) {
    Solids *self = state;
    param_buffer_free(self->params);
    buffer_free(&self->solid_buffer);
    buffer_free(&self->lighting_buffer);
    g_free(self);
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Solids *self = state;
    self->lit = false;
    self->cost = actors_cost(actors, count);
    self->lighting.caster_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Pose *pose = &actors[i]->pose;
        const ShapeInstance *instance = &actors[i]->instance;
        self->solids[i] = (GpuSolid){hull_of(actors[i]), noise_drift(DRAUGHT, 0, pose->salt),
                                     noise_drift(DRAUGHT, pose->phase, ~pose->salt)};
        self->rects[i] = (Rect){0};
        if (self->solids[i].hull.opacity > 0) {
            const float edge = view_pixel_size(&frame->view, instance->bounds.low);
            self->rects[i] = view_project(&frame->view, box_grow(instance->bounds, edge));
            lighting_offer_caster(&self->lighting, &self->solids[i].hull);
        }
        param_buffer_set(self->params, i, pose);
    }
    if (count > 0) {
        param_buffer_upload(self->params, count);
        buffer_write(&self->solid_buffer, 0, self->solids, count * sizeof(GpuSolid));
    }
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Solids *self = state;
    if (!self->lit) {
        lighting_set_lamps(&self->lighting, frame);
        buffer_write(&self->lighting_buffer, 0, &self->lighting, sizeof self->lighting);
        self->lit = true;
    }
    glUseProgram(self->clear);
    gpu_dispatch_over(frame->props, GL_WRITE_ONLY);
    texture_image(frame->canvas, 0, GL_READ_WRITE);
    texture_image(frame->props, 1, GL_WRITE_ONLY);
    glUseProgram(instance_program_for(&self->program, self->cost));
    glUniform1i(0, tier_shadows[frame->tier]);
    buffer_bind(&self->lighting_buffer);
    param_buffer_bind(self->params);
    buffer_bind(&self->solid_buffer);
    tiles_dispatch(frame->tiles, &frame->view, self->rects, first, count, self->cost);
    texture_sample(frame->props, UNIT_PROPS);
    timer_lap(frame->timer, "solid");
}

const Effect solid_effect = {
    .type = {.name = "solid",
             .help = "A prop of any shape that does not burn. It hides what is behind it in its "
                     "layer, and fires light it and cast its shadow.",
             .main = "color gloss glow",
             .own = PARAM_TABLE(params),
             .blocks = COMMON_COUNT + BLOCKS},
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .draw = draw,
};
