#include "render/renderer.h"

#include "render/frame/noise.h"
#include "render/governor.h"
#include "render/post/flash_guard.h"
#include "render/post/passes.h"
#include "render/post/post.h"
#include "render/stillness.h"
#include "render/targets.h"
#include "render/trace/tracer.h"

/* A software renderer would seldom reach a display's rate, however small it made its canvas. */
static const double SOFTWARE_FPS = 20;

struct Renderer {
    RendererDesc desc;
    EffectSlots *effects;
    Targets targets;
    Governor governor;
    bool started; /* whether the governor has seen a frame of this scene at this size */

    bool resumed;    /* as in Frame */
    StagePose shown; /* by the last picture; only its numbers may be read */

    Texture noise, no_props;
    PostPrograms post;
    Passes passes;
    FlashGuard flash_guard;
    Stillness stillness;
    ShutterResources shutter;
    Background *background; /* NULL for an alpha picture, or if it is switched off */
    GpuBuffer view;
    DrawList *draw_list;
    Tiles *tiles;
    Timer *timer;
    Timings timings;
    Lights lights;
    Volume *volume; /* NULL unless it was asked for, */
    Tracer *tracer; /* as is this */
};

static void explain(GError **error, const GError *cause) {
    const bool memory = g_error_matches(cause, RENDER_ERROR, RENDER_ERROR_MEMORY);
    g_set_error(error, cause->domain, cause->code, "%s%s", cause->message,
                memory ? "; try a smaller --size, or close other programs" : "");
}

/* The picture is a new one, and effects may be too. */
static void follow_targets(Renderer *self) {
    self->resumed |= self->targets.released && self->desc.feedback;
    self->targets.released = self->started = false;
    stillness_break(&self->stillness);
}

bool renderer_resize(Renderer *renderer, int width, int height, GError **error) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (width > largest || height > largest) {
        g_set_error(error, RENDER_ERROR, RENDER_ERROR_SIZE,
                    "%dx%d is too large for %s; keep each side within %d", width, height,
                    gpu_name(), largest);
        return false;
    }
    g_autoptr(GError) cause = NULL;
    const bool allocated = targets_resize(&renderer->targets, width, height, &cause);
    follow_targets(renderer);
    if (allocated) {
        draw_list_set_aspect(renderer->draw_list, renderer->targets.limits.aspect);
    } else {
        explain(error, cause);
    }
    return allocated;
}

