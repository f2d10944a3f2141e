/* What shows of a solid that burns, and of a spawn or a removal that has a `from`. */
#include "fixture.h"
#include "look.h"
#include "registry.h"

#define SHEET BLOCK(2.4, 1.2, 0.004)
#define BEAM BLOCK(2.4, 0.4, 0.3)
#define WHITE "'color':'#ffffff','mottle':0,'gloss':0,'flammable':1,"
/* With no gas to simulate, a test may jump to any moment. */
#define FLAMELESS WHITE "'flame_height':0,'smoke':0,'sparks':0,"

#define POSTER                                                                                     \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 20'><path d='M0 0h40v20H0z' "         \
    "fill='#f00'/><path d='M20 0h20v10H20z' fill='#00f'/><path d='M20 10h20v10H20z' "              \
    "fill='#0f0'/></svg>"

static Offline *lit_stage(void) {
    Offline *offline = fixture_stage(192, 108, QUALITY_LOW);
    set("stage", "'ambient':'#ffffff','bloom':0");
    return offline;
}

static void ignite_at(double x, double y) {
    say("{'cmd':'ignite','name':'a','point':[%g,%g]}", x, y);
}

static Survey near(const Picture *picture, double x, double y) {
    return survey(picture, around(x, y, 0.08));
}

static void a_surface_chars_glows_and_greys_behind_the_front(void **state G_GNUC_UNUSED) {
    lit_stage();
    spawn("solid", "a", BEAM, FLAMELESS "'spread':0.2,'burn_time':4,'ember_time':4");
    const double fresh = near(draw_frame(0), -0.9, 0).mean;
    ignite_at(-1.2, 0);
    const Region behind = {-1.1, -0.15, -0.6, 0.15};
    const Picture *glowing = draw_frame(5);
    assert_above(near(glowing, 0.9, 0).rgb[2], 0.4 * fresh);
    assert_below(survey(glowing, behind).rgb[2], 0.3 * fresh);
    assert_above(survey(glowing, behind).rgb[0], 2 * survey(glowing, behind).rgb[2]);
    assert_above(survey(glowing, behind).peak, 2 * survey(glowing, behind).mean);

    const Survey ash = survey(draw_frame(60), behind);
    assert_near(ash.rgb[0] / ash.rgb[2], 1, 0.2);
    assert_between(ash.mean, 0.15 * fresh, 0.7 * fresh);
}

static void the_front_shows_where_spread_puts_it(void **state G_GNUC_UNUSED) {
    for (int orbit = 0; orbit <= 180; orbit += 180) {
        lit_stage();
        set("stage", "'camera_orbit':%d", orbit);
        spawn("solid", "a", BLOCK(1.2, 0.1, 0.002),
              FLAMELESS "'spread':0.3,'scale':2,'burn_time':0.1,"
                        "'ember_time':0.1,'ash':1");
        ignite_at(-1.2, 0);
        const Region left = survey(draw_frame(5), (Region){-2, -0.05, 2, 0.05}).extent;
        assert_near(orbit ? -left.right : left.left, 0.25, 0.25);
    }
}

static void holes_open_to_what_lies_behind(void **state G_GNUC_UNUSED) {
    double seen[3];
    for (int i = 0; i < 3; i++) {
        lit_stage();
        set("stage", "'background':'#0000ff'");
        spawn("solid", "a", SHEET, FLAMELESS "'spread':2,'burn_time':1,'ember_time':1,'ash':%g",
              0.5 * i);
        ignite_at(0, 0);
        const Survey rest = survey(draw_frame(20), (Region){-1, -0.5, 1, 0.5});
        seen[i] = rest.rgb[2] - rest.rgb[0];
    }
    assert_near(seen[0], 0, 0.03);
    assert_between(seen[1], 0.15, 0.85);
    assert_above(seen[2], 0.98);
}

static void a_picture_shows_its_own_colours_until_it_burns(void **state G_GNUC_UNUSED) {
    upload("poster.svg", POSTER);
    lit_stage();
    spawn("solid", "a",
          "{'type':'image','asset':'poster.svg','ink':'opaque','size':2.4,'depth':0.01}",
          FLAMELESS "'picture':1,'spread':0.3,'burn_time':0.2,'ember_time':0.2,'ash':1");
    const Picture *whole = draw_frame(0);
    static const double places[3][2] = {{-0.6, 0.3}, {0.6, -0.3}, {0.6, 0.3}};
    for (int channel = 0; channel < 3; channel++) {
        const Survey place = near(whole, places[channel][0], places[channel][1]);
        const double *rgb = place.rgb;
        assert_above(rgb[channel], 2 * fmax(rgb[(channel + 1) % 3], rgb[(channel + 2) % 3]));
    }
    ignite_at(-1.2, -0.6);
    const Picture *burnt = draw_frame(4);
    assert_below(near(burnt, -0.9, -0.3).mean, 0.05);
    assert_above(near(burnt, 0.9, 0.3).rgb[2], 0.3);
}

