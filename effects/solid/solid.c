/* `solid`: props. They hide what is behind them, fires light them, and some can burn. */
#include "render/frame/noise.h"
#include "render/frame/volume.h"
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"
#include "solid/burning.h"
#include "solid/hull.h"
#include "solid/lighting.h"
#include "solid/params.h"
#include "solid/prints.h"
#include "solid/shadows.h"

// clang-format off
static const Param params[] = {
    [SOLID_COLOR] = {"color", PARAM_COLOR, {{0.78f, 0.76f, 0.72f}}, 0, 1, "", "color",
        "Its colour in white light."},
    [SOLID_GLOSS] = {"gloss", PARAM_NUMBER, {{0.3f}}, 0, 1, "", "surface",
        "How sharply it mirrors fires. 0 is chalk."},
    [SOLID_METAL] = {"metal", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "At 1 it shows only reflections, in its own colour."},
    [SOLID_TRANSLUCENCY] = {"translucency", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "How far firelight soaks into it, as into wax."},
    [SOLID_MOTTLE] = {"mottle", PARAM_NUMBER, {{0.3f}}, 0, 1, "", "surface",
        "How blotched and uneven it is."},
    [SOLID_GRAIN] = {"grain", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "How strongly the grain of wood shows, along its x axis."},
    [SOLID_JOINTS] = {"joints", PARAM_NUMBER, {{0}}, 0, 1, "", "blocks",
        "How plainly it is made of bricks, planks or flagstones."},
    [SOLID_BLOCK_LENGTH] = {"block_length", PARAM_NUMBER, {{0.42f}}, 0.02f, 8, "units", "blocks",
        "The length of each of those."},
    [SOLID_BLOCK_WIDTH] = {"block_width", PARAM_NUMBER, {{0.14f}}, 0.02f, 2, "units", "blocks",
        "The width of each row of them."},
    [SOLID_GLOW] = {"glow", PARAM_NUMBER, {{0}}, 0, 1, "", "color",
        "How much of it smoulders, as embers do."},
    [SOLID_GLOW_COLOR] = {"glow_color", PARAM_COLOR, {{1, 0.33f, 0.04f}}, 0, 1, "", "color",
        "The colour of those embers."},
    [SOLID_SOOT] = {"soot", PARAM_NUMBER, {{0}}, 0, 1, "", "surface",
        "How far other solids that smoulder or have burnt blacken it, and strew it with ash."},
    [SOLID_BLOCKS] = {"blocks", PARAM_NUMBER, {{0}}, 0, 1, "", "placement",
        "At 1 a blaze's flames and smoke go round it and sparks stop at it, even if it is hidden."},
    [SOLID_PICTURE] = {"picture", PARAM_NUMBER, {{0}}, 0, 1, "", "color",
        "How far an `image` shape shows its own colours in place of `color`."},
    [SOLID_BURNING + BURN_FLAMMABLE] = {"flammable", PARAM_NUMBER, {{0}}, 0, 1, "", "burning",
        "Above 0 it can be lit. A flame that touches it does so at once at 1, and in 5 s at 0.1."},
    [SOLID_BURNING + BURN_SPREAD] = {"spread", PARAM_NUMBER, {{0.08f}}, 0.001f, 10, "units/s", "burning",
        "How fast the front creeps sideways and down, in still air."},
    [SOLID_BURNING + BURN_CLIMB] = {"climb", PARAM_NUMBER, {{4}}, 1, 10, "", "burning",
        "How many times faster it runs upward."},
    [SOLID_BURNING + BURN_TIME] = {"burn_time", PARAM_NUMBER, {{4}}, 0.05f, 36000, "seconds", "burning",
        "How long a spot flames."},
    [SOLID_BURNING + BURN_EMBER_TIME] = {"ember_time", PARAM_NUMBER, {{6}}, 0.05f, 36000, "seconds", "burning",
        "How long it then glows, as it turns to ash."},
    [SOLID_BURNING + BURN_FLAME_HEIGHT] = {"flame_height", PARAM_NUMBER, {{0.45f}}, 0, 3, "units", "burning",
        "How far its flames reach, and so the gaps that they cross. At 0 it only smoulders."},
    [SOLID_BURNING + BURN_ASH] = {"ash", PARAM_NUMBER, {{0}}, 0, 1, "", "burning",
        "How much of it is eaten away. It shrinks, from 0.4 on has holes, and at 1 leaves nothing."},
    [SOLID_SPARKS] = {"sparks", PARAM_NUMBER, {{0.2f}}, 0, 1, "", "burning",
        "How many sparks it throws as it burns. Near 1 it spits them, as a fuse does."},
    [SOLID_SMOKE] = {"smoke", PARAM_NUMBER, {{0.25f}}, 0, 1, "", "burning",
        "How dense the smoke is that its flames and embers give."},
    [SOLID_WIND] = WIND_PARAM,
};
// clang-format on

