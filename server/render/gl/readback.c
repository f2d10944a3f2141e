#include "render/gl/readback.h"

Readback readback_new(size_t bytes) {
    return (Readback){.buffer = buffer_new_readable(bytes)};
}

void readback_free(Readback *readback) {
    glDeleteSync(readback->fence);
    buffer_free(&readback->buffer);
    *readback = (Readback){0};
}

static void begin_copy(Readback *self) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, self->buffer.id);
    if (self->mapped) {
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
        self->mapped = false;
    }
}

static void end_copy(Readback *self) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glDeleteSync(self->fence);
    self->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void readback_texture(Readback *readback, const Texture *texture) {
    begin_copy(readback);
    texture_sample(texture, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    end_copy(readback);
}

void readback_buffer(Readback *readback, const GpuBuffer *buffer) {
    begin_copy(readback);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->id);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER, 0, 0, (GLsizeiptr)buffer->bytes);
    end_copy(readback);
}

const uint8_t *readback_collect(Readback *readback, int64_t patience) {
    const GLuint64 nanoseconds = 1000 * (GLuint64)MAX(patience, 0);
    if (!readback->fence || glClientWaitSync(readback->fence, GL_SYNC_FLUSH_COMMANDS_BIT,
                                             nanoseconds) == GL_TIMEOUT_EXPIRED) {
        return NULL;
    }
    glDeleteSync(g_steal_pointer(&readback->fence));
    glBindBuffer(GL_COPY_READ_BUFFER, readback->buffer.id);
    const uint8_t *pixels = glMapBufferRange(GL_COPY_READ_BUFFER, 0,
                                             (GLsizeiptr)readback->buffer.bytes, GL_MAP_READ_BIT);
    readback->mapped = pixels != NULL;
    return pixels;
}
