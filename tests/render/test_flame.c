/* How a flame looks and moves. */
#include "fixture.h"
#include "look.h"

static const double FRAME = 1 / 60.0;

static void bare_stage(int width, int height) {
    fixture_stage(width, height, QUALITY_HIGH);
    set("stage", "'bloom':0");
}

static void it_stands_above_its_shape(void **state G_GNUC_UNUSED) {
    bare_stage(96, 96);
    spawn("flame", "a", BALL(0.25), "'position':[0,-0.4]");
    const Picture *picture = average_frames(6);
    const Survey whole = survey(picture, EVERYWHERE);
    assert_near(whole.x, 0, 0.04);
    assert_near(whole.extent.bottom, -0.65, 0.06);
    assert_above(whole.extent.top, 0.05);

    const Survey body = survey(picture, around(0, -0.35, 0.1));
    const Survey tips = survey(picture, (Region){-1, 0, 1, 1});
    assert_above(body.rgb[0], body.rgb[1]);
    assert_above(body.rgb[1], body.rgb[2]);
    assert_below(tips.rgb[1] / tips.rgb[0], body.rgb[1] / body.rgb[0]);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Now and then the pattern changes so much in two frames that the wrong part of it is matched. */
static double median_rise(void) {
    double rises[15];
    for (size_t i = 0; i < G_N_ELEMENTS(rises); i++) {
        const Picture *before = draw_frame(0.3);
        rises[i] = pattern_rise(before, draw_frame(2 * FRAME), (Region){-0.4, -0.3, 0.4, 0.6}, 0.2);
    }
    qsort(rises, G_N_ELEMENTS(rises), sizeof rises[0], by_value);
    return rises[G_N_ELEMENTS(rises) / 2];
}

static void its_pattern_climbs_at_its_speed(void **state G_GNUC_UNUSED) {
    bare_stage(96, 160);
    spawn("flame", "a", BALL(0.35), "'position':[0,-0.55]");
    const double usual = median_rise();
    assert_above(usual, 0.02);
    set("a", "'speed':0.5");
    assert_near(median_rise() / usual, 0.5, 0.2);
    set("a", "'speed':0");
    const Picture *frozen = draw_frame(0);
    assert_near(difference(frozen, draw_frame(5)), 0, 0);
}

static void it_leans_to_a_point_on_any_side(void **state G_GNUC_UNUSED) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
        const double x = cos(degrees * G_PI / 180);
        const double y = sin(degrees * G_PI / 180);
        bare_stage(80, 80);
        spawn("flame", "a", BALL(0.18), "'seed':%d", degrees);
        say("{'cmd':'steer','name':'a','point':[%f,%f],'strength':1}", x, y);
        draw_frame(2);
        const Picture *picture = average_frames(4);
        const Survey whole = survey(picture, EVERYWHERE);
        const double along = whole.x * x + whole.y * y;
        assert_above(along, 0.06);
        assert_below(fabs(whole.x * y - whole.y * x), 0.7 * along);
        /* The root is still where the shape is, and nothing burns behind it. */
        assert_above(brightness_at(picture, -0.1 * x, -0.1 * y), LIT);
        assert_below(brightness_at(picture, -0.33 * x, -0.33 * y), LIT);
    }
}

static void it_is_repelled_and_recovers(void **state G_GNUC_UNUSED) {
    bare_stage(80, 80);
    spawn("flame", "a", BALL(0.18), "'seed':1");
    say("{'cmd':'steer','name':'a','point':[0.8,0],'strength':-1}");
    draw_frame(2);
    assert_below(survey(average_frames(4), EVERYWHERE).x, -0.1);
    say("{'cmd':'steer','name':'a','point':null}");
    draw_frame(2);
    assert_near(survey(average_frames(4), EVERYWHERE).x, 0, 0.03);
}

static void wind_leans_it_about_45_degrees(void **state G_GNUC_UNUSED) {
    for (int wind = -1; wind <= 1; wind += 2) {
        bare_stage(80, 80);
        spawn("flame", "a", BALL(0.2), "'height':2.5");
        set("stage", "'wind':[%d,0]", wind);
        const Survey whole = survey(average_frames(4), EVERYWHERE);
        assert_near(atan2(whole.x, whole.y) * 180 / G_PI, 45 * wind, 15);
    }
}

