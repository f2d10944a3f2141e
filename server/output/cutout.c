#include "output/cutout.h"

static void open_cutout(void *self, const Texture *scratch, GError **error G_GNUC_UNUSED) {
    renderer_draw_cutout(((Cutout *)self)->renderer, scratch);
}

static void close_cutout(void *self) {
    texture_free(&((Cutout *)self)->texture);
}

static void draw(void *self, SinkFrame *frame, GError **error) {
    Cutout *cutout = self;
    Texture *texture = &cutout->texture;
    const Texture *picture = frame->picture;
    cutout->used = frame->needs_cutout ? frame->now : cutout->used;
    if (texture->id && (texture->width != picture->width || texture->height != picture->height ||
                        frame->now - cutout->used > SINK_IDLE_SPAN)) {
        texture_free(texture);
    }
    if (!frame->needs_cutout) {
        return;
    }
    if (!texture->id) {
        *texture = texture_new(GL_RGBA8, picture->width, picture->height, 0, GL_CLAMP_TO_EDGE);
    }
    if (!gpu_allocated("it", error)) {
        return;
    }
    if (frame->black) {
        texture_zero(texture);
    } else {
        renderer_draw_cutout(cutout->renderer, texture);
    }
    frame->cutout = texture;
}

const SinkType cutout_sink = {"the picture with alpha", open_cutout, close_cutout, .draw = draw};
