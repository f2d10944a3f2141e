/* Solids hide what is behind them, and fires light them. */
#include "fixture.h"

#define PLAIN "'mottle':0,'gloss':0"

static void dark_room(void) {
    fixture_stage(160, 90, QUALITY_MEDIUM);
    set("stage", "'bloom':0,'ambient':'#000000'");
}

static double mean_at(const Picture *picture, double x, double y) {
    return survey(picture, around(x, y, 0.05)).mean;
}

static void it_hides_every_effect_behind_it_and_none_in_front(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "blaze", "smoke", "torch", "sparks"};
    const Region left = {-1, -0.9, -0.1, 0.9};
    const Region right = {0.03, -0.9, 1, 0.9};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        dark_room();
        spawn(effects[i], "a", BLOCK(0.8, 0.2, 0.1), "'position':[0,-0.4],'intensity':3");
        spawn("solid", "screen", BLOCK(2, 3, 0.1), PLAIN ",'color':'#000000','position':[-1,0,2]");
        const Picture *hidden = play_frames(0.6, 10);
        assert_below(survey(hidden, left).peak, 0.02);
        assert_above(survey(hidden, right).peak, LIT);
        set("screen", "'position':[-1,0,-2]");
        assert_above(survey(draw_frame(0), left).peak, LIT);
    }
}

static void it_cuts_through_a_flame_that_it_stands_in(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'exposure':-4");
    spawn("flame", "fire", BALL(0.4), EMBER);
    const double whole = mean_at(draw_frame(1), 0, 0);
    spawn("solid", "screen", BLOCK(2, 2, 0.02), PLAIN ",'color':'#000000'");
    assert_between(mean_at(draw_frame(0), 0, 0), 0.3 * whole, 0.98 * whole);
}

static void layers_overrule_depth(void **state G_GNUC_UNUSED) {
    dark_room();
    spawn("flame", "fire", BALL(0.2), EMBER);
    spawn("solid", "screen", BLOCK(1, 1, 0.1), "'position':[0,0,1],'layer':-1");
    assert_above(mean_at(draw_frame(1), 0, 0), LIT);
    set("screen", PLAIN ",'color':'#000000','position':[0,0,-2],'layer':1");
    assert_below(mean_at(draw_frame(0), 0, 0), LIT / 2);
}

static void the_nearer_of_two_shows_at_each_pixel(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'ambient':'#ffffff'");
    spawn("solid", "red", BLOCK(2, 1, 0.05), PLAIN ",'color':'#ff0000','rotation':[0,20,0]");
    spawn("solid", "blue", BLOCK(2, 1, 0.05), PLAIN ",'color':'#0000ff','rotation':[0,-20,0]");
    const Picture *picture = draw_frame(1);
    const Survey left = survey(picture, around(-0.6, 0, 0.1));
    const Survey right = survey(picture, around(0.6, 0, 0.1));
    assert_above(left.rgb[0], 2 * left.rgb[2]);
    assert_above(right.rgb[2], 2 * right.rgb[0]);
}

static void a_wall_takes_the_colour_and_the_flicker_of_a_fire(void **state G_GNUC_UNUSED) {
    dark_room();
    spawn("solid", "wall", BLOCK(9, 9, 0.1), PLAIN ",'color':'#ffffff','position':[0,0,-0.6]");
    assert_black(draw_frame(0));
    spawn("flame", "fire", BALL(0.1), EMBER ",'core_color':'#2040ff'");
    const Picture *steady = draw_frame(1);
    const Survey near = survey(steady, around(0.5, 0, 0.05));
    assert_above(near.rgb[2], 1.5 * near.rgb[0]);
    assert_above(near.mean, 1.5 * mean_at(steady, 1.6, 0));
    assert_near(mean_at(draw_frame(0.3), 0.5, 0), near.mean, 0.002);

    set("fire", "'flicker':1");
    double least = 1;
    double most = 0;
    for (int frame = 0; frame < 6; frame++) {
        const double now = mean_at(draw_frame(0.13), 0.5, 0);
        least = fmin(least, now);
        most = fmax(most, now);
    }
    assert_above(most, 1.1 * least);
}

