/* Viewports that are rendered apart make up the picture of one whole render. */
#include "fixture.h"

/* No multiple of any level of the bloom, and the seams are on none of their grids. */
enum {
    WIDTH = 421,
    HEIGHT = 131,
    SEAM_X = 203,
    SEAM_Y = 59
};

typedef struct {
    int width, height, x, y;
} WallPart;

static const WallPart left = {SEAM_X, HEIGHT, 0, 0};
static const WallPart lower_right = {WIDTH - SEAM_X, HEIGHT - SEAM_Y, SEAM_X, SEAM_Y};

static Offline *open_viewport(const WallPart *part, Quality quality) {
    return fixture_stage_as((RendererDesc){.width = part->width,
                                           .height = part->height,
                                           .quality = quality,
                                           .wall = {WIDTH, HEIGHT, part->x, part->y}});
}

/* The most levels by which any channel of a viewport differs from the same pixel of the whole. */
static int worst_mismatch(const Picture *whole, const Picture *picture, const WallPart *part) {
    int worst = 0;
    for (int y = 0; y < part->height; y++) {
        const uint8_t *row = whole->rgba + 4 * ((size_t)(y + part->y) * WIDTH + part->x);
        for (int i = 0; i < 4 * part->width; i++) {
            worst = MAX(worst, abs(row[i] - picture->rgba[4 * y * part->width + i]));
        }
    }
    return worst;
}

/* Every effect but blaze lies across the seams. */
static const Picture *everything(void) {
    set("stage", "'background_image':'checks.svg','background_opacity':0.3,'camera_tilt':10,"
                 "'camera_orbit':15,'wind':[0.5,0],'shutter':0.04");
    say("{'cmd':'spawn','effect':'solid','preset':'table','duration':0}");
    spawn("solid", "ball", BALL(0.2), "'position':[-0.3,-0.6,0.6]");
    spawn("flame", "word", WORD("FIRE", 0.5), "'position':[0,-0.3],'sparks':1");
    spawn("torch", "torch", BALL(0.1), "'position':[-0.2,0.1,0.5]");
    spawn("smoke", "haze", BALL(0.4), "'position':[-0.4,0,-0.5],'density':0.8");
    return draw_frame(2);
}

/* Glare as bright as it can be made, from fires ever further beyond the left viewport. */
static const Picture *glare(void) {
    set("stage", "'bloom':4");
    spawn("flame", "near", BALL(0.1), EMBER ",'intensity':10,'position':[0.1,0.5]");
    spawn("flame", "far", BALL(0.3), EMBER ",'intensity':10,'position':[1.1,-0.4]");
    return draw_frame(1);
}

static const Picture *blaze(Offline *offline, double late) {
    offline_advance(offline, late);
    spawn("blaze", "word", WORD("FIRE", 0.5), "'position':[0,-0.4]");
    return play_frames(0.5, 10);
}

static void viewports_match_the_whole_with_its_bloom(void **state G_GNUC_UNUSED) {
    const Picture *(*const scenes[])(void) = {everything, glare};
    upload("checks.svg", CHECKS);
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_HIGH; tier += 2) {
        const Picture *wholes[G_N_ELEMENTS(scenes)];
        for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
            fixture_stage(WIDTH, HEIGHT, tier);
            wholes[i] = scenes[i]();
        }
        assert_above(survey(wholes[1], (Region){-0.3, 0, -0.12, 1}).mean, 0.05);
        const WallPart *const parts[] = {&left, &lower_right};
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
            for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
                /* A node's clock starts when its machine does. */
                offline_advance(open_viewport(parts[part], tier), 1234.5678 * (double)(part + 1));
                assert_between(worst_mismatch(wholes[i], scenes[i](), parts[part]), 0, 1);
            }
        }
    }
}

static void a_blaze_matches_only_if_its_steps_fall_at_the_same_moments(void **state G_GNUC_UNUSED) {
    const Picture *whole = blaze(fixture_stage(WIDTH, HEIGHT, QUALITY_LOW), 0);
    const Picture *alike = blaze(open_viewport(&left, QUALITY_LOW), 0);
    assert_between(worst_mismatch(whole, alike, &left), 0, 1);

    /* Half a step out, it is the same fire with other tongues. */
    const Picture *apart = blaze(open_viewport(&left, QUALITY_LOW), 1.0 / 60);
    assert_above(worst_mismatch(whole, apart, &left), 10);
    assert_near(survey(apart, EVERYWHERE).mean / survey(alike, EVERYWHERE).mean, 1, 0.15);
    assert_near(survey(apart, EVERYWHERE).y, survey(alike, EVERYWHERE).y, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blaze_matches_only_if_its_steps_fall_at_the_same_moments),
        cmocka_unit_test(viewports_match_the_whole_with_its_bloom),
    };
    return fixture_run(tests);
}
