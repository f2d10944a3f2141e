#include "render/renderer.h"

#include "render/effect_slots.h"
#include "render/frame/noise.h"
#include "render/governor.h"
#include "render/post/flash_guard.h"
#include "render/post/post.h"
#include "render/stillness.h"

/* A software renderer would seldom reach a display's rate, however small it made its canvas. */
static const double SOFTWARE_FPS = 20;

struct Renderer {
    RendererDesc desc;
    Quality lowest, highest;
    int64_t pixels_refused; /* of the picture that memory last ran out for; else 0 */
    Ladder ladder;
    int rung; /* that the canvas is for */
    Governor governor;
    bool started; /* whether the governor has seen a frame of this scene at this size */

    bool resumed;    /* as in Frame */
    StagePose shown; /* by the last picture; only its numbers may be read */

    Texture noise, no_props;
    PostPrograms post;
    FlashGuard flash_guard;
    Stillness stillness;
    ShutterPrograms shutter;
    Background *background; /* NULL for an alpha picture, or if it is switched off */
    GpuBuffer view;
    DrawList *draw_list;
    Tiles *tiles;
    Timer *timer;
    Timings timings;
    Lights lights;

    /* These depend on the picture's size. */
    Texture picture;
    GLuint picture_framebuffer;
    Canvas canvas;
    EffectLimits limits;
    EffectSlots *effects;
};

static void free_pictures(Renderer *self) {
    canvas_free(&self->canvas);
    texture_free(&self->picture);
}

static void free_sized(Renderer *self) {
    self->resumed |= effect_slots_release(self->effects) && self->desc.feedback;
    free_pictures(self);
}

static Viewport viewport_of(const RendererDesc *desc) {
    return picture_viewport(desc->wall, desc->width, desc->height);
}

static float aspect_of(const RendererDesc *desc) {
    const Viewport viewport = viewport_of(desc);
    return (float)viewport.wall_width / (float)viewport.wall_height;
}

static Quality tier_of(const Renderer *self) {
    return self->ladder.rungs[self->rung].tier;
}

/* False if there is no memory for its canvas; it then stays where it is. */
static bool move_to(Renderer *self, int rung, GError **error) {
    Canvas canvas = canvas_new(&self->picture, viewport_of(&self->desc), self->ladder.rungs[rung],
                               self->desc.subframes);
    const bool allocated = gpu_allocated("the picture", error);
    canvas_free(allocated ? &self->canvas : &canvas);
    if (allocated) {
        self->canvas = canvas;
        self->rung = rung;
    }
    return allocated;
}

/* Leaves it on the top rung. */
static bool allocate_sized(Renderer *self, GError **error) {
    self->picture = texture_new(GL_RGBA8, self->desc.width, self->desc.height, 0, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->picture_framebuffer);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, self->picture.id, 0);
    self->ladder = ladder_of(self->lowest, self->highest, viewport_of(&self->desc).wall_height,
                             self->desc.quality == QUALITY_AUTO);
    if (!move_to(self, self->ladder.count - 1, error)) {
        return false;
    }
    const Texture *largest = &self->canvas.light;
    self->limits = (EffectLimits){self->lowest, self->highest, largest->width, largest->height,
                                  aspect_of(&self->desc)};
    return effect_slots_allocate(self->effects, self->limits, error);
}

static void explain(GError **error, const GError *cause) {
    const bool memory = g_error_matches(cause, RENDER_ERROR, RENDER_ERROR_MEMORY);
    g_set_error(error, cause->domain, cause->code, "%s%s", cause->message,
                memory ? "; try a smaller --size, or close other programs" : "");
}

/* Returns the one to start at. */
static Quality aim_for_every_tier(Renderer *self) {
    self->pixels_refused = 0;
    self->lowest = self->highest = self->desc.quality;
    if (self->desc.quality == QUALITY_AUTO) {
        self->lowest = QUALITY_LOW;
        self->highest = gpu_is_software() ? QUALITY_MEDIUM : QUALITY_HIGH;
    }
    return gpu_is_software() ? self->lowest : self->highest;
}

/* Allocates for the highest tier that the GPU has memory for, and starts as near to `tier` as it
 * can. */