/* How much of the wall, going right from the middle, is neither fully lit nor fully shaded. */
static double penumbra_from(const char *fire) {
    dark_room();
    spawn("solid", "wall", BLOCK(9, 9, 0.1), PLAIN ",'color':'#ffffff','position':[0,0,-1]");
    spawn("flame", "fire", fire, EMBER ",'position':[-1.2,0,1],'intensity':10");
    const Picture *open = draw_frame(1);
    spawn("solid", "screen", BLOCK(1, 4, 0.05), "'position':[-0.7,0,0]");
    const Picture *shaded = draw_frame(0);
    assert_below(mean_at(shaded, 0.1, 0), 0.5 * mean_at(open, 0.1, 0));
    assert_near(mean_at(shaded, 1.5, 0), mean_at(open, 1.5, 0), 0.01);
    double width = 0;
    for (int step = 0; step < 70; step++) {
        const Region strip = {0.1 + 0.02 * step, -0.2, 0.125 + 0.02 * step, 0.2};
        const double share = survey(shaded, strip).mean / survey(open, strip).mean;
        width += share > 0.5 && share < 0.95 ? 0.02 : 0;
    }
    return width;
}

static void a_larger_fire_casts_a_softer_shadow(void **state G_GNUC_UNUSED) {
    assert_above(penumbra_from(BALL(0.3)), 2 * penumbra_from(BALL(0.05)) + 0.02);
}

static void faint_fires_far_away_leave_a_shadow_as_it_is(void **state G_GNUC_UNUSED) {
    const double alone = penumbra_from(BALL(0.3));
    const Picture *before = draw_frame(0);
    spawn("flame", "second", BALL(0.05), EMBER ",'position':[9,0,1],'intensity':0.02");
    spawn("flame", "third", BALL(0.05), EMBER ",'position':[9,3,1],'intensity':0.02");
    assert_above(alone, 0.1);
    assert_below(largest_change(draw_frame(0), before), 0.01);
}

static void logs_in_a_fire_cast_no_bands_on_the_floor(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'camera_tilt':40,'camera_target':[0,-0.3]");
    say("{'cmd':'spawn','effect':'solid','preset':'floor','duration':0,"
        "'params':{" PLAIN ",'joints':0,'color':'#ffffff'}}");
    say("{'cmd':'spawn','effect':'solid','preset':'logs','duration':0,"
        "'params':{'scale':0.7,'glow':0}}");
    spawn("flame", "fire", "{'type':'cone','radius':0.36,'height':0.22}",
          "'position':[0,-0.68],'height':3,'intensity':3");
    const Picture *picture = draw_frame(1);
    assert_above(mean_at(picture, 0, -0.9), 0.5);
    for (int row = 81; row < picture->height; row++) {
        const uint8_t *red = picture->rgba + (size_t)4 * row * picture->width;
        for (int at = 4; at < 4 * (picture->width - 1); at += 4) {
            assert_near(red[at - 4] + red[at + 4], 2 * red[at], 8);
        }
    }
}

/* Its centre is nearer than the wall's, so rays meet it first. */
static void a_hidden_solid_leaves_the_shadows_before_it_as_sharp(void **state G_GNUC_UNUSED) {
    dark_room();
    spawn("solid", "wall", BLOCK(9, 9, 6), PLAIN ",'color':'#ffffff','position':[0,0,-4]");
    spawn("flame", "fire", BALL(0.05), EMBER ",'position':[-1.2,0,1],'intensity':10");
    spawn("solid", "screen", BALL(0.3), "'position':[-0.7,0,0]");
    const Picture *alone = draw_frame(1);
    spawn("solid", "hidden", BLOCK(6, 3, 0.1), "'position':[0,0,-3]");
    assert_near(largest_change(draw_frame(0), alone), 0, 0.005);
}

static void wax_glows_under_its_flame(void **state G_GNUC_UNUSED) {
    dark_room();
    say("{'cmd':'spawn','effect':'solid','name':'wax','preset':'candle','duration':0}");
    say("{'cmd':'spawn','effect':'torch','preset':'candle','duration':0}");
    const Picture *picture = draw_frame(1);
    const Survey top = survey(picture, around(0, -0.18, 0.05));
    assert_above(top.mean, 0.5);
    assert_above(top.rgb[0], 2 * top.rgb[2]);
    assert_below(mean_at(picture, 0, -0.7), top.mean / 3);
    set("wax", "'translucency':0");
    assert_below(mean_at(draw_frame(0), 0, -0.18), top.mean / 2);
}

