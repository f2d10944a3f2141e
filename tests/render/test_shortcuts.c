/* What is left out on a fine canvas, against the same picture with nothing left out. Each is a tall
 * strip. */
#include "fixture.h"

static const Picture *shaded_props(Quality quality, double opacity) {
    fixture_stage(150, 1090, quality);
    set("stage", "'camera_tilt':25,'bloom':0");
    spawn("torch", "lamp", BALL(0.02), "'position':[0.9,0.1,0.5],'intensity':3");
    spawn("solid", "floor", BLOCK(4, 0.1, 4), "'position':[0,-0.7]");
    spawn("solid", "wall", BLOCK(4, 3, 0.1), "'position':[0,0,-0.5]");
    spawn("solid", "caster", BALL(0.15), "'position':[0.42,0,0]");
    spawn("solid", "wire", BLOCK(0.003, 1.2, 0.003), "'position':[-0.05,0,0.1]");
    spawn("solid", "pane", BLOCK(0.1, 0.9, 0.02), "'position':[0.06,0.1,0.6],'intensity':%g",
          opacity);
    return draw_frame(1);
}

static void shadows_by_the_block_are_those_by_the_pixel(void **state G_GNUC_UNUSED) {
    const Picture *solid = shaded_props(QUALITY_HIGH, 1);
    const Picture *fading = shaded_props(QUALITY_HIGH, 0.3);
    say("{'cmd':'remove','name':'caster','duration':0}");
    assert_above(difference(draw_frame(0), fading), 0.03);
    assert_below(difference(solid, shaded_props(QUALITY_ULTRA, 1)), 0.003);
    assert_below(difference(fading, shaded_props(QUALITY_ULTRA, 0.3)), 0.003);
}

/* A renderer that takes sub-frames has a ray for every row. */
static const Picture *fire_behind_a_bar(const char *effect, bool subframes) {
    fixture_stage_as((RendererDesc){
        .width = 120, .height = 1610, .quality = QUALITY_HIGH, .subframes = subframes});
    set("stage", "'shutter':0.006");
    spawn(effect, "a", BALL(0.25), "'position':[0.2,-0.5]");
    spawn("solid", "bar", BLOCK(1, 0.1, 0.1), "'position':[0,-0.5,0.5]");
    return simulate_and_draw(0.2);
}

static void a_ray_for_two_rows_shows_what_two_do(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "blaze"};
    const Picture *halved[G_N_ELEMENTS(effects)];
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        halved[i] = fire_behind_a_bar(effects[i], false);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        const Picture *whole = fire_behind_a_bar(effects[i], true);
        assert_above(survey(whole, EVERYWHERE).area, 0.03);
        assert_between(difference(halved[i], whole), 1e-5, 0.006);
        assert_near(survey(halved[i], EVERYWHERE).y, survey(whole, EVERYWHERE).y, 0.5 * 2 / 1610);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_by_the_block_are_those_by_the_pixel),
        cmocka_unit_test(a_ray_for_two_rows_shows_what_two_do),
    };
    return fixture_run(tests);
}
