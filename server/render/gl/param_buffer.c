#include "render/gl/param_buffer.h"

#include "core/color.h"

#include <string.h>

enum {
    VEC3_ALIGN = 4, /* floats, by the std430 rules */
    SRGB_STEPS = 255
};

struct ParamBuffer {
    size_t count;
    ParamType types[PARAMS_MAX];
    int components[PARAMS_MAX];
    size_t offsets[PARAMS_MAX]; /* in floats, like `stride` */
    size_t stride;
    float *floats;
    uint64_t *rests; /* of the poses in those rows */
    size_t sent;     /* so many rows are on the GPU as they are here */
    GpuBuffer buffer;
};

static size_t align_for_vec3(size_t offset) {
    return (offset + VEC3_ALIGN - 1) / VEC3_ALIGN * VEC3_ALIGN;
}

ParamBuffer *param_buffer_new(const EffectType *type, size_t capacity) {
    ParamBuffer *self = g_new0(ParamBuffer, 1);
    self->count = effect_param_count(type);
    size_t end = 0;
    for (size_t i = 0; i < self->count; i++) {
        self->types[i] = effect_param(type, i)->type;
        const int components = param_components(self->types[i]);
        self->components[i] = components;
        self->offsets[i] = components > 1 ? align_for_vec3(end) : end;
        end = self->offsets[i] + components;
    }
    self->stride = align_for_vec3(end);
    self->floats = g_new0(float, self->stride *capacity);
    self->rests = g_new0(uint64_t, capacity);
    self->buffer = buffer_new(BUFFER_PARAMS, self->stride * capacity * sizeof(float));
    return self;
}

void param_buffer_free(ParamBuffer *buffer) {
    buffer_free(&buffer->buffer);
    g_free(buffer->floats);
    g_free(buffer->rests);
    g_free(buffer);
}

/* A table, since thousands of objects convert several colours each in every frame. */
static const float *srgb_table(void) {
    static float table[SRGB_STEPS + 1];
    if (table[SRGB_STEPS] == 0) {
        for (int i = 0; i <= SRGB_STEPS; i++) {
            table[i] = srgb_decode((float)i / SRGB_STEPS);
        }
    }
    return table;
}

void param_linear_color(Value color, float linear[3]) {
    const float *table = srgb_table();
    for (int i = 0; i < 3; i++) {
        const float place = color.v[i] * SRGB_STEPS;
        const int step = CLAMP((int)place, 0, SRGB_STEPS - 1);
        linear[i] = table[step] + (table[step + 1] - table[step]) * (place - (float)step);
    }
}

void param_buffer_set(ParamBuffer *buffer, size_t index, const Pose *pose) {
    if (pose->rest != 0 && pose->rest == buffer->rests[index]) {
        return;
    }
    buffer->rests[index] = pose->rest;
    buffer->sent = MIN(buffer->sent, index);
    float *row = buffer->floats + index * buffer->stride;
    for (size_t i = 0; i < buffer->count; i++) {
        float *field = row + buffer->offsets[i];
        if (buffer->types[i] == PARAM_COLOR) {
            param_linear_color(pose->params[i], field);
        } else if (buffer->components[i] == 1) {
            *field = pose->params[i].v[0];
        } else {
            memcpy(field, pose->params[i].v, sizeof(Value));
        }
    }
}

void param_buffer_upload(ParamBuffer *buffer, size_t count) {
    if (count > buffer->sent) {
        const size_t first = buffer->sent * buffer->stride;
        buffer_write(&buffer->buffer, first * sizeof(float), buffer->floats + first,
                     (count * buffer->stride - first) * sizeof(float));
        buffer->sent = count;
    }
}

void param_buffer_bind(const ParamBuffer *buffer) {
    buffer_bind(&buffer->buffer);
}

void param_buffer_declare(const EffectType *type, GString *glsl) {
    g_string_append(glsl, "struct Params {\n");
    for (size_t i = 0; i < effect_param_count(type); i++) {
        const Param *param = effect_param(type, i);
        g_string_append_printf(glsl, "    %s %s;\n",
                               param_components(param->type) > 1 ? "vec3" : "float", param->name);
    }
    g_string_append_printf(
        glsl, "};\nlayout(std430, binding = %d) readonly buffer ParamList { Params params[]; };\n",
        BUFFER_PARAMS);
}
