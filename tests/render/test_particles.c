/* Torches, sparks, and the sparks and smoke that follow a fire. */
#include "fixture.h"

#define STILL "'turbulence':0,'flicker':0"
/* Sparks that stay where they are born. */
#define HANGING STILL ",'jet':[0,0],'spread':0,'lift':0,'size':0.02"

static Offline *stage(void) {
    Offline *offline = fixture_stage(192, 108, QUALITY_HIGH);
    set("stage", "'bloom':0");
    return offline;
}

static Survey whole(double seconds) {
    return survey(draw_frame(seconds), EVERYWHERE);
}

static double width_of(Survey seen) {
    return seen.extent.right - seen.extent.left;
}

static void a_torch_fills_its_own_bounds_in_its_own_colour(void **state G_GNUC_UNUSED) {
    stage();
    spawn("torch", "a", BALL(0.01), STILL ",'position':[-0.8,-0.7],'height':1.4,'width':0.4");
    spawn("torch", "b", BALL(0.01),
          STILL ",'position':[0.8,-0.7],'height':0.6,'width':0.2,'color':'#2060ff'");
    const Picture *picture = draw_frame(1);
    const Survey tall = survey(picture, around(-1, 0, 1));
    const Survey small = survey(picture, around(1, 0, 1));
    assert_near(tall.extent.top, 0.7, 0.2);
    assert_near(small.extent.top, -0.1, 0.1);
    assert_near(width_of(tall), 0.4, 0.07);
    assert_near(width_of(small), 0.2, 0.05);
    assert_above(tall.rgb[0], tall.rgb[2]);
    assert_above(small.rgb[2], small.rgb[0]);
}

static void a_torch_leans_with_steer_and_wind(void **state G_GNUC_UNUSED) {
    stage();
    spawn("torch", "a", BALL(0.06), STILL ",'position':[0,-0.5]");
    assert_near(whole(1).x, 0, 0.03);
    set("stage", "'wind':[-1,0]");
    assert_below(whole(1).x, -0.1);
    set("stage", "'wind':[0,0]");
    say("{'cmd':'steer','name':'a','point':[1.5,0]}");
    const Picture *steered = draw_frame(1);
    assert_above(survey(steered, EVERYWHERE).x, 0.15);
    assert_above(brightness_at(steered, 0, -0.5), 0.9);
}

static void a_candle_is_white_within_a_warm_rim_over_a_blue_root(void **state G_GNUC_UNUSED) {
    stage();
    say("{'cmd':'spawn','effect':'torch','preset':'candle','params':{'position':[0,-0.7],"
        "'scale':5}}");
    const Picture *picture = draw_frame(1);
    const Survey flame = survey(picture, EVERYWHERE);
    const Survey rim = survey(picture, around(0, flame.extent.top - 0.04, 0.02));
    const Survey root = survey(picture, around(0, -0.6, 0.03));
    assert_above(survey(picture, around(0, 0, 0.05)).rgb[2], 0.9);
    assert_above(rim.rgb[0], 2 * rim.rgb[2]);
    assert_between(root.rgb[2], 1.5 * root.rgb[0], 0.7);
    assert_between(difference(picture, draw_frame(0.5)), 1e-4, 0.1);
}

/* Each takes "a" from x = -1 to 1 in a second. */
static void by_move(Offline *offline) {
    say("{'cmd':'move','name':'a','path':[[-1,-0.5],[1,-0.5]],'duration':1}");
    offline_advance(offline, 1);
}

static void by_fade(Offline *offline) {
    say("{'cmd':'set','name':'a','params':{'position':[1,-0.5]},'duration':1}");
    offline_advance(offline, 1);
}

static void by_finger(Offline *offline) {
    for (int i = 1; i <= 60; i++) {
        offline_advance(offline, 1.0 / 60);
        set("a", "'position':[%f,-0.5]", i / 30.0 - 1);
    }
}