static const Picture *embers_on_a_floor(const char *params) {
    dark_room();
    set("stage", "'camera_tilt':40");
    spawn("solid", "floor", BLOCK(5, 0.1, 5), PLAIN ",'position':[0,-0.15]");
    spawn("solid", "embers", BLOCK(0.4, 0.2, 0.4), "'color':'#101010',%s", params);
    return draw_frame(1);
}

static void what_smoulders_lights_what_is_round_it(void **state G_GNUC_UNUSED) {
    assert_black(embers_on_a_floor("'glow':0"));
    const Picture *dull = embers_on_a_floor("'glow':0.5");
    const Picture *bright = embers_on_a_floor("'glow':0.9");
    assert_above(mean_at(dull, 0.3, -0.08), 0.02);
    assert_above(mean_at(bright, 0.7, -0.08), 1.3 * mean_at(dull, 0.7, -0.08));
    assert_above(mean_at(bright, 0.3, -0.08), 1.5 * mean_at(bright, 0.7, -0.08));

    const Region beside = around(0.3, -0.08, 0.05);
    assert_above(survey(bright, beside).rgb[0], 2 * survey(bright, beside).rgb[2]);
    const Survey blue = survey(embers_on_a_floor("'glow':0.9,'glow_color':'#0040ff'"), beside);
    assert_above(blue.rgb[2], 2 * blue.rgb[0]);
    assert_black(embers_on_a_floor("'glow':0.9,'intensity':0"));
}

/* By daylight, with a block before it whose embers give no light. */
static const Picture *wall_behind(const char *block, double soot) {
    dark_room();
    set("stage", "'ambient':'#ffffff'");
    spawn("solid", "wall", BLOCK(9, 9, 0.1), PLAIN ",'position':[0,0,-0.3],'soot':%g", soot);
    spawn("solid", "block", BLOCK(0.7, 0.3, 0.4), "'position':[0,-0.4],'glow_color':'#000000',%s",
          block);
    return draw_frame(0);
}

/* Seen from below, over a blaze that is dimmed so that it hides nothing. */
static const Picture *ceiling_over(const char *blaze, int blocks) {
    dark_room();
    set("stage", "'ambient':'#ffffff','camera_tilt':-40");
    spawn("solid", "s", BLOCK(3, 0.1, 2), PLAIN ",'blocks':%d,'position':[0,0.05]", blocks);
    spawn("blaze", "a", BALL(0.15), "'position':[0,-0.45],'height':3,'intensity':0.001,%s", blaze);
    return draw_frame(4);
}

static void a_smoky_blaze_blackens_an_obstacle_that_it_reaches(void **state G_GNUC_UNUSED) {
    const Picture *clean = ceiling_over("'smoke':0.3", 0);
    const Picture *sooted = ceiling_over("'smoke':0.3", 1);
    const double bright = mean_at(clean, 0, 0);
    assert_below(mean_at(sooted, 0, 0), 0.3 * bright);
    assert_near(mean_at(sooted, 1.2, 0), mean_at(clean, 1.2, 0), 0.01);
    assert_near(mean_at(ceiling_over("'smoke':0", 1), 0, 0), bright, 0.02);
    assert_near(mean_at(ceiling_over("'smoke':0.3,'scale':0.2", 1), 0, 0), bright, 0.02);
}

static void soot_climbs_a_wall_from_what_smoulders_or_has_burnt(void **state G_GNUC_UNUSED) {
    const Region above = around(0, 0.25, 0.1);
    const Picture *clean = wall_behind("'glow':0.5", 0);
    const double bright = survey(clean, above).mean;
    const Picture *sooted = wall_behind("'glow':0.5", 1);
    assert_below(survey(sooted, above).mean, 0.7 * bright);
    assert_between(survey(wall_behind("'glow':0.5", 0.5), above).mean,
                   survey(sooted, above).mean + 0.05, bright - 0.03);
    assert_near(mean_at(sooted, 0, -0.95), mean_at(clean, 0, -0.95), 0.02);
    assert_near(mean_at(sooted, 1.5, 0.25), mean_at(clean, 1.5, 0.25), 0.01);
    assert_near(survey(wall_behind("'glow':0.5,'intensity':0", 1), above).mean, bright, 0.01);

    const Picture *unlit = wall_behind(
        "'flammable':1,'spread':5,'burn_time':0.1,'ember_time':0.1,'flame_height':0,'smoke':0", 1);
    assert_near(survey(unlit, above).mean, bright, 0.01);
    say("{'cmd':'ignite','name':'block'}");
    assert_below(survey(draw_frame(8), above).mean, 0.7 * bright);
}