/* The flame is frozen, so that all that moves is the lean. */
static void it_follows_a_dragged_point_smoothly(void **state G_GNUC_UNUSED) {
    bare_stage(80, 80);
    spawn("flame", "a", BALL(0.2), "'speed':0");
    say("{'cmd':'steer','name':'a','point':[-0.9,0.5],'strength':1}");
    const double start = survey(draw_frame(2), EVERYWHERE).x;
    double before = start;
    for (int frame = 0; frame < 60; frame++) {
        if (frame % 12 == 0 && frame < 36) {
            const int jumps = 1 + frame / 12;
            say("{'cmd':'steer','name':'a','point':[%f,0.5],'strength':1}", -0.9 + 0.6 * jumps);
        }
        const double x = survey(draw_frame(FRAME), EVERYWHERE).x;
        assert_between(x - before, -0.005, 0.02);
        before = x;
    }
    assert_above(before - start, 0.15);
}

static void ignition_spreads_at_full_brightness(void **state G_GNUC_UNUSED) {
    bare_stage(160, 64);
    say("{'cmd':'spawn','effect':'flame','shape':" BLOCK(3, 0.3, 0.3) ",'duration':4}");
    Survey steps[4];
    for (int i = 0; i < 4; i++) {
        steps[i] = survey(draw_frame(1), EVERYWHERE);
    }
    for (int i = 0; i < 3; i++) {
        assert_near(steps[i].extent.left, -1.5, 0.15);
        assert_below(steps[i].extent.right, steps[i + 1].extent.right - 0.15);
        assert_near(steps[i].lit_mean / steps[3].lit_mean, 1, 0.2);
    }
}

static void dying_shrinks_at_full_brightness(void **state G_GNUC_UNUSED) {
    bare_stage(96, 96);
    spawn("flame", "a", BALL(0.35), "'speed':0,'position':[0,-0.4]");
    const Survey whole = survey(draw_frame(1), EVERYWHERE);
    say("{'cmd':'remove','name':'a','duration':4}");
    double area = whole.area;
    for (int i = 0; i < 3; i++) {
        const Survey left = survey(draw_frame(0.9), EVERYWHERE);
        assert_between(left.area / area, 0.05, 0.9);
        assert_above(left.peak, 0.8 * whole.peak);
        area = left.area;
    }
    assert_below(survey(draw_frame(1.25), EVERYWHERE).area, 0.01 * whole.area);
    assert_black(draw_frame(0.1));
}

static void turning_shows_its_depth(void **state G_GNUC_UNUSED) {
    bare_stage(96, 96);
    spawn("flame", "a", BLOCK(0.2, 0.5, 1.4), EMBER);
    assert_near(survey(draw_frame(0), EVERYWHERE).extent.right, 0.11, 0.04);
    set("a", "'rotation':[0,90,0]");
    assert_near(survey(draw_frame(0), EVERYWHERE).extent.right, 0.71, 0.04);

    /* The end that is nearer looks larger. */
    set("a", "'rotation':[0,30,0],'scale':2");
    const Region found = survey(draw_frame(0), EVERYWHERE).extent;
    assert_above(found.right, -found.left + 0.15);
}

/* A box that cut the plume would leave a bright, straight edge where the light ends. */
static double edge_length(const Picture *picture, double x0, double y0, double x1, double y1) {
    return survey(picture, (Region){x0, y0, x1, y1}).area / (2.0 / picture->height);
}

static void no_box_cuts_a_wild_flame(void **state G_GNUC_UNUSED) {
    const double pixel = 2.0 / 128;
    bare_stage(128, 128);
    spawn("flame", "a", BALL(0.25), "'turbulence':3,'detail':2,'tongues':0,'position':[0,-0.4]");
    for (int i = 0; i < 20; i++) {
        const Picture *picture = draw_frame(0.23);
        const Region box = survey(picture, EVERYWHERE).extent;
        assert_below(edge_length(picture, box.left, -1, box.left + pixel, 1), 0.25);
        assert_below(edge_length(picture, box.right - pixel, -1, box.right, 1), 0.25);
        assert_below(edge_length(picture, -1, box.top - pixel, 1, box.top), 0.2);
    }
}

static void the_frame_only_crops_it(void **state G_GNUC_UNUSED) {
    Survey strips[2];
    for (int i = 0; i < 2; i++) {
        bare_stage(96 + 96 * i, 96);
        spawn("flame", "a", BALL(0.3), "'position':[-1.35,-0.4],'turbulence':2");
        set("stage", "'wind':[2,0]");
        strips[i] = survey(average_frames(3), (Region){-1, -1, -0.94, 1});
    }
    assert_above(strips[1].area, 0.01);
    assert_near(strips[0].mean / strips[1].mean, 1, 0.03);
}

