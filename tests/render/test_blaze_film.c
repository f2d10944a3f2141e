/* `blaze` as a camera would see it: colour, pace and the shutter. */
#include "fixture.h"
#include "look.h"

#include <complex.h>

enum {
    FRAMES = 25 /* one second of film */
};

/* Narrow, since the grid is as wide as the picture. */
static void light_campfire(void) {
    fixture_stage(120, 300, QUALITY_MEDIUM);
    say("{'cmd':'spawn','effect':'blaze','preset':'campfire','name':'a','duration':0,"
        "'params':{'sparks':0}}");
    simulate_and_draw(0.6);
}

static void a_campfire_has_the_colours_and_the_pace_of_film(void **state G_GNUC_UNUSED) {
    light_campfire();
    const Picture *frames[FRAMES];
    Look look = {0};
    for (int i = 0; i < FRAMES; i++) {
        frames[i] = draw_frame(1.0 / FRAMES);
        look_add(&look, frames[i], EVERYWHERE);
    }
    assert_between(look.white / look.pixels, 0.04, 0.15);
    assert_between(look.cream_blue / look.cream, 145, 180);
    assert_above(look.dark / look.pixels, 0.2);
    assert_below(look.red / look.pixels, 0.05);
    /* Noise that was new in each frame would have no likeness at all. */
    assert_between(likeness(frames, FRAMES, 1), 0.2, 0.45);
}

/* How strongly the light of a pool of that width swings at each of two rhythms. */
static void swings_of(double width, const double hertz[2], double swings[2]) {
    enum {
        RATE = 20,
        COUNT = 4 * RATE
    };
    fixture_stage(24, 54, QUALITY_LOW);
    g_autofree char *pool =
        g_strdup_printf("{'type':'cylinder','radius':%f,'height':0.06}", width / 2);
    spawn("blaze", "a", pool,
          "'position':[0,-0.85],'height':4,'flicker':0,'legibility':0,"
          "'tongues':0,'smoke':0");
    simulate_and_draw(0.7);
    double complex sums[2] = {0};
    for (int i = 0; i < COUNT; i++) {
        const double light =
            survey(draw_frame(1.0 / RATE), EVERYWHERE).mean * pow(sin(G_PI * i / COUNT), 2);
        for (int k = 0; k < 2; k++) {
            sums[k] += light * cexp(2 * I * G_PI * hertz[k] * i / RATE);
        }
    }
    swings[0] = cabs(sums[0]);
    swings[1] = cabs(sums[1]);
}

static void a_pool_puffs_at_the_rhythm_of_its_width(void **state G_GNUC_UNUSED) {
    const double widths[2] = {0.3, 0.75};
    const double hertz[2] = {1.5 / sqrt(widths[0]), 1.5 / sqrt(widths[1])};
    for (int pool = 0; pool < 2; pool++) {
        double swings[2];
        swings_of(widths[pool], hertz, swings);
        assert_above(swings[pool], 2 * swings[1 - pool]);
    }
}

static void flames_fade_in_at_their_roots(void **state G_GNUC_UNUSED) {
    fixture_stage(60, 300, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.25, 0.1, 0.1), "'position':[0,-0.5],'legibility':0,'tongues':0");
    const Picture *picture = simulate_and_draw(0.4);
    const double root = survey(picture, (Region){-0.08, -0.56, 0.08, -0.54}).mean;
    assert_between(root / survey(picture, (Region){-0.08, -0.46, 0.08, -0.42}).mean, 0, 0.5);
}

static void a_jet_is_brightest_beyond_its_nozzle(void **state G_GNUC_UNUSED) {
    fixture_stage(160, 90, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','preset':'flamethrower','duration':0,"
        "'params':{'smoke':0,'intensity':0.5}}");
    const Picture *mean = (simulate_and_draw(0.5), average_frames(4));
    const double nozzle = survey(mean, (Region){-1.45, -1, -1.25, 1}).mean;
    assert_above(survey(mean, (Region){-0.85, -1, -0.65, 1}).mean / nozzle, 7);
}

static double sharpness_at(int rows) {
    fixture_stage(rows / 6, rows, QUALITY_HIGH);
    spawn("blaze", "a", BLOCK(0.2, 0.1, 0.1), "'position':[0,-0.8],'legibility':0,'height':4");
    return sharpness(simulate_and_draw(0.3), EVERYWHERE).across;
}

/* A smooth picture's sum of squared steps is the same at any size. Only new detail adds to it. */
static void a_larger_picture_has_finer_detail(void **state G_GNUC_UNUSED) {
    assert_above(sharpness_at(2160), 1.25 * sharpness_at(1080));
}

