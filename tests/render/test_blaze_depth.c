/* A blaze lies on the stage in three dimensions, and its gas goes round what blocks it. */
#include "fixture.h"

#define SMOKY "'smoke':1,'smoke_color':'#ffffff','smoke_lifetime':20"
#define PUFF SMOKY ",'fuel':0,'fumes':2,'turbulence':0,'tongues':0,'intensity':3"
#define BONFIRE SMOKY ",'position':[0,-0.7],'height':4,'legibility':0,'flicker':0"

static void open_stage(void) {
    fixture_stage(160, 90, QUALITY_LOW);
    set("stage", "'bloom':0");
}

/* Leaves a ball of still smoke, with nothing to feed it. */
static void leave_puff(const char *position) {
    open_stage();
    spawn("blaze", "a", BALL(0.2), PUFF ",'position':[%s]", position);
    simulate_and_draw(0.5);
    say("{'cmd':'remove','name':'a','duration':0}");
}

static void an_orbit_shows_parallax_and_leaves_the_gas_where_it_is(void **state G_GNUC_UNUSED) {
    static const double seconds[] = {0, 1.5}; /* a cut, and a move */
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        leave_puff("0.8,0,0.6");
        assert_near(survey(draw_frame(0), EVERYWHERE).x, 0.8 * 6 / 5.4, 0.04);
        say("{'cmd':'set','name':'stage','params':{'camera_orbit':90},'duration':%g}", seconds[i]);
        const Survey turned = survey(simulate_and_draw(seconds[i] + 0.01), EVERYWHERE);
        assert_near(turned.x, -0.6 * 6 / 5.2, 0.1);
        assert_near(turned.y, 0, 0.05);
        assert_above(turned.area, 0.05);
    }
}

static void a_pan_and_a_zoom_leave_it_too(void **state G_GNUC_UNUSED) {
    leave_puff("0,0");
    const Survey first = survey(draw_frame(0), EVERYWHERE);
    say("{'cmd':'set','name':'stage','params':{'camera_target':[0.5,0.2],'camera_zoom':1.5},"
        "'duration':0.5}");
    const Survey moved = survey(simulate_and_draw(0.5), EVERYWHERE);
    assert_near(moved.x, 1.5 * (first.x - 0.5), 0.05);
    assert_near(moved.y, 1.5 * (first.y - 0.2), 0.05);
    assert_between(moved.area / first.area, 1.8, 3.5);
}

/* Where its flames are in depth: they are blown along z, and then frozen and seen from the side. */
static double depth_of_flames(const char *command) {
    open_stage();
    spawn("blaze", "a", BALL(0.15),
          "'position':[0,-0.5],'height':4,'smoke':0,'legibility':0,'tongues':0");
    say("%s", command);
    simulate_and_draw(1);
    set("a", "'speed':0");
    set("stage", "'camera_orbit':90");
    return -survey(simulate_and_draw(0.1), EVERYWHERE).x;
}

static void the_z_of_steer_and_wind_counts(void **state G_GNUC_UNUSED) {
    assert_near(depth_of_flames("{'cmd':'state'}"), 0, 0.06);
    assert_above(depth_of_flames("{'cmd':'steer','name':'a','point':[0,-0.5,1.5]}"), 0.12);
    assert_below(depth_of_flames("{'cmd':'steer','name':'a','point':[0,-0.5,-1.5]}"), -0.12);
    assert_above(depth_of_flames("{'cmd':'set','name':'stage','params':{'wind':[0,0,1.5]}}"), 0.12);
    assert_below(depth_of_flames("{'cmd':'set','name':'a','params':{'wind':[0,0,-1.5]}}"), -0.12);
}

static void a_small_flame_that_is_seen_end_on_stays_alight(void **state G_GNUC_UNUSED) {
    open_stage();
    spawn("blaze", "a", BALL(0.06), "'position':[0,-0.3],'legibility':0");
    say("{'cmd':'steer','name':'a','point':[0,-0.3,2],'duration':0}");
    simulate_and_draw(0.5);
    for (int frame = 0; frame < 30; frame++) {
        assert_above(survey(simulate_and_draw(0.07), EVERYWHERE).peak, 2 * LIT);
    }
}

static void its_own_wind_leaves_a_neighbour_alone(void **state G_GNUC_UNUSED) {
    open_stage();
    spawn("blaze", "a", BALL(0.15), "'position':[-0.8,-0.5],'height':3,'wind':[-1.5,0]");
    spawn("blaze", "b", BALL(0.15), "'position':[0.8,-0.5],'height':3");
    const Picture *mean = (simulate_and_draw(0.6), average_frames(6));
    assert_below(survey(mean, (Region){-2, -1, 0, 1}).x, -0.95);
    assert_near(survey(mean, (Region){0, -1, 2, 1}).x, 0.8, 0.06);
}

