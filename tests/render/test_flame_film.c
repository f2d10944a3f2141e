/* `flame` and `torch` as a camera would see them: their colour, and the shutter. */
#include "fixture.h"
#include "look.h"

static const char *const effects[] = {"flame", "torch"};

static void light(const char *effect, const char *params) {
    spawn(effect, "a", g_str_equal(effect, "flame") ? BALL(0.3) : BALL(0.06), "%s", params);
}

static Look look_at(Region region, int frames) {
    Look look = {0};
    for (int i = 0; i < frames; i++) {
        look_add(&look, draw_frame(0.37), region);
    }
    return look;
}

static void assert_like_film(void) {
    const Look look = look_at(EVERYWHERE, 16);
    assert_between(look.white / look.pixels, 0.04, 0.15);
    assert_between(look.cream_blue / look.cream, 145, 180);
    assert_below(look.red / look.pixels, 0.02);
}

static void the_hottest_gas_runs_through_cream_to_white(void **state G_GNUC_UNUSED) {
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_HIGH; tier += 2) {
        for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
            fixture_stage(120, 240, tier);
            light(effects[i], "'position':[0,-0.5]");
            assert_like_film();
        }
        fixture_stage(160, 240, tier);
        say("{'cmd':'spawn','effect':'torch','preset':'campfire','duration':0}");
        assert_like_film();
    }
}

static void a_chosen_colour_stays_that_colour(void **state G_GNUC_UNUSED) {
    static const char *const colours[][2] = {{"'core_color':'#3a68ff','tip_color':'#3a68ff'",
                                              "'core_color':'#20ff40','tip_color':'#20ff40'"},
                                             {"'color':'#3a68ff'", "'color':'#20ff40'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        for (int hue = 0; hue < 2; hue++) {
            fixture_stage(96, 96, QUALITY_HIGH);
            light(effects[i], colours[i][hue]);
            const Survey seen = survey(average_frames(4), EVERYWHERE);
            assert_above(seen.rgb[2 - hue], 1.5 * fmax(seen.rgb[0], seen.rgb[1 + hue]));
        }
    }
}

static void a_thick_shape_keeps_dark_gaps(void **state G_GNUC_UNUSED) {
    static const char *const shapes[] = {BALL(0.4), "'heart'", "'teddy'", "'car'"};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        fixture_stage(200, 280, QUALITY_HIGH);
        spawn("flame", "a", shapes[i], "'seed':1");
        const Look body = look_at(around(0, -0.1, 0.1), 6);
        assert_between(body.dark / body.pixels, 0.08, 0.6);
        assert_between(body.white / body.pixels, 0.01, 0.35);
    }
}

static void a_word_is_not_a_flat_white(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        fixture_stage(240, 240, QUALITY_HIGH);
        spawn(effects[i], "a", WORD("HOT", 0.5), "'position':[0,0]");
        const Look letters = look_at((Region){-1, -0.25, 1, 0.25}, 4);
        assert_between(letters.white / letters.pixels, 0.01, 0.25);
    }
}

/* Steps that missed the middle of a thin tongue would cut it into a comb. */
static void a_tip_has_no_teeth(void **state G_GNUC_UNUSED) {
    fixture_stage(200, 720, QUALITY_HIGH);
    set("stage", "'bloom':0");
    spawn("flame", "a", BALL(0.2), "'position':[0,-0.6]");
    double teeth = 0;
    double lit = 0;
    for (int frame = 0; frame < 6; frame++) {
        const Picture *picture = draw_frame(0.5);
        for (int i = 2; i < picture->width * picture->height - 2; i++) {
            const uint8_t *red = picture->rgba + (size_t)4 * i;
            lit += *red > 30;
            teeth += *red > 30 && 0.6 * *red > MAX(red[-8], red[8]);
        }
    }
    assert_below(teeth / lit, 0.009);
}

/* How far down a column goes, on average, from its first trace of flame until it is LIT. */
static double fading_of(const Picture *picture) {
    double length = 0, columns = 0;
    for (int x = 0; x < picture->width; x++) {
        int faint = 0;
        for (int y = 0; y < picture->height; y++) {
            const uint8_t red = picture->rgba[(size_t)4 * (y * picture->width + x)];
            faint = red > 8 ? faint + 1 : 0;
            if (red > 255 * LIT) {
                length += faint * 2.0 / picture->height;
                columns++;
                break;
            }
        }
    }
    return length / columns;
}

static void tips_fade_out_through_orange(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        fixture_stage(200, 480, QUALITY_HIGH);
        set("stage", "'bloom':0");
        light(effects[i], "'position':[0,-0.5]");
        double fading = 0, red = 0, green = 0;
        for (int frame = 0; frame < 10; frame++) {
            const Picture *picture = draw_frame(0.37);
            fading += fading_of(picture) / 10;
            for (int at = 0; at < 4 * picture->width * picture->height; at += 4) {
                const bool dim = picture->rgba[at] > 60 && picture->rgba[at] < 160;
                red += dim * picture->rgba[at];
                green += dim * picture->rgba[at + 1];
            }
        }
        assert_above(fading, 0.033);
        assert_between(green / red, 0.4, 0.48); /* a blaze has 0.42, and more would be tan */
    }
}

static void a_title_has_no_seam_along_its_top(void **state G_GNUC_UNUSED) {
    fixture_stage(240, 360, QUALITY_MEDIUM);
    spawn("flame", "a", WORD("TT", 0.62), "'position':[0,0]");
    set("stage", "'bloom':0");
    assert_below(seam_in(average_frames(12), (Region){-0.5, 0.2, 0.5, 0.44}), 0.125);
}

