/* The frame loop, run on this thread. The tests stand between it and the driver, to count its work
 * and to act in the middle of a frame. */
#include "../render/fixture.h"
#include "core/scene.h"
#include "media/media.h"
#include "output/loop.h"
#include "output/overlap.h"
#include "output/sinks.h"
#include "registry.h"
#include "render/governor.h"

static Offline *offline; /* for its scene */
static Watchdog *watchdog;
static Loop *loop;
static const Output *output;
static atomic_bool quit;
static GBytes *_Atomic png;

static int frames, frames_left, dispatches, compiles;
static void (*on_dispatch)(void);
static bool out_of_memory, overloaded;
static double budget_ms;

static PFNGLDISPATCHCOMPUTEPROC real_dispatch;
static PFNGLCOMPILESHADERPROC real_compile;
static PFNGLGETERRORPROC real_get_error;

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    real_dispatch(x, y, z);
    dispatches++;
    if (on_dispatch) {
        on_dispatch();
    }
}

static void GLAD_API_PTR compile(GLuint shader) {
    real_compile(shader);
    compiles++;
}

void __real_sinks_finish(Sinks *sinks);
void __wrap_sinks_finish(Sinks *sinks) {
    __real_sinks_finish(sinks);
    frames++;
    if (--frames_left == 0) {
        quit = true;
    }
}

static GLenum GLAD_API_PTR get_error(void) {
    const bool fail = out_of_memory;
    out_of_memory = false;
    return fail ? GL_OUT_OF_MEMORY : real_get_error();
}

int __real_governor_update(Governor *governor, double gpu_ms, Time now);
int __wrap_governor_update(Governor *governor, double gpu_ms, Time now) {
    budget_ms = governor->budget_ms;
    return __real_governor_update(governor, overloaded ? 1000 : gpu_ms, now);
}

static int open_all(void **state) {
    fixture_open(state);
    real_dispatch = glad_glDispatchCompute;
    real_compile = glad_glCompileShader;
    real_get_error = glad_glGetError;
    glad_glDispatchCompute = dispatch;
    glad_glCompileShader = compile;
    glad_glGetError = get_error;
    upload_slow_svg("slow.svg");
    return 0;
}

static void start(Quality quality, double fps) {
    offline = fixture_stage(16, 9, QUALITY_LOW);
    offline->now = g_get_monotonic_time();
    watchdog = watchdog_start();
    loop = loop_new(&(LoopDesc){fixture_surface(), watchdog, offline->mailbox, registry_effects(),
                                quality, .fps = fps});
    output = loop_output(loop);
    g_autoptr(GError) error = NULL;
    assert_true(loop_prepare(loop, &error));
}

static int stop(void **state G_GNUC_UNUSED) {
    g_unsetenv("HEARTH_GPU_MEMORY");
    g_unsetenv("HEARTH_OVERLAP");
    on_dispatch = NULL;
    overloaded = false;
    loop_stop(loop);
    loop_free(loop);
    watchdog_stop(watchdog);
    return 0;
}

static void publish(void) {
    offline->now = g_get_monotonic_time();
    mailbox_publish(offline->mailbox, offline->scene);
}

/* With 0, until something else sets `quit`. */
static void run(int count) {
    publish();
    frames = dispatches = compiles = 0;
    frames_left = count;
    quit = false;
    g_autoptr(GError) error = NULL;
    assert_true(loop_run(loop, &quit, &error));
}

static void take_png(GBytes *bytes, void *user G_GNUC_UNUSED) {
    png = bytes;
    quit = true;
}

static Survey await_snapshot(void) {
    run(0);
    g_autoptr(GBytes) bytes = atomic_exchange(&png, NULL);
    assert_non_null(bytes);
    g_autoptr(Bitmap) bitmap = media_decode(bytes, 1000, &(Error){0});
    const size_t size = (size_t)4 * bitmap->width * bitmap->height;
    g_autofree Picture *picture = g_malloc(sizeof *picture + size);
    *picture = (Picture){bitmap->width, bitmap->height};
    memcpy(picture->rgba, bitmap->rgba, size);
    return survey(picture, EVERYWHERE);
}

static Survey snapshot(CaptureKind kind) {
    output->capture(output->self, kind, take_png, NULL);
    return await_snapshot();
}

static bool has_problem(const char *words) {
    g_auto(GStrv) problems = output->problems(output->self);
    g_autofree char *all = g_strjoinv("\n", problems);
    return problems[0] && strstr(all, words);
}

static void black_out(void) {
    say("{'cmd':'blackout','on':true,'duration':0}");
}

static void pull_master(void) {
    scene_set_master(offline->scene, 0, (Timing){.start = offline->now});
}

static void pull_brightness(void) {
    set("stage", "'brightness':0");
}

