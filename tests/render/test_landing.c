/* Sparks at solids that block. */
#include "fixture.h"

/* Hidden, so that all the light in a picture is sparks'. */
#define UNSEEN "'blocks':1,'intensity':0"
#define SHELF BLOCK(8, 0.002, 8)
#define JET "'position':[0,-0.7],'count':1500,'lifetime':1.5,'jet':[0,3],'drag':1,'lift':0"

static const double CLEARANCE = 0.04; /* two pixels, which is as wide as a streak is drawn */

static Offline *stage_at(Quality quality) {
    Offline *offline = fixture_stage(192, 108, quality);
    set("stage", "'bloom':0,'camera_distance':50");
    return offline;
}

static Offline *stage(void) {
    return stage_at(QUALITY_HIGH);
}

static Region above(double y) {
    return (Region){-2, y + CLEARANCE, 2, 1};
}

static Region below(double y) {
    return (Region){-2, -1, 2, y - CLEARANCE};
}

/* The most light that the region has in any of several frames. */
static double most_in(Region region, int frames, double seconds_apart) {
    double most = 0;
    for (int i = 0; i < frames; i++) {
        most = fmax(most, survey(draw_frame(seconds_apart), region).mean);
    }
    return most;
}

static void no_spark_crosses_a_thin_hidden_shelf(void **state G_GNUC_UNUSED) {
    static const char *const flights[] = {
        "'seed':0", "'jet':[3,8],'spread':8,'streak':0.5",
        "'jet':[0,0.3],'lift':1,'turbulence':3,'lifetime':6",
        "'jet':[0,2],'lift':-2.4,'turbulence':0,'spread':0.3", /* which turn back about there */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flights); i++) {
        stage();
        spawn("sparks", "a", BALL(0.05), JET);
        set("a", "%s", flights[i]);
        spawn("solid", "shelf", BLOCK(40, 0.002, 40), "'position':[0,-0.3],'intensity':0");
        assert_above(most_in(above(-0.3), 1, 1), 1e-4);
        set("shelf", "'blocks':1");
        assert_near(most_in(above(-0.3), 12, 0.13), 0, 0);
        assert_above(most_in((Region){-2, -0.4, 2, -0.3}, 1, 0), 1e-3);
    }
}

static void bursts_and_the_sparks_of_every_fire_stop_too(void **state G_GNUC_UNUSED) {
    static const char *const effects[][2] = {{"sparks", "'count':0"},
                                             {"flame", "'sparks':1,'height':1"},
                                             {"torch", "'sparks':1,'height':0.5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        stage();
        spawn(effects[i][0], "a", BALL(0.2), "'position':[0,-0.9],%s", effects[i][1]);
        spawn("solid", "shelf", SHELF, "'position':[0,0.2],'intensity':0");
        if (i == 0) {
            say("{'cmd':'burst','name':'a','point':[0,0]}");
        }
        assert_above(most_in(above(0.2), 3, 0.2), 0);
        set("shelf", "'blocks':1");
        assert_near(most_in(above(0.2), 8, 0.2), 0, 0);
    }
}

static void every_kind_of_shape_casts_a_shadow_in_rain(void **state G_GNUC_UNUSED) {
    static const char *const shapes[] = {
        BALL(0.4),
        "{'type':'box','size':[1,0.01,0.5],'rotation':30}",
        WORD("T", 0.9),
        "{'type':'union','shapes':[{'type':'metaballs','radius':0.4,'spread':[0.02,0.02,0.02]}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        stage();
        set("stage", "'camera_zoom':0.9,'camera_orbit':20");
        spawn("sparks", "rain", BLOCK(3, 0.01, 0.01),
              "'position':[0,1],'count':3000,'jet':[0,-1],'lift':-2,'spread':0,'turbulence':0");
        spawn("solid", "a", shapes[i], UNSEEN ",'position':[0.5,0.2]");
        const Picture *picture = draw_frame(1);
        assert_near(survey(picture, (Region){0.3, -1, 0.55, -0.3}).peak, 0, 0);
        assert_above(survey(picture, (Region){-0.55, -1, -0.3, -0.3}).mean, 0.01);
    }
}

static void a_share_passes_one_that_half_blocks(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BLOCK(3, 0.01, 0.01), JET ",'turbulence':0,'streak':0,'flicker':0");
    set("a", "'count':500");
    spawn("solid", "shelf", SHELF, "'intensity':0");
    const double all = survey(draw_frame(1), above(0)).mean;
    for (int quarters = 1; quarters < 4; quarters++) {
        set("shelf", "'blocks':%f", quarters / 4.0);
        assert_near(survey(draw_frame(0), above(0)).mean / all, 1 - quarters / 4.0, 0.11);
    }
}

