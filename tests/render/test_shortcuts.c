/* What is left out to save time, against the same picture with nothing left out. Most of it is on a
 * fine canvas alone, and so is shown on a tall strip. */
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

static double darkest_at(const Picture *picture, double y) {
    double darkest = 1;
    for (int column = -30; column < 30; column++) {
        darkest = fmin(darkest, brightness_at(picture, 2.0 * column / picture->height, y));
    }
    return darkest;
}

/* Both lie askew to the blocks, and so pass between their scouts. */
static void a_slit_and_a_wire_on_an_even_surface_are_whole(void **state G_GNUC_UNUSED) {
    fixture_stage(150, 1090, QUALITY_LOW);
    set("stage", "'bloom':0,'ambient':'#ffffff'");
    spawn("solid", "plate",
          "{'type':'subtract','shapes':[{'type':'box','size':[0.22,1.6,0.1]},"
          "{'type':'box','size':[0.012,0.6,1],'position':[0,0.4]}]}",
          "'mottle':0,'color':'#ffffff','rotation':[0,0,3]");
    spawn("solid", "wire", BLOCK(0.002, 0.6, 0.002),
          "'color':'#000000','position':[0,-0.4,0.052],'rotation':[0,0,3]");
    const Picture *picture = draw_frame(1);
    const double plate = darkest_at(picture, 0);
    assert_above(plate, LIT);
    for (int row = 100; row < 300; row++) {
        assert_below(darkest_at(picture, 2.0 * row / picture->height), 0.4 * plate);
        assert_below(darkest_at(picture, -2.0 * row / picture->height), 0.75 * plate);
    }
}

/* On a canvas this large, the tiles of the pixels do not line up with those of the scouts. */
static void a_solid_that_has_shrunk_leaves_no_ghost(void **state G_GNUC_UNUSED) {
    fixture_stage(1460, 1460, QUALITY_HIGH);
    set("stage", "'bloom':0,'ambient':'#ffffff'");
    spawn("solid", "plate", BLOCK(1, 1, 0.3), "'position':[0,0]");
    const Picture *growing[4];
    for (int step = 0; step < 4; step++) {
        set("plate", "'scale':%g", 0.1 + 0.1 * step);
        growing[step] = draw_frame(0);
    }
    assert_above(survey(growing[0], EVERYWHERE).area, 0.009);
    for (int step = 2; step >= 0; step--) {
        set("plate", "'scale':%g", 0.1 + 0.1 * step);
        assert_below(largest_change(draw_frame(0), growing[step]), 0.01);
    }
}

static const Picture *fire_behind_a_bar(const char *effect, const char *shape, RendererDesc desc) {
    desc.width = 120;
    desc.height = 1610;
    desc.quality = QUALITY_HIGH;
    fixture_stage_as(desc);
    set("stage", "'shutter':0.006");
    spawn(effect, "a", shape, "'position':[0.2,-0.5]");
    spawn("solid", "bar", BLOCK(1, 0.1, 0.1), "'position':[0,-0.5,0.5]");
    return simulate_and_draw(0.2);
}

static void a_ray_for_two_rows_shows_what_two_do(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "blaze"};
    static const char *const shapes[] = {BALL(0.25), WORD("BB", 0.4)};
    const Picture *halved[G_N_ELEMENTS(effects)];
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        halved[i] = fire_behind_a_bar(effects[i], shapes[i], (RendererDesc){0});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        /* A renderer that takes sub-frames has a ray for every row. */
        const Picture *whole =
            fire_behind_a_bar(effects[i], shapes[i], (RendererDesc){.subframes = true});
        assert_above(survey(whole, EVERYWHERE).area, 0.03);
        assert_between(difference(halved[i], whole), 1e-5, 0.006);
        assert_near(survey(halved[i], EVERYWHERE).y, survey(whole, EVERYWHERE).y, 0.5 * 2 / 1610);
    }
    /* For its passes a blaze is drawn twice. */
    const Picture *twice = fire_behind_a_bar("blaze", shapes[1], (RendererDesc){.passes = true});
    assert_below(largest_change(twice, halved[1]), 0.01);
}

static void char_has_a_ray_for_every_row(void **state G_GNUC_UNUSED) {
    const Picture *live = fire_behind_a_bar("blaze", BALL(0.25), (RendererDesc){0});
    assert_above(survey(live, EVERYWHERE).area, 0.03);
    const Picture *whole =
        fire_behind_a_bar("blaze", BALL(0.25), (RendererDesc){.subframes = true});
    assert_below(largest_change(live, whole), 0.01);
}

/* A blaze is drawn only within the box round its gas and its sources. New sources in two corners
 * make that the whole picture. */
static void the_box_round_a_blaze_cuts_off_none_of_it(void **state G_GNUC_UNUSED) {
    fixture_stage(320, 360, QUALITY_LOW);
    set("stage", "'shutter':0.04,'bloom':0");
    spawn("blaze", "a", BALL(0.08), "'position':[0,-0.3],'jet':[2,4],'smoke':0.5");
    const Region middle = {-0.7, -0.8, 0.7, 0.8};
    const Survey boxed = survey(simulate_and_draw(0.25), middle);
    spawn("blaze", "low", BALL(0.01), "'position':[-0.87,-0.97],'intensity':0.001");
    spawn("blaze", "high", BALL(0.01), "'position':[0.87,0.97],'intensity':0.001");
    assert_above(boxed.area, 0.03);
    assert_near(survey(draw_frame(0), middle).mean / boxed.mean, 1, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_by_the_block_are_those_by_the_pixel),
        cmocka_unit_test(a_slit_and_a_wire_on_an_even_surface_are_whole),
        cmocka_unit_test(a_solid_that_has_shrunk_leaves_no_ghost),
        cmocka_unit_test(a_ray_for_two_rows_shows_what_two_do),
        cmocka_unit_test(char_has_a_ray_for_every_row),
        cmocka_unit_test(the_box_round_a_blaze_cuts_off_none_of_it),
    };
    return fixture_run(tests);
}
