#include "output/lights.h"

static void open_sink(void *self, const Texture *scratch, GError **error) {
    LightsSink *sink = self;
    const ProbeFollower *follower = sink->follower;
    light_sampler_open(&sink->sampler, follower->count, scratch, error);
    if (!*error) {
        light_sampler_set(&sink->sampler, follower->probes, follower->count);
    }
}

/* Lamps that were left as they are would not hear of a blackout. */
static void close_sink(void *self) {
    LightsSink *sink = self;
    light_sampler_close(&sink->sampler);
    sink->follower->take(sink->follower->self, &(ProbeReading){.at = g_get_monotonic_time()});
}

static void draw(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    LightsSink *sink = self;
    sink->reading = (ProbeReading){frame->now, frame->level, NULL};
    if (frame->level > 0) {
        light_sampler_draw(&sink->sampler, frame);
    }
}

static void finish(void *self) {
    LightsSink *sink = self;
    ProbeReading *reading = &sink->reading;
    reading->colors = reading->level > 0 ? light_sampler_collect(&sink->sampler) : NULL;
    reading->level = reading->colors ? reading->level : 0;
    sink->follower->take(sink->follower->self, reading);
}

const SinkType lights_sink = {"the light output", open_sink, close_sink, .draw = draw,
                              .finish = finish};