static void one_out_of_their_way_changes_nothing(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BALL(0.1), "'position':[0,-0.7],'streak':0");
    const Picture *plain = draw_frame(1);
    spawn("solid", "far", BALL(0.3), UNSEEN ",'position':[9,0]");
    assert_below(difference(plain, draw_frame(0)), 1e-3);
}

static void a_spark_skids_slows_and_goes_out(void **state G_GNUC_UNUSED) {
    stage();
    spawn("solid", "floor", SHELF, UNSEEN ",'position':[0,-0.5]");
    spawn("sparks", "a", BALL(0.001),
          "'count':0,'jet':[8,-8],'spread':0,'lift':0,'drag':0.1,'turbulence':0,'streak':0,"
          "'lifetime':6,'flicker':0,'size':0.02");
    say("{'cmd':'burst','name':'a','point':[-1,0],'strength':0.1}");
    const Survey landed = survey(draw_frame(0.13), EVERYWHERE);
    const Survey sliding = survey(draw_frame(0.08), EVERYWHERE);
    const Survey resting = survey(draw_frame(0.08), EVERYWHERE);
    assert_near(sliding.y, -0.5, CLEARANCE);
    assert_above(sliding.x - landed.x, 0.1);
    assert_between(resting.x - sliding.x, 0, 0.7 * (sliding.x - landed.x));
    assert_black(draw_frame(0.4));
}

static void a_skid_ends_at_a_wall(void **state G_GNUC_UNUSED) {
    stage();
    spawn("solid", "floor", SHELF, UNSEEN ",'position':[0,-0.5]");
    spawn("solid", "wall", BLOCK(0.002, 8, 8), "'intensity':0,'position':[0.2,0]");
    spawn("sparks", "a", BALL(0.01), "'position':[-0.5,0],'jet':[8,-8],'drag':0.1,'lifetime':0.5");
    const Region beyond = {0.2 + CLEARANCE, -1, 2, 1};
    assert_above(most_in(beyond, 1, 1), 1e-4);
    set("wall", "'blocks':1");
    assert_near(most_in(beyond, 4, 0.1), 0, 0);
}

static void those_born_in_or_on_one_leave_it(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", BALL(0.05), JET);
    const double unhindered = most_in((Region){-2, -0.2, 2, 0.2}, 1, 1);
    /* One shape, so that having left it is no pass through the rest of it. */
    spawn("solid", "log",
          "{'type':'union','shapes':[{'type':'sphere','radius':0.25,'position':[0,-0.7]},"
          "{'type':'box','size':[5,0.1,5],'position':[0,0.45]}]}",
          UNSEEN);
    assert_near(most_in((Region){-2, -0.2, 2, 0.2}, 1, 0), unhindered, 0.1 * unhindered);
    assert_near(most_in((Region){-1, 0.55, 1, 1}, 1, 0), 0, 0);

    stage();
    spawn("solid", "floor", BLOCK(40, 0.1, 40), UNSEEN ",'position':[0,-0.05]");
    spawn("sparks", "a", BALL(0.02), "'position':[0,0],'jet':[0,0],'spread':3,'lift':0");
    assert_above(most_in(above(0.1), 1, 1), 1e-3);
    assert_near(most_in(below(0), 4, 0.2), 0, 0);
}

