#include "output/loop.h"

#include "core/stage.h"
#include "display/context.h"
#include "output/chain.h"
#include "output/overlap.h"
#include "output/pacer.h"
#include "output/systemd.h"
#include "render/warm_up.h"

/* Between slow frames, signals, the window's events and late shapes are looked at this often. */
static const Time POLL_PERIOD = TIME_SECOND / 20;
/* And on a black or still stage, new shapes this often, so that they are ready when it lifts. */
static const Time BLACK_POLL_PERIOD = TIME_SECOND / 4;
/* A frame that has taken this long gives way to a black stage. A quicker one is let finish. */
static const Time ABANDON_AFTER = TIME_SECOND / 60;
/* The frame rate is averaged over at least this long. */
static const Time RATE_SPAN = TIME_SECOND / 2;
/* A GPU that is reset again this soon after a rebuild is past helping. */
static const Time RESET_SPAN = 30 * TIME_SECOND;

struct Loop {
    LoopDesc desc;
    Output output;
    Feedback *feedback;
    Renderer *renderer;
    SinkChain chain;

    Size size, wanted_size; /* of the picture; the same, unless there was no memory for it */
    Time began;             /* the frame under way */
    bool abandoned;         /* whether that is */
    bool black;             /* whether the picture still is, from the last frame */
    bool marked;            /* whether a sink drew on it then */
    bool lacking;           /* whether a shape or the background is still being made */
    Time polled;            /* when the renderer last said so */
    Time rebuilt;           /* when the context last was; 0 for never */

    Overlap overlap;
    Time left_began; /* the frame that that leaves to the GPU */
    Pacer pacer;
    Systemd systemd;
    Time span_start;
    int span_frames;

    GMutex stats_lock; /* never held across a GL call */
    OutputStats stats;
};

static void copy_stats(void *self, OutputStats *stats) {
    Loop *loop = self;
    g_mutex_lock(&loop->stats_lock);
    *stats = loop->stats;
    g_mutex_unlock(&loop->stats_lock);
}

static void request_capture(void *self, CaptureKind kind, CaptureDone done, void *user) {
    const Loop *loop = self;
    snapshots_request(loop->chain.snapshots, kind, done, user);
}

static void watch_preview(void *self, PreviewKind kind, PreviewReady ready, void *user) {
    const Loop *loop = self;
    preview_watch(loop->chain.previews[kind], ready, user);
}

static void post_qr_code(void *self, const QrCode *qr_code) {
    Loop *loop = self;
    qr_overlay_post(&loop->chain.qr_overlay, qr_code);
}

static void post_calibration(void *self, const Calibration *calibration) {
    Loop *loop = self;
    calibration_pass_post(&loop->chain.calibration, calibration);
}

static ShapeStatus query_shape(void *self, const Shape *shape) {
    return sdf_status(((Loop *)self)->feedback, shape);
}

static GStrv list_problems(void *self) {
    return feedback_problems(((Loop *)self)->feedback);
}

static uint64_t count_changes(void *self) {
    return feedback_changes(((Loop *)self)->feedback);
}

static void listen_for_changes(void *self, OutputChanged changed, void *user) {
    feedback_listen(((Loop *)self)->feedback, changed, user);
}

static bool measure_light(void *self, const Probe *probes, size_t count, ProbeColor *colors,
                          Time deadline) {
    return probes_measure(((Loop *)self)->chain.probes, probes, count, colors, deadline);
}

static Size turned(Size size, const SinkFrame *frame) {
    return frame->sideways ? (Size){size.height, size.width} : size;
}

static Size picture_size(const Loop *loop, const SinkFrame *frame) {
    const LoopDesc *desc = &loop->desc;
    return desc->wall.width > 0 ? desc->viewport
                                : turned(display_picture_size(desc->surface), frame);
}