static void smouldering_wood_is_hottest_at_its_heart(void **state G_GNUC_UNUSED) {
    dark_room();
    spawn("solid", "log", BLOCK(3, 1.6, 0.3), "'glow':0.6,'mottle':1,'grain':1,'joints':1");
    const Picture *picture = draw_frame(0);
    const double heart = survey(picture, (Region){-0.4, -0.7, 0.4, 0.7}).mean;
    assert_above(heart, 0.1);
    assert_below(survey(picture, (Region){-1.5, -0.7, -1.2, 0.7}).mean, 0.3 * heart);
    assert_below(survey(picture, (Region){1.2, -0.7, 1.5, 0.7}).mean, 0.3 * heart);
}

static void it_fades_in_and_out_whole(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'background':'#ffffff'");
    say("{'cmd':'spawn','effect':'solid','name':'a','duration':2,'shape':" BLOCK(3, 1, 1) "}");
    const Picture *half = draw_frame(1);
    assert_between(mean_at(half, -1.3, 0), 0.3, 0.9);
    assert_near(mean_at(half, 1.3, 0), mean_at(half, -1.3, 0), 0.01);
    assert_near(mean_at(draw_frame(1), 0, 0), 0, 0);
    say("{'cmd':'remove','name':'a','duration':2}");
    assert_between(mean_at(draw_frame(1), 0, 0), 0.3, 0.9);
}

static void its_edge_moves_by_less_than_a_pixel(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'background':'#ffffff'");
    spawn("solid", "a", BLOCK(1, 1, 0.01), PLAIN);
    double before = -1;
    for (int step = 0; step < 6; step++) {
        set("a", "'position':[%f,0]", -step * 0.004);
        const double light = survey(draw_frame(0), (Region){0.4, -0.3, 0.6, 0.3}).mean;
        assert_between(light, before + 0.003, step > 0 ? before + 0.07 : 1);
        before = light;
    }
}

/* Rays run nearly along its top, and come nearest at the far edge. */
static void the_edge_of_a_glancing_face_has_no_steps(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'background':'#ffffff'");
    spawn("solid", "a", BLOCK(1, 1, 1), PLAIN ",'rotation':[14,0,0]");
    double before = -1;
    for (int step = 0; step < 16; step++) {
        set("a", "'position':[0,%f]", -step * 0.002);
        const double light = survey(draw_frame(0), (Region){-0.05, 0.45, 0.05, 0.65}).mean;
        assert_between(light, before + 0.001, step > 0 ? before + 0.04 : 1);
        before = light;
    }
}

/* At this size one ray scouts for sixteen pixels, and the wires pass between those rays. */
static void a_wire_is_whole_before_a_wall_and_before_nothing(void **state G_GNUC_UNUSED) {
    fixture_stage(40, 1080, QUALITY_MEDIUM);
    set("stage", "'bloom':0,'ambient':'#ffffff','background':'#ffffff'");
    spawn("solid", "wall", BLOCK(2, 1, 0.1), PLAIN ",'color':'#ffffff','position':[0,0.5,-1]");
    const Picture *bare = draw_frame(0);
    spawn("solid", "wire", "{'type':'cylinder','radius':0.001,'height':2.2}",
          PLAIN ",'color':'#000000','rotation':[0,0,1]");
    const Picture *picture = draw_frame(0);
    for (int row = 0; row < 1000; row++) {
        const Region line = {-1, 0.0018 * row - 0.9, 1, 0.0018 * row - 0.8975};
        assert_below(survey(picture, line).mean, 0.99 * survey(bare, line).mean);
    }
}

