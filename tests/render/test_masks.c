/* `image.frame`: a mask lies where the same file does as a background. */
#include "fixture.h"
#include "render/shapes/sdf.h"

#define MASK(width, height, windows)                                                               \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " #width " " #height "'><rect "          \
    "width='100%' height='100%'/><path fill='#fff' d='" windows "'/></svg>"
#define WINDOW(x, y) "M" #x " " #y "h160v220h-160z"
#define FRAMED(name, fields) "{'type':'image','frame':true,'asset':'" name "'" fields "}"
#define FACADE FRAMED("facade.svg", "")

/* With no fire on stage, it shows every face of a solid. */
#define CHALK "'color':'#ffffff','intensity':10,'mottle':0,'position':[0,0]"

enum {
    WIDTH = 320,
    HEIGHT = 180
};
static const double PIXEL = 2.0 / HEIGHT;

static Feedback *feedback;

static Offline *stage_at(Quality quality, int width, int height, Wall wall) {
    if (!feedback) {
        feedback = feedback_new();
        upload("facade.svg", MASK(1920, 1080,
                                  WINDOW(80, 140) WINDOW(500, 140) WINDOW(1100, 140) WINDOW(80, 600)
                                      WINDOW(500, 600) WINDOW(1100, 600)));
        upload("one.svg", MASK(1920, 1080, WINDOW(1100, 600)));
        upload("far.svg", MASK(1920, 1080, WINDOW(20, 20) WINDOW(1740, 840)));
        upload("tower.svg", MASK(900, 1200, WINDOW(60, 420) WINDOW(600, 560)));
        upload("slit.svg", MASK(1920, 1080, "M0 0h9v9h-9zM1911 1071h9v9h-9zM1500 300h5v24h-5z"));
    }
    Offline *offline = fixture_stage_as((RendererDesc){
        .width = width, .height = height, .quality = quality, .wall = wall, .feedback = feedback});
    set("stage", "'bloom':0,'shimmer':0,'ambient':'#ffffff'");
    return offline;
}

static Offline *stage_as(int width, int height, Wall wall) {
    return stage_at(QUALITY_HIGH, width, height, wall);
}

static Offline *stage(void) {
    return stage_as(WIDTH, HEIGHT, (Wall){0});
}

static bool is_lit(const Picture *picture, int x, int y) {
    return picture->rgba[4 * (CLAMP(y, 0, picture->height - 1) * picture->width +
                              CLAMP(x, 0, picture->width - 1))] > 127;
}

/* The pixels that are lit in one picture, and in the other are not, nor next to one that is. */
static int strays(const Picture *from, const Picture *to) {
    int count = 0;
    for (int y = 0; y < from->height; y++) {
        for (int x = 0; x < from->width; x++) {
            bool near = !is_lit(from, x, y);
            for (int i = 0; i < 9 && !near; i++) {
                near = is_lit(to, x + i % 3 - 1, y + i / 3 - 1);
            }
            count += !near;
        }
    }
    return count;
}

static const Picture *as_background(const char *name) {
    set("stage", "'background_image':'%s'", name);
    const Picture *picture = draw_frame(0);
    set("stage", "'background_image':''");
    assert_above(survey(picture, EVERYWHERE).area, 0.01);
    return picture;
}

static int misfit(const char *name, const char *shape) {
    const Picture *background = as_background(name);
    spawn("solid", "mask", shape, CHALK);
    const Picture *solid = draw_frame(0);
    say("{'cmd':'remove','name':'mask','duration':0}");
    return strays(background, solid) + strays(solid, background);
}

