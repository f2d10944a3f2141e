/* `torch`: a flat flame of soft quads, whose alpha is an ellipse times scrolling cellular noise.
 * The quads are summed into a small sprite, so a pixel costs the same for any number of them. */
#include "fire/fire.h"
#include "render/frame/volume.h"
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"
#include "torch/params.h"
#include "torch/sprites.h"

// clang-format off
static const Param params[] = {
    [TORCH_WIDTH] = {"width", PARAM_NUMBER, {{0.4f}}, 0.02f, 2, "units", "form",
        "The width of the bounds that the flame's ellipse fills. A wide shape adds its own."},
    [TORCH_HEIGHT] = {"height", PARAM_NUMBER, {{1.1f}}, 0.05f, 4, "units", "form",
        "The height of those bounds, above the shape."},
    [TORCH_CORE_RADIUS] = {"core_radius", PARAM_NUMBER, {{0.05f}}, 0, 0.5f, "units", "form",
        "How far the steady, bright core reaches round the shape."},
    [TORCH_COUNT] = {"count", PARAM_NUMBER, {{48}}, 1, 256, "", "particles",
        "How many particles make up the flame. A few show as separate licks."},
    [TORCH_SIZE] = {"size", PARAM_NUMBER, {{0.42f}}, 0.01f, 2, "units", "particles",
        "How wide each particle is. Smaller than `width`, they make the flame ragged."},
    [TORCH_LIFETIME] = {"lifetime", PARAM_NUMBER, {{0.6f}}, 0.1f, 3, "seconds", "particles",
        "How long a particle takes to rise, and so how long a trail a moving torch leaves."},
    [TORCH_SCROLL] = {"scroll", PARAM_NUMBER, {{2}}, 0, 8, "", "motion",
        "How fast the noise that cuts the tongues climbs through the flame."},
    [TORCH_TURBULENCE] = {"turbulence", PARAM_NUMBER, {{1}}, 0, 2, "", "form",
        "How deeply that noise cuts and bends the flame. 0 is still air."},
    [TORCH_FLICKER] = {"flicker", PARAM_NUMBER, {{0.5f}}, 0, 1, "", "motion",
        "How much the whole flame surges in height and brightness."},
    [TORCH_COLOR] = {"color", PARAM_COLOR, {{1, 0.54f, 0.13f}}, 0, 1, "", "color",
        "The colour of the body. Young particles burn out to white, and old ones deepen."},
    [TORCH_BASE_COLOR] = {"base_color", PARAM_COLOR, {{0.2f, 0.35f, 0.9f}}, 0, 1, "", "color",
        "The colour at the root, where the gas has only just caught."},
    [TORCH_BASE_HEIGHT] = {"base_height", PARAM_NUMBER, {{0.05f}}, 0, 1, "heights", "color",
        "How far up from the root the base colour reaches."},
    [TORCH_SPARKS] = FIRE_SPARKS_PARAM(0.08f),
    [TORCH_SMOKE] = FIRE_SMOKE_PARAM,
    [TORCH_WIND] = WIND_PARAM,
};
// clang-format on

enum {
    CELLS_SIDE = 256,
    SLICE_TORCHES = 4096, /* of plain shapes */
    CELLS_GROUP = 8,
    UNIT_SPRITES = UNIT_OWN,
    UNIT_CELLS,
};

/* Seconds for which a snuffed wick smokes. */
static const float SMOULDERING = 5;

typedef struct {
    InstanceProgram emit, gather;
    GLuint burn, fill;
    Texture atlas, cells;
    ParamBuffer *params;
    GpuBuffer item_buffer, quad_buffer;
    TorchItem items[SCENE_SLOTS];
    Rect rects[SCENE_SLOTS], sprites[SCENE_SLOTS];
} Torches;

static void make_cells(Torches *self, GError **error) {
    self->cells = texture_new(GL_R16F, CELLS_SIDE, CELLS_SIDE, 0, GL_REPEAT);
    const GLuint program = program_build(&(ProgramDesc){.path = "torch/cells.comp"}, error);
    if (!*error && gpu_allocated("torch", error)) {
        program_use(program);
        texture_image(&self->cells, 0, GL_WRITE_ONLY);
        gpu_dispatch(CELLS_SIDE / CELLS_GROUP, CELLS_SIDE / CELLS_GROUP, 1);
    }
}

static void *create(const EffectSetup *setup, GError **error) {
    Torches *self = g_new0(Torches, 1);
    const int side = torch_atlas_side(setup->highest);
    self->atlas = texture_new(GL_RGBA16F, side, side, 0, GL_CLAMP_TO_EDGE);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->item_buffer = buffer_new(BUFFER_ITEMS, sizeof self->items);
    self->quad_buffer = buffer_new(BUFFER_OWN, sizeof(TorchQuad[TORCH_QUADS_MAX]));
    self->emit =
        instance_program_build(&(ProgramDesc){"torch/emit.comp", NULL, setup->type}, error);
    self->gather =
        instance_program_build(&(ProgramDesc){"torch/gather.comp", NULL, setup->type}, error);
    self->burn = program_build(&(ProgramDesc){"torch/burn.comp", NULL, setup->type}, error);
    if (setup->volume) {
        self->fill = program_build(&(ProgramDesc){"torch/fill.comp", NULL, setup->type}, error);
    }
    make_cells(self, error);
    return self;
}