static void a_torch_trails_and_sparks_stay_behind(void **state G_GNUC_UNUSED) {
    void (*const ways[])(Offline *) = {by_move, by_fade, by_finger};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Offline *offline = stage();
        spawn("torch", "a", BALL(0.06), STILL ",'position':[-1,-0.5]");
        offline_advance(offline, 5);
        ways[i](offline);
        const Picture *picture = draw_frame(0);
        assert_above(brightness_at(picture, 1, -0.5), 0.9);
        assert_below(survey(picture, EVERYWHERE).extent.left, 0.45);
        assert_near(whole(1).x, 1, 0.03);

        offline = stage();
        spawn("sparks", "a", BALL(0.01), HANGING ",'position':[-1,-0.5],'lifetime':6");
        offline_advance(offline, 5);
        ways[i](offline);
        const Picture *laid = draw_frame(0);
        const Region middle = around(0, -0.5, 0.5);
        assert_above(survey(laid, middle).area, 0.01);
        assert_near(survey(draw_frame(0.31), middle).x, survey(laid, middle).x, 0.02);
        assert_near(whole(7).x, 1, 0.02);
    }
}

static void changing_a_pace_after_a_month_makes_no_jump(void **state G_GNUC_UNUSED) {
    static const char *const changes[][2] = {
        {"torch", "'scroll':5"}, {"torch", "'lifetime':2"}, {"sparks", "'lifetime':2.5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        stage();
        spawn(changes[i][0], "a", BALL(0.06), "'position':[0,-0.5]");
        const Picture *before = draw_frame(30 * 86400.0);
        say("{'cmd':'set','name':'a','params':{%s},'duration':1}", changes[i][1]);
        assert_below(difference(before, draw_frame(0.001)), 0.1);
    }
}

static void sparks_leave_the_shape_and_not_its_box(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", "{'type':'torus','radius':0.7,'thickness':0.1}",
          HANGING ",'position':[0,0],'count':2000");
    const Picture *picture = draw_frame(1);
    assert_near(width_of(survey(picture, EVERYWHERE)), 1.5, 0.1);
    assert_between(survey(picture, around(0, 0, 0.4)).peak, 0, 0);
    assert_between(survey(picture, around(0.7, 0.7, 0.08)).peak, 0, 0);
}

static void sparks_redden_as_they_rise_and_follow_a_steer(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BALL(0.2), "'position':[0,-0.8],'size':0.012");
    const Picture *picture = average_frames(4);
    const Survey young = survey(picture, (Region){-1, -1, 1, -0.5});
    const Survey old = survey(picture, (Region){-1, 0.2, 1, 1});
    assert_below(old.rgb[1] / old.rgb[0], 0.85 * young.rgb[1] / young.rgb[0]);
    say("{'cmd':'steer','name':'a','point':[1.4,0]}");
    assert_above(whole(1).x, 0.3);
}

static void a_frozen_cloud_holds_still_as_the_camera_goes_round(void **state G_GNUC_UNUSED) {
    stage();
    set("stage", "'camera_distance':50");
    spawn("sparks", "a", BALL(0.2), "'position':[0.5,-0.7],'speed':0,'count':40,'size':0.03");
    const Survey front = whole(1);
    set("stage", "'camera_orbit':180,'camera_target':[0.2,0]");
    const Survey back = whole(0);
    assert_near(back.extent.left, 0.2 - front.extent.right, 0.04);
    assert_near(back.extent.right, 0.2 - front.extent.left, 0.04);
    assert_near(back.x, 0.2 - front.x, 0.02);
}

static double streak_length(double speed) {
    stage();
    spawn("sparks", "a", BALL(0.001),
          STILL ",'position':[-1.5,0],'count':0.7,'lifetime':1,'jet':[%f,0],'spread':0,'lift':0,"
                "'drag':0.1,'streak':0.1,'size':0.03",
          speed);
    double longest = 0;
    for (int i = 0; i < 5; i++) {
        longest = fmax(longest, width_of(whole(0.2)));
    }
    return longest;
}

static void a_faster_spark_draws_a_longer_streak(void **state G_GNUC_UNUSED) {
    assert_between(streak_length(0.2), 0.01, 0.1);
    assert_between(streak_length(3), 0.15, 0.4);
}

