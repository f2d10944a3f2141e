#include "output/screen.h"

#include <math.h>

/* A picture that has not changed is painted again this often, for a window that was uncovered. */
static const Time REPAINT_PERIOD = TIME_SECOND / 4;

static void open_screen(void *self, const Texture *scratch G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED) {
    glGenFramebuffers(1, &((Screen *)self)->framebuffer);
}

static void close_screen(void *self) {
    Screen *screen = self;
    glDeleteFramebuffers(1, &screen->framebuffer);
    *screen = (Screen){.surface = screen->surface};
}

static void begin(void *self, SinkFrame *frame) {
    frame->needs_raster |= display_info(((Screen *)self)->surface)->monitor != NULL;
}

static void draw(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    Screen *screen = self;
    const Size size = frame->raster_size;
    screen->painted = display_info(screen->surface)->monitor &&
                      (frame->changed || !size_equal(size, screen->size) ||
                       frame->now - screen->shown >= REPAINT_PERIOD);
    if (!screen->painted) {
        return;
    }
    screen->size = size;
    screen->shown = frame->now;
    screen->overlapped = frame->overlapped;

    const Texture *source = sink_frame_output(frame);
    const double zoom =
        MIN((double)size.width / source->width, (double)size.height / source->height);
    const int width = (int)lround(source->width * zoom);
    const int height = (int)lround(source->height * zoom);
    const int x = (size.width - width) / 2;
    const int y = (size.height - height) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, source->id, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0, 0, 0, 1});
    glBlitFramebuffer(0, 0, source->width, source->height, x, y + height, x + width, y,
                      GL_COLOR_BUFFER_BIT, zoom == 1 ? GL_NEAREST : GL_LINEAR);
}

static void swap(void *self) {
    const Screen *screen = self;
    if (screen->painted) {
        display_swap(screen->surface);
    }
}

/* Left alone, a driver queues several frames, and each adds a refresh to the latency. */
static void finish(void *self) {
    const Screen *screen = self;
    if (screen->painted && !screen->overlapped) {
        glFinish();
    }
}

const SinkType screen_sink = {"the screen", open_screen, close_screen, begin, draw, finish, swap};
