/* The smoke of a blaze, with and without a flame, and its fireballs. */
#include "fixture.h"
#include "look.h"

static void spawn_preset(const char *preset) {
    fixture_stage(128, 72, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','preset':'%s','name':'a','duration':0,"
        "'params':{'sparks':0}}",
        preset);
}

static double width_of(Survey seen) {
    return seen.extent.right - seen.extent.left;
}

static void an_inferno_leaves_smoke_that_slows_and_clears(void **state G_GNUC_UNUSED) {
    spawn_preset("inferno");
    set("a", "'smoke_lifetime':5");
    const Picture *burning = simulate_and_draw(1.5);
    const double pace = difference(burning, draw_frame(0.1));
    set("a", "'fuel':0");
    const Picture *after = simulate_and_draw(1.5);
    assert_above(survey(after, EVERYWHERE).mean, 0.02);
    assert_below(survey(after, EVERYWHERE).peak, 0.4);
    assert_below(difference(after, draw_frame(0.1)), 0.6 * pace);
    assert_black(simulate_and_draw(4.5));
}

/* How much more its light changes across the picture than up it. */
static double streakiness(const Picture *picture) {
    const int row = 4 * picture->width;
    double across = 0, up = 0;
    for (int i = row + 1; i < row * picture->height; i += 4) {
        across += pow(picture->rgba[i] - picture->rgba[i - 4], 2);
        up += pow(picture->rgba[i] - picture->rgba[i - row], 2);
    }
    return sqrt(across / up);
}

static void a_great_fire_rolls_in_lobes_only_if_it_is_sooty(void **state G_GNUC_UNUSED) {
    double streaks[2];
    for (int sooty = 0; sooty < 2; sooty++) {
        fixture_stage(110, 144, QUALITY_MEDIUM);
        say("{'cmd':'spawn','effect':'blaze','preset':'inferno','duration':0,"
            "'params':{'sparks':0,'smoke':%f}}",
            sooty ? 0.9 : 0.5);
        streaks[sooty] = streakiness(simulate_and_draw(0.7));
    }
    assert_below(streaks[1], 0.85 * streaks[0]);
}