static void it_lies_as_a_background_on_any_screen_at_any_fill(void **state G_GNUC_UNUSED) {
    static const int screens[][2] = {{WIDTH, HEIGHT}, {200, 200}, {360, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(screens); i++) {
        stage_as(screens[i][0], screens[i][1], (Wall){0});
        for (int fill = 0; fill <= 2; fill++) {
            set("stage", "'background_fill':%f", fill / 2.0);
            assert_near(misfit("facade.svg", FACADE), 0, 0);
            assert_near(misfit("tower.svg", FRAMED("tower.svg", "")), 0, 0);
        }
    }
    assert_above(misfit("facade.svg", "{'type':'image','asset':'facade.svg'}"), 100);
}

static void no_size_depth_or_lens_takes_it_out_of_register(void **state G_GNUC_UNUSED) {
    stage();
    assert_near(misfit("facade.svg", FRAMED("facade.svg", ",'size':0.3,'depth':1.5")), 0, 0);
    assert_near(misfit("facade.svg", FRAMED("facade.svg", ",'position':[0,0,0.8]")), 0, 0);
    set("stage", "'camera_distance':2");
    assert_near(misfit("facade.svg", FRAMED("facade.svg", ",'depth':1")), 0, 0);

    /* It is as deep as it says all the same. */
    set("stage", "'camera_distance':50,'camera_orbit':90");
    spawn("solid", "mask", FRAMED("one.svg", ",'depth':1"), CHALK);
    const Region side = survey(draw_frame(0), EVERYWHERE).extent;
    assert_near(side.right - side.left, 1, 0.04);
}

static void groups_keep_it_in_register(void **state G_GNUC_UNUSED) {
    stage_as(200, 200, (Wall){0});
    set("stage", "'background_fill':0");
    assert_near(
        misfit("facade.svg", "{'type':'union','shapes':[" FRAMED("one.svg", "") "," FACADE "]}"), 0,
        0);
    assert_near(misfit("one.svg", "{'type':'intersect','shapes':[{'type':'box','size':[1,1,0.3],"
                                  "'position':[0.5,-0.5]}," FACADE "]}"),
                0, 0);

    const Survey window = survey(as_background("one.svg"), EVERYWHERE);
    spawn("solid", "rim", "{'type':'outline','thickness':0.03,'shape':" FRAMED("one.svg", "") "}",
          CHALK);
    const Picture *rim = draw_frame(0);
    assert_near(survey(rim, EVERYWHERE).extent.left, window.extent.left, 2 * PIXEL);
    assert_near(survey(rim, EVERYWHERE).extent.top, window.extent.top, 2 * PIXEL);
    assert_near(brightness_at(rim, window.x, window.y), 0, 0);
}

static void a_morph_leaves_and_reaches_it_without_a_jump(void **state G_GNUC_UNUSED) {
    stage();
    const Picture *background = as_background("facade.svg");
    spawn("solid", "a", BALL(0.3), CHALK);
    const Picture *ball = draw_frame(0);
    say("{'cmd':'morph','name':'a','duration':1,'ease':'linear','shape':" FRAMED("facade.svg",
                                                                                 ",'depth':1") "}");
    assert_below(difference(ball, draw_frame(0.002)), 0.1);
    assert_above(survey(draw_frame(0.498), EVERYWHERE).area, 0.05);
    const Picture *nearly = draw_frame(0.499);
    const Picture *reached = draw_frame(0.1);
    assert_below(difference(nearly, reached), 0.05);
    assert_near(strays(background, reached) + strays(reached, background), 0, 0);
}

static void a_slit_of_five_pixels_keeps_its_place(void **state G_GNUC_UNUSED) {
    static const double ZOOM = 10;
    stage();
    set("stage", "'camera_distance':50,'camera_zoom':%f,'camera_target':[%f,%f]", ZOOM,
        (1500 - 960) / 540.0, (540 - 300) / 540.0);
    spawn("solid", "mask", FRAMED("slit.svg", ",'depth':0.01"), CHALK);
    const Region slit = survey(draw_frame(0), EVERYWHERE).extent;
    const double pixel = ZOOM / 540;
    assert_near(slit.left, 0, pixel);
    assert_near(slit.right, 5 * pixel, pixel);
    assert_near(slit.top, 0, pixel);
    assert_near(slit.bottom, -24 * pixel, pixel);
}

static void fires_burn_on_its_windows(void **state G_GNUC_UNUSED) {
    static const char *const effects[] = {"flame", "blaze"};
    /* A finer grid puts a blaze in the same place, and takes llvmpipe half a minute. */
    static const Quality tiers[] = {QUALITY_HIGH, QUALITY_MEDIUM};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        stage_at(tiers[i], WIDTH, HEIGHT, (Wall){0});
        const Survey window = survey(as_background("one.svg"), EVERYWHERE);
        spawn(effects[i], "a", FRAMED("one.svg", ""), "'position':[0,0],'smoke':0");
        const Survey fire = survey(simulate_and_draw(0.7), EVERYWHERE);
        assert_near(fire.x, window.x, 0.06);
        assert_near(fire.extent.bottom, window.extent.bottom, 0.08);
    }
}