/* A level bar fades in from its lower edge, and licks into the gap above it. */
static void a_title_is_not_stencilled(void **state G_GNUC_UNUSED) {
    fixture_stage(180, 360, QUALITY_MEDIUM);
    spawn("flame", "a", WORD("E", 0.8), "'position':[0,0]");
    set("stage", "'bloom':0");
    const Picture *mean = average_frames(16);
    const double bar = survey(mean, (Region){0.02, -0.3, 0.18, -0.26}).mean;
    assert_between(survey(mean, (Region){0.02, -0.4, 0.18, -0.38}).mean / bar, 0.2, 0.6);
    assert_between(survey(mean, (Region){0.02, -0.2, 0.18, -0.18}).mean / bar, 0.2, 0.6);
    assert_below(survey(mean, (Region){0.02, -0.14, 0.18, -0.1}).mean / bar, 0.25);
}

/* Black just under a bright tongue would be the top of a hole. */
static void a_torch_fades_in_above_its_gaps(void **state G_GNUC_UNUSED) {
    enum {
        WIDTH = 240,
        ROWS = 280, /* down to its root */
        UNDER = 8
    };
    fixture_stage(WIDTH, 360, QUALITY_HIGH);
    set("stage", "'bloom':0");
    say("{'cmd':'spawn','effect':'torch','preset':'campfire','duration':0,"
        "'params':{'sparks':0,'smoke':0}}");
    double bright = 0, overhanging = 0;
    for (int frame = 0; frame < 12; frame++) {
        const uint8_t *red = draw_frame(0.37)->rgba;
        for (int at = 0; at < 4 * WIDTH * ROWS; at += 4) {
            bright += red[at] > 150;
            overhanging += red[at] > 150 && red[at + 4 * WIDTH * UNDER] < 30;
        }
    }
    assert_below(overhanging / bright, 0.018);
}

/* The same moment with the shutter shut and open: the share of its sharpness that is left. */
static Sharpness streaked(Region region) {
    set("stage", "'bloom':0,'shutter':0");
    const Picture *instant = draw_frame(0);
    set("stage", "'shutter':0.04");
    const Picture *exposed = draw_frame(0);
    assert_true(canvas_is_sound());
    const Sharpness before = sharpness(instant, region);
    const Sharpness after = sharpness(exposed, region);
    return (Sharpness){after.across / before.across, after.up / before.up};
}

static void the_shutter_streaks_gas_along_its_way(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        Offline *offline = fixture_stage(240, 240, QUALITY_HIGH);
        light(effects[i], "'position':[-0.4,-0.5]");
        offline_advance(offline, 1);
        const Sharpness rising = streaked((Region){-1, -0.15, 1, 1});
        assert_below(rising.up, 0.8 * rising.across);

        set("a", "'wind':[4,0]");
        const Sharpness blown = streaked((Region){0, -1, 1, 1});
        assert_below(blown.across, 0.8 * blown.up);
    }
}

static void the_shutter_leaves_a_frozen_fire_alone(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        fixture_stage(160, 160, QUALITY_HIGH);
        light(effects[i], "'position':[-0.5,-0.4],'speed':0");
        /* Another fire has the shutter open. */
        spawn(effects[i], "b", BALL(0.15), "'position':[0.6,-0.4]");
        const Sharpness left = streaked((Region){-1, -1, 0, 1});
        assert_near(left.across, 1, 0.002);
        assert_near(left.up, 1, 0.002);
    }
}

static void the_shutter_keeps_letters_crisp(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        fixture_stage(240, 240, QUALITY_HIGH);
        spawn(effects[i], "a", WORD("EFE", 0.4), "'position':[0,0]");
        assert_above(streaked((Region){-1, -0.3, 1, 0.15}).up, 0.9);
        assert_below(streaked((Region){-1, 0.4, 1, 1}).up, 0.7);
    }
}

static void a_flight_is_streaked_and_a_jump_is_not(void **state G_GNUC_UNUSED) {
    const Region root = around(0, 0, 0.4);
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        Offline *offline = fixture_stage(160, 160, QUALITY_HIGH);
        light(effects[i], "'position':[-3,0],'turbulence':0");
        say("{'cmd':'move','name':'a','path':[[-3,0],[3,0]],'duration':1}");
        offline_advance(offline, 0.5);
        assert_below(streaked((Region){0, -0.4, 0.6, 0.4}).across, 0.7);

        offline = fixture_stage(160, 160, QUALITY_HIGH);
        light(effects[i], "'position':[-3,0],'turbulence':0");
        offline_advance(offline, 1);
        set("a", "'position':[0,0]");
        offline_advance(offline, 0.02);
        assert_above(streaked(root).across, 0.9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hottest_gas_runs_through_cream_to_white),
        cmocka_unit_test(a_chosen_colour_stays_that_colour),
        cmocka_unit_test(a_thick_shape_keeps_dark_gaps),
        cmocka_unit_test(a_word_is_not_a_flat_white),
        cmocka_unit_test(a_tip_has_no_teeth),
        cmocka_unit_test(tips_fade_out_through_orange),
        cmocka_unit_test(a_title_has_no_seam_along_its_top),
        cmocka_unit_test(a_title_is_not_stencilled),
        cmocka_unit_test(a_torch_fades_in_above_its_gaps),
        cmocka_unit_test(the_shutter_streaks_gas_along_its_way),
        cmocka_unit_test(the_shutter_leaves_a_frozen_fire_alone),
        cmocka_unit_test(the_shutter_keeps_letters_crisp),
        cmocka_unit_test(a_flight_is_streaked_and_a_jump_is_not),
    };
    return fixture_run(tests);
}