/* A dim sheet is beige, where soot that glows as dimly is red. */
static void no_sheets_lie_over_a_sooty_jet_s_puffs(void **state G_GNUC_UNUSED) {
    fixture_stage(256, 144, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','preset':'flamethrower','duration':0}");
    set("stage", "'bloom':0");
    simulate_and_draw(0.8);
    Look puffs = {0};
    for (int i = 0; i < 10; i++) {
        look_add(&puffs, draw_frame(0.1), (Region){-0.3, -0.1, 2, 1});
    }
    assert_above(puffs.pixels, 3000);
    assert_above(puffs.red / puffs.pixels, 0.1);
}

static void the_longest_lifetime_clears_evenly(void **state G_GNUC_UNUSED) {
    fixture_stage(24, 72, QUALITY_LOW);
    spawn("blaze", "a", BALL(0.15),
          "'fuel':0,'fumes':0.5,'smoke':0.7,'smoke_color':'#ffffff','smoke_lifetime':60,"
          "'turbulence':0,'tongues':0");
    simulate_and_draw(0.5);
    set("a", "'fumes':0,'speed':4");
    double last = survey(draw_frame(0), EVERYWHERE).mean;
    for (int quarter = 1; quarter < 3; quarter++) {
        const double left = survey(simulate_and_draw(15 / 4.0), EVERYWHERE).mean;
        assert_between(left / last, 0.3, 0.9);
        last = left;
    }
    assert_black(simulate_and_draw(32 / 4.0));
}

static void a_plume_and_incense_rise_with_no_flame(void **state G_GNUC_UNUSED) {
    double areas[2];
    for (int i = 0; i < 2; i++) {
        spawn_preset(i ? "incense" : "plume");
        const Picture *picture = simulate_and_draw(4);
        const Survey smoke = survey(picture, EVERYWHERE);
        assert_below(smoke.rgb[0], 1.02 * smoke.rgb[2]);
        for (int band = 0; band < 5; band++) {
            const double y = -0.7 + 0.2 * band;
            assert_above(survey(picture, (Region){-1, y, 1, y + 0.2}).peak, 0.1);
        }
        areas[i] = smoke.area;
    }
    assert_above(areas[0], 3 * areas[1]);
}

static void incense_starts_as_a_fine_thread(void **state G_GNUC_UNUSED) {
    fixture_stage(40, 540, QUALITY_MEDIUM);
    set("stage", "'bloom':0");
    say("{'cmd':'spawn','effect':'blaze','preset':'incense','duration':0}");
    const Survey thread = survey(simulate_and_draw(0.8), (Region){-1, -0.75, 1, -0.55});
    assert_above(thread.peak, 0.6);
    assert_between(thread.area / 0.2, 0.01, 0.046);
}

static void dry_ice_sinks_and_rolls_along_the_ground(void **state G_GNUC_UNUSED) {
    spawn_preset("dry_ice");
    const Picture *picture = simulate_and_draw(5);
    assert_below(survey(picture, (Region){-2, 0, 2, 1}).peak, 0.02);
    assert_above(width_of(survey(picture, (Region){-2, -1, 2, -0.85})),
                 2 * width_of(survey(picture, (Region){-2, -0.6, 2, -0.3})));
}

/* A bank of it, seen edge on, which has had no time to sink. Thinner fog would still be in the
 * upright strands that it starts in. */
static const Picture *fog_bank(double y) {
    fixture_stage(120, 360, QUALITY_MEDIUM);
    say("{'cmd':'spawn','effect':'blaze','preset':'dry_ice','shape':%s,'duration':0,"
        "'params':{'position':[0,%f],'smoke_lift':-0.01,'tongues':0,'smoke':0.57,'fumes':0.75}}",
        BLOCK(1, 0.26, 0.4), y);
    return simulate_and_draw(0.3);
}

static void pooled_fog_lies_in_level_streaks_and_is_dark_below(void **state G_GNUC_UNUSED) {
    double levelness[2], foot[2];
    for (int pooled = 0; pooled < 2; pooled++) {
        const double y = pooled ? -0.89 : 0;
        const Picture *bank = fog_bank(y);
        const Sharpness streaks = sharpness(bank, (Region){-0.3, y - 0.07, 0.3, y + 0.07});
        levelness[pooled] = streaks.up / streaks.across;
        foot[pooled] = survey(bank, (Region){-0.3, y - 0.08, 0.3, y - 0.04}).mean /
                       survey(bank, (Region){-0.3, y + 0.06, 0.3, y + 0.1}).mean;
    }
    assert_below(levelness[0], 0.5);
    assert_above(levelness[1], 0.9);
    assert_below(foot[1], 0.87 * foot[0]);
}

/* A bank at the foot of the picture, and far from it a puff with that lift. */
static const Picture *low_smoke_beside(double smoke_lift) {
    static const char *const STILL = "'fuel':0,'fumes':1,'smoke':0.5,'smoke_color':'#ffffff',"
                                     "'tongues':0,'flicker':0,'smoke_lifetime':14,'intensity':2";
    fixture_stage(180, 180, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.6, 0.2, 0.4), "%s,'position':[0.5,-0.84]", STILL);
    spawn("blaze", "b", BALL(0.1), "%s,'position':[-0.8,0.5],'smoke_lift':%f", STILL, smoke_lift);
    return simulate_and_draw(0.3);
}

static void smoke_that_does_not_sink_is_not_drawn_as_a_pool(void **state G_GNUC_UNUSED) {
    const Region bank = {0.3, -0.92, 0.7, -0.76};
    const Picture *alone = low_smoke_beside(0), *beside_fog = low_smoke_beside(-0.01);
    assert_near(survey(beside_fog, bank).mean, survey(alone, bank).mean, 0.005);
    assert_near(sharpness(beside_fog, bank).up / sharpness(alone, bank).up, 1, 0.05);
}

