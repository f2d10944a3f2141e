#include "output/sinks.h"

enum {
    SINKS_MAX = 16
};

typedef struct {
    const SinkType *type;
    void *self;
    bool open;
    Time retry_at; /* 0 unless it ran out of memory and has not drawn since */
} Sink;

struct Sinks {
    Feedback *feedback;
    Sink all[SINKS_MAX], *end;
};

Sinks *sinks_new(Feedback *feedback) {
    Sinks *sinks = g_new0(Sinks, 1);
    sinks->feedback = feedback;
    sinks->end = sinks->all;
    return sinks;
}

void sinks_free(Sinks *sinks) {
    g_free(sinks);
}

void sinks_add(Sinks *sinks, const SinkType *type, void *self) {
    g_assert(sinks->end < sinks->all + SINKS_MAX);
    *sinks->end++ = (Sink){.type = type, .self = self};
}

static void close_sink(Sink *sink) {
    if (sink->open && sink->type->close) {
        sink->type->close(sink->self);
    }
    sink->open = false;
}

/* Switches the sink off if what it has just done has failed. It takes over `cause`. */
static bool check(const Sinks *self, Sink *sink, GError *cause) {
    if (gpu_allocated("it", &cause) && !cause) {
        return true;
    }
    close_sink(sink);
    const bool memory = g_error_matches(cause, RENDER_ERROR, RENDER_ERROR_MEMORY);
    sink->retry_at = memory ? g_get_monotonic_time() + RETRY_PERIOD : 0;
    feedback_report(self->feedback, sink, "%s is switched off: %s", sink->type->name,
                    cause->message);
    g_error_free(cause);
    return false;
}

static void open_sink(const Sinks *self, Sink *sink) {
    GError *cause = NULL;
    sink->open = true;
    Texture scratch = texture_new(GL_RGBA8, 2, 2, 0, GL_CLAMP_TO_EDGE);
    if (gpu_allocated("it", &cause) && sink->type->open) {
        sink->type->open(sink->self, &scratch, &cause);
    }
    texture_free(&scratch);
    check(self, sink, cause);
}

void sinks_open(Sinks *sinks) {
    for (Sink *sink = sinks->all; sink < sinks->end; sink++) {
        open_sink(sinks, sink);
    }
}

void sinks_close(Sinks *sinks) {
    for (Sink *sink = sinks->all; sink < sinks->end; sink++) {
        close_sink(sink);
        feedback_withdraw(sinks->feedback, sink);
    }
}

void sinks_begin(Sinks *sinks, SinkFrame *frame) {
    for (const Sink *sink = sinks->all; sink < sinks->end; sink++) {
        if (sink->type->begin) {
            sink->type->begin(sink->self, frame);
        }
    }
}

void sinks_draw(Sinks *sinks, SinkFrame *frame) {
    /* What ran out before now is no sink's fault. */
    g_autoptr(GError) earlier = NULL;
    if (gpu_allocated("the picture", &earlier)) {
        feedback_withdraw(sinks->feedback, &sinks->end);
    } else {
        feedback_report(sinks->feedback, &sinks->end, "%s", earlier->message);
    }

    for (Sink *sink = sinks->all; sink < sinks->end; sink++) {
        if (!sink->open && sink->retry_at > 0 && frame->now >= sink->retry_at) {
            open_sink(sinks, sink);
        }
        if (!sink->open) {
            continue;
        }
        GError *cause = NULL;
        const Texture *raster = frame->raster;
        sink->type->draw(sink->self, frame, &cause);
        if (!check(sinks, sink, cause)) {
            frame->raster = raster;
        } else if (sink->retry_at > 0) {
            sink->retry_at = 0;
            feedback_withdraw(sinks->feedback, sink);
        }
    }
}

void sinks_send(Sinks *sinks) {
    for (const Sink *sink = sinks->all; sink < sinks->end; sink++) {
        if (sink->open && sink->type->send) {
            sink->type->send(sink->self);
        }
    }
}

void sinks_finish(Sinks *sinks) {
    for (const Sink *after = sinks->end; after > sinks->all; after--) {
        const Sink *sink = after - 1;
        if (sink->open && sink->type->finish) {
            sink->type->finish(sink->self);
        }
    }
}