static void the_shutter_streaks_flames_along_their_rise(void **state G_GNUC_UNUSED) {
    light_campfire();
    const Region flames = {-1, -0.55, 1, 1};
    const Picture *by_default = draw_frame(0);
    set("stage", "'shutter':0");
    const Picture *instant = draw_frame(0);
    assert_above(difference(by_default, instant), 0.002);
    set("stage", "'shutter':0.03");
    const Picture *streaked = draw_frame(0);
    const double up = sharpness(streaked, flames).up / sharpness(instant, flames).up;
    assert_below(up, 0.5);
    assert_above(sharpness(streaked, flames).across / sharpness(instant, flames).across, 1.3 * up);

    set("a", "'speed':0");
    const Picture *frozen = simulate_and_draw(0.3);
    set("stage", "'shutter':0");
    assert_between(largest_change(frozen, draw_frame(0)), 0, 0);
    assert_below(difference(frozen, draw_frame(0.04)), 0.02);
}

static Look look_over(Region region) {
    Look look = {0};
    simulate_and_draw(0.5);
    for (int i = 0; i < 4; i++) {
        look_add(&look, draw_frame(0.05), region);
    }
    return look;
}

static void words_and_thick_shapes_are_never_flat(void **state G_GNUC_UNUSED) {
    fixture_stage(160, 240, QUALITY_MEDIUM);
    spawn("blaze", "a", BALL(0.4), "'position':[0,-0.4]");
    const Look ball = look_over(around(0, -0.4, 0.25));
    assert_between(ball.dark / ball.pixels, 0.15, 0.9);
    assert_below(ball.white / ball.pixels, 0.15);

    fixture_stage(160, 240, QUALITY_MEDIUM);
    spawn("blaze", "a", WORD("H", 0.8), "'position':[0,-0.4]");
    const Look stem = look_over((Region){-0.3, -0.75, -0.18, -0.05});
    assert_below(stem.white / stem.pixels, 0.35);
    assert_below(stem.cream / stem.pixels, 0.7);
}

static void a_thick_shape_is_dim_between_its_passing_flames(void **state G_GNUC_UNUSED) {
    fixture_stage(120, 240, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.8, 0.8, 0.3), "'position':[0,0]");
    set("stage", "'bloom':0");
    simulate_and_draw(0.4);
    const Picture *frames[10];
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        frames[i] = draw_frame(0.1);
    }
    double darkest = 0, brightest = 0; /* that a spot gets, on average */
    for (int spot = 0; spot < 400; spot++) {
        const int row = spot / 20;
        double least = 1, most = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
            const double light =
                brightness_at(frames[i], 0.03 * (spot % 20) - 0.3, 0.03 * row - 0.3);
            least = MIN(least, light);
            most = MAX(most, light);
        }
        darkest += least / 400;
        brightest += most / 400;
    }
    assert_between(darkest, 0.1, 0.4);
    assert_above(brightest, 0.75);
}

/* Filled with small flames, it would be as bright in each part as in any other. */
static void a_broad_face_has_large_flames_and_large_gaps(void **state G_GNUC_UNUSED) {
    fixture_stage(96, 192, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.9, 0.9, 0.1), "'position':[0,0]");
    simulate_and_draw(0.4);
    double range = 0;
    for (int frame = 0; frame < 4; frame++) {
        const Picture *picture = draw_frame(0.1);
        double least = 1, most = 0;
        for (int part = 0; part < 16; part++) {
            const int row = part / 4;
            const Region region = around(0.16 * (part % 4) - 0.24, 0.16 * row - 0.18, 0.08);
            least = MIN(least, survey(picture, region).rgb[1]);
            most = MAX(most, survey(picture, region).rgb[1]);
        }
        range += (most - least) / 4;
    }
    assert_above(range, 0.38);
}

static void flames_wrap_round_a_thick_shape(void **state G_GNUC_UNUSED) {
    fixture_stage(80, 144, QUALITY_MEDIUM);
    spawn("blaze", "a", BALL(0.3), "'position':[0,-0.4]");
    set("stage", "'bloom':0");
    const Picture *mean = (simulate_and_draw(0.5), average_frames(5));
    const double flanks = (survey(mean, (Region){-0.38, -0.5, -0.31, -0.3}).mean +
                           survey(mean, (Region){0.31, -0.5, 0.38, -0.3}).mean) /
                          2;
    assert_above(flanks / survey(mean, around(0, 0, 0.1)).mean, 0.21);
}

/* Before it has much gas. */
static void a_thick_shape_shows_its_char_at_every_tier(void **state G_GNUC_UNUSED) {
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_MEDIUM; tier++) {
        fixture_stage(60, 120, tier);
        spawn("blaze", "a", BLOCK(0.7, 1.6, 0.5), "'position':[0,0],'speed':0.1");
        set("stage", "'bloom':0");
        const Picture *bare = simulate_and_draw(0.06);
        assert_between(survey(bare, around(0, 0, 0.3)).mean, 0.1, 0.35);
    }
}