Loop *loop_new(const LoopDesc *desc) {
    const DisplayInfo *display = display_info(desc->surface);
    Loop *loop = g_new(Loop, 1);
    *loop = (Loop){
        .desc = *desc,
        .output = {loop, copy_stats, request_capture, watch_preview, post_qr_code, post_calibration,
                   query_shape, list_problems, count_changes, listen_for_changes, measure_light},
        .feedback = feedback_new(),
        .overlap = overlap_new(),
        .pacer = pacer_make(desc->fps, display->refresh_rate),
        .stats = {.wall = desc->wall,
                  .mode = display_mode_name(display->mode),
                  .quality = quality_name(desc->quality),
                  .quality_auto = desc->quality == QUALITY_AUTO,
                  .renderer = display->gpu},
    };
    g_mutex_init(&loop->stats_lock);
    sink_chain_init(&loop->chain, loop->feedback, desc->surface, &desc->sinks);

    const Size size = picture_size(loop, &(SinkFrame){0});
    loop->stats.width = size.width;
    loop->stats.height = size.height;
    return loop;
}

const Output *loop_output(const Loop *loop) {
    return &loop->output;
}

static void publish_stats(Loop *loop, OutputStats stats) {
    RendererStatus status = renderer_status(loop->renderer);
    stats.gpu_ms = status.gpu_ms;
    stats.gpu_bytes = gpu_bytes();
    stats.gpu_objects = gpu_objects();
    stats.quality = quality_name(status.tier);
    stats.resolution = status.share;
    stats.monitor = display_info(loop->desc.surface)->monitor;
    stats.period = loop->pacer.period;
    stats.width = loop->size.width;
    stats.height = loop->size.height;
    g_mutex_lock(&loop->stats_lock);
    loop->stats = stats;
    g_mutex_unlock(&loop->stats_lock);
}

static bool has_gone_black(void *self) {
    Loop *loop = self;
    const Time now = g_get_monotonic_time();
    loop->abandoned =
        now - loop->began > ABANDON_AFTER && mailbox_is_black(loop->desc.mailbox, now);
    return loop->abandoned;
}

bool loop_prepare(Loop *loop, GError **error) {
    SinkFrame frame = {0};
    sinks_begin(loop->chain.sinks, &frame);
    loop->size = loop->wanted_size = picture_size(loop, &frame);
    /* It would take half a minute to compile every effect, so it starts with none. */
    const bool software = display_info(loop->desc.surface)->software;
    if (software) {
        programs_defer();
        programs_report_to(loop->feedback);
    }
    loop->renderer = renderer_new(&(RendererDesc){.effects = loop->desc.effects,
                                                  .width = loop->size.width,
                                                  .height = loop->size.height,
                                                  .quality = loop->desc.quality,
                                                  .wall = loop->desc.wall,
                                                  .cutouts = true,
                                                  .fps = loop->pacer.fps,
                                                  .flashing = loop->desc.flashing,
                                                  .asleep = software,
                                                  .inputs = loop->desc.inputs,
                                                  .feedback = loop->feedback,
                                                  .interrupt = has_gone_black,
                                                  .user = loop},
                                  error);
    if (!loop->renderer) {
        return false;
    }
    loop->chain.cutout.renderer = loop->renderer;
    sinks_open(loop->chain.sinks);
    if (!software) {
        renderer_warm_up(loop->renderer, loop->desc.effects);
    }
    renderer_skip(loop->renderer, true); /* so that a restored blaze is already burning */
    loop->black = false;
    publish_stats(loop, loop->stats);
    return true;
}

static void release_gpu(Loop *loop) {
    overlap_await(&loop->overlap, TIME_NEVER);
    sinks_close(loop->chain.sinks);
    g_clear_pointer(&loop->renderer, renderer_free);
    feedback_withdraw(loop->feedback, &loop->size);
    programs_report_to(NULL);
}

static bool rebuild(Loop *loop, GError **error) {
    g_warning("the GPU was reset; rebuilding the picture");
    watchdog_beat(loop->desc.watchdog, WATCHDOG_TOILING);
    release_gpu(loop);
    programs_forget();
    g_autoptr(GError) cause = NULL;
    const bool again = loop->rebuilt > 0 && g_get_monotonic_time() - loop->rebuilt < RESET_SPAN;
    if (again || !display_reopen(loop->desc.surface, &cause) || context_is_lost() ||
        !loop_prepare(loop, &cause)) {
        g_set_error(error, DISPLAY_ERROR, DISPLAY_ERROR_FAILED,
                    "the GPU was reset, and the OpenGL context is lost (%s); start hearth again",
                    cause ? cause->message : "so was the next");
        return false;
    }
    display_show(loop->desc.surface);
    loop->rebuilt = g_get_monotonic_time();
    return true;
}