static double flames_over_the_last_window(const char *shape, const char *params) {
    stage();
    spawn("flame", "a", shape, "'turbulence':0,'tongues':0,'flicker':0,'detail':0,%s", params);
    return survey(draw_frame(0), (Region){0.2, -1, 0.6, 0.3}).extent.top - (540 - 600) / 540.0;
}

static void flames_are_sized_by_a_window_and_not_by_the_frame(void **state G_GNUC_UNUSED) {
    const double alone =
        flames_over_the_last_window("{'type':'image','asset':'one.svg','size':0.4074}",
                                    "'height':0.8,'position':[0.407,-0.315]");
    assert_between(alone, 0.05, 0.35);
    assert_near(flames_over_the_last_window(FACADE, "'height':0.8,'position':[0,0]"), alone,
                2 * PIXEL);
}

static void sparks_start_on_windows_that_lie_far_apart(void **state G_GNUC_UNUSED) {
    stage();
    spawn("sparks", "a", FRAMED("far.svg", ""),
          "'position':[0,0],'turbulence':0,'jet':[0,0],'spread':0,'lift':0,'size':0.02");
    const Picture *picture = draw_frame(1);
    assert_above(survey(picture, around(-1.6, 0.75, 0.25)).area, 0.005);
    assert_above(survey(picture, around(1.6, -0.75, 0.25)).area, 0.005);
    assert_near(survey(picture, (Region){-1.3, -1, 1.3, 1}).peak, 0, 0);
}

static void as_an_obstacle_it_shelters_what_is_seen_below_it(void **state G_GNUC_UNUSED) {
    stage();
    const Region window = survey(as_background("one.svg"), EVERYWHERE).extent;
    spawn("solid", "mask", FRAMED("one.svg", ",'depth':3"),
          "'position':[0,0],'intensity':0,'blocks':1");
    /* Well in front of the stage's plane, where a straight extrusion would be seen further out. */
    spawn("sparks", "rain", BLOCK(3, 0.01, 0.01),
          "'position':[0,0.8,1],'count':3000,'jet':[0,-1],'lift':-2,'spread':0,'turbulence':0");
    const Picture *picture = draw_frame(1);
    const Region sheltered = {window.left + 2 * PIXEL, -1, window.right - 2 * PIXEL, window.bottom};
    const Region beside = {window.right + 2 * PIXEL, -1, window.right + 8 * PIXEL, window.bottom};
    assert_near(survey(picture, sheltered).peak, 0, 0);
    assert_above(survey(picture, beside).mean, 0.01);
}

static void its_bounds_follow_the_fill(void **state G_GNUC_UNUSED) {
    Offline *offline = stage_as(200, 200, (Wall){0});
    spawn("solid", "mask", FRAMED("one.svg", ""), CHALK);
    for (int fill = 0; fill <= 1; fill++) {
        const uint64_t changes = feedback_changes(feedback);
        set("stage", "'background_fill':%d", fill);
        const Region seen = survey(draw_frame(0), EVERYWHERE).extent;
        Pose pose;
        object_pose(offline_advance(offline, 0)->objects[0], offline->now, &pose);
        const ShapeStatus status = sdf_status(feedback, pose.shapes[0].shape);
        assert_near(status.low[0], seen.left, 2 * PIXEL);
        assert_near(status.low[1], seen.bottom, 2 * PIXEL);
        assert_true(feedback_changes(feedback) > changes);
    }
}

static void it_spans_a_whole_wall(void **state G_GNUC_UNUSED) {
    stage_as(200, 100, (Wall){500, 140, 0, 20});
    assert_near(misfit("facade.svg", FACADE), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lies_as_a_background_on_any_screen_at_any_fill),
        cmocka_unit_test(no_size_depth_or_lens_takes_it_out_of_register),
        cmocka_unit_test(groups_keep_it_in_register),
        cmocka_unit_test(a_morph_leaves_and_reaches_it_without_a_jump),
        cmocka_unit_test(a_slit_of_five_pixels_keeps_its_place),
        cmocka_unit_test(flames_are_sized_by_a_window_and_not_by_the_frame),
        cmocka_unit_test(sparks_start_on_windows_that_lie_far_apart),
        cmocka_unit_test(as_an_obstacle_it_shelters_what_is_seen_below_it),
        cmocka_unit_test(its_bounds_follow_the_fill),
        cmocka_unit_test(fires_burn_on_its_windows),
        cmocka_unit_test(it_spans_a_whole_wall),
    };
    return fixture_run(tests);
}