/* A small ball that lies before a large one is within its outline, so only depth can show it. */
static void a_shape_shows_the_edges_within_its_outline(void **state G_GNUC_UNUSED) {
    open_stage();
    spawn("blaze", "a",
          "{'type':'union','shapes':[{'type':'sphere','radius':0.55},"
          "{'type':'sphere','radius':0.25,'position':[0,0,0.7]}]}",
          "'position':[0,0],'height':0.5");
    const Picture *mean = (simulate_and_draw(0.6), average_frames(12));
    const double middle = survey(mean, around(0, 0, 0.1)).rgb[1];
    const double edges = (survey(mean, around(-0.28, 0, 0.025)).rgb[1] +
                          survey(mean, around(0.28, 0, 0.025)).rgb[1]) /
                         2;
    assert_above(edges, 1.2 * middle);
}

static const Picture *burn_under(const char *shape, double blocks, double seconds) {
    open_stage();
    spawn("blaze", "a", BALL(0.2), BONFIRE);
    spawn("solid", "s", shape, "'position':[0,-0.1],'intensity':0,'blocks':%g", blocks);
    return simulate_and_draw(seconds);
}

static void gas_spreads_under_an_unseen_ceiling(void **state G_GNUC_UNUSED) {
    const Region above = {-2, 0.05, 2, 1};
    const Region aside = {0.7, -0.5, 2, -0.1};
    static const char *const ceilings[] = {BLOCK(8, 0.1, 4), BLOCK(8, 0.005, 4)};
    const Picture *open = burn_under(ceilings[0], 0, 2.5);
    const double free = survey(open, above).mean;
    assert_above(free, 0.03);
    for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++) {
        const Picture *roofed = burn_under(ceilings[i], 1, 2.5);
        assert_below(survey(roofed, above).mean, 0.01 * free);
        assert_above(survey(roofed, aside).mean, 0.03 + survey(open, aside).mean);
    }
    assert_between(survey(burn_under(ceilings[0], 0.3, 2.5), above).mean / free, 0.05, 0.95);
}

static void a_thin_ceiling_holds_wherever_it_lies_between_the_cells(void **state G_GNUC_UNUSED) {
    static const char *const ceilings[] = {
        BLOCK(8, 0.005, 4), "{'type':'box','size':[8,0.005,4],'position':[0,-0.0123]}",
        "{'type':'box','size':[8,0.005,4],'position':[0,-0.0246]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++) {
        assert_below(survey(burn_under(ceilings[i], 1, 4), (Region){-2, 0.05, 2, 1}).peak, 0.01);
    }
}

static const Picture *burn_under_a_low_ceiling(const char *smoke) {
    fixture_stage(90, 90, QUALITY_MEDIUM);
    set("stage", "'bloom':0,'camera_target':[0,-0.1]");
    spawn("blaze", "a", BALL(0.15), "'position':[0,-0.65],'height':4,'legibility':0,%s", smoke);
    spawn("solid", "s", BLOCK(8, 0.1, 4), "'position':[0,-0.05],'intensity':0,'blocks':1");
    simulate_and_draw(0.9);
    return average_frames(6);
}

static double beside_the_fire(const Picture *picture, double bottom, double top) {
    return (survey(picture, (Region){-0.6, bottom, -0.3, top}).mean +
            survey(picture, (Region){0.3, bottom, 0.6, top}).mean) /
           2;
}

/* The camera is level with the ceiling, so the layer is seen edge on. */
static void flames_swell_to_a_layer_under_a_ceiling(void **state G_GNUC_UNUSED) {
    assert_above(beside_the_fire(burn_under_a_low_ceiling("'smoke':0"), -0.11, -0.067), 0.05);
    assert_below(beside_the_fire(burn_under_a_low_ceiling(SMOKY), -0.3, -0.22), 0.02);
}

static void gas_parts_round_a_shelf(void **state G_GNUC_UNUSED) {
    const Picture *picture = burn_under(BLOCK(0.8, 0.08, 4), 1, 1.5);
    const double lee = survey(picture, (Region){-0.2, -0.02, 0.2, 0.06}).mean;
    assert_above(survey(picture, (Region){-0.8, -0.1, -0.45, 0.3}).mean, 0.05 + 2 * lee);
    assert_above(survey(picture, (Region){0.45, -0.1, 0.8, 0.3}).mean, 0.05 + 2 * lee);
}

