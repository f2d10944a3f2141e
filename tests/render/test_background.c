/* The background's colour and picture, and the heat that ripples it. */
#include "fixture.h"

#define SVG(width, height, body)                                                                   \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " #width " " #height "'>" body "</svg>"
#define PATCH(x, y, side, color)                                                                   \
    "<rect x='" #x "' y='" #y "' width='" #side "' height='" #side "' fill='" color "'/>"
#define FILLED(color) SVG(1, 1, PATCH(0, 0, 1, color))

static Offline *bare_stage(void) {
    upload("red.svg", FILLED("#ff0000"));
    upload("green.svg", FILLED("#00ff00"));
    upload("blue.svg", FILLED("#0000ff"));
    return fixture_stage(160, 80, QUALITY_LOW);
}

static void dissolve_to(const char *name, double seconds) {
    say("{'cmd':'set','name':'stage','params':{'background_image':'%s'},'duration':%f,"
        "'ease':'linear'}",
        name, seconds);
}

#define assert_color(picture, x, y, red, green, blue)                                              \
    do {                                                                                           \
        const Survey found = survey(picture, around(x, y, 0.1));                                   \
        assert_near(255 * found.rgb[0], red, 0.7);                                                 \
        assert_near(255 * found.rgb[1], green, 0.7);                                               \
        assert_near(255 * found.rgb[2], blue, 0.7);                                                \
    } while (0)

static void a_colour_comes_out_as_given_and_only_the_dimmers_dim_it(void **state G_GNUC_UNUSED) {
    bare_stage();
    set("stage", "'background':'#fe8004','exposure':3,'bloom':4");
    assert_color(draw_frame(0), 0, 0, 254, 128, 4);
    set("stage", "'brightness':0.5");
    assert_color(draw_frame(0), 0, 0, 127, 64, 2);
    say("{'cmd':'blackout','on':true,'duration':0}");
    assert_black(draw_frame(0));
}

static void a_picture_is_upright_sharp_and_in_its_own_colours(void **state G_GNUC_UNUSED) {
    upload("a.svg", SVG(2, 2, PATCH(0, 0, 1, "#ffffff") PATCH(1, 1, 1, "#336699")));
    bare_stage();
    set("stage", "'background_image':'a.svg','bloom':4");
    const Picture *picture = draw_frame(0);
    assert_color(picture, -1.85, 0.5, 255, 255, 255);
    assert_color(picture, 1.85, -0.5, 0x33, 0x66, 0x99);
    /* The lowest tier draws effects at half size, but not this. */
    assert_near(survey(picture, (Region){0, 0, 2, 1}).peak, 0, 0);

    set("stage", "'background_fill':0,'background':'#102030'");
    picture = draw_frame(0);
    assert_color(picture, -0.85, 0.85, 255, 255, 255);
    assert_color(picture, -1.15, 0.85, 0x10, 0x20, 0x30);
    assert_color(picture, 0.5, 0.5, 0x10, 0x20, 0x30);
    set("stage", "'background_opacity':0.5");
    assert_color(draw_frame(0), -0.5, 0.5, 135.5, 143.5, 151.5);
}

static void a_dissolve_goes_on_from_where_it_was_interrupted(void **state G_GNUC_UNUSED) {
    bare_stage();
    dissolve_to("red.svg", 0);
    dissolve_to("green.svg", 5);
    assert_color(draw_frame(1), 0, 0, 204, 51, 0);
    dissolve_to("blue.svg", 3);
    assert_color(draw_frame(0), 0, 0, 204, 51, 0);
    assert_color(draw_frame(1), 0, 0, 136, 34, 85);
    assert_color(draw_frame(2), 0, 0, 0, 0, 255);
    dissolve_to("", 1);
    assert_black(draw_frame(1));
}

static void the_old_picture_stays_until_the_new_one_is_ready(void **state G_GNUC_UNUSED) {
    bare_stage();
    dissolve_to("red.svg", 0);
    draw_frame(0);
    /* More than the renderer keeps, and all under one name. */
    for (int i = 0; i < 6; i++) {
        upload("new.svg", i % 2 ? FILLED("#ff0000") : FILLED("#0000ff"));
        dissolve_to("new.svg", 0);
        bool complete = false;
        const Picture *picture = draw_live(0.1, &complete);
        assert_false(complete);
        while (!complete) {
            const Survey found = survey(picture, EVERYWHERE);
            assert_near(found.rgb[0] + found.rgb[2], 1, 0.01);
            picture = draw_live(0.1, &complete);
        }
        assert_color(picture, 0, 0, 255 * (i % 2), 0, 255 * (1 - i % 2));
    }
}

