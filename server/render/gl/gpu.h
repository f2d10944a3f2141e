/* Textures, buffers and dispatches, in the few forms that hearth uses. Render thread only. */
#pragma once

#include "shaders/lib/shared.h"

#include <glad/gl.h>
#include <glib.h>
#include <stdbool.h>

#define RENDER_ERROR g_quark_from_static_string("hearth-render")
enum {
    RENDER_ERROR_SHADER,
    RENDER_ERROR_MEMORY,
    RENDER_ERROR_SIZE
};

typedef struct {
    GLuint id;
    GLenum format;
    int width, height, depth; /* depth 0 makes a 2D texture */
} Texture;

/* Filtered linearly, unless the format holds integers. The contents start undefined. */
Texture texture_new(GLenum format, int width, int height, int depth, GLenum wrap);
Texture texture_new_mipmapped(GLenum format, int width, int height, int depth, int levels);
void texture_free(Texture *texture);
void texture_zero(const Texture *texture);
void texture_stretch(const Texture *from, const Texture *onto); /* both 2D */
void texture_sample(const Texture *texture, int unit);
void texture_image(const Texture *texture, int unit, GLenum access);

typedef struct {
    GLuint id;
    GLenum target;
    int binding;
    size_t bytes;
} GpuBuffer;

/* Shader storage, a uniform block, or one for a Readback. */
GpuBuffer buffer_new(int binding, size_t bytes);
GpuBuffer buffer_new_uniform(int binding, size_t bytes);
GpuBuffer buffer_new_readable(size_t bytes);
void buffer_free(GpuBuffer *buffer);

/* Makes room for that many bytes, and may lose what it held. False if there is no memory. */
bool buffer_grow(GpuBuffer *buffer, size_t bytes);

void buffer_bind(const GpuBuffer *buffer);

/* These bind it first. NVIDIA's driver can give a shader the old contents of a buffer that was
 * written while another held its binding. */
void buffer_write(const GpuBuffer *buffer, size_t offset, const void *data, size_t bytes);
void buffer_zero(const GpuBuffer *buffer);

/* Waits for the GPU. */
void buffer_read(const GpuBuffer *buffer, size_t offset, void *data, size_t bytes);

/* False, with an error that names `what` unless one is set already, if an allocation has failed
 * since the last call. Allocations fail past the driver's memory, or past HEARTH_GPU_MEMORY
 * megabytes if that is set. */
bool gpu_allocated(const char *what, GError **error);

/* How often something that ran out of memory is tried again, in microseconds. */
#define RETRY_PERIOD (5 * G_TIME_SPAN_SECOND)

/* What the textures and buffers made here take up, and their number. */
size_t gpu_bytes(void);
size_t gpu_objects(void);

const char *gpu_name(void);
bool gpu_is_software(void);

/* Runs the current program, and makes what it wrote visible to whatever comes next. */
void gpu_dispatch(int groups_x, int groups_y, int groups_z);

/* Makes what earlier dispatches wrote visible. */
void gpu_barrier(void);

/* Runs the current program, which includes lib/texels.glsl, over a texture that it binds as image
 * 0. */
void gpu_dispatch_over(const Texture *texture, GLenum access);

/* The same, but nothing is sure to see it until the next barrier. */
void gpu_start_over(const Texture *texture, GLenum access);

/* The same as gpu_dispatch(), but only later shaders are sure to see it until the next
 * gpu_dispatch(). */
void gpu_dispatch_indirect(const GpuBuffer *buffer, size_t offset);

/* The same, but nothing is sure to see it until the next of those. */
void gpu_start_indirect(const GpuBuffer *buffer, size_t offset);

static inline int groups_of(int count, int group_size) {
    return (count + group_size - 1) / group_size;
}