static void a_shelf_that_is_pulled_away_lets_none_reappear(void **state G_GNUC_UNUSED) {
    Offline *offline = stage();
    spawn("sparks", "a", BALL(0.05), JET ",'spread':0.1,'turbulence':0");
    set("a", "'jet':[0,1],'drag':0.1,'lifetime':3");
    spawn("solid", "shelf", BLOCK(1, 0.002, 1), UNSEEN ",'position':[0,-0.3]");
    offline_advance(offline, 5);
    say("{'cmd':'set','name':'shelf','params':{'position':[3,-0.3]},'duration':0.1}");
    /* None is faster than 1.3 units a second. */
    for (int i = 1; i <= 5; i++) {
        assert_near(most_in(above(-0.3 + 1.3 * 0.1 * i), 1, 0.1), 0, 0);
    }
    assert_above(most_in(above(0.4), 1, 1), 1e-4);
}

static void eddies_bring_none_back_that_has_landed(void **state G_GNUC_UNUSED) {
    enum {
        FRAMES = 20
    };
    int dark_frames = 0;
    for (int seed = 0; seed < 16; seed++) {
        fixture_stage(48, 48, QUALITY_HIGH);
        set("stage", "'bloom':0,'camera_zoom':0.25");
        spawn("solid", "bars",
              "{'type':'repeat','count':9,'spacing':0.4,'shape':" BLOCK(0.2, 0.02, 4) "}", UNSEEN);
        /* One spark at a time, which is born once in each `lifetime`. */
        spawn("sparks", "a", BALL(0.001),
              "'count':0.7,'position':[0,-0.5],'lift':0.3,'turbulence':3,'lifetime':6,'flicker':0,"
              "'size':0.05,'intensity':10,'temperature':6000,'seed':%d",
              seed);
        int births = 0;
        bool was_dark = survey(draw_frame(0), EVERYWHERE).peak == 0;
        for (int frame = 0; frame < 2 * FRAMES; frame++) {
            const bool dark = survey(draw_frame(6.0 / FRAMES), EVERYWHERE).peak == 0;
            births += was_dark && !dark;
            dark_frames += was_dark = dark;
        }
        assert_between(births, 0, 3);
    }
    assert_above(dark_frames, 0);
}

static void a_frame_does_not_depend_on_those_before(void **state G_GNUC_UNUSED) {
    const Picture *pictures[2];
    for (int played = 0; played < 2; played++) {
        stage();
        spawn("sparks", "a", BALL(0.05), JET);
        spawn("solid", "ball", BALL(0.3), UNSEEN);
        say("{'cmd':'move','name':'ball','path':[[-1,0],[0,0]],'duration':1}");
        pictures[played] = played ? play_frames(1, 10) : draw_frame(1);
    }
    assert_near(difference(pictures[0], pictures[1]), 0, 0);
}

static void a_million_among_a_crowd_heed_what_matters(void **state G_GNUC_UNUSED) {
    stage_at(QUALITY_LOW);
    for (int i = 0; i < 500; i++) {
        if (i == 250) {
            spawn("solid", "shelf", SHELF, UNSEEN ",'position':[0,0.3]");
        }
        say("{'cmd':'spawn','effect':'solid','shape':" BALL(0.01) ",'duration':0,'params':{" UNSEEN
                                                                  ",'position':[%f,-0.8,%f]}}",
            0.5 * cos(i), 0.5 * sin(i));
    }
    spawn("sparks", "a", BALL(0.05), JET);
    set("a", "'count':1e6");
    const Picture *picture = draw_frame(1);
    assert_near(survey(picture, above(0.35)).peak, 0, 0);
    assert_above(brightness_at(picture, 0, 0.1), 0.9);
    assert_true(canvas_is_sound());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_spark_crosses_a_thin_hidden_shelf),
        cmocka_unit_test(bursts_and_the_sparks_of_every_fire_stop_too),
        cmocka_unit_test(every_kind_of_shape_casts_a_shadow_in_rain),
        cmocka_unit_test(a_share_passes_one_that_half_blocks),
        cmocka_unit_test(one_out_of_their_way_changes_nothing),
        cmocka_unit_test(a_spark_skids_slows_and_goes_out),
        cmocka_unit_test(a_skid_ends_at_a_wall),
        cmocka_unit_test(those_born_in_or_on_one_leave_it),
        cmocka_unit_test(a_shelf_that_is_pulled_away_lets_none_reappear),
        cmocka_unit_test(eddies_bring_none_back_that_has_landed),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before),
        cmocka_unit_test(a_million_among_a_crowd_heed_what_matters),
    };
    return fixture_run(tests);
}
