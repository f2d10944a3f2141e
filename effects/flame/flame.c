/* `flame`: a volume that is ray-marched around a shape's distance field. Each frame it traces every
 * flame's smooth plume into a small grid, then marches through that with noise. */
#include "fire/fire.h"
#include "flame/grids.h"
#include "render/frame/volume.h"
#include "render/gl/param_buffer.h"
#include "render/gl/program.h"

enum {
    FLAME_SMOKE = FIRE_PARAM_COUNT
};

static const Param params[] = {FIRE_PARAMS, [FLAME_SMOKE] = FIRE_SMOKE_PARAM};

enum {
    PLUME_VARIANTS = 3,     /* for instances of one SDF, of two, and of any number */
    SLICE_BRICKS = 1 << 15, /* of plain shapes */
};

/* Along the drift, for each voxel of a plume. */
static const int tier_taps[QUALITY_TIERS] = {9, 15, 20, 36};

typedef struct {
    GLuint plumes[PLUME_VARIANTS], march, fill;
    Texture atlas;
    ParamBuffer *params;
    GpuBuffer buffer;
    FlameItem items[SCENE_SLOTS];
    Rect rects[SCENE_SLOTS];
} Flames;

static void *create(const EffectSetup *setup, GError **error) {
    Flames *self = g_new0(Flames, 1);
    const int *size = flame_atlas_size(setup->highest);
    self->atlas = texture_new(GL_RGBA16F, size[0], size[1], size[2], GL_CLAMP_TO_EDGE);
    self->params = param_buffer_new(setup->type, SCENE_SLOTS);
    self->buffer = buffer_new(BUFFER_ITEMS, sizeof self->items);
    static const char *const variants[PLUME_VARIANTS] = {"#define INSTANCE_SDFS 1",
                                                         "#define INSTANCE_SDFS 2", NULL};
    for (int i = 0; i < PLUME_VARIANTS; i++) {
        self->plumes[i] =
            program_build(&(ProgramDesc){"flame/plume.comp", variants[i], setup->type}, error);
    }
    self->march = program_build(&(ProgramDesc){"flame/march.comp", NULL, setup->type}, error);
    if (setup->volume) {
        self->fill = program_build(&(ProgramDesc){"flame/fill.comp", NULL, setup->type}, error);
    }
    return self;
}

static void destroy(void *state) {
    Flames *self = state;
    texture_free(&self->atlas);
    param_buffer_free(self->params);
    buffer_free(&self->buffer);
    g_free(self);
}

static void bind(const Flames *self, GLuint program) {
    program_use(program);
    param_buffer_bind(self->params);
    buffer_bind(&self->buffer);
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    Flames *self = state;
    int most_sdfs = 1;
    /* Each stage waits on the divisions of the last. In loops of their own, flames overlap. */
    for (size_t i = 0; i < count; i++) {
        actors_look_ahead(actors, i, count);
        FlameItem *item = &self->items[i];
        flame_item(actors[i], frame, item);
        lights_add(frame->lights, fire_light(actors[i], (Box){item->low, item->high}, item->glow));
        param_buffer_set(self->params, i, &actors[i]->pose);
        most_sdfs = MAX(most_sdfs, actors[i]->instance.sdf_count);
    }
    for (size_t i = 0; i < count; i++) {
        flame_item_clip(&self->items[i], frame);
    }
    for (size_t i = 0; i < count; i++) {
        const FlameItem *item = &self->items[i];
        self->rects[i] =
            item->glow > 0 ? view_project(&frame->view, (Box){item->low, item->high}) : (Rect){0};
    }
    const uint32_t bricks = flame_lay_grids(self->items, self->rects, count, frame);
    if (bricks == 0) {
        return;
    }

    param_buffer_upload(self->params, count);
    buffer_write(&self->buffer, 0, self->items, count * sizeof(FlameItem));
    bind(self, self->plumes[MIN(most_sdfs, PLUME_VARIANTS) - 1]);
    texture_image(&self->atlas, 0, GL_WRITE_ONLY);
    glUniform2i(0, (int)count, tier_taps[frame->tier]);
    slices_start((int)bricks, SLICE_BRICKS / actors_cost(actors, count));
    gpu_barrier();
    timer_lap(frame->timer, "flame plume");
}

static void fill(void *state, Frame *frame G_GNUC_UNUSED, Volume *volume, size_t count) {
    const Flames *self = state;
    bind(self, self->fill);
    texture_sample(&self->atlas, UNIT_OWN);
    for (size_t i = 0; i < count; i++) {
        if (!rect_is_empty(self->rects[i])) {
            volume_fill(volume, MATTER_FLAME, (Box){self->items[i].low, self->items[i].high}, i, 1);
        }
    }
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    Flames *self = state;
    float fastest = 0;
    float slowest = INFINITY;
    for (size_t i = first; i < first + count; i++) {
        const FlameItem *item = &self->items[i];
        fastest = fmaxf(fastest, glms_vec2_norm(item->rise) + glms_vec2_norm(item->flight));
        slowest = fminf(slowest, item->rise.y);
    }
    const Shutter shutter = shutter_for(&frame->shutter, &frame->view, slowest);
    const Rect streaked =
        shutter_rect(&frame->shutter, &frame->view, self->rects + first, count, fastest);
    shutter_open(&shutter, streaked);
    bind(self, self->march);
    glUniform1i(0, !rect_is_empty(streaked));
    texture_sample(&self->atlas, UNIT_OWN);
    glUniform1i(1, shutter.squash);
    const View sheet = shutter_squash(&shutter, &frame->view, self->rects + first, count);
    tiles_dispatch(frame->tiles, &sheet, self->rects, first, count, 1);
    timer_lap(frame->timer, "flame march");
    if (!rect_is_empty(streaked)) {
        shutter_close(&shutter);
        timer_lap(frame->timer, "flame shutter");
    }
}

static Exhaust exhaust(const Actor *actor) {
    Exhaust exhaust = fire_exhaust(actor);
    exhaust.smoke = actor_number(actor, FLAME_SMOKE);
    return exhaust;
}

const Effect flame_effect = {
    .type = {.name = "flame",
             .help = "A volume of fire on any shape. It is a function of time alone, and cheap "
                     "enough to light thousands. A burst throws sparks.",
             .main = "height intensity turbulence core_color tip_color",
             .own = PARAM_TABLE(params),
             .bursts = true,
             .flames = fire_reach,
             .wind = COMMON_COUNT + FIRE_WIND},
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .fill = fill,
    .draw = draw,
    .exhaust = exhaust,
};
