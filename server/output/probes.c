#include "output/probes.h"

#include "core/limit.h"
#include "output/light_sampler.h"

#include <string.h>

enum {
    ROOM = 4 * LIMIT_PROBE_POINTS /* in one frame; requests past it wait for the next */
};

/* It lives on the stack of the thread that waits. */
typedef struct {
    GList link;
    const Probe *places;
    size_t count;
    ProbeColor *colors;
    bool batched, answered;
    size_t first; /* its place in the batch */
} ProbeRequest;

struct Probes {
    LightSampler sampler;
    Probe batch[ROOM];
    size_t count;
    bool drawn;

    GMutex lock; /* guards the rest */
    GCond changed;
    GQueue waiting;
    bool stopped;
};

Probes *probes_new(void) {
    Probes *self = g_new0(Probes, 1);
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    return self;
}

void probes_stop(Probes *probes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&probes->lock);
    probes->stopped = true;
    g_cond_broadcast(&probes->changed);
}

void probes_free(Probes *probes) {
    g_cond_clear(&probes->changed);
    g_mutex_clear(&probes->lock);
    g_free(probes);
}

bool probes_measure(Probes *probes, const Probe *places, size_t count, ProbeColor *colors,
                    Time deadline) {
    ProbeRequest request = {.link.data = &request, .places = places, .count = count};
    request.colors = colors;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&probes->lock);
    g_queue_push_tail_link(&probes->waiting, &request.link);
    while (!request.answered && !probes->stopped &&
           g_cond_wait_until(&probes->changed, &probes->lock, deadline)) {
    }
    g_queue_unlink(&probes->waiting, &request.link);
    return request.answered;
}

static void open_sink(void *self, const Texture *scratch, GError **error) {
    light_sampler_open(&((Probes *)self)->sampler, ROOM, scratch, error);
}

static void close_sink(void *self) {
    light_sampler_close(&((Probes *)self)->sampler);
}

static void begin(void *self, SinkFrame *frame G_GNUC_UNUSED) {
    Probes *probes = self;
    probes->count = 0;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&probes->lock);
    for (GList *link = probes->waiting.head; link; link = link->next) {
        ProbeRequest *request = link->data;
        request->first = probes->count;
        request->batched = !request->answered && probes->count + request->count <= ROOM;
        if (request->batched) {
            memcpy(probes->batch + probes->count, request->places, request->count * sizeof(Probe));
            probes->count += request->count;
        }
    }
}

static void draw(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    Probes *probes = self;
    probes->drawn = probes->count > 0 && frame->complete;
    if (probes->drawn) {
        frame->overlapped = false;
        light_sampler_set(&probes->sampler, probes->batch, probes->count);
        light_sampler_draw(&probes->sampler, frame);
    }
}

static void finish(void *self) {
    Probes *probes = self;
    const ProbeColor *colors = probes->drawn ? light_sampler_collect(&probes->sampler) : NULL;
    if (!colors) {
        return;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&probes->lock);
    for (GList *link = probes->waiting.head; link; link = link->next) {
        ProbeRequest *request = link->data;
        if (request->batched) {
            memcpy(request->colors, colors + request->first, request->count * sizeof *colors);
            request->answered = true;
        }
    }
    g_cond_broadcast(&probes->changed);
}

const SinkType probes_sink = {"probing", open_sink, close_sink, begin, draw, .finish = finish};