static void (*const ways_to_black[])(void) = {black_out, pull_master, pull_brightness};

static void lift(void) {
    say("{'cmd':'blackout','on':false,'duration':0}");
    scene_set_master(offline->scene, 1, (Timing){.start = offline->now});
    set("stage", "'brightness':1");
}

static void a_black_stage_draws_nothing_and_is_alight_when_it_lifts(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    spawn("blaze", "a", BALL(0.25), "'position':[0,-0.5],'height':3");
    const double area = snapshot(CAPTURE_PICTURE).area;
    assert_above(area, 0.25);
    for (size_t way = 0; way < G_N_ELEMENTS(ways_to_black); way++) {
        ways_to_black[way]();
        assert_near(snapshot(CAPTURE_PICTURE).peak, 0, 0);
        run(5);
        assert_int_equal(dispatches, 0);
        lift();
        assert_between(snapshot(CAPTURE_PICTURE).area / area, 0.6, 1.6);
    }
}

static void shapes_are_baked_in_the_dark(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    black_out();
    spawn("flame", "a", WORD("DARK", 0.5), " ");
    Pose pose;
    object_pose(offline_advance(offline, 0)->objects[0], offline->now, &pose);
    for (int i = 0; output->shape_status(output->self, pose.shapes[0].shape).state != SHAPE_READY;
         i++) {
        assert_true(i < 2000);
        run(1);
    }
}

static void (*go_black)(void);
static int dispatches_lit;

/* The sleep makes it a long frame on any GPU. */
static void go_black_in_mid_frame(void) {
    if (dispatches == dispatches_lit) {
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
        go_black();
        publish();
    }
}

static void a_long_frame_is_abandoned_for_black(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    static const char *const effects[] = {"flame", "torch", "solid", "smoke", "sparks"};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        say("{'cmd':'clear','duration':0}");
        lift();
        for (int object = 0; object < 256; object++) {
            say("{'cmd':'spawn','effect':'%s','shape':'metaballs','duration':0,'params':"
                "{'scale':2,'intensity':0.01,'layer':%d}}",
                effects[i], object % 4);
        }
        go_black = ways_to_black[i % G_N_ELEMENTS(ways_to_black)];
        dispatches_lit = 3;
        on_dispatch = go_black_in_mid_frame;
        run(1);
        on_dispatch = NULL;
        assert_between(dispatches - dispatches_lit, 0, 2);
        assert_near(snapshot(CAPTURE_PICTURE).peak, 0, 0);
    }

    /* Nothing of those frames is left behind. */
    say("{'cmd':'clear','duration':0}");
    lift();
    spawn("sparks", "a", BALL(0.01), "'position':[50,0]");
    assert_near(snapshot(CAPTURE_PICTURE).peak, 0, 0);
}

static void ignore_jpeg(GBytes *jpeg G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

static void calibrate(void) {
    Calibration calibration = calibration_plain;
    calibration.grid = true;
    output->calibrate(output->self, &calibration);
}

static void no_sink_compiles_in_a_frame(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    Calibration turned = calibration_plain;
    turned.turns = 1;
    output->calibrate(output->self, &turned);
    output->watch(output->self, PREVIEW_SMALL, ignore_jpeg, NULL);
    output->post(output->self, &(QrCode){.modules = 21, .size = 0.5f});
    assert_above(snapshot(CAPTURE_CALIBRATED).peak, 0.5);
    assert_int_equal(compiles, 0);
}

static void the_grid_shows_at_brightness_0_but_not_in_a_blackout(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    pull_brightness();
    assert_near(snapshot(CAPTURE_CALIBRATED).peak, 0, 0);
    calibrate();
    assert_above(snapshot(CAPTURE_CALIBRATED).peak, 0.5);
    black_out();
    assert_near(snapshot(CAPTURE_CALIBRATED).peak, 0, 0);
    snapshot(CAPTURE_CALIBRATED);
    assert_int_equal(dispatches, 0);
}

static void fail_once(void) {
    out_of_memory = true;
    on_dispatch = NULL;
}

/* The first dispatch of a frame clears the canvas. */
static void fail_in_the_first_effect(void) {
    if (dispatches == 2) {
        fail_once();
    }
}

static void fail_in_the_calibration(void) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    if (glGetUniformLocation(program, "gamma") >= 0) {
        fail_once();
    }
}

