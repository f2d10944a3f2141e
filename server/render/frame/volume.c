#include "render/frame/volume.h"

#include "mesh/isosurface.h"
#include "render/gl/program.h"

#include <cglm/struct/affine.h>

enum {
    SLICE_GROUPS = 1 << 15,
    SIDE_MAX = 1000, /* voxels */
    MARGIN = 2,      /* voxels that stay empty all round, so that every outline is closed */
};

static const float VOXELS[][QUALITY_TIERS] = {
    [VOLUME_LIGHT] = {5e4f, 1e6f, 8e6f, 24e6f},
    [VOLUME_OUTLINES] = {2e5f, 1e6f, 4e6f, 16e6f},
};

static const float FINEST = 0.001f;
static const float PITCHES_TO_AN_OCTAVE = 4;

/* What lies further than this out of sight is left out, for it would make every voxel coarse. */
static const float SURROUNDINGS = 3;

/* A real flame is far brighter than a picture can show, so the smallest light what is round them
 * this many times as much as they seem to. A camera stops down for a larger fire: half of that is
 * gone when the fires show a face of so many square units. */
static const float GLARE = 10;
static const float DAZZLING_FACE = 1.5f;

Volume *volume_new(VolumeKind kind, GError **error) {
    Volume *self = g_new0(Volume, 1);
    self->kind = kind;
    self->uniforms = buffer_new_uniform(UNIFORM_VOLUME, sizeof self->gpu);
    self->lamp = program_build(&(ProgramDesc){.path = "volume/lamp.comp"}, error);
    return self;
}

void volume_free(Volume *self) {
    texture_free(&self->fire);
    texture_free(&self->smoke);
    buffer_free(&self->uniforms);
    g_free(self);
}

/* Voxels come in a few sizes and lie on the same planes, so that they do not swim in a film. */
static GpuVolume lay_out(Box box, float voxels) {
    const vec3s size = box_size(box);
    float pitch = fmaxf(cbrtf(size.x * size.y * size.z / voxels), glms_vec3_max(size) / SIDE_MAX);
    pitch = exp2f(ceilf(PITCHES_TO_AN_OCTAVE * log2f(fmaxf(pitch, FINEST))) / PITCHES_TO_AN_OCTAVE);
    GpuVolume gpu = {.pitch = pitch};
    for (int axis = 0; axis < 3; axis++) {
        gpu.low.raw[axis] = (floorf(box.low.raw[axis] / pitch) - MARGIN) * pitch;
        /* Odd, since llvmpipe compiles a shader anew for a side that is a power of two. */
        gpu.voxels.raw[axis] = ((int)ceilf(size.raw[axis] / pitch) + 1 + 2 * MARGIN) | 1;
    }
    return gpu;
}

static void renew(Texture *texture, ivec3s size, int image) {
    texture_free(texture);
    *texture = texture_new(GL_RGBA16F, size.x, size.y, size.z, GL_CLAMP_TO_EDGE);
    texture_zero(texture);
    texture_image(texture, image, GL_READ_WRITE);
}

void volume_add_unseen_fires(Volume *self, const Frame *frame) {
    program_use(self->lamp);
    for (size_t i = 0; i < frame->lights->count; i++) {
        const Light *light = &frame->lights->items[i];
        if (glms_vec3_max(light->color) > 0 &&
            rect_is_empty(view_project(&frame->view, light->box))) {
            const vec3s half = glms_vec3_scale(box_size(light->box), 0.5f);
            glUniform3fv(0, 1, box_middle(light->box).raw);
            glUniform3fv(1, 1, glms_vec3_adds(half, FINEST).raw);
            glUniform3fv(2, 1, light->color.raw);
            volume_fill(self, MATTER_GLOW, light->box, i, 1);
        }
    }
}

void volume_measure(Volume *self) {
    self->measuring = true;
    self->bounds = self->smoky = BOX_EMPTY;
    self->prop_count = 0;
    self->prop_cost = 1;
}