static void a_floor_melts_into_the_distance_and_a_far_wall_does_not(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'ambient':'#ffffff','camera_tilt':10");
    spawn("solid", "a", BLOCK(40, 0.1, 40), PLAIN ",'position':[0,-0.85]");
    const Picture *floor = draw_frame(0);
    const double near = brightness_at(floor, 0, -0.9);
    for (int row = 0; row < 80; row++) {
        const double y = row / 45.0 - 0.9;
        assert_near(brightness_at(floor, 0, y + 1 / 45.0), brightness_at(floor, 0, y), 0.2 * near);
    }
    assert_near(brightness_at(floor, 0, -0.6), near, 0.05 * near);

    set("a", "'rotation':[90,0,0],'position':[0,0,-1]");
    const double close = mean_at(draw_frame(0), 0, 0);
    set("a", "'position':[0,0,-15]");
    assert_near(mean_at(draw_frame(0), 0, 0), close, 0.03 * close);
}

static void a_floor_that_has_melted_away_hides_nothing(void **state G_GNUC_UNUSED) {
    dark_room();
    set("stage", "'camera_tilt':10");
    spawn("flame", "fire", BALL(0.5), EMBER ",'position':[0,-1.6,-19]");
    const double alone = survey(draw_frame(1), EVERYWHERE).mean;
    assert_above(alone, 0.001);
    spawn("solid", "a", BLOCK(40, 0.1, 40), PLAIN ",'position':[0,-0.85],'color':'#000000'");
    assert_above(survey(draw_frame(0), EVERYWHERE).mean, 0.7 * alone);
}

static void a_crowd_of_fires_lights_a_crowd_of_solids(void **state G_GNUC_UNUSED) {
    dark_room();
    for (int i = 0; i < 120; i++) {
        const int row = i / 15;
        const double x = (i % 15 - 7) * 0.22;
        const double y = row * 0.22 - 0.77;
        say("{'cmd':'spawn','effect':'solid','shape':" BALL(0.08) ",'params':{'position':[%f,%f]}}",
            x, y);
        say("{'cmd':'spawn','effect':'flame','shape':" BALL(
                0.01) ",'params':{'position':[%f,%f,1]}}",
            x / 1.2 + 0.09, y / 1.2 + 0.09);
    }
    const Picture *picture = draw_frame(2);
    assert_true(canvas_is_sound());
    assert_above(brightness_at(picture, -1.54, -0.77), LIT);
    assert_above(brightness_at(picture, 1.54, 0.77), LIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hides_every_effect_behind_it_and_none_in_front),
        cmocka_unit_test(it_cuts_through_a_flame_that_it_stands_in),
        cmocka_unit_test(layers_overrule_depth),
        cmocka_unit_test(the_nearer_of_two_shows_at_each_pixel),
        cmocka_unit_test(a_wall_takes_the_colour_and_the_flicker_of_a_fire),
        cmocka_unit_test(a_larger_fire_casts_a_softer_shadow),
        cmocka_unit_test(faint_fires_far_away_leave_a_shadow_as_it_is),
        cmocka_unit_test(logs_in_a_fire_cast_no_bands_on_the_floor),
        cmocka_unit_test(a_hidden_solid_leaves_the_shadows_before_it_as_sharp),
        cmocka_unit_test(wax_glows_under_its_flame),
        cmocka_unit_test(what_smoulders_lights_what_is_round_it),
        cmocka_unit_test(a_smoky_blaze_blackens_an_obstacle_that_it_reaches),
        cmocka_unit_test(soot_climbs_a_wall_from_what_smoulders_or_has_burnt),
        cmocka_unit_test(smouldering_wood_is_hottest_at_its_heart),
        cmocka_unit_test(it_fades_in_and_out_whole),
        cmocka_unit_test(its_edge_moves_by_less_than_a_pixel),
        cmocka_unit_test(the_edge_of_a_glancing_face_has_no_steps),
        cmocka_unit_test(a_wire_is_whole_before_a_wall_and_before_nothing),
        cmocka_unit_test(a_floor_melts_into_the_distance_and_a_far_wall_does_not),
        cmocka_unit_test(a_floor_that_has_melted_away_hides_nothing),
        cmocka_unit_test(a_crowd_of_fires_lights_a_crowd_of_solids),
    };
    return fixture_run(tests);
}