static void what_runs_out_of_memory_is_off_until_there_is_room(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0);
    spawn("blaze", "a", BALL(0.25), "'position':[-1,-0.5]");
    spawn("flame", "b", BALL(0.25), "'position':[1,-0.5]");
    assert_below(snapshot(CAPTURE_PICTURE).extent.left, -1);
    g_usleep(60 * G_TIME_SPAN_MILLISECOND); /* so that a step of the blaze is due */
    on_dispatch = fail_in_the_first_effect;
    run(1);
    assert_true(has_problem("blaze is switched off: the GPU has no memory"));
    calibrate();
    on_dispatch = fail_in_the_calibration;
    const Survey without = snapshot(CAPTURE_CALIBRATED);
    assert_true(has_problem("the calibration is switched off"));
    assert_between(without.extent.left, 0.3, 1);

    for (int i = 0; has_problem(""); i++) {
        assert_true(i < 1000);
        run(1);
    }
    assert_below(snapshot(CAPTURE_PICTURE).extent.left, -1);
    assert_above(snapshot(CAPTURE_CALIBRATED).mean, 0.2);
}

static void allow_megabytes(size_t megabytes) {
    g_autofree char *text = g_strdup_printf("%zu", megabytes);
    g_setenv("HEARTH_GPU_MEMORY", text, TRUE);
}

static void it_goes_on_without_what_does_not_fit(void **state) {
    start(QUALITY_LOW, 0);
    spawn("flame", "a", BALL(0.25), " ");
    run(1);
    const size_t needed = gpu_bytes() >> 20;
    stop(state);
    allow_megabytes(needed + 8);
    start(QUALITY_LOW, 0);
    spawn("flame", "a", BALL(0.25), " ");
    run(1);
    spawn("blaze", "b", BALL(0.25), " ");
    assert_above(snapshot(CAPTURE_PICTURE).peak, LIT);
    assert_true(has_problem("blaze is switched off"));
}

static const char *tier_drawn(void) {
    OutputStats stats;
    output->stats(output->self, &stats);
    return stats.quality;
}

static void an_effect_takes_memory_when_it_is_first_drawn(void **state G_GNUC_UNUSED) {
    start(QUALITY_MEDIUM, 0);
    run(1);
    const size_t empty = gpu_bytes();
    spawn("blaze", "a", BALL(0.25), "'sparks':0");
    run(1);
    assert_above(gpu_bytes() - empty, 60e6);
    assert_string_equal(tier_drawn(), "medium");

    /* One that does not fit costs the others a tier, and all are drawn. */
    allow_megabytes((gpu_bytes() >> 20) + 2);
    spawn("flame", "b", BALL(0.25), "'position':[1,0]");
    assert_above(snapshot(CAPTURE_PICTURE).extent.right, 1);
    assert_string_equal(tier_drawn(), "low");
    assert_false(has_problem(""));
}

/* Returns whether the loop stops drawing within so many frames. */
static bool comes_to_rest(int most) {
    do {
        run(5);
        most -= 5;
    } while (dispatches > 0 && most > 0);
    return dispatches == 0;
}

static void a_still_picture_is_not_drawn_again(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 10);
    spawn("solid", "a", BALL(0.5), "'intensity':3");
    spawn("flame", "b", BALL(0.2), "'position':[1,0],'speed':0");
    const Survey before = snapshot(CAPTURE_PICTURE);
    assert_true(comes_to_rest(100));
    assert_near(snapshot(CAPTURE_PICTURE).mean, before.mean, 0);
    assert_int_equal(dispatches, 0);

    /* A code that was laid over it leaves no trace. */
    output->post(output->self, &(QrCode){.modules = 21, .size = 0.5f});
    assert_above(snapshot(CAPTURE_PICTURE).mean, before.mean);
    output->post(output->self, &(QrCode){0});
    assert_near(snapshot(CAPTURE_PICTURE).mean, before.mean, 0);
    assert_true(comes_to_rest(10));

    /* Nor does it rest in a fade that is too slow to change a pixel in a second. */
    say("{'cmd':'set','name':'a','params':{'gloss':0.31},'duration':3600}");
    assert_false(comes_to_rest(25));
}

static void smoke_that_outlasts_its_fire_is_still_drawn(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 10);
    spawn("blaze", "a", BALL(0.25), "'fuel':0,'fumes':2,'smoke':1,'smoke_lifetime':60");
    run(10);
    say("{'cmd':'clear','duration':0}");
    assert_false(comes_to_rest(25));
}

static atomic_int jpegs;

static void count_jpeg(GBytes *jpeg G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
    jpegs++;
}

static void overlapped_frames_all_reach_the_sinks(void **state G_GNUC_UNUSED) {
    g_setenv("HEARTH_OVERLAP", "1", TRUE);
    start(QUALITY_LOW, 0);
    output->watch(output->self, PREVIEW_SMALL, count_jpeg, NULL);
    spawn("flame", "a", BALL(0.25), "'position':[-1,0]");
    run(3);
    for (int i = 0; jpegs < 3; i++) {
        assert_true(i < 1000);
        run(1);
    }
    /* A snapshot shows what came before it, though an older frame is finished meanwhile. */
    set("a", "'position':[1,0]");
    assert_above(snapshot(CAPTURE_PICTURE).extent.right, 1);
    black_out();
    assert_near(snapshot(CAPTURE_PICTURE).peak, 0, 0);
}