static void a_slow_spark_is_round(void **state G_GNUC_UNUSED) {
    fixture_stage(400, 400, QUALITY_HIGH);
    set("stage", "'bloom':0");
    spawn("sparks", "a", BALL(0.001),
          STILL ",'position':[0,0],'count':0.7,'lifetime':1,'jet':[0,0],'spread':0,'lift':0,"
                "'size':0.05,'scale':3,'intensity':10");
    Survey largest = {0};
    for (int i = 0; i < 6; i++) {
        const Survey next = whole(0.2);
        largest = next.area > largest.area ? next : largest;
    }
    const double height = largest.extent.top - largest.extent.bottom;
    assert_near(largest.area / (width_of(largest) * height), G_PI / 4, 0.07);
}

static void a_streak_is_pointed_at_both_ends(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BALL(0.001),
          STILL ",'position':[-1.5,0],'count':0.7,'lifetime':1,'jet':[3,0],'spread':0,'lift':0,"
                "'drag':0.1,'streak':0.3,'size':0.05,'scale':3");
    const Picture *longest = draw_frame(0.2);
    for (int i = 0; i < 5; i++) {
        const Picture *next = draw_frame(0.2);
        const bool longer = survey(next, EVERYWHERE).area > survey(longest, EVERYWHERE).area;
        longest = longer ? next : longest;
    }
    const Region streak = survey(longest, EVERYWHERE).extent;
    const double tenth = (streak.right - streak.left) / 10;
    double areas[10];
    for (int i = 0; i < 10; i++) {
        const double left = streak.left + i * tenth;
        areas[i] = survey(longest, (Region){left, -1, left + tenth, 1}).area;
    }
    assert_below(areas[0], 0.6 * areas[6]);
    assert_below(areas[9], 0.6 * areas[6]);
}

static void a_burst_opens_at_its_point_and_dies(void **state G_GNUC_UNUSED) {
    static const char *const effects[][2] = {
        {"sparks", "'count':0"}, {"torch", "'seed':0"}, {"flame", "'seed':0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        stage();
        spawn(effects[i][0], "a", BALL(0.2), "'position':[-9,0],%s", effects[i][1]);
        assert_black(draw_frame(1));
        say("{'cmd':'burst','name':'a','point':[0.5,-0.3]}");
        const Survey young = whole(0.08);
        assert_near(young.x, 0.5, 0.1);
        assert_above(width_of(whole(0.3)), 2 * width_of(young));
        assert_black(draw_frame(3));
    }
}

/* How far the light of the brightest of a burst's eight sectors stands above their mean. */
static double lopsidedness(double turbulence) {
    double sum = 0;
    for (int seed = 1; seed <= 4; seed++) {
        stage();
        spawn("sparks", "a", BALL(0.01),
              "'position':[0,0],'count':0,'lift':0,'jet':[0,0],'turbulence':%g,'seed':%d",
              turbulence, seed);
        say("{'cmd':'burst','name':'a','strength':4}");
        const Picture *picture = draw_frame(0.2);
        double brightest = 0, mean = 0;
        for (int sector = 0; sector < 8; sector++) {
            const double turn = sector * G_PI_4;
            const double light =
                survey(picture, around(0.5 * cos(turn), 0.5 * sin(turn), 0.15)).mean;
            brightest = fmax(brightest, light);
            mean += light / 8;
        }
        sum += brightest / mean / 4;
    }
    return sum;
}

static void a_burst_is_an_even_shell_only_in_calm_air(void **state G_GNUC_UNUSED) {
    assert_below(lopsidedness(0.06), 1.12);
    assert_above(lopsidedness(0.4), 1.2);
}

static void a_frozen_burst_hangs_in_the_air(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BALL(0.1), "'count':0");
    say("{'cmd':'burst','name':'a'}");
    const Picture *thrown = draw_frame(0.4);
    set("a", "'speed':0");
    assert_above(survey(thrown, EVERYWHERE).area, 0.02);
    assert_below(difference(thrown, draw_frame(60)), 1e-3);
}

