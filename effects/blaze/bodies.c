#include "blaze/bodies.h"

#include "blaze/owners.h"
#include "blaze/params.h"
#include "render/frame/noise.h"

#include <string.h>

/* Noise tiles a second. */
static const vec3s CLIMB = {{0.21f, 1.9f, 0.33f}};

void bodies_init(Bodies *self, GError **error) {
    self->buffer = buffer_new(BUFFER_ITEMS, sizeof self->items);
    self->program = instance_program_build(&(ProgramDesc){.path = "blaze/body.comp"}, error);
}

void bodies_clear(Bodies *self) {
    buffer_free(&self->buffer);
}

void bodies_prepare(Bodies *self, const View *view, const Actor *const *actors, size_t count) {
    self->count = 0;
    self->cost = actors_cost(actors, count);
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = actors[i];
        const ShapeInstance *instance = &actor->instance;
        const float presence = glm_smoothstep(0.15f, 0.75f, actor_number(actor, BLAZE_LEGIBILITY)) *
                               fminf(actor_number(actor, BLAZE_FUEL), 1) *
                               fminf(4 * actor->pose.params[COMMON_INTENSITY].v[0], 1);
        if (presence == 0) {
            continue;
        }
        const float pixel = view_pixel_size(view, instance->centre);
        const float fringe = fminf(0.35f * instance->core, 0.03f * instance->gauge) + 0.5f * pixel;
        const Box box = view_clip(view, box_grow(instance->bounds, 3 * fringe), 0);
        self->rects[self->count] = view_project(view, box);
        self->items[self->count++] = (GpuBody){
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
            .stir = fminf(actor_number(actor, FIRE_TURBULENCE), 1.5f),
            .bulk = bulk_of(instance),
            .text = instance->grain > 0 ? fmaxf(1 - instance->spacing / instance->core, 0) : 0,
        };
    }
}

void bodies_use(const Bodies *self, const InstanceProgram *program, float cell) {
    buffer_write(&self->buffer, 0, self->items, self->count * sizeof(GpuBody));
    glUseProgram(instance_program_for(program, self->cost));
    glUniform1f(0, cell);
}

void bodies_draw(Bodies *self, Frame *frame, const Shutter *shutter, float cell) {
    if (self->count > 0) {
        bodies_use(self, &self->program, cell);
        glUniform1i(1, shutter->squash);
        memcpy(self->on_sheet, self->rects, self->count * sizeof(Rect));
        const View sheet = shutter_squash(shutter, &frame->view, self->on_sheet, self->count);
        tiles_dispatch(frame->tiles, &sheet, self->on_sheet, 0, self->count, self->cost);
    }
}
