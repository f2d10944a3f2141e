/* An object at rest keeps its actor from frame to frame. Whatever then happens, the picture must be
 * that of actors made afresh. */
#include "core/touch.h"
#include "fixture.h"
#include "render/frame/draw_list.h"

extern const Effect flame_effect;

static const double FRAME = 0.1;

static Inputs inputs;
static Offline *offline;

static void start(const char *height) {
    offline = fixture_stage_as((RendererDesc){
        .width = 96, .height = 54, .quality = QUALITY_LOW, .inputs = &inputs, .flashing = true});
    spawn("flame", "a", BALL(0.2), "'position':[-1,-0.3],'height':%s", height);
    spawn("flame", "b", BLOCK(0.4, 0.2, 0.2), "'position':[0,-0.3],'sparks':0.5");
    spawn("torch", "c", BALL(0.05), "'position':[0.7,-0.5],'sparks':0.5");
    spawn("solid", "d", BALL(0.2), "'position':[1.3,0,-0.3],'glow':1");
    play_frames(3 * FRAME, 1 / FRAME);
}

/* A look at the start of time ends every rest. */
static const Picture *draw_afresh(void) {
    renderer_poll(offline->renderer, offline_advance(offline, 0), 0);
    return draw_frame(0);
}

static void assert_as_if_afresh(double seconds) {
    const Picture *kept = play_frames(seconds, 1 / FRAME);
    assert_above(survey(kept, EVERYWHERE).peak, LIT);
    assert_memory_equal(kept->rgba, draw_afresh()->rgba, 4 * (size_t)kept->width * kept->height);
}

static void a_command_ends_a_rest(void **state G_GNUC_UNUSED) {
    static const char *const commands[] = {
        "'ping'",
        "'set','name':'a','params':{'core_color':'blue','sparks':1,'smoke':1}",
        "'set','name':'*','params':{'intensity':0.5,'speed':2,'scale':1.3},'duration':0.7",
        "'set','name':'a','params':{'position':[0.1,-0.3,0.5],'layer':1}",
        "'set','name':'stage','params':{'camera_orbit':30},'duration':0.7",
        "'set','name':'stage','params':{'camera_zoom':1.4}",
        "'set','name':'stage','params':{'camera_target':[0.3,0.1]}",
        "'set','name':'stage','params':{'camera_tilt':20,'camera_distance':3,'wind':[1,0]}",
        "'modulate','name':'stage','param':'camera_zoom','signal':{'type':'sine'},'amount':0.5",
        "'modulate','name':'b','param':'height','signal':{'type':'sine'},'amount':2",
        "'morph','name':'a','shape':'torus','duration':0.7",
        "'steer','name':'*','point':[1,1],'hold':0.6",
        "'move','name':'c','path':[[0,0],[-1,0]],'duration':0.7",
        "'burst','name':'a'",
        "'douse','name':'c'",
        "'remove','name':'a'",
        "'remove','name':'a','duration':0.7",
        "'spawn','effect':'flame','name':'a','replace':true,'duration':0,'lifetime':0.9",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        start("1.4");
        say("{'cmd':%s}", commands[i]);
        assert_as_if_afresh(0.4);
        assert_as_if_afresh(0.8);
    }
}

static void a_touch_ends_a_rest(void **state G_GNUC_UNUSED) {
    start("1.4");
    const Gesture hand = {.fingers = {.points = {{{0, 0.5f}}}, .count = 1}, .strength = 2};
    scene_touch(offline->scene, (const Gesture *[]){&hand}, 1, offline->now);
    assert_as_if_afresh(0.4);
}

static void a_new_scene_owes_nothing_to_the_last(void **state G_GNUC_UNUSED) {
    start("1");
    start("3");
    assert_as_if_afresh(FRAME);
}

static void what_a_signal_has_hurried_stays_ahead(void **state G_GNUC_UNUSED) {
    start("1.4");
    signal_bus_feed(inputs.bus, "beat", (SignalSample){offline->now, TIME_NEVER, 1});
    say("{'cmd':'modulate','name':'a','param':'speed','signal':'beat','amount':2}");
    assert_as_if_afresh(0.4);
    say("{'cmd':'modulate','name':'a','signal':null}");
    assert_as_if_afresh(0.4);
}

static uint64_t rest_at(DrawList *draw_list, Time now) {
    draw_list_begin_frame(draw_list, now);
    draw_list_gather(draw_list, offline_advance(offline, 0), NULL, now);
    size_t count = 0;
    const Actor *const *actors = draw_list_of(draw_list, &flame_effect.type, &count);
    assert_int_equal(count, 2);
    return actors[0]->pose.rest;
}

static void a_rest_does_not_reach_into_the_past(void **state G_GNUC_UNUSED) {
    start("1.4");
    say("{'cmd':'set','name':'a','params':{'height':3},'duration':1}");
    const Time later = offline->now + 2 * TIME_SECOND;
    DrawList *draw_list = draw_list_new(NULL, NULL);
    rest_at(draw_list, later);
    const uint64_t rest = rest_at(draw_list, later);
    assert_int_not_equal(rest, 0);
    assert_int_equal(rest_at(draw_list, later + TIME_SECOND), rest);
    assert_int_equal(rest_at(draw_list, offline->now + TIME_SECOND / 2), 0);
    draw_list_free(draw_list);
}

static void a_shape_that_stands_in_is_not_kept(void **state G_GNUC_UNUSED) {
    start("1.4");
    say("{'cmd':'morph','name':'a','shape':" WORD("REST", 0.4) ",'duration':0}");
    /* These pass too quickly for its grid to be made. */
    for (int i = 0; i < 3; i++) {
        renderer_poll(offline->renderer, offline_advance(offline, 0.01), offline->now);
    }
    for (bool complete = false; !complete;) {
        draw_live(0.01, &complete);
    }
    assert_as_if_afresh(0.5);
}

int main(void) {
    inputs.bus = signal_bus_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_ends_a_rest),
        cmocka_unit_test(a_touch_ends_a_rest),
        cmocka_unit_test(a_new_scene_owes_nothing_to_the_last),
        cmocka_unit_test(what_a_signal_has_hurried_stays_ahead),
        cmocka_unit_test(a_rest_does_not_reach_into_the_past),
        cmocka_unit_test(a_shape_that_stands_in_is_not_kept),
    };
    const int failures = fixture_run(tests);
    signal_bus_free(inputs.bus);
    return failures;
}
