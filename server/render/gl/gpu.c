#include "render/gl/gpu.h"

#include <string.h>

#define SHADER_USE                                                                                 \
    (GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |                           \
     GL_SHADER_STORAGE_BARRIER_BIT)
#define EVERY_USE                                                                                  \
    (SHADER_USE | GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |                          \
     GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT)

static size_t bytes_held, objects_held;
static bool refused;

/* Counts `bytes` as held, and tells whether they may be allocated. */
static bool hold(size_t bytes) {
    const char *megabytes = g_getenv("HEARTH_GPU_MEMORY");
    bytes_held += bytes;
    objects_held++;
    if (megabytes && bytes_held >> 20 >= g_ascii_strtoull(megabytes, NULL, 10)) {
        refused = true;
    }
    return !refused;
}

static size_t texture_bytes(const Texture *texture) {
    size_t texel = 4;
    switch (texture->format) {
    case GL_RGBA32F:
    case GL_RGBA32UI:
        texel = 16;
        break;
    case GL_RG32F:
    case GL_RGBA16:
    case GL_RGBA16_SNORM:
    case GL_RGBA16F:
        texel = 8;
        break;
    case GL_R8:
        texel = 1;
        break;
    case GL_R16F:
    case GL_R16_SNORM:
    case GL_R16UI:
    case GL_RG8_SNORM:
        texel = 2;
        break;
    default:
        break;
    }
    return texel * texture->width * texture->height * MAX(texture->depth, 1);
}

static GLenum texture_target(const Texture *texture) {
    return texture->depth > 0 ? GL_TEXTURE_3D : GL_TEXTURE_2D;
}

static Texture make_texture(Texture texture, GLenum wrap, int levels) {
    const GLenum format = texture.format;
    const GLenum target = texture_target(&texture);
    const bool integers = format == GL_R16UI || format == GL_R32UI || format == GL_RGBA32UI;
    const GLint filter = integers ? GL_NEAREST : GL_LINEAR;
    glGenTextures(1, &texture.id);
    texture_sample(&texture, UNIT_OWN);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, (GLint)wrap);
    if (!hold(texture_bytes(&texture))) {
        return texture;
    }
    if (texture.depth > 0) {
        glTexStorage3D(target, levels, format, texture.width, texture.height, texture.depth);
    } else {
        glTexStorage2D(target, levels, format, texture.width, texture.height);
    }
    return texture;
}

Texture texture_new(GLenum format, int width, int height, int depth, GLenum wrap) {
    return make_texture((Texture){0, format, width, height, depth}, wrap, 1);
}

Texture texture_new_mipmapped(GLenum format, int width, int height, int depth, int levels) {
    return make_texture((Texture){0, format, width, height, depth}, GL_CLAMP_TO_EDGE, levels);
}

void texture_free(Texture *texture) {
    bytes_held -= texture_bytes(texture);
    objects_held -= texture->id != 0;
    glDeleteTextures(1, &texture->id);
    *texture = (Texture){0};
}

void texture_zero(const Texture *texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->id, 0);
    if (texture->format == GL_R32UI) {
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    } else {
        glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    }
    glDeleteFramebuffers(1, &framebuffer);
}

void texture_stretch(const Texture *from, const Texture *onto) {
    GLuint framebuffers[2];
    glGenFramebuffers(2, framebuffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from->id, 0);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, onto->id, 0);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, onto->width, onto->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glDeleteFramebuffers(2, framebuffers);
}

void texture_sample(const Texture *texture, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(texture_target(texture), texture->id);
}

void texture_image(const Texture *texture, int unit, GLenum access) {
    glBindImageTexture(unit, texture->id, 0, texture->depth > 0, 0, access, texture->format);
}

static GpuBuffer allocate(GLenum target, int binding, size_t bytes) {
    GpuBuffer buffer = {.target = target, .binding = binding, .bytes = bytes};
    glGenBuffers(1, &buffer.id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id);
    if (hold(bytes)) {
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL,
                     target == GL_PIXEL_PACK_BUFFER ? GL_STREAM_READ : GL_DYNAMIC_DRAW);
    }
    return buffer;
}

GpuBuffer buffer_new(int binding, size_t bytes) {
    return allocate(GL_SHADER_STORAGE_BUFFER, binding, bytes);
}

GpuBuffer buffer_new_uniform(int binding, size_t bytes) {
    return allocate(GL_UNIFORM_BUFFER, binding, bytes);
}

GpuBuffer buffer_new_readable(size_t bytes) {
    return allocate(GL_PIXEL_PACK_BUFFER, 0, bytes);
}

void buffer_free(GpuBuffer *buffer) {
    bytes_held -= buffer->bytes;
    objects_held -= buffer->id != 0;
    glDeleteBuffers(1, &buffer->id);
    *buffer = (GpuBuffer){0};
}

bool buffer_grow(GpuBuffer *buffer, size_t bytes) {
    if (bytes <= buffer->bytes) {
        return true;
    }
    GpuBuffer larger = allocate(buffer->target, buffer->binding, MAX(bytes, 2 * buffer->bytes));
    const bool grown = gpu_allocated("a buffer", NULL);
    buffer_free(grown ? buffer : &larger);
    *buffer = grown ? larger : *buffer;
    return grown;
}

void buffer_write(const GpuBuffer *buffer, size_t offset, const void *data, size_t bytes) {
    buffer_bind(buffer);
    glBufferSubData(buffer->target, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void buffer_read(const GpuBuffer *buffer, size_t offset, void *data, size_t bytes) {
    buffer_bind(buffer);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(buffer->target, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void buffer_zero(const GpuBuffer *buffer) {
    buffer_bind(buffer);
    glClearBufferData(buffer->target, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

void buffer_bind(const GpuBuffer *buffer) {
    glBindBufferBase(buffer->target, buffer->binding, buffer->id);
}

bool gpu_allocated(const char *what, GError **error) {
    const bool failed = glGetError() == GL_OUT_OF_MEMORY || refused;
    refused = false;
    if (failed && !(error && *error)) {
        g_set_error(error, RENDER_ERROR, RENDER_ERROR_MEMORY, "the GPU has no memory left for %s",
                    what);
    }
    return !failed;
}

size_t gpu_bytes(void) {
    return bytes_held;
}

size_t gpu_objects(void) {
    return objects_held;
}

const char *gpu_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool gpu_is_software(void) {
    return strstr(gpu_name(), "llvmpipe") != NULL;
}

void gpu_barrier(void) {
    glMemoryBarrier(EVERY_USE);
}

void gpu_dispatch(int groups_x, int groups_y, int groups_z) {
    glDispatchCompute(groups_x, groups_y, groups_z);
    gpu_barrier();
}

void gpu_start_over(const Texture *texture, GLenum access) {
    texture_image(texture, 0, access);
    glDispatchCompute(groups_of(texture->width, 16), groups_of(texture->height, 16), 1);
}

void gpu_dispatch_over(const Texture *texture, GLenum access) {
    gpu_start_over(texture, access);
    gpu_barrier();
}

void gpu_start_indirect(const GpuBuffer *buffer, size_t offset) {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer->id);
    glDispatchComputeIndirect((GLintptr)offset);
}

void gpu_dispatch_indirect(const GpuBuffer *buffer, size_t offset) {
    gpu_start_indirect(buffer, offset);
    glMemoryBarrier(SHADER_USE);
}
