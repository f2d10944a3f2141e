#include "blaze/bodies.h"

#include "blaze/owners.h"
#include "blaze/params.h"
#include "render/frame/noise.h"

#include <string.h>

/* Noise tiles a second. */
static const vec3s CLIMB = {{0.21f, 1.9f, 0.33f}};

/* Cells across a thick shape. On any fewer, flames would be too large to leave its char bare. */
static const float CRAMPED = 4, ROOMY = 8;

/* Against a flame's, for char has a hard edge that keeps still. */
static const float CHAR_FRINGE = 0.35f, CHAR_STIR = 0.05f;

void bodies_init(Bodies *self, GError **error) {
    self->buffer = buffer_new(BUFFER_ITEMS, sizeof self->items);
    self->program = instance_program_build_burnt(&(ProgramDesc){.path = "blaze/body.comp"}, error);
}

void bodies_clear(Bodies *self) {
    buffer_free(&self->buffer);
}

static GpuBody describe(const Actor *actor, const View *view, float cell, float presence) {
    const ShapeInstance *instance = &actor->instance;
    const float pixel = view_pixel_size(view, instance->centre);
    const float bulk = bulk_of(instance) * glm_smoothstep(CRAMPED, ROOMY, instance->gauge / cell);
    const float soft = fminf(0.35f * instance->core, 0.03f * instance->gauge) + 0.5f * pixel;
    const float fringe = glm_lerp(soft, fmaxf(CHAR_FRINGE * soft, pixel), bulk);
    Box box = box_grow(instance->bounds, 3 * soft);
    box.high.y += (1 - bulk) * (FLAMELET_REACH - 3) * soft;
    box = view_clip(view, box, 0);
    return (GpuBody){
        .low = box.low,
        .high = box.high,
        .instance = instance->index,
        .presence = presence,
        .centre = instance->centre,
        .fringe = fringe,
        .drift = noise_drift(CLIMB, actor->pose.phase, actor->pose.salt),
        .gauge = instance->gauge,
        .stroke = stroke_of(instance, view),
        .grain = fmaxf(instance->grain, pixel),
        .stir = fminf(actor_number(actor, FIRE_TURBULENCE), 1.5f) *
                glm_lerp(1, CHAR_STIR, glm_smoothstep(0, 0.6f, bulk)),
        .bulk = bulk,
        .text = instance->grain > 0 ? fmaxf(1 - instance->spacing / instance->core, 0) : 0,
    };
}

void bodies_prepare(Bodies *self, const View *view, float cell, const Actor *const *actors,
                    size_t count) {
    self->count = 0;
    self->charred = false;
    self->cost = actors_cost(actors, count);
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = actors[i];
        const float presence = glm_smoothstep(0.15f, 0.75f, actor_number(actor, BLAZE_LEGIBILITY)) *
                               fminf(actor_number(actor, BLAZE_FUEL), 1) *
                               fminf(4 * actor->pose.params[COMMON_INTENSITY].v[0], 1);
        if (presence > 0) {
            const GpuBody body = describe(actor, view, cell, presence);
            self->charred |= body.bulk > 0;
            self->rects[self->count] = view_project(view, (Box){body.low, body.high});
            self->items[self->count++] = body;
        }
    }
}

void bodies_use(const Bodies *self, const InstanceProgram *program) {
    buffer_write(&self->buffer, 0, self->items, self->count * sizeof(GpuBody));
    program_use(instance_program_for(program, MAX(self->cost, self->charred ? INSTANCE_BURNT : 1)));
}

void bodies_draw(Bodies *self, Frame *frame, const Shutter *shutter) {
    if (self->count > 0) {
        bodies_use(self, &self->program);
        glUniform1i(1, shutter->squash);
        memcpy(self->on_sheet, self->rects, self->count * sizeof(Rect));
        const View sheet = shutter_squash(shutter, &frame->view, self->on_sheet, self->count);
        tiles_dispatch(frame->tiles, &sheet, self->on_sheet, 0, self->count, self->cost);
    }
}