static void count_frame(Loop *loop, Time began, Time ended) {
    OutputStats stats = loop->stats;
    if (stats.frames == 0) {
        loop->span_start = ended;
    } else {
        loop->span_frames++;
    }
    Time span = ended - loop->span_start;
    if (span >= RATE_SPAN) {
        stats.fps = loop->span_frames / time_to_seconds(span);
        loop->span_start = ended;
        loop->span_frames = 0;
    }
    stats.frames++;
    systemd_note_frame(&loop->systemd, loop->pacer.period, ended);
    for (int bucket = 0; bucket < FRAME_BUCKETS; bucket++) {
        stats.frames_within[bucket] += ended - began <= frame_bucket_limit(bucket);
    }
    stats.dropped = loop->pacer.missed;
    stats.drawing += ended - began;
    stats.last_frame = ended;
    stats.frame_ms = time_to_seconds(ended - began) * 1000;
    publish_stats(loop, stats);
}

/* Another monitor may have another rate and size. A picture that cannot have the new size keeps its
 * old one, and the screen scales it. */
static bool follow_display(Loop *loop, const SinkFrame *frame, GError **error) {
    const Pacer pacer = pacer_make(loop->desc.fps, display_info(loop->desc.surface)->refresh_rate);
    loop->pacer.fps = pacer.fps;
    loop->pacer.period = pacer.period;
    renderer_aim_for(loop->renderer, pacer.fps);

    const Size size = picture_size(loop, frame);
    if (size_equal(size, loop->wanted_size)) {
        return true;
    }
    loop->wanted_size = size;
    loop->black = false;
    g_autoptr(GError) cause = NULL;
    if (renderer_resize(loop->renderer, size.width, size.height, &cause)) {
        loop->size = size;
        feedback_withdraw(loop->feedback, &loop->size);
        return true;
    }
    feedback_report(loop->feedback, &loop->size, "the picture stays at %dx%d: %s", loop->size.width,
                    loop->size.height, cause->message);
    return renderer_resize(loop->renderer, loop->size.width, loop->size.height, error);
}

static void poll_shapes(Loop *loop, const Snapshot *snapshot, Time now) {
    loop->lacking = !renderer_poll(loop->renderer, snapshot, now);
    loop->polled = now;
}

/* A black stage is not drawn at all, nor is a still one drawn again. */
static void draw_picture(Loop *loop, const Snapshot *snapshot, SinkFrame *frame) {
    frame->black = stage_is_black(snapshot->stage, &frame->stage);
    loop->began = frame->now;
    loop->abandoned = false;
    const bool still =
        !frame->black && renderer_is_still(loop->renderer, snapshot, frame->now) && !loop->marked;
    if (frame->black || still) {
        renderer_skip(loop->renderer, frame->black);
        if (frame->now - loop->polled >= (loop->lacking ? POLL_PERIOD : BLACK_POLL_PERIOD)) {
            poll_shapes(loop, snapshot, frame->now);
        }
    } else {
        loop->lacking = !renderer_draw(loop->renderer, snapshot, frame->now);
    }
    frame->complete = frame->black || !loop->lacking;
    if (loop->abandoned) {
        frame->black = true;
        frame->stage.blackout = 1;
    }
    frame->level = frame->black ? 0 : renderer_status(loop->renderer).level;
    frame->changed = frame->black ? !loop->black : !still;
    if (frame->black && frame->changed) {
        renderer_clear(loop->renderer);
    }
}

/* Finishes the frame that was left to the GPU, if that is done with it by `deadline`. */
static void catch_up(Loop *loop, Time deadline) {
    if (overlap_await(&loop->overlap, deadline) && !context_is_lost()) {
        count_frame(loop, loop->left_began, g_get_monotonic_time());
        sinks_finish(loop->chain.sinks);
    }
}