static void embers_light_their_surroundings_and_brighten_in_a_draught(void **state G_GNUC_UNUSED) {
    lit_stage();
    set("stage", "'ambient':'#000000'");
    spawn("solid", "wall", BLOCK(4, 2, 0.1), "'position':[0,0,-0.6]");
    spawn("solid", "a", BEAM, FLAMELESS "'spread':5,'burn_time':1,'ember_time':100");
    assert_black(draw_frame(0));
    ignite_at(0, 0);
    const Picture *still = draw_frame(10);
    const Survey wall = near(still, 0, 0.55);
    assert_above(wall.rgb[0], 0.1);
    assert_above(wall.rgb[0], 1.3 * wall.rgb[2]);
    set("a", "'wind':[1.5,0]");
    const Region face = {-1, -0.15, 1, 0.15};
    assert_above(survey(draw_frame(0), face).mean, 1.15 * survey(still, face).mean);
    assert_black(draw_frame(200));
}

static void little_of_a_beam_glows_brightly_in_still_air(void **state G_GNUC_UNUSED) {
    fixture_stage(320, 180, QUALITY_LOW);
    spawn("solid", "a", BEAM, FLAMELESS "'spread':5,'burn_time':1,'ember_time':100");
    say("{'cmd':'ignite','name':'a'}");
    Look look = {0};
    look_add(&look, draw_frame(5), EVERYWHERE);
    const double face = (2.4 * 90) * (0.4 * 90); /* pixels */
    assert_between(look.pixels / face, 0.015, 0.06);
}

static void embers_glow_most_in_a_nook(void **state G_GNUC_UNUSED) {
    fixture_stage(192, 108, QUALITY_LOW);
    set("stage", "'ambient':'#000000','bloom':0");
    spawn("solid", "a", BEAM, FLAMELESS "'spread':2,'burn_time':0.5,'ember_time':60");
    ignite_at(0, 0);
    const Region top = {-1, 0.06, 1, 0.1};
    const Region foot = {-1, -0.18, 1, -0.1};
    const Picture *open = draw_frame(5);
    spawn("solid", "eaves", BLOCK(3, 0.1, 0.7), "'position':[0,0.17],'color':'#000000'");
    const Picture *roofed = draw_frame(0);
    assert_above(survey(roofed, top).mean, 1.3 * survey(open, top).mean);
    assert_near(survey(roofed, foot).mean / survey(open, foot).mean, 1, 0.1);
}

/* A red glow has next to no blue. */
static int count_grey(const Picture *picture) {
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        count += picture->rgba[4 * i + 2] > 40;
    }
    return count;
}

static void a_black_solid_that_smoulders_grows_grey_ash(void **state G_GNUC_UNUSED) {
    lit_stage();
    set("stage", "'camera_tilt':45");
    spawn("solid", "a", BEAM, "'color':'#000000','gloss':0,'glow_color':'#ff0000'");
    assert_int_equal(count_grey(draw_frame(1)), 0);
    set("a", "'glow':0.4");
    assert_above(count_grey(draw_frame(0)), 50);
}

static void flames_rise_from_just_the_part_that_burns(void **state G_GNUC_UNUSED) {
    fixture_stage(192, 108, QUALITY_LOW);
    spawn("solid", "a", BLOCK(3, 0.15, 0.15),
          WHITE "'position':[0,-0.6],'spread':0.5,'burn_time':1.2,"
                "'smoke':0,'sparks':0,'ember_time':0.1");
    ignite_at(-1.5, -0.6);
    const Region above = {-2, -0.45, 2, 1};
    const Survey early = survey(simulate_and_draw(1.2), above);
    assert_above(early.area, 0.01);
    assert_below(early.extent.right, -0.6);
    const Survey late = survey(simulate_and_draw(2.6), above);
    assert_above(late.area, 0.01);
    assert_between(late.extent.left, -0.6, 0.4);
    assert_below(late.extent.right, 0.9);
}