static void destroy(void *state) {
    Torches *self = state;
    texture_free(&self->atlas);
    texture_free(&self->cells);
    param_buffer_free(self->params);
    buffer_free(&self->item_buffer);
    buffer_free(&self->quad_buffer);
    g_free(self);
}

static void bind(const Torches *self, GLuint program) {
    program_use(program);
    param_buffer_bind(self->params);
    buffer_bind(&self->item_buffer);
    buffer_bind(&self->quad_buffer);
}

static Rect rect_of(const TorchItem *item, const View *view) {
    const vec2s low =
        glms_vec2_muladds((vec2s){{item->frame.x, item->frame.y}}, item->unit, item->seen);
    const vec2s high =
        glms_vec2_muladds((vec2s){{item->frame.z, item->frame.w}}, item->unit, item->seen);
    return item->glow > 0 ? view_pixels(view, low, high) : (Rect){0};
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Torches *self = state;
    for (size_t i = 0; i < count; i++) {
        actors_look_ahead(actors, i, count);
        Light light;
        torch_item(actors[i], frame, &self->items[i], &light);
        self->rects[i] = rect_of(&self->items[i], &frame->view);
        param_buffer_set(self->params, i, &actors[i]->pose);
        lights_add(frame->lights, light);
    }
    if (torch_lay_sprites(self->items, self->rects, self->sprites, count, frame) == 0) {
        return;
    }
    param_buffer_upload(self->params, count);
    buffer_write(&self->item_buffer, 0, self->items, count * sizeof(TorchItem));
    const int cost = actors_cost(actors, count);
    bind(self, instance_program_for(&self->emit, cost));
    slices_start((int)count, SLICE_TORCHES / cost);
    gpu_barrier();

    bind(self, instance_program_for(&self->gather, cost));
    texture_image(&self->atlas, 0, GL_WRITE_ONLY);
    const int side = torch_atlas_side(frame->tier);
    tiles_dispatch(frame->tiles, &(View){.width = side, .height = side}, self->sprites, 0, count,
                   cost);
    timer_lap(frame->timer, "torch quads");
}

static void fill(void *state, Frame *frame, Volume *volume, size_t count) {
    const Torches *self = state;
    bind(self, self->fill);
    texture_sample(&self->atlas, UNIT_SPRITES);
    texture_sample(&self->cells, UNIT_CELLS);
    for (size_t i = 0; i < count; i++) {
        const TorchItem *item = &self->items[i];
        const float reach = TORCH_HALF_DEPTH * item->unit / view_seen(&frame->view, item->centre).z;
        volume_fill(volume, MATTER_FLAME,
                    view_box_behind(&frame->view, self->rects[i], item->centre.z, reach), i, 1);
    }
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Torches *self = state;
    float fastest = 0;
    for (size_t i = first; i < first + count; i++) {
        const TorchItem *item = &self->items[i];
        fastest = fmaxf(fastest, glms_vec2_norm(item->rise) + glms_vec2_norm(item->flight));
    }
    const Rect streaked =
        shutter_rect(&frame->shutter, &frame->view, self->rects + first, count, fastest);
    shutter_open(&frame->shutter, streaked);
    bind(self, self->burn);
    glUniform1i(0, !rect_is_empty(streaked));
    texture_sample(&self->atlas, UNIT_SPRITES);
    texture_sample(&self->cells, UNIT_CELLS);
    tiles_dispatch(frame->tiles, &frame->view, self->rects, first, count, 1);
    timer_lap(frame->timer, "torch burn");
    if (!rect_is_empty(streaked)) {
        shutter_close(&frame->shutter);
        timer_lap(frame->timer, "torch shutter");
    }
}

static Exhaust exhaust(const Actor *actor) {
    const Pose *pose = &actor->pose;
    const float lit = 1 - pose->snuffed;
    const float smoulder = 1 - glm_smoothstep(0.3f * SMOULDERING, SMOULDERING, pose->snuffed_for);
    return (Exhaust){torch_reach(actor), lit * actor_number(actor, TORCH_SPARKS),
                     lit * actor_number(actor, TORCH_SMOKE), actor_param(actor, TORCH_COLOR),
                     .vapour = pose->snuffed_for > 0 ? smoulder : 0};
}

static FlameReach flames(const Value *values) {
    const Value *own = values + COMMON_COUNT;
    return (FlameReach){.units = 0.7f * own[TORCH_HEIGHT].v[0],
                        .width = 0.3f * own[TORCH_WIDTH].v[0]};
}

const Effect torch_effect = {
    .type = {.name = "torch",
             .help = "A flat flame of soft particles that trails as it moves, from a candle to a "
                     "campfire. A burst throws sparks, and `douse` snuffs it.",
             .main = "height intensity turbulence color sparks",
             .own = PARAM_TABLE(params),
             .bursts = true,
             .snuffs = true,
             .flames = flames,
             .wind = COMMON_COUNT + TORCH_WIND,
             .tempos = {[TORCH_LIVES] = {TORCH_LIFETIME, .is_period = true},
                        [TORCH_SCROLLED] = {TORCH_SCROLL, .is_period = false}},
             .tempo_count = 2},
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .fill = fill,
    .draw = draw,
    .exhaust = exhaust,
};
