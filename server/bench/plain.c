#include "bench/plain.h"

#include "render/gl/program.h"
#include "render/gl/slices.h"

enum {
    GROUP_SIDE = 8
};

typedef struct {
    GLuint program;
    const Actor *const *actors;
} Plain;

static void *create(const EffectSetup *setup, GError **error) {
    (void)setup;
    Plain *self = g_new0(Plain, 1);
    self->program = program_build(&(ProgramDesc){.path = "bench/plain.comp"}, error);
    return self;
}

static void prepare(void *state, Frame *frame, const Actor *const *actors, size_t count) {
    (void)frame;
    (void)count;
    ((Plain *)state)->actors = actors;
}

static void draw(void *state, Frame *frame, size_t first, size_t count) {
    const Plain *self = state;
    program_use(self->program);
    for (size_t i = first; i < first + count && (i == first || slices_continue()); i++) {
        const ShapeInstance *instance = &self->actors[i]->instance;
        glUniform4fv(0, 1, glms_vec4(instance->centre, instance->core).raw);
        glUniform1f(1, (float)self->actors[i]->pose.phase);
        gpu_dispatch(groups_of(frame->view.width, GROUP_SIDE),
                     groups_of(frame->view.height, GROUP_SIDE), 1);
    }
    timer_lap(frame->timer, "plain march");
}

const Effect plain_effect = {
    .create = create,
    .destroy = g_free,
    .prepare = prepare,
    .draw = draw,
};
