/* An effect's parameters on the GPU: the GLSL struct and the bytes that fill it, both made from
 * the effect's table. Render thread only. */
#pragma once

#include "core/pose.h"
#include "render/gl/gpu.h"

typedef struct ParamBuffer ParamBuffer;

ParamBuffer *param_buffer_new(const EffectType *type, size_t capacity);
void param_buffer_free(ParamBuffer *buffer);

/* Sets what shaders read as params[index]. Colours arrive there in linear light. */
void param_buffer_set(ParamBuffer *buffer, size_t index, const Pose *pose);

/* Sends the first `count` to the GPU, from the first that has changed. */
void param_buffer_upload(ParamBuffer *buffer, size_t count);
void param_buffer_bind(const ParamBuffer *buffer);

/* Appends the GLSL that declares `params`. */
void param_buffer_declare(const EffectType *type, GString *glsl);

/* A colour parameter in linear light. */
void param_linear_color(Value color, float linear[3]);