static void add_background(Renderer *self, GError **error) {
    g_autoptr(GError) cause = NULL;
    self->background = background_new(self->desc.feedback, &cause);
    if (gpu_allocated("the background", &cause) && !cause) {
        return;
    }
    g_clear_pointer(&self->background, background_free);
    if (self->desc.feedback) {
        feedback_report(self->desc.feedback, &self->background,
                        "the background is switched off: %s", cause->message);
    } else {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
}

Renderer *renderer_new(const RendererDesc *desc, GError **error) {
    Renderer *self = g_new0(Renderer, 1);
    self->desc = *desc;
    self->effects = effect_slots_new(desc->effects, desc->feedback);
    if (desc->asleep) {
        renderer_sleep(self);
    }
    const CanvasFlags canvas =
        (desc->subframes ? CANVAS_SUBFRAMES : 0) | (desc->passes ? CANVAS_PASSES : 0);
    targets_init(&self->targets, &(TargetsDesc){desc->quality, desc->wall, canvas, desc->linear,
                                                desc->volume, self->effects});

    g_autoptr(GError) cause = NULL;
    self->view = buffer_new_uniform(UNIFORM_VIEW, sizeof(GpuView));
    self->draw_list = draw_list_new(desc->feedback, desc->inputs);
    self->tiles = tiles_new();
    self->timer = timer_new();
    self->post = post_new(desc->alpha, desc->cutouts, desc->subframes, desc->linear, &cause);
    if (desc->passes) {
        self->passes = passes_new(&self->targets.canvas, &cause);
    }
    self->volume = desc->volume ? volume_new(desc->volume, &cause) : NULL;
    self->tracer = desc->volume == VOLUME_LIGHT ? tracer_new(&cause) : NULL;
    self->flash_guard = flash_guard_new(&cause);
    self->stillness = stillness_new(&cause);
    self->shutter = shutter_resources_new(&cause);
    self->no_props = texture_new(GL_RGBA16F, 1, 1, 0, GL_CLAMP_TO_EDGE);
    self->noise = noise_new(&cause);
    if (!cause && !desc->alpha) {
        add_background(self, &cause);
    }
    if (cause) {
        explain(error, cause);
    } else if (renderer_resize(self, desc->width, desc->height, error)) {
        post_clear(&self->post, &self->no_props);
        return self;
    }
    renderer_free(self);
    return NULL;
}

void renderer_free(Renderer *renderer) {
    effect_slots_free(renderer->effects);
    targets_clear(&renderer->targets);
    feedback_withdraw(renderer->desc.feedback, &renderer->background);
    texture_free(&renderer->noise);
    texture_free(&renderer->no_props);
    g_clear_pointer(&renderer->background, background_free);
    g_clear_pointer(&renderer->tracer, tracer_free);
    g_clear_pointer(&renderer->volume, volume_free);
    buffer_free(&renderer->view);
    shutter_resources_free(&renderer->shutter);
    flash_guard_free(&renderer->flash_guard);
    stillness_free(&renderer->stillness);
    draw_list_free(renderer->draw_list);
    tiles_free(renderer->tiles);
    timer_free(renderer->timer);
    g_free(renderer);
}

void renderer_restart(Renderer *renderer) {
    renderer->started = renderer->resumed = false;
    flash_guard_rest(&renderer->flash_guard);
    stillness_break(&renderer->stillness);
    draw_list_restart(renderer->draw_list);
    effect_slots_restart(renderer->effects);
}

void renderer_sleep(Renderer *renderer) {
    effect_slots_sleep(renderer->effects);
}

static void choose_rung(Renderer *self, Time now) {
    if (!self->started) {
        self->governor = governor_new(&self->targets.ladder, self->targets.rung, self->desc.fps,
                                      gpu_is_software() ? SOFTWARE_FPS : self->desc.fps, now);
    }
    while (timer_collect(self->timer, &self->timings)) {
        if (self->targets.ladder.count > 1) {
            governor_update(&self->governor, self->timings.total_ms, now);
        }
    }
    self->started = targets_move_to(&self->targets, self->governor.rung);
}

static void bind_view(const Renderer *self, const View *view, vec2s jitter) {
    const GpuView gpu = view_for_gpu(view, jitter);
    buffer_write(&self->view, 0, &gpu, sizeof gpu);
    texture_sample(&self->noise, UNIT_NOISE);
}

static Frame frame_at(Renderer *self, const Snapshot *snapshot, Time now, bool whole) {
    const Canvas *canvas = &self->targets.canvas;
    Frame frame = {.snapshot = snapshot,
                   .now = now,
                   .resumed = self->resumed,
                   .whole = whole,
                   .effects = self->desc.effects,
                   .tier = targets_rung(&self->targets).tier,
                   .view = {.width = canvas->light.width,
                            .height = canvas->light.height,
                            .aspect = self->targets.limits.aspect,
                            .viewport = canvas->viewport},
                   .canvas = &canvas->light,
                   .lights = &self->lights,
                   .subframes = 1,
                   .passes = self->desc.passes ? &self->passes : NULL,
                   .tiles = self->tiles,
                   .timer = self->timer};
    frame.view.camera = draw_list_camera(self->draw_list, snapshot, now, &frame.stage);
    frame.shutter =
        (Shutter){&self->shutter,
                  &canvas->light,
                  &canvas->sheet,
                  &canvas->motion,
                  .seconds = self->desc.exposed ? 0 : frame.stage.params[STAGE_SHUTTER].v[0],
                  .may_squash = frame.tier < QUALITY_ULTRA && !self->desc.subframes,
                  .squash = 1};
    return frame;
}

static void simulate(Renderer *self, Frame *frame) {
    frame->lacking = !draw_list_burn(self->draw_list, frame->snapshot, frame->now, frame->whole);
    effect_slots_simulate(self->effects, frame, self->draw_list);
    self->resumed = false;
}

/* Simulates, and lists what there is to draw. */
static void gather(Renderer *self, Frame *frame, vec2s jitter) {
    draw_list_begin_frame(self->draw_list, frame->now);
    self->lights.count = 0;

    timer_begin_frame(self->timer);
    if (draw_list_take_video(self->draw_list)) {
        timer_lap(self->timer, "video");
    }
    bind_view(self, &frame->view, jitter);
    post_clear(&self->post, frame->canvas);
    timer_lap(self->timer, "clear");

    simulate(self, frame);
    frame->lacking |= !draw_list_gather(self->draw_list, frame->snapshot, NULL, frame->now);
    draw_list_add_followers(self->draw_list, self->desc.effects, &frame->stage);
    frame->obstacles = draw_list_obstacles(self->draw_list);
    effect_slots_take_actors(self->effects, self->draw_list);
}

static void draw_layers(Renderer *self, Frame *frame) {
    if (frame->passes) {
        passes_begin(frame->passes);
    }
    bool drawn = true; /* since the props were last cleared */
    const Param *layers = &common_params.rows[COMMON_LAYER];
    for (int layer = (int)layers->min; layer <= (int)layers->max; layer++) {
        if (drawn) {
            texture_sample(&self->no_props, UNIT_PROPS);
        }
        drawn = effect_slots_draw_layer(self->effects, frame, layer);
    }
    if (frame->passes) {
        passes_end(frame->passes);
    }
}

static void prepare_effects(Renderer *renderer, Frame *frame, vec2s jitter) {
    gather(renderer, frame, jitter);
    while (effect_slots_wake(renderer->effects, frame)) {
        renderer->resumed = frame->resumed;
        targets_take_in_woken(&renderer->targets);
        if (renderer->targets.released) {
            follow_targets(renderer);
        }
        *frame = frame_at(renderer, frame->snapshot, frame->now, frame->whole);
        gather(renderer, frame, jitter);
    }
    effect_slots_prepare(renderer->effects, frame);
}

/* False if the background lacks a picture. */
static bool post_process(Renderer *self, const Frame *frame) {
    self->shown = frame->stage;
    const Viewport viewport = self->targets.viewport;
    const bool complete =
        !self->background || background_prepare(self->background, frame, viewport,
                                                draw_list_longest_phase(self->draw_list));
    post_run(&self->post, &(PostDesc){.canvas = &self->targets.canvas,
                                      .stage = &frame->stage,
                                      .background = self->background,
                                      .picture = &self->targets.picture,
                                      .viewport = viewport,
                                      .timer = self->timer});
    if (frame->snapshot->modulated && !self->desc.flashing) {
        flash_guard_run(&self->flash_guard, &self->targets.picture, frame->now);
        timer_lap(self->timer, "flash guard");
    } else {
        flash_guard_rest(&self->flash_guard);
    }
    return complete;
}

static bool draw(Renderer *self, const Snapshot *snapshot, Time now, bool whole) {
    choose_rung(self, now);
    slices_begin_frame(self->timings.total_ms, whole ? NULL : self->desc.interrupt,
                       self->desc.user);
    Frame frame = frame_at(self, snapshot, now, whole);
    prepare_effects(self, &frame, glms_vec2_zero());
    draw_layers(self, &frame);
    self->resumed = slices_abandoned();
    const bool complete = !self->resumed && post_process(self, &frame) && !frame.lacking;
    timer_end_frame(self->timer);
    slices_end_frame();
    return complete;
}

bool renderer_draw(Renderer *renderer, const Snapshot *snapshot, Time now) {
    renderer->resumed |= effect_slots_retry(renderer->effects, now);
    const bool complete = draw(renderer, snapshot, now, false);
    if (complete && !effect_slots_lacking(renderer->effects)) {
        stillness_see(&renderer->stillness, &renderer->targets.picture, now);
    } else {
        stillness_break(&renderer->stillness);
    }
    return complete;
}

bool renderer_is_still(Renderer *renderer, const Snapshot *snapshot, Time now) {
    return stillness_holds(&renderer->stillness, snapshot, renderer->desc.effects, now);
}

void renderer_draw_cutout(const Renderer *renderer, const Texture *cutout) {
    post_cut_out(&renderer->post, &(PostDesc){.canvas = &renderer->targets.canvas,
                                              .stage = &renderer->shown,
                                              .picture = cutout,
                                              .viewport = renderer->targets.viewport});
    flash_guard_repeat(&renderer->flash_guard, cutout);
}

static bool background_is_ready(Renderer *self, const Snapshot *snapshot, Time now) {
    StagePose stage;
    stage_pose(snapshot->stage, now, &stage);
    return !self->background || background_ready(self->background, &stage, self->targets.viewport);
}

bool renderer_poll(Renderer *renderer, const Snapshot *snapshot, Time now) {
    draw_list_begin_frame(renderer->draw_list, now);
    draw_list_take_video(renderer->draw_list);
    const bool shapes = draw_list_gather(renderer->draw_list, snapshot, NULL, now);
    return background_is_ready(renderer, snapshot, now) && shapes;
}

void renderer_skip(Renderer *renderer, bool owed) {
    renderer->resumed |= owed;
    while (timer_collect(renderer->timer, &renderer->timings)) {
    }
    renderer->timings = (Timings){0};
}

void renderer_clear(Renderer *renderer) {
    stillness_break(&renderer->stillness);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->targets.framebuffer);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0, 0, 0, 1});
}

