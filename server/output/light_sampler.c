#include "output/light_sampler.h"

#include "render/gl/program.h"

#include <math.h>

/* A disc of more pixels than its share of the taps is sampled sparsely. */
static const double TAPS_IN_ALL = 4e6;
static const double TAPS_ACROSS_LEAST = 12, TAPS_ACROSS_MOST = 96;

void light_sampler_open(LightSampler *sampler, size_t room, const Texture *scratch,
                        GError **error) {
    sampler->program = program_build(&(ProgramDesc){.path = "output/probe.comp"}, error);
    sampler->probes = buffer_new(BUFFER_OWN, room * sizeof(Probe));
    sampler->colors = buffer_new(BUFFER_MORE, room * sizeof(ProbeColor));
    sampler->readback = readback_new(sampler->colors.bytes);
    if (gpu_allocated("it", error) && !*error) {
        light_sampler_set(sampler, &(Probe){0}, 1);
        light_sampler_draw(sampler, &(SinkFrame){.picture = scratch});
    }
}

void light_sampler_close(LightSampler *sampler) {
    buffer_free(&sampler->probes);
    buffer_free(&sampler->colors);
    readback_free(&sampler->readback);
}

void light_sampler_set(LightSampler *sampler, const Probe *probes, size_t count) {
    buffer_write(&sampler->probes, 0, probes, count * sizeof *probes);
    sampler->count = count;
}

void light_sampler_draw(LightSampler *sampler, const SinkFrame *frame) {
    const Texture *picture = frame->picture;
    const Wall wall =
        frame->wall.width > 0 ? frame->wall : (Wall){picture->width, picture->height, 0, 0};
    const double across = floor(sqrt(TAPS_IN_ALL / (double)sampler->count));
    program_use(sampler->program);
    texture_sample(picture, UNIT_OWN);
    buffer_bind(&sampler->probes);
    buffer_bind(&sampler->colors);
    glUniform3f(0, (float)wall.width / 2 - (float)wall.x, (float)wall.height / 2 - (float)wall.y,
                (float)wall.height / 2);
    glUniform1f(1, (float)CLAMP(across, TAPS_ACROSS_LEAST, TAPS_ACROSS_MOST));
    gpu_dispatch((int)sampler->count, 1, 1);
    readback_buffer(&sampler->readback, &sampler->colors);
}

const ProbeColor *light_sampler_collect(LightSampler *sampler) {
    return (const ProbeColor *)(const void *)readback_collect(&sampler->readback, 0);
}