/* After one step it has next to no gas, and that is black, or its blue would count as ash. */
static void a_thick_shape_has_fine_embers_in_its_char(void **state G_GNUC_UNUSED) {
    fixture_stage(360, 720, QUALITY_MEDIUM);
    spawn("blaze", "a", BLOCK(0.9, 1.6, 0.5),
          "'position':[0,0],'speed':0.1,'base_height':1,'base_color':'#000000'");
    set("stage", "'bloom':0");
    const Picture *bare = simulate_and_draw(0.02);
    const Region face = {-0.35, -0.7, 0.35, 0.7};
    const Survey seen = survey(bare, face);
    const Sharpness grain = sharpness(bare, face);
    assert_between(seen.mean, 0.1, 0.3);
    assert_above(seen.peak, 0.55);
    assert_above(grain.up, 0.7 * grain.across); /* licks of flame would stand upright */

    double embers = 0, ash = 0;
    for (int i = 0; i < bare->width * bare->height; i++) {
        const uint8_t *pixel = bare->rgba + (ptrdiff_t)4 * i;
        embers += pixel[0] > 110 && pixel[2] < 0.2 * pixel[0];
        ash += pixel[0] > 42 && pixel[2] > 0.3 * pixel[0];
    }
    assert_between(embers / (bare->width * bare->height), 0.03, 0.25);
    assert_between(ash / (bare->width * bare->height), 0.025, 0.3);
}

static void embers_gather_in_the_nook_between_two_parts(void **state G_GNUC_UNUSED) {
    fixture_stage(120, 240, QUALITY_MEDIUM);
    spawn("blaze", "a",
          "{'type':'union','shapes':[{'type':'box','size':[0.6,1.6,0.4],'position':[-0.2,0],"
          "'rotation':[0,45,0]},{'type':'box','size':[0.6,1.6,0.4],'position':[0.2,0],"
          "'rotation':[0,-45,0]}]}",
          "'position':[0,0],'speed':0.1");
    set("stage", "'bloom':0");
    const Picture *bare = simulate_and_draw(0.02);
    const double faces = (survey(bare, (Region){-0.25, -0.7, -0.1, 0.7}).mean +
                          survey(bare, (Region){0.1, -0.7, 0.25, 0.7}).mean) /
                         2;
    assert_above(survey(bare, (Region){-0.02, -0.7, 0.02, 0.7}).mean, 1.4 * faces);
}

/* The grid is too coarse to give it any. */
static void a_thin_stroke_burns_in_upright_tongues_from_dim_roots(void **state G_GNUC_UNUSED) {
    fixture_stage(90, 540, QUALITY_LOW);
    spawn("blaze", "a", WORD("II", 0.4), "'position':[0,0]");
    set("stage", "'bloom':0");
    simulate_and_draw(0.3);
    Sharpness grain = {0};
    for (int frame = 0; frame < 4; frame++) {
        const Sharpness more = sharpness(draw_frame(0.05), (Region){0.08, -0.12, 0.12, 0.12});
        grain = (Sharpness){grain.across + more.across, grain.up + more.up};
    }
    assert_above(grain.across, 50000); /* an even fill has a fifth of that */
    assert_above(grain.across, 2.5 * grain.up);
    const Picture *mean = average_frames(8);
    const double head = survey(mean, (Region){0.08, 0.185, 0.12, 0.2}).rgb[1];
    assert_between(survey(mean, (Region){0.08, -0.2, 0.12, -0.185}).rgb[1] / head, 0.2, 0.7);
}

static void small_print_has_flames_above_it(void **state G_GNUC_UNUSED) {
    fixture_stage(160, 240, QUALITY_MEDIUM);
    spawn("blaze", "a", WORD("summer", 0.22), "'position':[0,0],'smoke':0,'sparks':0");
    set("stage", "'bloom':0");
    const Picture *mean = (simulate_and_draw(0.6), average_frames(6));
    const double letters = survey(mean, (Region){-0.5, -0.05, 0.5, 0.05}).mean;
    assert_between(survey(mean, (Region){-0.5, 0.16, 0.5, 0.26}).mean / letters, 0.18, 0.3);
}

static void a_title_has_no_seam_along_its_top(void **state G_GNUC_UNUSED) {
    fixture_stage(240, 360, QUALITY_LOW);
    spawn("blaze", "a", WORD("TT", 0.62), "'position':[0,0]");
    set("stage", "'bloom':0");
    const Picture *mean = (simulate_and_draw(0.6), average_frames(8));
    assert_below(seam_in(mean, (Region){-0.5, 0.2, 0.5, 0.44}), 0.2);
}