static void a_tiny_flame_still_shows(void **state G_GNUC_UNUSED) {
    bare_stage(101, 101);
    spawn("flame", "a", BALL(0.024), "'seed':0");
    for (int frame = 0; frame < 10; frame++) {
        assert_above(survey(draw_frame(0.3), EVERYWHERE).peak, LIT);
    }
}

static void nothing_behind_the_eye_is_seen(void **state G_GNUC_UNUSED) {
    bare_stage(64, 64);
    spawn("flame", "a", BALL(0.3), "'position':[0,0,7]");
    assert_black(draw_frame(1));
    /* This wall stands just behind the eye, and only its bounds reach in front. */
    spawn("flame", "b", BLOCK(40, 40, 20), "'turbulence':0.3,'position':[0,0,17]");
    assert_black(draw_frame(1));
}

static void gas_burns_out_under_an_arm(void **state G_GNUC_UNUSED) {
    static const char *const letters[] = {WORD("F", 0.6), WORD("E", 0.6)};
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++) {
        bare_stage(96, 200);
        spawn("flame", "a", letters[i], "'seed':1");
        const Picture *picture = average_frames(8);
        const double arm = survey(picture, (Region){0.02, -0.02, 0.14, 0.03}).mean;
        assert_below(survey(picture, (Region){0.02, 0.11, 0.14, 0.15}).mean, 0.15 * arm);
    }
}

static void a_notch_stays_open(void **state G_GNUC_UNUSED) {
    for (int scale = 1; scale <= 2; scale++) {
        bare_stage(128, 160);
        spawn("flame", "a", "'heart'", "'scale':%f", 0.7 * scale);
        const Picture *picture = average_frames(8);
        const double y = 0.38 * 0.7 * scale;
        const double lobe = survey(picture, around(0.25 * 0.7 * scale, y, 0.03)).mean;
        assert_below(survey(picture, around(0, y, 0.015)).mean, 0.25 * lobe);
    }
}

static void fine_print_is_bright(void **state G_GNUC_UNUSED) {
    bare_stage(200, 360);
    spawn("flame", "a", WORD("minimum", 0.14), "'seed':1");
    Look look = {0};
    look_add(&look, draw_frame(1), (Region){-1, -0.08, 1, 0.02});
    assert_below(look.dark / look.pixels, 0.3);
}

/* Noise finer than the pixels would leave each frame unlike the last. */
static void thin_strokes_do_not_glitter_at_low(void **state G_GNUC_UNUSED) {
    fixture_stage(240, 360, QUALITY_LOW);
    set("stage", "'bloom':0");
    spawn("flame", "a", WORD("minimum", 0.14), "'flicker':0");
    const Picture *before = draw_frame(1);
    assert_below(difference(before, draw_frame(2 * FRAME)), 0.09);
}

static void a_tall_plume_of_a_thin_shape_has_no_bars(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 400, QUALITY_LOW);
    set("stage", "'bloom':0,'shutter':0");
    spawn("flame", "a", BLOCK(0.5, 0.06, 0.3), EMBER ",'position':[0,-0.8]");
    set("a", "'height':8");
    const Picture *picture = draw_frame(1);
    double regained = 0;
    for (int i = 0; i < 80; i++) {
        const double y = -0.6 + 0.01 * i;
        regained += fmax(brightness_at(picture, 0, y + 0.01) - brightness_at(picture, 0, y), 0);
    }
    assert_above(brightness_at(picture, 0, -0.4), LIT);
    assert_below(regained, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_above_its_shape),
        cmocka_unit_test(its_pattern_climbs_at_its_speed),
        cmocka_unit_test(it_leans_to_a_point_on_any_side),
        cmocka_unit_test(it_is_repelled_and_recovers),
        cmocka_unit_test(wind_leans_it_about_45_degrees),
        cmocka_unit_test(it_follows_a_dragged_point_smoothly),
        cmocka_unit_test(ignition_spreads_at_full_brightness),
        cmocka_unit_test(dying_shrinks_at_full_brightness),
        cmocka_unit_test(turning_shows_its_depth),
        cmocka_unit_test(no_box_cuts_a_wild_flame),
        cmocka_unit_test(the_frame_only_crops_it),
        cmocka_unit_test(a_tiny_flame_still_shows),
        cmocka_unit_test(nothing_behind_the_eye_is_seen),
        cmocka_unit_test(gas_burns_out_under_an_arm),
        cmocka_unit_test(a_notch_stays_open),
        cmocka_unit_test(fine_print_is_bright),
        cmocka_unit_test(thin_strokes_do_not_glitter_at_low),
        cmocka_unit_test(a_tall_plume_of_a_thin_shape_has_no_bars),
    };
    return fixture_run(tests);
}
