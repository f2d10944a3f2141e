#include "render/post/flash_guard.h"

#include "render/gl/program.h"
#include "shaders/post/flashes.h"

FlashGuard flash_guard_new(GError **error) {
    FlashGuard guard = {.state = buffer_new(BUFFER_OWN, sizeof(GpuFlashes)), .last = TIME_NEVER};
    guard.watch = program_build(&(ProgramDesc){.path = "post/flash_watch.comp"}, error);
    guard.dim = program_build(&(ProgramDesc){.path = "post/flash_dim.comp"}, error);
    return guard;
}

void flash_guard_free(FlashGuard *guard) {
    buffer_free(&guard->state);
}

void flash_guard_run(FlashGuard *guard, const Texture *picture, Time now) {
    if (guard->last > now) {
        buffer_zero(&guard->state);
        guard->last = now;
    }
    buffer_bind(&guard->state);
    program_use(guard->watch);
    glUniform1ui(0, (GLuint)MIN(now - guard->last, 2 * TIME_SECOND));
    texture_sample(picture, UNIT_OWN);
    gpu_dispatch(1, 1, 1);
    guard->last = now;
    flash_guard_repeat(guard, picture);
}

void flash_guard_repeat(const FlashGuard *guard, const Texture *picture) {
    if (guard->last == TIME_NEVER) {
        return;
    }
    buffer_bind(&guard->state);
    program_use(guard->dim);
    texture_image(picture, 0, GL_READ_WRITE);
    gpu_dispatch_indirect(&guard->state, offsetof(GpuFlashes, groups));
    gpu_barrier();
}

float flash_guard_gain(const FlashGuard *guard) {
    float gain = 1;
    if (guard->last != TIME_NEVER) {
        buffer_read(&guard->state, offsetof(GpuFlashes, gain), &gain, sizeof gain);
    }
    return gain;
}
