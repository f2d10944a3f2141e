#include "render/trace/tracer.h"

#include "render/gl/param_buffer.h"
#include "render/gl/program.h"

enum {
    IMAGE_TARGET = 2,
};

static const int TREE_LEVELS[QUALITY_TIERS] = {5, 6, 7, 7};

/* The share of the face of its box that a fire fills. */
static const float FIRE_COVER = 0.3f;

struct Tracer {
    GLuint leaves;
    InstanceProgram air;
    Texture emitters, air_light;
    GpuBuffer uniforms;
    GpuTracer gpu;
};

Tracer *tracer_new(GError **error) {
    Tracer *self = g_new0(Tracer, 1);
    self->leaves = program_build(&(ProgramDesc){.path = "trace/leaves.comp"}, error);
    self->air = instance_program_build(&(ProgramDesc){.path = "trace/air.comp"}, error);
    self->uniforms = buffer_new_uniform(UNIFORM_TRACER, sizeof self->gpu);
    return self;
}

void tracer_free(Tracer *tracer) {
    texture_free(&tracer->emitters);
    texture_free(&tracer->air_light);
    buffer_free(&tracer->uniforms);
    g_free(tracer);
}

static void grow_tree(Tracer *self) {
    const int side = 1 << self->gpu.tree_levels;
    texture_free(&self->emitters);
    self->emitters = texture_new_mipmapped(GL_R32F, side, side, side, self->gpu.tree_levels);
    program_use(self->leaves);
    texture_image(&self->emitters, IMAGE_TARGET, GL_WRITE_ONLY);
    gpu_dispatch(side / VOXEL_GROUP, side / VOXEL_GROUP, side / VOXEL_GROUP);
    texture_sample(&self->emitters, UNIT_EMITTERS);
    glGenerateMipmap(GL_TEXTURE_3D);
}

static float brightness_of(Value color) {
    float light[3];
    param_linear_color(color, light);
    return (light[0] + light[1] + light[2]) / 3;
}

void tracer_take(Tracer *tracer, const Volume *volume, const Frame *frame) {
    GpuTracer *gpu = &tracer->gpu;
    gpu->tree_levels = TREE_LEVELS[frame->tier];
    gpu->fire_area =
        fmaxf(FIRE_COVER * lights_face(frame->lights), glm_pow2(8 * volume->gpu.pitch));
    gpu->sky = brightness_of(frame->stage.params[STAGE_AMBIENT]) /
               brightness_of(stage_params.rows[STAGE_AMBIENT].initial);
    gpu->prop_count = volume->prop_count;
    for (int i = 0; i < volume->prop_count; i++) {
        gpu->props[i] = volume->props[i];
    }
    texture_sample(&volume->fire, UNIT_VOLUME_FIRE);
    texture_sample(&volume->smoke, UNIT_VOLUME_SMOKE);
    grow_tree(tracer);

    const ivec3s size = volume->gpu.voxels;
    texture_free(&tracer->air_light);
    tracer->air_light = texture_new(GL_RGBA16F, size.x, size.y, size.z, GL_CLAMP_TO_EDGE);
    texture_zero(&tracer->air_light);
    texture_sample(&tracer->air_light, UNIT_AIR_LIGHT);
}

void tracer_sample(Tracer *tracer, const Volume *volume, Time now, int number) {
    tracer->gpu.moment = (uint32_t)now;
    tracer->gpu.number = (uint32_t)number;
    buffer_write(&tracer->uniforms, 0, &tracer->gpu, sizeof tracer->gpu);
    if (!box_is_empty(volume->smoky)) {
        program_use(instance_program_for(&tracer->air, volume->prop_cost));
        texture_image(&tracer->air_light, IMAGE_TARGET, GL_WRITE_ONLY);
        volume_run(volume, volume->smoky, PATH_COST * volume->prop_cost);
    }
}