static void water_leaves_steam_and_char(void **state G_GNUC_UNUSED) {
    Offline *offline = lit_stage();
    spawn("solid", "a", BEAM, FLAMELESS "'position':[0,-0.6],'spread':0.4,'burn_time':5");
    const double fresh = near(draw_frame(0), -0.9, -0.6).mean;
    ignite_at(-1.2, -0.6);
    const Region above = {-2, -0.3, 2, 1};
    assert_below(survey(draw_frame(3), above).peak, 0.05);
    say("{'cmd':'douse','name':'a'}");
    const Survey steam = survey(simulate_and_draw(1.5), above);
    assert_above(steam.peak, 0.2);
    assert_near(steam.rgb[2] / steam.rgb[0], 1, 0.2);
    assert_below(steam.x, 0);

    offline_skip(offline, 30);
    const Picture *after = draw_frame(0);
    assert_below(near(after, -0.9, -0.6).mean, 0.3 * fresh);
    assert_near(near(after, 0.9, -0.6).mean, fresh, 0.1 * fresh);
}

static void a_snuffed_candle_smokes_and_can_be_lit_again(void **state G_GNUC_UNUSED) {
    fixture_stage(192, 108, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'torch','preset':'candle','name':'a'}");
    const Region flame = {-0.1, -0.1, 0.1, 0.2};
    const Region above = {-0.4, 0.35, 0.4, 1};
    const Picture *lit = draw_frame(0);
    say("{'cmd':'douse','name':'a'}");
    const Picture *snuffed = simulate_and_draw(1.5);
    assert_below(survey(snuffed, flame).peak, 0.6 * survey(lit, flame).peak);
    const Survey thread = survey(snuffed, above);
    assert_above(thread.peak, 0.1);
    assert_near(thread.rgb[2] / thread.rgb[0], 1.05, 0.2);
    say("{'cmd':'ignite','name':'a'}");
    assert_above(survey(draw_frame(0.3), flame).peak, 0.9);
}