/* Noise tiles a second: the draught that makes embers breathe. */
static const vec3s DRAUGHT = {{0.05f, 0.09f, 0.13f}};

typedef struct {
    InstanceProgram program, embers;
    bool traced;
    const Actor *const *actors; /* this frame's */
    size_t count;
    GLuint clear;
    ParamBuffer *params;
    GpuBuffer solid_buffer, lighting_buffer;
    GpuSolid solids[SCENE_SLOTS];
    Rect rects[SCENE_SLOTS];
    Rect costly[SCENE_SLOTS]; /* the same, for those that the simple program cannot draw */
    GpuLighting lighting;
    Texture depths; /* bound to UNIT_PROPS until the layer ends */
    Shadows shadows;
    PrintAtlas prints;
    bool any_costly;
    bool lit; /* whether the lamps are this frame's */
    int cost; /* of the costliest, which may cast its shadow on any other */
} Solids;

static void *create(const EffectSetup *setup, GError **error) {
    Solids *self = g_new0(Solids, 1);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->prints = prints_new();
    self->solid_buffer = buffer_new(BUFFER_ITEMS, sizeof self->solids);
    self->lighting_buffer = buffer_new_uniform(UNIFORM_OWN, sizeof self->lighting);
    self->program = instance_program_build_burnt(
        &(ProgramDesc){"solid/solid.comp", lighting_defines(setup), setup->type}, error);
    self->traced = setup->volume == VOLUME_LIGHT;
    if (self->traced) {
        self->embers =
            instance_program_build(&(ProgramDesc){"solid/fill.comp", NULL, setup->type}, error);
    }
    self->clear = program_build(&(ProgramDesc){.path = "post/clear.comp"}, error);
    shadows_init(&self->shadows, setup, error);
    return self;
}

static void resize(void *state, int width, int height, float aspect G_GNUC_UNUSED,
                   GError **error G_GNUC_UNUSED) {
    Solids *self = state;
    texture_free(&self->depths);
    self->depths = texture_new(GL_RGBA16F, width, height, 0, GL_CLAMP_TO_EDGE);
    shadows_resize(&self->shadows, width, height);
}

static void destroy(void *state) {
    Solids *self = state;
    param_buffer_free(self->params);
    buffer_free(&self->solid_buffer);
    buffer_free(&self->lighting_buffer);
    prints_clear(&self->prints);
    shadows_clear(&self->shadows);
    texture_free(&self->depths);
    g_free(self);
}

/* In a solid's own units: how far behind its middle it starts to fade, and as GpuSolid.haze. */
static const float HAZE_FROM = 1.5f, HAZE_DEPTH = 4;

static vec2s haze_of(const Actor *actor, const View *view) {
    const float larger = view_seen(view, box_middle(actor->instance.bounds)).z;
    const float from = view->camera.distance / fminf(larger, 1);
    return (vec2s){{from + HAZE_FROM * actor_scale(actor), HAZE_DEPTH * actor_scale(actor)}};
}

static GpuSolid describe(Solids *self, Frame *frame, const Actor *actor) {
    const Pose *pose = &actor->pose;
    return (GpuSolid){.hull = hull_of(actor),
                      .pattern = noise_drift(DRAUGHT, 0, pose->salt),
                      .fanned = burning_fanned(actor, &frame->stage),
                      .draught = noise_drift(DRAUGHT, pose->phase, ~pose->salt),
                      .thick = thickness_of(actor),
                      .print = prints_find(&self->prints, actor, frame),
                      .cracked = cracked_share(actor),
                      .haze = haze_of(actor, &frame->view)};
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Solids *self = state;
    self->actors = actors;
    self->count = count;
    self->lit = self->any_costly = false;
    self->cost = actors_cost(actors, count);
    self->lighting.caster_count = 0;
    prints_begin_frame(&self->prints);
    for (size_t i = 0; i < count; i++) {
        const Pose *pose = &actors[i]->pose;
        const ShapeInstance *instance = &actors[i]->instance;
        self->solids[i] = describe(self, frame, actors[i]);
        const bool textured = self->solids[i].cracked > 0 || self->solids[i].print.strength > 0;
        Light light;
        if (burning_light(actors[i], &frame->stage, &light)) {
            lights_add(frame->lights, light);
        }
        self->rects[i] = (Rect){0};
        if (self->solids[i].hull.opacity > 0) {
            const float edge = view_pixel_size(&frame->view, instance->bounds.low);
            self->rects[i] = view_project(&frame->view, box_grow(instance->bounds, edge));
            lighting_offer_caster(&self->lighting, &self->solids[i].hull);
        }
        self->costly[i] = textured || instance->cost > 1 ? self->rects[i] : (Rect){0};
        self->any_costly |= !rect_is_empty(self->costly[i]);
        param_buffer_set(self->params, i, pose);
    }
    if (count > 0) {
        param_buffer_upload(self->params, count);
        buffer_write(&self->solid_buffer, 0, self->solids, count * sizeof(GpuSolid));
    }
}

