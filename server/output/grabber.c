#include "output/grabber.h"

#include "render/gl/program.h"
#include "render/gl/readback.h"

#include <math.h>
#include <stdatomic.h>

enum {
    DEPTH_MAX = 3
};

typedef struct {
    Readback readback;
    VideoFrame frame;
} GrabberSlot;

/* Frames go round the slots in order, and each count is of those that have come so far. */
struct Grabber {
    GrabberDesc desc;
    GLuint program;
    GpuBuffer packed;
    GrabberSlot slots[DEPTH_MAX];
    uint64_t drawn, fetched;
    Time next; /* when the frame after the last of them was due */
    GThread *thread;

    GMutex lock; /* guards the rest; only the render thread raises `lent` */
    GCond changed;
    uint64_t lent;
    _Atomic uint64_t taken; /* read without it too, since its holder may have lost its core */
    bool stopping;
};

static GrabberSlot *slot_of(Grabber *self, uint64_t count) {
    return &self->slots[count % self->desc.depth];
}

static void *take_frames(void *data) {
    Grabber *self = data;
    g_mutex_lock(&self->lock);
    while (!self->stopping) {
        if (self->taken == self->lent) {
            g_cond_wait(&self->changed, &self->lock);
            continue;
        }
        const VideoFrame *frame = &slot_of(self, self->taken)->frame;
        g_mutex_unlock(&self->lock);
        self->desc.take(self->desc.user, frame);
        g_mutex_lock(&self->lock);
        self->taken++;
        g_cond_broadcast(&self->changed);
    }
    g_mutex_unlock(&self->lock);
    return NULL;
}

Grabber *grabber_new(const GrabberDesc *desc) {
    g_assert(desc->depth >= 1 && desc->depth <= DEPTH_MAX);
    Grabber *self = g_new0(Grabber, 1);
    self->desc = *desc;
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    return self;
}

void grabber_free(Grabber *grabber) {
    g_mutex_lock(&grabber->lock);
    grabber->stopping = true;
    g_cond_broadcast(&grabber->changed);
    g_mutex_unlock(&grabber->lock);
    g_clear_pointer(&grabber->thread, g_thread_join);
    g_cond_clear(&grabber->changed);
    g_mutex_clear(&grabber->lock);
    g_free(grabber);
}

/* Bars thinner than a pixel are not worth having. */
static Size fit(const Texture *picture, Size size) {
    const double zoom =
        fmin((double)size.width / picture->width, (double)size.height / picture->height);
    const Size fitted = {(int)ceil(picture->width * zoom), (int)ceil(picture->height * zoom)};
    return size.width - fitted.width < 2 && size.height - fitted.height < 2 ? size : fitted;
}

static void pack(const Grabber *self, const Texture *picture, Size size) {
    const Size fitted = fit(picture, size);
    program_use(self->program);
    texture_sample(picture, UNIT_OWN);
    buffer_bind(&self->packed);
    glUniform2i(0, size.width, size.height);
    glUniform2i(1, MIN(fitted.width, size.width), MIN(fitted.height, size.height));
    glUniform1i(2, self->desc.layout == LAYOUT_ALPHA);
    glUniform1i(3, self->desc.layout == LAYOUT_KEY_FILL);
    gpu_dispatch(groups_of(size.width, 16), groups_of(size.height, 16), 1);
}

void grabber_open(Grabber *grabber, const Texture *scratch, GError **error) {
    grabber->program = program_build(&(ProgramDesc){.path = "output/pack.comp"}, error);
    grabber->packed = buffer_new(BUFFER_OWN, sizeof(uint32_t[2]));
    if (gpu_allocated("it", error) && !*error) {
        pack(grabber, scratch, (Size){1, 1});
    }
    buffer_free(&grabber->packed);
}

void grabber_close(Grabber *grabber) {
    g_mutex_lock(&grabber->lock);
    while (grabber->taken < grabber->lent) {
        g_cond_wait(&grabber->changed, &grabber->lock);
    }
    g_mutex_unlock(&grabber->lock);
    grabber->drawn = grabber->fetched = grabber->lent;
    buffer_free(&grabber->packed);
    for (int i = 0; i < grabber->desc.depth; i++) {
        readback_free(&grabber->slots[i].readback);
    }
}

static bool allocate(Grabber *self, size_t bytes, GError **error) {
    grabber_close(self);
    self->packed = buffer_new(BUFFER_OWN, bytes);
    for (int i = 0; i < self->desc.depth; i++) {
        self->slots[i].readback = readback_new(bytes);
    }
    self->thread = self->thread ? self->thread : g_thread_new("grabber", take_frames, self);
    return gpu_allocated("it", error);
}

/* Lends out what has arrived, or does by then. */
static void collect(Grabber *self, Time until) {
    while (self->lent < self->fetched) {
        GrabberSlot *slot = slot_of(self, self->lent);
        slot->frame.rgba = readback_collect(&slot->readback, until - g_get_monotonic_time());
        if (!slot->frame.rgba) {
            /* With no fence left it could not be mapped, and never will be. */
            self->drawn = self->fetched = slot->readback.fence ? self->fetched : self->lent;
            return;
        }
        g_mutex_lock(&self->lock);
        self->lent++;
        g_mutex_unlock(&self->lock);
        g_cond_broadcast(&self->changed);
    }
}

bool grabber_draw(Grabber *grabber, const SinkFrame *frame, Size size, unsigned targets,
                  GError **error) {
    const FrameLayout layout = grabber->desc.layout;
    const Texture *picture = layout == LAYOUT_OPAQUE ? frame->picture : frame->cutout;
    const VideoFrame grabbed = {.width = size.width * (layout == LAYOUT_KEY_FILL ? 2 : 1),
                                .height = size.height,
                                .layout = layout,
                                .at = frame->now,
                                .fps = frame->fps,
                                .targets = targets};
    collect(grabber, 0);
    if (!picture || grabber->drawn - grabber->taken == (uint64_t)grabber->desc.depth ||
        (grabber->packed.bytes != video_frame_bytes(&grabbed) &&
         !allocate(grabber, video_frame_bytes(&grabbed), error))) {
        return false;
    }
    pack(grabber, picture, size);
    slot_of(grabber, grabber->drawn++)->frame = grabbed;
    grabber->next = frame->next;
    return true;
}

void grabber_fetch(Grabber *grabber) {
    if (grabber->fetched < grabber->drawn) {
        readback_buffer(&slot_of(grabber, grabber->fetched++)->readback, &grabber->packed);
        glFlush();
    }
}

void grabber_finish(Grabber *grabber) {
    collect(grabber, grabber->next);
    if (grabber->packed.id && g_get_monotonic_time() - grabber->next > SINK_IDLE_SPAN) {
        grabber_close(grabber);
    }
}
