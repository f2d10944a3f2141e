/* Slow and failing shapes and backgrounds, and what the control thread is told of them. */
#include "fixture.h"

#include <sys/wait.h>

static Feedback *feedback;
static Offline *offline;
static int wakes;

static void count_wake(void *user G_GNUC_UNUSED) {
    wakes++;
}

static int open_stage(void **state G_GNUC_UNUSED) {
    if (!feedback) {
        upload_slow_svg("slow.svg");
        upload("broken.svg", "<svg");
        upload("bar.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 1'><rect "
                          "width='4' height='1' fill='#fff'/></svg>");
        feedback = feedback_new();
        feedback_listen(feedback, count_wake, NULL);
    }
    offline = fixture_stage_as((RendererDesc){.width = 64, .height = 36, .feedback = feedback});
    return 0;
}

/* Draws as the live program does until the condition holds, which takes far less than a slow SVG.
 */
#define draw_until(condition)                                                                      \
    for (const Time end = g_get_monotonic_time() + 30 * TIME_SECOND;                               \
         draw_live(0.05, &complete), !(condition); g_usleep(20 * G_TIME_SPAN_MILLISECOND))         \
    assert_true(g_get_monotonic_time() < end)
static bool complete;

static ShapeStatus status_of(size_t object) {
    Pose pose;
    object_pose(offline_advance(offline, 0)->objects[object], offline->now, &pose);
    return sdf_status(feedback, pose.shapes[0].shape);
}

static bool an_svg_is_being_drawn(void) {
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static bool has_problem(const char *words) {
    g_auto(GStrv) problems = feedback_problems(feedback);
    return problems[0] && strstr(problems[0], words);
}

static void slow_logos_hold_up_nothing_and_end_when_removed(void **state G_GNUC_UNUSED) {
    spawn("flame", "a", "{'type':'image','asset':'slow.svg'}", " ");
    spawn("flame", "b", "{'type':'outline','shape':{'type':'image','asset':'slow.svg'}}", " ");
    spawn("flame", "star", "'star'", " ");
    spawn("flame", "word", WORD("A", 0.5), " ");
    spawn("flame", "bar", "{'type':'image','asset':'bar.svg'}", " ");
    for (size_t quick = 2; quick < 5; quick++) {
        draw_until(status_of(quick).state == SHAPE_READY);
    }
    assert_true(status_of(0).state == SHAPE_PENDING && status_of(1).state == SHAPE_PENDING);
    assert_true(an_svg_is_being_drawn() && !complete);

    say("{'cmd':'remove','name':'a','duration':0}");
    say("{'cmd':'remove','name':'b','duration':0}");
    assert_above(survey(draw_live(0.05, &complete), EVERYWHERE).peak, LIT);
    assert_true(complete);
    draw_until(!an_svg_is_being_drawn());
    assert_false(has_problem(""));
}

static void a_slow_background_gives_way_to_the_next(void **state G_GNUC_UNUSED) {
    set("stage", "'background_image':'slow.svg'");
    draw_until(an_svg_is_being_drawn());
    set("stage", "'background_image':'bar.svg'");
    draw_until(complete);
    assert_above(brightness_at(read_picture(), 0, 0), 0.9);
    assert_false(an_svg_is_being_drawn() || has_problem(""));
}

static void a_failure_is_a_problem_while_it_is_on_stage(void **state G_GNUC_UNUSED) {
    spawn("flame", "a",
          "{'type':'union','shapes':['sphere',{'type':'image','asset':'broken.svg'}]}", " ");
    draw_until(status_of(0).state == SHAPE_FAILED);
    assert_true(has_problem("asset 'broken.svg' is left out: the SVG cannot be drawn"));
    assert_near(status_of(0).high[0], 0.25, 0.01);
    say("{'cmd':'remove','name':'a','duration':0}");
    draw_until(!has_problem(""));

    set("stage", "'background_image':'broken.svg'");
    draw_until(has_problem("the background 'broken.svg' is left out"));
    set("stage", "'background_image':''");
    draw_until(!has_problem(""));
}

static void bounds_are_those_of_what_shows(void **state G_GNUC_UNUSED) {
    for (int kind = 0; kind < SHAPE_STILL_KINDS; kind++) {
        offline = fixture_stage_as((RendererDesc){
            .width = 160, .height = 160, .quality = QUALITY_HIGH, .feedback = feedback});
        g_autofree char *shape = g_strdup_printf(
            "{'type':'%s','position':[0.2,-0.1,0],'scale':0.5}", shape_types[kind].name);
        set("stage", "'camera_distance':50,'ambient':[1,1,1]");
        spawn("solid", "a", shape, "'color':[1,1,1],'mottle':0");
        const Region seen = survey(draw_frame(0), EVERYWHERE).extent;
        const ShapeStatus status = status_of(0);
        const double slack = kind == SHAPE_METABALLS ? 0.3 : 0.04; /* they roam within theirs */
        assert_int_equal(status.state, SHAPE_READY);
        assert_between(seen.left - status.low[0], -0.02, slack);
        assert_between(seen.bottom - status.low[1], -0.02, slack);
        assert_between(status.high[0] - seen.right, -0.02, slack);
        assert_between(status.high[1] - seen.top, -0.02, slack);
        assert_true(status.low[2] < status.high[2]);
    }
}

static void only_a_change_is_counted_and_announced(void **state G_GNUC_UNUSED) {
    draw_frame(0);
    draw_frame(0);
    const uint64_t before = feedback_changes(feedback);
    wakes = 0;
    spawn("flame", "a", INKLESS, " ");
    assert_int_equal(status_of(0).state, SHAPE_PENDING);
    for (int frame = 0; frame < 5; frame++) {
        draw_frame(0.1);
    }
    assert_true(status_of(0).state == SHAPE_READY && status_of(0).high[0] == 0);
    assert_int_equal(feedback_changes(feedback) - before, 1);
    assert_int_equal(wakes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_a_change_is_counted_and_announced, open_stage),
        cmocka_unit_test_setup(slow_logos_hold_up_nothing_and_end_when_removed, open_stage),
        cmocka_unit_test_setup(a_slow_background_gives_way_to_the_next, open_stage),
        cmocka_unit_test_setup(a_failure_is_a_problem_while_it_is_on_stage, open_stage),
        cmocka_unit_test_setup(bounds_are_those_of_what_shows, open_stage),
    };
    const int failures = fixture_run(tests);
    feedback_free(feedback);
    return failures;
}