static void a_word_of_smoke_stands_out_from_its_plume(void **state G_GNUC_UNUSED) {
    fixture_stage(60, 72, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','preset':'dry_ice','shape':%s,'duration':0}",
        WORD("O", 0.8));
    const Picture *picture = simulate_and_draw(2);
    const double stroke = survey(picture, around(-0.28, -0.3, 0.05)).mean;
    assert_above(stroke, 0.5);
    assert_below(survey(picture, around(0, -0.3, 0.07)).mean, 0.3 * stroke);
    assert_between(survey(picture, (Region){-0.2, -0.9, 0.2, -0.8}).mean, 0.02, 0.7 * stroke);
}

/* A still ball of it, in which the grid itself holds nothing to see. */
static const Picture *dense_smoke(int rows) {
    fixture_stage(rows / 6, rows, QUALITY_MEDIUM);
    spawn("blaze", "a", BALL(0.5),
          "'fuel':0,'fumes':1,'smoke':1,'smoke_color':'#ffffff','turbulence':0,'detail':0,"
          "'tongues':0,'flicker':0,'smoke_lifetime':60");
    return simulate_and_draw(0.3);
}

static void dense_smoke_has_billows_finer_than_the_cells(void **state G_GNUC_UNUSED) {
    const Region within = {-1, -0.35, 1, 0.35};
    const double fine = sharpness(dense_smoke(900), within).up;
    assert_above(fine, 1.3 * sharpness(dense_smoke(300), within).up);

    /* They are renewed all the time, and that must not show as a throb. */
    double least = INFINITY, most = 0;
    for (int i = 0; i < 6; i++) {
        const double mean = survey(draw_frame(0.05), within).mean;
        least = MIN(least, mean);
        most = MAX(most, mean);
    }
    assert_below(most / least, 1.06);

    set("a", "'speed':0");
    const Picture *frozen = draw_frame(0.05);
    assert_below(difference(frozen, draw_frame(0.1)), 0.002);
}

/* It crosses the plume one way or the other. */
static void a_finger_stirs_smoke(void **state G_GNUC_UNUSED) {
    double places[2];
    for (int way = 0; way < 2; way++) {
        spawn_preset("plume");
        simulate_and_draw(2.5);
        for (int tick = -6; tick <= 6; tick++) {
            say("{'cmd':'steer','name':'a','point':[%g,-0.2]}", (way ? 0.1 : -0.1) * tick);
            draw_frame(0.05);
        }
        say("{'cmd':'steer','name':'a','point':null}");
        places[way] = survey(simulate_and_draw(0.3), (Region){-2, -0.4, 2, 0}).x;
    }
    assert_above(places[1], places[0] + 0.3);
}

static void an_explosion_rolls_in_soot_and_rises_as_a_mushroom(void **state G_GNUC_UNUSED) {
    fixture_stage(110, 144, QUALITY_MEDIUM);
    set("stage", "'background':'#0000ff','bloom':0");
    say("{'cmd':'spawn','effect':'blaze','preset':'explosion','params':{'sparks':0}}");
    const Survey young = survey(simulate_and_draw(0.25), around(0, -0.55, 0.15));
    assert_above(young.rgb[0], 0.9);

    Look look = {0};
    look_add(&look, simulate_and_draw(0.3), EVERYWHERE);
    assert_between(look.white / look.pixels, 0.012, 0.2);

    /* Fire and soot both hide the blue behind them. */
    const Picture *rolling = simulate_and_draw(0.3);
    int fire = 0, soot = 0, widest = 0, widest_row = 0;
    int widths[144] = {0};
    for (int i = 0; i < rolling->width * rolling->height; i++) {
        const uint8_t *pixel = rolling->rgba + (ptrdiff_t)4 * i;
        const int row = i / rolling->width;
        fire += pixel[0] > 140;
        soot += pixel[0] < 70 && pixel[2] < 70;
        widths[row] += pixel[0] > 140 || pixel[2] < 128;
        widest_row = widths[row] > widest ? row : widest_row;
        widest = MAX(widest, widths[row]);
    }
    assert_between((double)fire / (fire + soot), 0.05, 0.7);
    assert_below(widest_row, 0.55 * rolling->height);
    assert_between(widths[widest_row + 40], 0.1 * widest, 0.6 * widest);
}

