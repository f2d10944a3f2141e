/* The picture as a whole: black, sizes, layers and tiers. */
#include "fixture.h"

static void light_a_scene(void) {
    spawn("flame", "fire", BALL(0.25), "'position':[0,-0.4]");
    spawn("smoke", "haze", BALL(0.3), "'position':[0,-0.2,-0.3]");
}

static void an_empty_stage_is_black(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_HIGH);
    set("stage", "'exposure':8,'bloom':4");
    assert_black(draw_frame(1));
    light_a_scene();
    assert_above(survey(draw_frame(2), EVERYWHERE).area, 0.1);
    say("{'cmd':'clear','duration':0}");
    assert_black(draw_frame(0));
}

static void the_dimmers_go_to_exactly_black(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_HIGH);
    light_a_scene();
    const Picture *full = draw_frame(1);
    set("stage", "'brightness':0.5");
    assert_near(survey(draw_frame(0), EVERYWHERE).mean / survey(full, EVERYWHERE).mean, 0.5, 0.02);
    set("stage", "'brightness':0");
    assert_black(draw_frame(0));
    set("stage", "'brightness':1");
    say("{'cmd':'blackout','on':true,'duration':0}");
    assert_black(draw_frame(0));
    say("{'cmd':'blackout','on':false,'duration':0}");
    assert_near(difference(draw_frame(0), full), 0, 0);
}

static void bloom_spreads_light_and_exposure_whitens_it(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_HIGH);
    spawn("flame", "fire", BALL(0.25), EMBER);
    const Region beside = around(0.4, 0, 0.05);
    assert_between(survey(draw_frame(1), beside).mean, 0.003, 0.01);
    set("stage", "'bloom':2");
    assert_above(survey(draw_frame(0), beside).mean, 0.01);
    set("stage", "'bloom':0");
    const Picture *plain = draw_frame(0);
    assert_near(survey(plain, beside).peak, 0, 0);
    set("stage", "'exposure':4");
    const Region middle = around(0, 0, 0.1);
    assert_above(survey(draw_frame(0), middle).rgb[2], survey(plain, middle).rgb[2] + 0.2);
}

static void a_thing_keeps_its_place_at_any_size(void **state G_GNUC_UNUSED) {
    static const int sizes[][2] = {{128, 72}, {101, 57}, {54, 96}, {256, 72}, {900, 601}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        fixture_stage(sizes[i][0], sizes[i][1], QUALITY_HIGH);
        set("stage", "'bloom':0");
        spawn("flame", "fire", BALL(0.2), EMBER ",'position':[0.3,-0.5]");
        const Region found = survey(draw_frame(1), EVERYWHERE).extent;
        assert_near(found.left, 0.1, 0.05);
        assert_near(found.right, 0.5, 0.05);
        assert_near(found.bottom, -0.7, 0.05);
        assert_near(found.top, -0.3, 0.05);
    }
}

static void the_smallest_pictures_are_drawn(void **state G_GNUC_UNUSED) {
    static const int sizes[][2] = {{1, 1}, {2, 3}, {1, 200}, {200, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        fixture_stage(sizes[i][0], sizes[i][1], QUALITY_HIGH);
        assert_black(draw_frame(0));
        light_a_scene();
        spawn("flame", "wall", BLOCK(90, 3, 2), EMBER);
        assert_above(survey(draw_frame(1), EVERYWHERE).peak, LIT);
        assert_true(canvas_is_sound());
    }
}

static void a_resize_leaves_no_trace(void **state G_GNUC_UNUSED) {
    Renderer *renderer = fixture_stage(128, 72, QUALITY_HIGH)->renderer;
    light_a_scene();
    const Picture *before = draw_frame(1);
    assert_true(renderer_resize(renderer, 33, 90, NULL));
    g_autoptr(GError) error = NULL;
    assert_false(renderer_resize(renderer, 1 << 20, 72, &error));
    assert_non_null(strstr(error->message, "too large"));
    assert_true(renderer_resize(renderer, 128, 72, NULL));
    assert_near(difference(draw_frame(0), before), 0, 0);
}

static double red_in_the_middle(void) {
    return survey(draw_frame(0), around(0, 0, 0.12)).rgb[0];
}

static void layers_order_effects(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_HIGH);
    set("stage", "'bloom':0,'exposure':-2");
    spawn("flame", "fire", BALL(0.2), EMBER);
    const double bare = red_in_the_middle();
    spawn("smoke", "haze", BALL(0.5), "'density':1,'color':'#000000','position':[0,-0.6]");
    assert_near(red_in_the_middle(), bare, 0.01);
    set("haze", "'layer':1");
    assert_below(red_in_the_middle(), bare / 2);
    set("fire", "'layer':2");
    assert_near(red_in_the_middle(), bare, 0.01);
}

static void depth_orders_a_layer(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_HIGH);
    spawn("smoke", "red", BALL(0.5), "'density':1,'color':'#ff0000','position':[0,-0.6,0.1]");
    spawn("smoke", "blue", BALL(0.5), "'density':1,'color':'#0000ff','position':[0,-0.6]");
    const double in_front = red_in_the_middle();
    set("red", "'position':[0,-0.6,-0.1]");
    assert_below(red_in_the_middle(), in_front / 2);
    set("red", "'layer':1");
    assert_above(red_in_the_middle(), 0.8 * in_front);
}

static void tiers_keep_size_and_color(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "smoke"};
    const Picture *pictures[QUALITY_TIERS][2];
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_ULTRA; tier++) {
        for (int i = 0; i < 2; i++) {
            fixture_stage(160, 160, tier);
            spawn(effects[i], "a", BALL(0.35), "'position':[0,-0.5],'intensity':%d", 1 + 2 * i);
            pictures[tier][i] = average_frames(3);
        }
    }
    for (Quality tier = QUALITY_LOW; tier < QUALITY_ULTRA; tier++) {
        for (int i = 0; i < 2; i++) {
            const Survey lower = survey(pictures[tier][i], EVERYWHERE);
            const Survey best = survey(pictures[QUALITY_ULTRA][i], EVERYWHERE);
            assert_near(lower.area / best.area, 1, 0.15);
            assert_near(lower.y, best.y, 0.04);
            assert_near(lower.mean / best.mean, 1, 0.1);
            assert_near(lower.rgb[1] / lower.rgb[0], best.rgb[1] / best.rgb[0], 0.03);
            /* The pattern is the same too, or a change of tier would pop. */
            assert_below(difference(pictures[tier][i], pictures[tier + 1][i]), 0.06);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_stage_is_black),
        cmocka_unit_test(the_dimmers_go_to_exactly_black),
        cmocka_unit_test(bloom_spreads_light_and_exposure_whitens_it),
        cmocka_unit_test(a_thing_keeps_its_place_at_any_size),
        cmocka_unit_test(the_smallest_pictures_are_drawn),
        cmocka_unit_test(a_resize_leaves_no_trace),
        cmocka_unit_test(layers_order_effects),
        cmocka_unit_test(depth_orders_a_layer),
        cmocka_unit_test(tiers_keep_size_and_color),
    };
    return fixture_run(tests);
}