static bool allocate_what_fits(Renderer *self, Quality tier, GError **error) {
    self->started = false;
    stillness_break(&self->stillness);
    for (;;) {
        g_autoptr(GError) cause = NULL;
        if (allocate_sized(self, &cause)) {
            renderer_move_to(self, tier);
            return true;
        }
        free_sized(self);
        if (!g_error_matches(cause, RENDER_ERROR, RENDER_ERROR_MEMORY) ||
            self->highest == QUALITY_LOW) {
            explain(error, cause);
            return false;
        }
        g_warning("%s at quality %s; dropping to %s", cause->message, quality_name(self->highest),
                  quality_name(self->highest - 1));
        self->pixels_refused = (int64_t)self->desc.width * self->desc.height;
        self->highest--;
        self->lowest = MIN(self->lowest, self->highest);
    }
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
    Quality tier = tier_of(renderer);
    /* Trying again starts every effect anew, so it waits for a picture that is much smaller. */
    if ((int64_t)width * height < renderer->pixels_refused * 2 / 3) {
        free_sized(renderer);
        tier = aim_for_every_tier(renderer);
    }
    free_pictures(renderer);
    renderer->desc.width = width;
    renderer->desc.height = height;
    draw_list_set_aspect(renderer->draw_list, aspect_of(&renderer->desc));
    return allocate_what_fits(renderer, tier, error);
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
    self->ladder.rungs[0].tier = aim_for_every_tier(self);
    self->effects = effect_slots_new(desc->effects, desc->feedback);
    if (desc->asleep) {
        renderer_sleep(self);
    }
    glGenFramebuffers(1, &self->picture_framebuffer);

    g_autoptr(GError) cause = NULL;
    self->view = buffer_new_uniform(UNIFORM_VIEW, sizeof(GpuView));
    self->draw_list = draw_list_new(desc->feedback, desc->inputs);
    self->tiles = tiles_new();
    self->timer = timer_new();
    self->post = post_new(desc->alpha, desc->cutouts, desc->subframes, &cause);
    self->flash_guard = flash_guard_new(&cause);
    self->stillness = stillness_new(&cause);
    self->shutter = shutter_programs_new(&cause);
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
    free_pictures(renderer);
    feedback_withdraw(renderer->desc.feedback, &renderer->background);
    glDeleteFramebuffers(1, &renderer->picture_framebuffer);
    texture_free(&renderer->noise);
    texture_free(&renderer->no_props);
    g_clear_pointer(&renderer->background, background_free);
    buffer_free(&renderer->view);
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
        self->governor = governor_new(&self->ladder, self->rung, self->desc.fps,
                                      gpu_is_software() ? SOFTWARE_FPS : self->desc.fps, now);
    }
    self->started = true;
    while (timer_collect(self->timer, &self->timings)) {
        if (self->ladder.count > 1) {
            governor_update(&self->governor, self->timings.total_ms, now);
        }
    }
    if (self->governor.rung != self->rung) {
        self->started = move_to(self, self->governor.rung, NULL);
    }
}

static void bind_view(const Renderer *self, const View *view, vec2s jitter) {
    const GpuView gpu = view_for_gpu(view, jitter);
    buffer_write(&self->view, 0, &gpu, sizeof gpu);
    texture_sample(&self->noise, UNIT_NOISE);
}