static void frames_overlap_only_while_that_saves_a_late_one(void **state G_GNUC_UNUSED) {
    static const struct {
        double cpu_ms, gpu_ms;
        bool pays;
    } cases[] = {{9, 9, true}, {4, 9, false}, {0.5, 30, false}, {3, 30, true}, {30, 0.5, false}};
    Overlap overlap = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int frame = 0; frame < 60; frame++) {
            overlap_pays(&overlap, cases[i].cpu_ms, cases[i].gpu_ms, TIME_SECOND / 60);
        }
        assert_int_equal(overlap_pays(&overlap, cases[i].cpu_ms, cases[i].gpu_ms, TIME_SECOND / 60),
                         cases[i].pays);
    }
}

static void *quit_soon(void *data G_GNUC_UNUSED) {
    g_usleep(500 * G_TIME_SPAN_MILLISECOND);
    quit = true;
    return NULL;
}

static void a_snapshot_that_waits_for_a_shape_hurries_no_frames(void **state G_GNUC_UNUSED) {
    start(QUALITY_LOW, 0.001);
    spawn("flame", "slow", "{'type':'image','asset':'slow.svg'}", " ");
    run(1);
    output->capture(output->self, CAPTURE_PICTURE, take_png, NULL);
    GThread *timer = g_thread_new("timer", quit_soon, NULL);
    run(0);
    g_thread_join(timer);
    assert_int_equal(frames, 0);

    say("{'cmd':'remove','name':'slow','duration':0}");
    spawn("flame", "star", "'star'", " ");
    assert_above(await_snapshot().peak, LIT);
}

static void auto_aims_for_the_rate_of_the_monitor(void **state G_GNUC_UNUSED) {
    DisplayInfo *display = (DisplayInfo *)display_info(fixture_surface());
    display->refresh_rate = 60;
    start(QUALITY_AUTO, 0);
    run(6);
    assert_near(budget_ms, 1000 / 60.0, 0.01);
    display->refresh_rate = 120;
    run(6);
    display->refresh_rate = 0;
    assert_near(budget_ms, 1000 / 120.0, 0.01);
}

static void an_overload_shrinks_the_canvas_and_keeps_the_picture(void **state G_GNUC_UNUSED) {
    Offline *large = fixture_stage(400, 900, QUALITY_AUTO);
    spawn("flame", "a", BALL(0.2), "'position':[0.1,0.3]");
    const Survey whole = survey(draw_frame(1), EVERYWHERE);
    overloaded = true;
    for (int frame = 0; renderer_status(large->renderer).share > 0.25; frame++) {
        assert_true(frame < 100);
        offline_step(large, 0.1);
    }
    offline_restart(large);
    spawn("flame", "a", BALL(0.2), "'position':[0.1,0.3]");
    const Survey shrunk = survey(draw_frame(1), EVERYWHERE);
    overloaded = false;
    assert_below(renderer_status(large->renderer).share, 0.25);
    assert_near(shrunk.x, whole.x, 0.01);
    assert_near(shrunk.y, whole.y, 0.02);
    assert_near(shrunk.mean / whole.mean, 1, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_sink_compiles_in_a_frame, stop),
        cmocka_unit_test_teardown(a_black_stage_draws_nothing_and_is_alight_when_it_lifts, stop),
        cmocka_unit_test_teardown(shapes_are_baked_in_the_dark, stop),
        cmocka_unit_test_teardown(a_long_frame_is_abandoned_for_black, stop),
        cmocka_unit_test_teardown(the_grid_shows_at_brightness_0_but_not_in_a_blackout, stop),
        cmocka_unit_test_teardown(what_runs_out_of_memory_is_off_until_there_is_room, stop),
        cmocka_unit_test_teardown(it_goes_on_without_what_does_not_fit, stop),
        cmocka_unit_test_teardown(an_effect_takes_memory_when_it_is_first_drawn, stop),
        cmocka_unit_test_teardown(a_still_picture_is_not_drawn_again, stop),
        cmocka_unit_test_teardown(smoke_that_outlasts_its_fire_is_still_drawn, stop),
        cmocka_unit_test_teardown(overlapped_frames_all_reach_the_sinks, stop),
        cmocka_unit_test(an_overload_shrinks_the_canvas_and_keeps_the_picture),
        cmocka_unit_test(frames_overlap_only_while_that_saves_a_late_one),
        cmocka_unit_test_teardown(a_snapshot_that_waits_for_a_shape_hurries_no_frames, stop),
        cmocka_unit_test_teardown(auto_aims_for_the_rate_of_the_monitor, stop),
    };
    return cmocka_run_group_tests(tests, open_all, fixture_close);
}