static void sparks_and_smoke_follow_every_fire(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "blaze", "torch"};
    const Region above = {0, 0.4, 1.7, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        stage();
        spawn(effects[i], "a", BALL(0.25), "'position':[0.8,-0.8],'height':0.7,'smoke':0");
        const Picture *plain = draw_frame(0.1);
        assert_between(survey(plain, above).peak, 0, 0);
        set("a", "'sparks':1");
        assert_above(largest_change(plain, draw_frame(0)), 0.2);
        if (!g_str_equal(effects[i], "blaze")) {
            set("a", "'sparks':0,'smoke':1");
            assert_above(survey(draw_frame(0), above).mean, 0.002);
        }
        say("{'cmd':'remove','name':'a'}");
        assert_between(survey(draw_frame(0), above).peak, 0, 0);
    }
}

static void a_prop_hides_them_only_from_in_front(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"torch", "sparks"};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        stage();
        spawn("solid", "wall", BLOCK(4, 4, 0.1), "'position':[0,0,1.5],'color':'#000000'");
        spawn(effects[i], "a", BALL(0.06), "'position':[0,-0.5]");
        assert_near(whole(1).area, 0, 0);
        set("wall", "'position':[0,0,-1.5]");
        assert_above(whole(0).area, 0.02);
    }
}

static void crowds_are_all_drawn_and_a_million_leave_a_few_alone(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_LOW);
    spawn("sparks", "few", BALL(0.1), HANGING ",'position':[1.3,0],'count':20");
    set("stage", "'bloom':0");
    const double alone = survey(draw_frame(1), around(1.3, 0, 0.3)).mean;
    spawn("sparks", "many", BALL(0.001), HANGING ",'position':[-1,0],'count':1e6,'intensity':10");
    const Picture *picture = draw_frame(0);
    assert_near(survey(picture, around(1.3, 0, 0.3)).mean, alone, 0.1 * alone);
    assert_above(brightness_at(picture, -1, 0), 0.99);

    say("{'cmd':'clear'}");
    for (int i = 0; i < 1024; i++) {
        const div_t place = div(i, 32);
        say("{'cmd':'spawn','effect':'torch','params':{'position':[%f,%f],'scale':0.15}}",
            place.rem / 20.0 - 0.8, place.quot / 20.0 - 0.8);
    }
    picture = draw_frame(1);
    for (int i = 0; i < 64; i++) {
        const div_t place = div(i, 8);
        assert_above(brightness_at(picture, place.rem * 0.2 - 0.7, place.quot * 0.2 - 0.7), LIT);
    }
    assert_true(canvas_is_sound());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_torch_fills_its_own_bounds_in_its_own_colour),
        cmocka_unit_test(a_torch_leans_with_steer_and_wind),
        cmocka_unit_test(a_candle_is_white_within_a_warm_rim_over_a_blue_root),
        cmocka_unit_test(a_torch_trails_and_sparks_stay_behind),
        cmocka_unit_test(changing_a_pace_after_a_month_makes_no_jump),
        cmocka_unit_test(sparks_leave_the_shape_and_not_its_box),
        cmocka_unit_test(sparks_redden_as_they_rise_and_follow_a_steer),
        cmocka_unit_test(a_frozen_cloud_holds_still_as_the_camera_goes_round),
        cmocka_unit_test(a_faster_spark_draws_a_longer_streak),
        cmocka_unit_test(a_slow_spark_is_round),
        cmocka_unit_test(a_streak_is_pointed_at_both_ends),
        cmocka_unit_test(a_burst_opens_at_its_point_and_dies),
        cmocka_unit_test(a_burst_is_an_even_shell_only_in_calm_air),
        cmocka_unit_test(a_frozen_burst_hangs_in_the_air),
        cmocka_unit_test(sparks_and_smoke_follow_every_fire),
        cmocka_unit_test(a_prop_hides_them_only_from_in_front),
        cmocka_unit_test(crowds_are_all_drawn_and_a_million_leave_a_few_alone),
    };
    return fixture_run(tests);
}
