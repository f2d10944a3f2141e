#include "output/qr_overlay.h"

#include "render/gl/program.h"

#include <math.h>

/* Of the shorter side. Projectors and screens often lose their outermost pixels. */
static const float INSET = 0.03f;

void qr_overlay_post(QrOverlay *overlay, const QrCode *qr_code) {
    g_mutex_lock(&overlay->lock);
    overlay->posted = *qr_code;
    g_mutex_unlock(&overlay->lock);
}

static int place(int room, int inset, float anchor) {
    inset = MIN(inset, room / 2);
    return inset + (int)lroundf(anchor * (float)(room - 2 * inset));
}

static void print(const QrOverlay *self, SinkFrame *frame, bool secret) {
    const QrCode *code = &self->shown;
    if (code->modules == 0 || code->secret != secret || frame->stage.blackout == 1) {
        return;
    }
    const Texture *picture = frame->picture;
    const float shorter = (float)MIN(picture->width, picture->height);
    const int module_pixels = MAX((int)(code->size * shorter) / code->modules, 1);
    const int side = module_pixels * code->modules;
    const int inset = (int)(INSET * shorter);

    program_use(self->program);
    buffer_write(&self->modules, 0, code->dark, sizeof code->dark);
    texture_image(picture, 0, GL_READ_WRITE);
    glUniform2i(0, place(picture->width - side, inset, code->anchor[0]),
                place(picture->height - side, inset, code->anchor[1]));
    glUniform1i(1, code->modules);
    glUniform1i(2, module_pixels);
    glUniform1f(3, 1 - frame->stage.blackout);
    gpu_dispatch(groups_of(side, 8), groups_of(side, 8), 1);
    frame->black = false;
    frame->marked = frame->changed = true;
    frame->raster = NULL;
}

static void open_overlay(void *self, const Texture *scratch, GError **error) {
    QrOverlay *overlay = self;
    overlay->program = program_build(&(ProgramDesc){.path = "output/qr_code.comp"}, error);
    overlay->modules = buffer_new(BUFFER_OWN, sizeof overlay->shown.dark);
    if (gpu_allocated("it", error) && !*error) {
        overlay->shown = (QrCode){.modules = 1};
        print(overlay, &(SinkFrame){.picture = scratch}, false);
    }
}

static void close_overlay(void *self) {
    QrOverlay *overlay = self;
    buffer_free(&overlay->modules);
    overlay->shown.modules = 0;
}

static void draw_public(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    QrOverlay *overlay = self;
    g_mutex_lock(&overlay->lock);
    overlay->shown = overlay->posted;
    g_mutex_unlock(&overlay->lock);
    print(overlay, frame, false);
}

static void draw_secret(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    print(self, frame, true);
}

const SinkType qr_overlay_sink = {"the QR code", open_overlay, close_overlay, .draw = draw_public};
const SinkType secret_qr_overlay_sink = {"the secret QR code", .draw = draw_secret};