/* What a solid gives back of the light that falls on it, once it has charred as far as it has. */
static vec3s albedo_of(const Actor *actor) {
    static const float CHAR = 0.03f;
    vec3s color;
    param_linear_color(actor_param(actor, SOLID_COLOR), color.raw);
    return glms_vec3_lerp(color, glms_vec3_broadcast(CHAR), charred_share(actor));
}

static void fill(void *state, Frame *frame G_GNUC_UNUSED, Volume *volume, size_t count) {
    Solids *self = state;
    if (!self->traced) {
        return;
    }
    program_use(
        instance_program_for(&self->embers, self->any_costly ? INSTANCE_GENERAL : self->cost));
    param_buffer_bind(self->params);
    buffer_bind(&self->solid_buffer);
    prints_bind(&self->prints);
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = self->actors[i];
        const Hull *hull = &self->solids[i].hull;
        if (lighting_has_caster(&self->lighting, hull)) {
            volume_add_prop(volume, hull, albedo_of(actor), self->cost);
        }
        const bool glows =
            actor_number(actor, SOLID_GLOW) > 0 || (actor->burn && !box_is_empty(actor->burn->hot));
        if (glows && hull->opacity > 0) {
            volume_fill(volume, MATTER_GLOW, actor->instance.bounds, i, self->cost);
        }
    }
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Solids *self = state;
    if (!self->lit) {
        lighting_set_lamps(&self->lighting, frame);
        lighting_add_embers(&self->lighting, self->actors, self->count, frame->view.camera.zoom);
        buffer_write(&self->lighting_buffer, 0, &self->lighting, sizeof self->lighting);
        self->lit = true;
    }
    program_use(self->clear);
    /* The canvas may be smaller, and a shutter reads one row past it. */
    Texture used = self->depths;
    used.width = frame->view.width;
    used.height = MIN(frame->view.height + 1, used.height);
    gpu_start_over(&used, GL_WRITE_ONLY); /* the shadows' barrier serves for it too */
    texture_image(frame->canvas, 0, GL_READ_WRITE);
    texture_image(&self->depths, 1, GL_WRITE_ONLY);
    prints_bind(&self->prints);
    buffer_bind(&self->lighting_buffer);
    param_buffer_bind(self->params);
    buffer_bind(&self->solid_buffer);
    shadows_find(&self->shadows, frame, self->rects, self->costly, first, count, self->cost);
    tiles_list(frame->tiles, &frame->view, self->rects, first, count, self->costly);
    /* The slowest rays go first, so that the GPU has other work while it waits for them. */
    for (int costly = self->any_costly; costly >= 0; costly--) {
        const int cost = costly ? MAX(self->cost, INSTANCE_BURNT) : 1;
        program_use(instance_program_for(&self->program, cost));
        shadows_use(&self->shadows, frame);
        tiles_start(frame->tiles, costly, self->traced ? PATH_COST * cost : cost);
    }
    gpu_barrier();
    texture_sample(&self->depths, UNIT_PROPS);
    timer_lap(frame->timer, "solid");
}

static bool is_still(const Pose *pose) {
    return pose->params[COMMON_COUNT + SOLID_GLOW].v[0] == 0;
}

const Effect solid_effect = {
    .type = {.name = "solid",
             .help = "A prop of any shape. It hides what is behind it in its "
                     "layer, and fires light it and cast its shadow. If it is flammable, it "
                     "catches, chars and falls to ash.",
             .main = "color gloss glow",
             .own = PARAM_TABLE(params),
             .wind = COMMON_COUNT + SOLID_WIND,
             .blocks = COMMON_COUNT + SOLID_BLOCKS,
             .burning = COMMON_COUNT + SOLID_BURNING},
    .pass = PASS_PROPS,
    .create = create,
    .resize = resize,
    .destroy = destroy,
    .prepare = prepare,
    .fill = fill,
    .draw = draw,
    .is_still = is_still,
    .exhaust = burning_exhaust,
};