/* Its own lift would not do that in so coarse a grid. */
static void a_fireball_rolls_into_a_cap_at_the_lowest_tier(void **state G_GNUC_UNUSED) {
    spawn_preset("explosion");
    set("a", "'smoke_color':'#ffffff','intensity':3");
    const Picture *picture = simulate_and_draw(1.1);
    const double cap = width_of(survey(picture, (Region){-2, 0.2, 2, 1}));
    assert_between(width_of(survey(picture, (Region){-2, -0.5, 2, -0.3})), 0.1 * cap, 0.6 * cap);
}

static void an_explosion_throws_sparks_ahead_of_its_fireball(void **state G_GNUC_UNUSED) {
    for (int sparks = 0; sparks <= 1; sparks++) {
        fixture_stage(160, 144, QUALITY_LOW);
        say("{'cmd':'spawn','effect':'blaze','preset':'explosion','params':{'sparks':%g}}",
            0.3 * sparks);
        set("stage", "'bloom':0");
        const double beside = survey(simulate_and_draw(0.6), (Region){0.8, -1, 1.1, 0}).peak;
        assert_between(beside, sparks ? 0.3 : 0, sparks);
    }
}

static void a_second_burst_s_sparks_fly_on_as_the_first_go_out(void **state G_GNUC_UNUSED) {
    fixture_stage(160, 144, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','preset':'explosion','name':'a'}");
    set("stage", "'bloom':0");
    simulate_and_draw(2);
    say("{'cmd':'burst','name':'a','strength':0.85}");
    assert_above(survey(simulate_and_draw(0.6), (Region){0.8, -1, 1.1, 0}).peak, 0.3);
}

static void a_flame_projector_throws_a_column(void **state G_GNUC_UNUSED) {
    spawn_preset("flame_projector");
    const Survey column = survey((simulate_and_draw(0.6), average_frames(6)), EVERYWHERE);
    assert_above(column.extent.top - column.extent.bottom, 1.6 * width_of(column));
    assert_above(column.extent.top, 0);
    set("a", "'fuel':0");
    assert_between(survey(simulate_and_draw(0.7), EVERYWHERE).area, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inferno_leaves_smoke_that_slows_and_clears),
        cmocka_unit_test(the_longest_lifetime_clears_evenly),
        cmocka_unit_test(a_plume_and_incense_rise_with_no_flame),
        cmocka_unit_test(incense_starts_as_a_fine_thread),
        cmocka_unit_test(dry_ice_sinks_and_rolls_along_the_ground),
        cmocka_unit_test(pooled_fog_lies_in_level_streaks_and_is_dark_below),
        cmocka_unit_test(smoke_that_does_not_sink_is_not_drawn_as_a_pool),
        cmocka_unit_test(a_word_of_smoke_stands_out_from_its_plume),
        cmocka_unit_test(a_finger_stirs_smoke),
        cmocka_unit_test(dense_smoke_has_billows_finer_than_the_cells),
        cmocka_unit_test(an_explosion_rolls_in_soot_and_rises_as_a_mushroom),
        cmocka_unit_test(a_great_fire_rolls_in_lobes_only_if_it_is_sooty),
        cmocka_unit_test(no_sheets_lie_over_a_sooty_jet_s_puffs),
        cmocka_unit_test(a_fireball_rolls_into_a_cap_at_the_lowest_tier),
        cmocka_unit_test(an_explosion_throws_sparks_ahead_of_its_fireball),
        cmocka_unit_test(a_second_burst_s_sparks_fly_on_as_the_first_go_out),
        cmocka_unit_test(a_flame_projector_throws_a_column),
    };
    return fixture_run(tests);
}