static void assert_refused(Offline *offline, const char *value, const char *cause) {
    g_autofree char *json = g_strdup_printf("{\"cmd\":\"set\",\"name\":\"stage\",\"params\":"
                                            "{\"background\":[1,1,1],\"background_image\":%s}}",
                                            value);
    g_autoptr(GError) error = NULL;
    assert_false(offline_send(offline, json, &error));
    assert_non_null(strstr(error->message, cause));
    assert_non_null(strstr(error->message, "params.background_image"));
}

static void only_a_picture_is_taken(void **state G_GNUC_UNUSED) {
    upload("notes.txt", "not a picture");
    upload("cut.svg", "<svg xmlns='http://www.w3.org/2000/svg'><rect");
    Offline *offline = bare_stage();
    assert_refused(offline, "\"absent.png\"", "not_found");
    assert_refused(offline, "\"notes.txt\"", "not a PNG, JPEG, WebP or SVG");
    assert_refused(offline, "\"../assets/red.svg\"", "error");
    assert_refused(offline, "7", "the name of an asset");
    assert_black(draw_frame(0));

    /* Damage that only decoding finds leaves the colour, and nothing waits for the picture. */
    set("stage", "'background':'#102030','background_image':'cut.svg'");
    assert_color(draw_frame(0), 0, 0, 0x10, 0x20, 0x30);
}

static void state_names_the_picture(void **state G_GNUC_UNUSED) {
    static const char request[] = "{\"cmd\":\"state\"}";
    Offline *offline = bare_stage();
    dissolve_to("green.svg", 5);
    g_autoptr(GString) reply = g_string_new(NULL);
    control_handle(offline->control, NULL, request, strlen(request), 0, reply);
    assert_non_null(strstr(reply->str, "\"background_image\":\"green.svg\""));
}

static double change_in(const Picture *a, const Picture *b, Region region) {
    double sum = 0;
    for (int i = 0; i < 400; i++) {
        const int row = i / 20;
        const double x = region.left + (region.right - region.left) * (i % 20) / 20;
        const double y = region.bottom + (region.top - region.bottom) * row / 20;
        sum += fabs(brightness_at(a, x, y) - brightness_at(b, x, y));
    }
    return sum / 400;
}

static void heat_ripples_it_above_a_fire_and_nowhere_else(void **state G_GNUC_UNUSED) {
    upload("checks.svg", CHECKS);
    bare_stage();
    set("stage", "'background_image':'checks.svg','bloom':0,'shimmer':0");
    spawn("flame", "fire", BALL(0.25), EMBER ",'position':[-1,-0.2]");
    const Picture *still = draw_frame(1);
    set("stage", "'shimmer':2");
    const Picture *hot = draw_frame(0);
    const Region above = {-1.2, 0.15, -0.8, 0.55};
    assert_above(change_in(still, hot, above), 0.02);
    assert_above(change_in(draw_frame(0.1), hot, above), 0.02);
    assert_near(change_in(still, hot, (Region){0, -1, 2, 1}), 0, 0);
    assert_near(change_in(still, hot, (Region){-1.2, -1, -0.8, -0.7}), 0, 0);
}

static void smoke_covers_it(void **state G_GNUC_UNUSED) {
    bare_stage();
    set("stage", "'background':'#ffffff'");
    spawn("smoke", "haze", BALL(0.5), "'density':1,'color':'#000000','position':[0,-0.6]");
    assert_below(survey(draw_frame(1), around(0, 0, 0.1)).mean, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_comes_out_as_given_and_only_the_dimmers_dim_it),
        cmocka_unit_test(a_picture_is_upright_sharp_and_in_its_own_colours),
        cmocka_unit_test(a_dissolve_goes_on_from_where_it_was_interrupted),
        cmocka_unit_test(the_old_picture_stays_until_the_new_one_is_ready),
        cmocka_unit_test(only_a_picture_is_taken),
        cmocka_unit_test(state_names_the_picture),
        cmocka_unit_test(heat_ripples_it_above_a_fire_and_nowhere_else),
        cmocka_unit_test(smoke_covers_it),
    };
    return fixture_run(tests);
}