static void a_fuse_throws_sparks_from_where_it_has_got_to(void **state G_GNUC_UNUSED) {
    fixture_stage(192, 108, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'solid','preset':'fuse','name':'a','shape':{'type':'line','from':"
        "[1.5,0],'to':[-1.5,0],'radius':0.012},'params':{'flame_height':0,'smoke':0,'spread':0.5}"
        "}");
    say("{'cmd':'ignite','name':'a'}");
    for (int seconds = 2; seconds <= 4; seconds += 2) {
        const Survey spray = survey(draw_frame(2), (Region){-2, 0.06, 2, 1});
        assert_above(spray.peak, 0.4);
        assert_near(spray.x, 1.5 - 0.5 * seconds, 0.3);
    }
}

static void a_jump_shows_what_playing_did(void **state G_GNUC_UNUSED) {
    const Picture *ends[2];
    for (int played = 0; played < 2; played++) {
        lit_stage();
        spawn("solid", "a", WORD("AB", 1), FLAMELESS "'spread':0.2,'burn_time':1,'ash':0.6");
        ignite_at(-1, -0.5);
        ends[played] = played ? play_frames(3, 5) : draw_frame(3);
    }
    assert_near(largest_change(ends[0], ends[1]), 0, 0);
}

static void sixty_four_burn_at_once(void **state G_GNUC_UNUSED) {
    fixture_stage(192, 108, QUALITY_LOW);
    set("stage", "'ambient':'#000000','bloom':0");
    for (int i = 0; i < 64; i++) {
        g_autofree char *name = g_strdup_printf("a%d", i);
        const int row = i / 8;
        spawn("solid", name, BLOCK(0.3, 0.15, 0.1), FLAMELESS "'position':[%g,%g],'spread':1",
              0.4 * (i % 8) - 1.4, 0.24 * row - 0.84);
    }
    say("{'cmd':'ignite','name':'*'}");
    set("*", "'color':'#000000'"); /* so that none shows by another's light */
    const Picture *picture = draw_frame(3);
    for (int i = 0; i < 64; i++) {
        const int row = i / 8;
        assert_above(near(picture, 0.4 * (i % 8) - 1.4, 0.24 * row - 0.84).peak, 0.15);
    }

    /* Live frames take so many in turn, and leave none out. */
    set("stage", "'ambient':'#ffffff'");
    bool complete = false;
    const Picture *first = draw_live(1000, &complete);
    const Picture *live = first;
    for (int frame = 0; frame < 30; frame++) {
        live = draw_live(0, &complete);
    }
    assert_above(largest_change(first, live), 0.1);
    assert_near(largest_change(live, draw_frame(0)), 0, 0);
}

/* Where its light is, a third of the way through. */
static double light_while_spawning(const char *effect, const char *from) {
    lit_stage();
    say("{'cmd':'spawn','effect':'%s','name':'a','shape':%s,'params':{'position':[0,-0.5]},"
        "'duration':2.4,'from':%s}",
        effect, BLOCK(2.4, 0.2, 0.2), from);
    return survey(simulate_and_draw(0.8), EVERYWHERE).x;
}

static void every_effect_starts_where_from_says(void **state G_GNUC_UNUSED) {
    const Catalog *catalog = registry_catalog();
    for (size_t i = 0; i < catalog->count; i++) {
        assert_above(light_while_spawning(catalog->types[i]->name, "[1.2,-0.5]"), 0.35);
        assert_below(light_while_spawning(catalog->types[i]->name, "'letters'"), -0.35);
    }
}

/* A bit for each quarter of the picture that is lit, in the order in which English is read. */
static int quarters(const Picture *picture) {
    int lit = 0;
    for (int i = 0; i < 4; i++) {
        const double x = i % 2 ? 0.05 : -1.05;
        const double y = i / 2 ? -1.05 : 0.05;
        lit |= (survey(picture, (Region){x, y, x + 1, y + 1}).area > 0.02) << i;
    }
    return lit;
}

static void letters_come_and_go_in_reading_order(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *text;
        int steps[4];
    } cases[] = {{"OO\\nOO", {1, 3, 7, 15}}, {"םם\\nםם", {2, 3, 11, 15}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        lit_stage();
        say("{'cmd':'spawn','effect':'solid','name':'a','shape':{'type':'text','text':'%s','size':"
            "0.6},'duration':4,'from':'letters'}",
            cases[i].text);
        for (int step = 0; step < 4; step++) {
            assert_int_equal(quarters(draw_frame(1)), cases[i].steps[step]);
        }
        say("{'cmd':'remove','name':'a','duration':4,'from':'letters'}");
        for (int step = 0; step < 4; step++) {
            assert_int_equal(quarters(draw_frame(1)), 15 - cases[i].steps[step]);
        }
    }
}

static void a_removal_opens_from_its_point(void **state G_GNUC_UNUSED) {
    lit_stage();
    set("stage", "'camera_target':[1,0]");
    spawn("solid", "a", SHEET, "'position':[1,0]");
    const double whole = near(draw_frame(0), -1, 0).mean;
    say("{'cmd':'remove','name':'a','duration':4,'from':[1.5,0]}");
    const Picture *picture = draw_frame(1);
    assert_near(near(picture, 0.5, 0).peak, 0, 0);
    assert_near(near(picture, -1, 0).mean, whole, 0.01);
}

/* One ray scouts for sixteen pixels at `high`, and for four at `ultra`. */
static void holes_have_the_same_edges_at_every_tier(void **state G_GNUC_UNUSED) {
    const Picture *tatters[2];
    for (int i = 0; i < 2; i++) {
        fixture_stage(120, 2160, i ? QUALITY_ULTRA : QUALITY_HIGH);
        set("stage", "'background':'#ffffff','bloom':0,'ambient':'#000000'");
        say("{'cmd':'spawn','effect':'solid','preset':'cloth','name':'a','duration':0,'params':"
            "{'flame_height':0,'smoke':0,'sparks':0,'spread':2,'burn_time':0.2,'ember_time':0.3}}");
        say("{'cmd':'ignite','name':'a'}");
        tatters[i] = draw_frame(9);
    }
    assert_between(survey(tatters[0], (Region){-1, -0.7, 1, 0.7}).mean, 0.1, 0.9);
    assert_below(difference(tatters[0], tatters[1]), 0.0002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_shows_its_own_colours_until_it_burns),
        cmocka_unit_test(a_surface_chars_glows_and_greys_behind_the_front),
        cmocka_unit_test(the_front_shows_where_spread_puts_it),
        cmocka_unit_test(holes_open_to_what_lies_behind),
        cmocka_unit_test(embers_light_their_surroundings_and_brighten_in_a_draught),
        cmocka_unit_test(little_of_a_beam_glows_brightly_in_still_air),
        cmocka_unit_test(embers_glow_most_in_a_nook),
        cmocka_unit_test(a_black_solid_that_smoulders_grows_grey_ash),
        cmocka_unit_test(flames_rise_from_just_the_part_that_burns),
        cmocka_unit_test(water_leaves_steam_and_char),
        cmocka_unit_test(a_snuffed_candle_smokes_and_can_be_lit_again),
        cmocka_unit_test(a_fuse_throws_sparks_from_where_it_has_got_to),
        cmocka_unit_test(a_jump_shows_what_playing_did),
        cmocka_unit_test(sixty_four_burn_at_once),
        cmocka_unit_test(every_effect_starts_where_from_says),
        cmocka_unit_test(letters_come_and_go_in_reading_order),
        cmocka_unit_test(a_removal_opens_from_its_point),
        cmocka_unit_test(holes_have_the_same_edges_at_every_tier),
    };
    return fixture_run(tests);
}