static bool draw_frame(Loop *loop, GError **error) {
    SinkFrame frame = {.regular = g_get_monotonic_time() >= loop->pacer.due,
                       .wall = loop->desc.wall};
    sinks_begin(loop->chain.sinks, &frame);
    if (!follow_display(loop, &frame, error)) {
        return false;
    }
    const Surface *surface = loop->desc.surface;
    frame.picture = renderer_picture(loop->renderer);
    frame.raster_size = display_info(surface)->mode == DISPLAY_HEADLESS
                            ? turned(loop->size, &frame)
                            : display_framebuffer_size(surface);

    const Snapshot *snapshot = mailbox_latest(loop->desc.mailbox);
    /* Read second, so that nothing in the snapshot starts in the future. */
    frame.now = g_get_monotonic_time();
    stage_pose(snapshot->stage, frame.now, &frame.stage);
    if (frame.regular) {
        pacer_frame_began(&loop->pacer, frame.now);
    } else {
        pacer_frame_hurried(&loop->pacer, frame.now);
    }
    frame.next = loop->pacer.due;
    frame.fps = loop->pacer.fps;
    draw_picture(loop, snapshot, &frame);
    const double cpu_ms = 1000 * time_to_seconds(g_get_monotonic_time() - frame.now);
    const double gpu_ms =
        display_info(surface)->software ? 0 : renderer_status(loop->renderer).gpu_ms;
    frame.overlapped = overlap_pays(&loop->overlap, cpu_ms, gpu_ms, loop->pacer.period);
    catch_up(loop, TIME_NEVER);
    sinks_draw(loop->chain.sinks, &frame);
    loop->black = frame.black;
    loop->marked = frame.marked;

    if (!frame.overlapped) {
        glFinish();
    }
    if (context_is_lost()) {
        return rebuild(loop, error);
    }
    if (frame.overlapped) {
        sinks_send(loop->chain.sinks);
        overlap_leave(&loop->overlap);
        loop->left_began = frame.now;
        catch_up(loop, loop->pacer.due);
    } else {
        count_frame(loop, frame.now, g_get_monotonic_time());
        sinks_send(loop->chain.sinks);
        sinks_finish(loop->chain.sinks);
    }
    return true;
}

/* Returns false if it woke only to poll. A snapshot hurries the next frame, unless that would still
 * lack something. */
static bool wait_for_frame(const Loop *loop) {
    const Pacer *pacer = &loop->pacer;
    const Time now = g_get_monotonic_time();
    const bool would_lack = loop->lacking && !mailbox_is_black(loop->desc.mailbox, now);
    const Time soonest = would_lack ? pacer->due : pacer->soonest;
    const bool wanted =
        snapshots_wait(loop->chain.snapshots, soonest, MIN(pacer->due, now + POLL_PERIOD));
    return g_get_monotonic_time() >= (wanted ? soonest : pacer->due);
}

bool loop_run(Loop *loop, const atomic_bool *quit, GError **error) {
    while (true) {
        bool due = wait_for_frame(loop);
        if (*quit || !display_poll(loop->desc.surface)) {
            return true;
        }
        if (due && !draw_frame(loop, error)) {
            return false;
        }
        if (!due && loop->lacking) {
            const Snapshot *snapshot = mailbox_latest(loop->desc.mailbox);
            poll_shapes(loop, snapshot, g_get_monotonic_time());
        }
        const bool software = display_info(loop->desc.surface)->software;
        watchdog_beat(loop->desc.watchdog, software ? WATCHDOG_TOILING : WATCHDOG_SPINNING);
    }
}

void loop_stop(Loop *loop) {
    snapshots_stop(loop->chain.snapshots);
    probes_stop(loop->chain.probes);
}

void loop_free(Loop *loop) {
    feedback_listen(loop->feedback, NULL, NULL);
    release_gpu(loop);
    sink_chain_clear(&loop->chain);
    feedback_free(loop->feedback);
    g_mutex_clear(&loop->stats_lock);
    g_free(loop);
}