static void wait_for_shapes(Renderer *self, const Snapshot *snapshot, Time now) {
    while (!draw_list_ready(self->draw_list, snapshot, now) ||
           !background_is_ready(self, snapshot, now)) {
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    if (self->background) {
        background_settle(self->background);
    }
}

void renderer_draw_whole(Renderer *renderer, const Snapshot *snapshot, Time now) {
    wait_for_shapes(renderer, snapshot, now);
    draw(renderer, snapshot, now, true);
}

void renderer_simulate(Renderer *renderer, const Snapshot *snapshot, Time now) {
    wait_for_shapes(renderer, snapshot, now);
    Frame frame = frame_at(renderer, snapshot, now, true);
    /* No draw_list_begin_frame(): in a frame that asked only for blazes, other shapes would seem
     * idle, and be thrown out and made again. */
    timer_begin_frame(renderer->timer);
    bind_view(renderer, &frame.view, glms_vec2_zero());
    simulate(renderer, &frame);
}

static void trace(Renderer *self, Frame *frame, int sample) {
    if (sample == 0 || self->desc.exposed) {
        effect_slots_fill(self->effects, frame, self->volume);
        tracer_take(self->tracer, self->volume, frame);
    }
    tracer_sample(self->tracer, self->volume, frame->now, sample);
}

void renderer_draw_subframe(Renderer *renderer, const Snapshot *snapshot, Time now, int index,
                            int count) {
    g_assert(renderer->desc.subframes);
    wait_for_shapes(renderer, snapshot, now);
    if (index == 0) {
        choose_rung(renderer, now);
    }
    Frame frame = frame_at(renderer, snapshot, now, true);
    frame.subframes = count;
    prepare_effects(renderer, &frame, view_jitter(index, count));
    if (renderer->tracer) {
        trace(renderer, &frame, index);
    }
    draw_layers(renderer, &frame);
    post_add_subframe(&renderer->post, &renderer->targets.canvas, index);
    if (index == count - 1) {
        post_process(renderer, &frame);
    }
    timer_end_frame(renderer->timer);
}

Mesh renderer_mesh(Renderer *renderer, const Snapshot *snapshot, Time now) {
    g_assert(renderer->desc.volume == VOLUME_OUTLINES);
    wait_for_shapes(renderer, snapshot, now);
    Frame frame = frame_at(renderer, snapshot, now, true);
    prepare_effects(renderer, &frame, glms_vec2_zero());
    effect_slots_fill(renderer->effects, &frame, renderer->volume);
    timer_end_frame(renderer->timer);
    return volume_mesh(renderer->volume, &frame);
}

void renderer_aim_for(Renderer *renderer, double fps) {
    renderer->started &= fps == renderer->desc.fps;
    renderer->desc.fps = fps;
}

bool renderer_move_to(Renderer *renderer, Quality tier) {
    Targets *targets = &renderer->targets;
    renderer->started = false;
    return targets_move_to(targets, ladder_top(&targets->ladder, tier)) &&
           targets_rung(targets).tier == tier;
}

const Texture *renderer_picture(const Renderer *renderer) {
    return &renderer->targets.picture;
}

void renderer_read(const Renderer *renderer, uint8_t *rgba) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->targets.framebuffer);
    glReadPixels(0, 0, renderer->targets.picture.width, renderer->targets.picture.height, GL_RGBA,
                 GL_UNSIGNED_BYTE, rgba);
}

void renderer_read_light(const Renderer *renderer, Pass pass, uint16_t *rgba) {
    g_assert(renderer->desc.linear && (renderer->desc.passes || pass == PASS_WHOLE));
    const Targets *targets = &renderer->targets;
    post_expose(&renderer->post,
                &(PostDesc){.canvas = &targets->canvas,
                            .stage = &renderer->shown,
                            .picture = &targets->linear,
                            .viewport = targets->viewport},
                pass, flash_guard_gain(&renderer->flash_guard));
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    texture_sample(&targets->linear, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_HALF_FLOAT, rgba);
}

RendererStatus renderer_status(const Renderer *renderer) {
    return (RendererStatus){targets_rung(&renderer->targets).tier,
                            targets_rung(&renderer->targets).share, renderer->timings.total_ms,
                            stage_level(&renderer->shown)};
}

const Timings *renderer_timings(Renderer *renderer) {
    glFinish();
    while (timer_collect(renderer->timer, &renderer->timings)) {
    }
    return &renderer->timings;
}