static void an_accent_is_bright_from_its_foot(void **state G_GNUC_UNUSED) {
    fixture_stage(70, 240, QUALITY_MEDIUM);
    spawn("blaze", "a", WORD("Ü", 0.5), "'position':[0,0]");
    const Picture *mean = (simulate_and_draw(0.4), average_frames(4));
    const double stem = survey(mean, (Region){0.1, -0.12, 0.17, 0}).rgb[1];
    assert_above(survey(mean, (Region){0.04, 0.24, 0.1, 0.3}).rgb[1], 0.67 * stem);
    assert_below(survey(mean, (Region){0.04, 0.21, 0.1, 0.24}).rgb[1], 0.4 * stem);
}

static void the_faintest_shape_is_black(void **state G_GNUC_UNUSED) {
    fixture_stage(128, 72, QUALITY_LOW);
    spawn("blaze", "a", BALL(0.4), "'fuel':1e-9");
    assert_black(simulate_and_draw(0.2));
}

static void a_heart_keeps_its_notch(void **state G_GNUC_UNUSED) {
    fixture_stage(108, 144, QUALITY_MEDIUM);
    spawn("blaze", "a", "'heart'", "'position':[0,-0.4],'scale':1.4");
    const Picture *mean = (simulate_and_draw(0.4), average_frames(3));
    const double lobe = survey(mean, around(0.25, 0.17, 0.04)).mean;
    assert_above(lobe, 0.8);
    assert_below(survey(mean, around(0, 0.1, 0.025)).mean, 0.7 * lobe);
}

static void a_hoop_burns_in_tongues_round_an_open_middle(void **state G_GNUC_UNUSED) {
    fixture_stage(108, 144, QUALITY_MEDIUM);
    spawn("blaze", "a", "'ring'", "'position':[0,-0.3]");
    const Picture *mean = (simulate_and_draw(0.5), average_frames(4));
    const double band = survey(mean, (Region){-0.15, 0.17, 0.15, 0.22}).mean;
    const double above = survey(mean, (Region){-0.15, 0.27, 0.15, 0.35}).mean;
    assert_above(above, 0.5 * band);
    assert_above(survey(mean, (Region){-0.4, 0.4, 0.4, 0.6}).mean, 0.05);
    assert_below(survey(mean, around(0, -0.2, 0.15)).mean, 0.15 * band);
}

/* The mean height of the highest flame that is bright. */
static double top_of_flames(void) {
    const int frames = 12;
    double sum = 0;
    for (int frame = 0; frame < frames; frame++) {
        const Picture *picture = simulate_and_draw(frame == 0 ? 1 : 0.09);
        int at = 0;
        while (at < picture->width * picture->height && picture->rgba[4 * at] <= 110) {
            at++;
        }
        const int row = at / picture->width;
        sum += 1 - 2.0 * row / picture->height;
    }
    return sum / frames;
}

static void flames_reach_their_height_at_every_tier(void **state G_GNUC_UNUSED) {
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_MEDIUM; tier++) {
        fixture_stage(180, 180, tier);
        spawn("blaze", "a", WORD("FIRE", 0.5), "'position':[0,-0.5],'smoke':0,'height':1.4");
        assert_near(top_of_flames(), -0.25 + 1.4 * 0.5, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flames_reach_their_height_at_every_tier),
        cmocka_unit_test(flames_fade_in_at_their_roots),
        cmocka_unit_test(a_campfire_has_the_colours_and_the_pace_of_film),
        cmocka_unit_test(a_larger_picture_has_finer_detail),
        cmocka_unit_test(the_shutter_streaks_flames_along_their_rise),
        cmocka_unit_test(words_and_thick_shapes_are_never_flat),
        cmocka_unit_test(a_thick_shape_is_dim_between_its_passing_flames),
        cmocka_unit_test(a_broad_face_has_large_flames_and_large_gaps),
        cmocka_unit_test(flames_wrap_round_a_thick_shape),
        cmocka_unit_test(a_thick_shape_shows_its_char_at_every_tier),
        cmocka_unit_test(a_thick_shape_has_fine_embers_in_its_char),
        cmocka_unit_test(embers_gather_in_the_nook_between_two_parts),
        cmocka_unit_test(a_thin_stroke_burns_in_upright_tongues_from_dim_roots),
        cmocka_unit_test(small_print_has_flames_above_it),
        cmocka_unit_test(a_title_has_no_seam_along_its_top),
        cmocka_unit_test(an_accent_is_bright_from_its_foot),
        cmocka_unit_test(the_faintest_shape_is_black),
        cmocka_unit_test(a_heart_keeps_its_notch),
        cmocka_unit_test(a_hoop_burns_in_tongues_round_an_open_middle),
        cmocka_unit_test(a_jet_is_brightest_beyond_its_nozzle),
        cmocka_unit_test(a_pool_puffs_at_the_rhythm_of_its_width),
    };
    return fixture_run(tests);
}