void volume_lay_out(Volume *self, const Frame *frame) {
    const Box near = view_clip(&frame->view, self->bounds, SURROUNDINGS);
    self->bounds = box_is_empty(self->bounds) || box_is_empty(near) ? (Box){0} : near;
    self->gpu = lay_out(self->bounds, VOXELS[self->kind][frame->tier]);
    self->gpu.outlines = self->kind == VOLUME_OUTLINES;
    const float face = lights_face(frame->lights) / glm_pow2(frame->view.camera.zoom);
    self->gpu.glare = 1 + (GLARE - 1) / (1 + face / DAZZLING_FACE);
    buffer_write(&self->uniforms, 0, &self->gpu, sizeof self->gpu);
    renew(&self->fire, self->gpu.voxels, IMAGE_FIRE);
    renew(&self->smoke, self->gpu.outlines ? (ivec3s){{1, 1, 1}} : self->gpu.voxels, IMAGE_SMOKE);
    self->measuring = false;
}

void volume_fill(Volume *self, Matter matter, Box box, size_t item, int cost) {
    if (box_is_empty(box) || (self->kind == VOLUME_OUTLINES && matter != MATTER_FLAME)) {
        return;
    }
    if (self->measuring) {
        self->bounds = box_union(self->bounds, box);
        self->smoky = matter == MATTER_SMOKE ? box_union(self->smoky, box) : self->smoky;
    } else {
        glUniform1ui(AT_ITEM, (GLuint)item);
        volume_run(self, box, cost);
    }
}

void volume_run(const Volume *self, Box box, int cost) {
    const GpuVolume *gpu = &self->gpu;
    int first[3];
    int count[3];
    int groups = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float last = (float)(gpu->voxels.raw[axis] - 1);
        const float low = (box.low.raw[axis] - gpu->low.raw[axis]) / gpu->pitch - 1;
        const float high = (box.high.raw[axis] - gpu->low.raw[axis]) / gpu->pitch + 1;
        first[axis] = (int)glm_clamp(floorf(low), 1, last);
        count[axis] = (int)glm_clamp(ceilf(high), 1, last) - first[axis];
        groups *= groups_of(count[axis], VOXEL_GROUP);
    }
    glUniform3iv(AT_FIRST_VOXEL, 1, first);
    glUniform3iv(AT_VOXEL_COUNT, 1, count);
    slices_start(groups, SLICE_GROUPS / cost);
    gpu_barrier();
}

void volume_add_prop(Volume *self, const Hull *hull, vec3s albedo, int cost) {
    if (!self->measuring && self->prop_count < PROPS_MAX) {
        self->props[self->prop_count++] = (GpuProp){*hull, albedo};
        self->prop_cost = MAX(self->prop_cost, cost);
    }
}

Mesh volume_mesh(const Volume *self, const Frame *frame) {
    const GpuVolume *gpu = &self->gpu;
    g_autofree vec4s *samples =
        g_new0(vec4s, (size_t)gpu->voxels.x * gpu->voxels.y * gpu->voxels.z);
    texture_sample(&self->fire, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_FLOAT, samples);
    const mat4s to_stage = view_to_stage(&frame->view.camera);
    const mat4s place = glms_translate(to_stage, glms_vec3_adds(gpu->low, gpu->pitch / 2));
    Mesh mesh = isosurface(&(LevelGrid){samples, gpu->voxels, glms_scale_uni(place, gpu->pitch)});
    const float exposure = exp2f(frame->stage.params[STAGE_EXPOSURE].v[0]);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        float *color = mesh.vertices[i].color.raw;
        /* A tip is dim because it is thin, and on a solid it would look burnt. */
        const float lift = 1 / sqrtf(glm_clamp(glms_vec3_max(mesh.vertices[i].color), 1e-4f, 1));
        for (int channel = 0; channel < 3; channel++) {
            color[channel] = 1 - expf(-exposure * lift * color[channel]);
        }
    }
    return mesh;
}