static void flames_lick_round_the_ends_of_a_shelf(void **state G_GNUC_UNUSED) {
    open_stage();
    say("{'cmd':'spawn','effect':'blaze','preset':'campfire','params':{'smoke':0,'sparks':0}}");
    spawn("solid", "s", BLOCK(0.6, 0.06, 4), "'position':[0,-0.3],'intensity':0,'blocks':1");
    const Picture *mean = (simulate_and_draw(0.8), average_frames(16));
    assert_above(survey(mean, (Region){-0.45, -0.33, -0.32, -0.1}).mean, 0.1);
    assert_above(survey(mean, (Region){0.32, -0.33, 0.45, -0.1}).mean, 0.1);
}

static double flames_over_logs(int blocks) {
    open_stage();
    say("{'cmd':'spawn','effect':'blaze','preset':'campfire','params':{'smoke':0,'sparks':0}}");
    say("{'cmd':'spawn','effect':'solid','preset':'logs','params':{'intensity':0,'blocks':%d}}",
        blocks);
    simulate_and_draw(1.5);
    return survey(average_frames(24), (Region){-0.3, -0.35, 0.3, 0}).mean;
}

/* At `low` a slice is as deep as a log is thick. */
static void flames_rise_through_a_pile_of_logs(void **state G_GNUC_UNUSED) {
    const double free = flames_over_logs(0);
    assert_above(free, 0.03);
    assert_above(flames_over_logs(1), 0.5 * free);
}

/* From the end of the log, the fire is on both sides of it and not in it. */
static void flames_wrap_a_log_in_front_and_behind(void **state G_GNUC_UNUSED) {
    fixture_stage(100, 120, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.4, 0.15, 0.4),
          "'position':[0,-0.7],'height':6,'legibility':0,'tongues':0,'smoke':0");
    spawn("solid", "s", "{'type':'cylinder','radius':0.12,'height':3,'rotation':90}",
          "'position':[0,-0.42],'intensity':0,'blocks':1");
    simulate_and_draw(0.7);
    set("a", "'speed':0");
    set("stage", "'camera_orbit':90,'bloom':0");
    const Picture *end_on = simulate_and_draw(0.02);
    assert_below(survey(end_on, around(0, -0.42, 0.05)).mean, 0.05);
    assert_above(survey(end_on, (Region){-0.25, -0.5, -0.12, -0.36}).mean, 0.2);
    assert_above(survey(end_on, (Region){0.12, -0.5, 0.25, -0.36}).mean, 0.2);
}

static void a_moving_prop_pushes_smoke(void **state G_GNUC_UNUSED) {
    double places[2];
    for (int blocks = 0; blocks < 2; blocks++) {
        leave_puff("0,0");
        const double first = survey(draw_frame(0), EVERYWHERE).x;
        spawn("solid", "s", BLOCK(0.1, 1.2, 3), "'position':[-0.5,0],'intensity':0,'blocks':%d",
              blocks);
        say("{'cmd':'set','name':'s','params':{'position':[0.4,0]},'duration':1}");
        const Survey smoke = survey(simulate_and_draw(1), EVERYWHERE);
        assert_above(smoke.area, 0.03);
        places[blocks] = smoke.x - first;
    }
    assert_near(places[0], 0, 0.03);
    assert_above(places[1], 0.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_orbit_shows_parallax_and_leaves_the_gas_where_it_is),
        cmocka_unit_test(a_pan_and_a_zoom_leave_it_too),
        cmocka_unit_test(the_z_of_steer_and_wind_counts),
        cmocka_unit_test(a_small_flame_that_is_seen_end_on_stays_alight),
        cmocka_unit_test(its_own_wind_leaves_a_neighbour_alone),
        cmocka_unit_test(a_shape_shows_the_edges_within_its_outline),
        cmocka_unit_test(gas_spreads_under_an_unseen_ceiling),
        cmocka_unit_test(a_thin_ceiling_holds_wherever_it_lies_between_the_cells),
        cmocka_unit_test(flames_swell_to_a_layer_under_a_ceiling),
        cmocka_unit_test(gas_parts_round_a_shelf),
        cmocka_unit_test(flames_lick_round_the_ends_of_a_shelf),
        cmocka_unit_test(flames_rise_through_a_pile_of_logs),
        cmocka_unit_test(flames_wrap_a_log_in_front_and_behind),
        cmocka_unit_test(a_moving_prop_pushes_smoke),
    };
    return fixture_run(tests);
}