static Frame frame_at(Renderer *self, const Snapshot *snapshot, Time now, bool whole) {
    const Canvas *canvas = &self->canvas;
    Frame frame = {.snapshot = snapshot,
                   .now = now,
                   .resumed = self->resumed,
                   .whole = whole,
                   .effects = self->desc.effects,
                   .tier = tier_of(self),
                   .view = {.width = canvas->light.width,
                            .height = canvas->light.height,
                            .aspect = aspect_of(&self->desc),
                            .viewport = canvas->viewport},
                   .canvas = &canvas->light,
                   .props = &canvas->props,
                   .lights = &self->lights,
                   .subframes = 1,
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
}

/* Makes the effects that have woken. If they do not fit, all start anew at a lower tier. */
static void allocate_woken(Renderer *self) {
    g_autoptr(GError) error = NULL;
    if (!effect_slots_allocate(self->effects, self->limits, NULL)) {
        free_sized(self);
        if (!allocate_what_fits(self, tier_of(self), &error)) {
            g_error("%s", error->message); /* it held the same picture a moment ago */
        }
    }
}

/* Draws every effect on the canvas. False if a shape was not ready. */
static bool draw_effects(Renderer *renderer, Frame *frame, vec2s jitter) {
    gather(renderer, frame, jitter);
    while (effect_slots_wake(renderer->effects, frame, renderer->draw_list)) {
        renderer->resumed = frame->resumed;
        allocate_woken(renderer);
        *frame = frame_at(renderer, frame->snapshot, frame->now, frame->whole);
        gather(renderer, frame, jitter);
    }
    effect_slots_prepare(renderer->effects, frame);
    bool drawn = true; /* since the props were last cleared */
    const Param *layers = &common_params.rows[COMMON_LAYER];
    for (int layer = (int)layers->min; layer <= (int)layers->max; layer++) {
        if (drawn) {
            texture_sample(&renderer->no_props, UNIT_PROPS);
        }
        drawn = effect_slots_draw_layer(renderer->effects, frame, layer);
    }
    return !frame->lacking;
}

/* False if the background lacks a picture. */
static bool post_process(Renderer *self, const Frame *frame) {
    self->shown = frame->stage;
    const Viewport viewport = viewport_of(&self->desc);
    const bool complete =
        !self->background || background_prepare(self->background, frame, viewport,
                                                draw_list_longest_phase(self->draw_list));
    post_run(&self->post, &(PostDesc){.canvas = &self->canvas,
                                      .stage = &frame->stage,
                                      .background = self->background,
                                      .picture = &self->picture,
                                      .viewport = viewport,
                                      .timer = self->timer});
    if (frame->snapshot->modulated && !self->desc.flashing) {
        flash_guard_run(&self->flash_guard, &self->picture, frame->now);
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
    bool complete = draw_effects(self, &frame, glms_vec2_zero());
    self->resumed = slices_abandoned();
    complete &= !self->resumed && post_process(self, &frame);
    timer_end_frame(self->timer);
    slices_end_frame();
    return complete;
}

bool renderer_draw(Renderer *renderer, const Snapshot *snapshot, Time now) {
    renderer->resumed |= effect_slots_retry(renderer->effects, now);
    const bool complete = draw(renderer, snapshot, now, false);
    if (complete && !effect_slots_lacking(renderer->effects)) {
        stillness_see(&renderer->stillness, &renderer->picture, now);
    } else {
        stillness_break(&renderer->stillness);
    }
    return complete;
}

bool renderer_is_still(Renderer *renderer, const Snapshot *snapshot, Time now) {
    return stillness_holds(&renderer->stillness, snapshot, renderer->desc.effects, now);
}

void renderer_draw_cutout(const Renderer *renderer, const Texture *cutout) {
    post_cut_out(&renderer->post, &(PostDesc){.canvas = &renderer->canvas,
                                              .stage = &renderer->shown,
                                              .picture = cutout,
                                              .viewport = viewport_of(&renderer->desc)});
    flash_guard_repeat(&renderer->flash_guard, cutout);
}

static bool background_is_ready(Renderer *self, const Snapshot *snapshot, Time now) {
    StagePose stage;
    stage_pose(snapshot->stage, now, &stage);
    return !self->background ||
           background_ready(self->background, &stage, viewport_of(&self->desc));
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
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->picture_framebuffer);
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

void renderer_draw_subframe(Renderer *renderer, const Snapshot *snapshot, Time now, int index,
                            int count) {
    g_assert(renderer->desc.subframes);
    wait_for_shapes(renderer, snapshot, now);
    if (index == 0) {
        choose_rung(renderer, now);
    }
    Frame frame = frame_at(renderer, snapshot, now, true);
    frame.subframes = count;
    draw_effects(renderer, &frame, view_jitter(index, count));
    post_add_subframe(&renderer->post, &renderer->canvas, index);
    if (index == count - 1) {
        post_process(renderer, &frame);
    }
    timer_end_frame(renderer->timer);
}

void renderer_aim_for(Renderer *renderer, double fps) {
    renderer->started &= fps == renderer->desc.fps;
    renderer->desc.fps = fps;
}

bool renderer_move_to(Renderer *renderer, Quality tier) {
    const int rung = ladder_top(&renderer->ladder, tier);
    renderer->started = false;
    return (rung == renderer->rung || move_to(renderer, rung, NULL)) && tier_of(renderer) == tier;
}

const Texture *renderer_picture(const Renderer *renderer) {
    return &renderer->picture;
}

void renderer_read(const Renderer *renderer, uint8_t *rgba) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->picture_framebuffer);
    glReadPixels(0, 0, renderer->picture.width, renderer->picture.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba);
}

RendererStatus renderer_status(const Renderer *renderer) {
    return (RendererStatus){tier_of(renderer), renderer->ladder.rungs[renderer->rung].share,
                            renderer->timings.total_ms, stage_level(&renderer->shown)};
}

const Timings *renderer_timings(Renderer *renderer) {
    glFinish();
    while (timer_collect(renderer->timer, &renderer->timings)) {
    }
    return &renderer->timings;
}
