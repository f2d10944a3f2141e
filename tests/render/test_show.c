/* Shows played offline, and how a seek and a pause look. */
#include "fixture.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#define BONFIRE                                                                                    \
    "{'cmd':'spawn','effect':'blaze','name':'a','shape':" BALL(                                    \
        0.2) ",'params':{'position':[-1,-0.6]}}"

static const Region LEFT_FLAMES = {-1.5, -0.25, -0.5, 1};
static const Region RIGHT_FLAMES = {0.5, -0.25, 1.5, 1};

static Offline *load(const char *cues, double wait_delay) {
    Offline *offline = fixture_stage(160, 90, QUALITY_LOW);
    g_autofree char *path = NULL;
    close(g_file_open_tmp("hearth-XXXXXX.json", &path, NULL));
    g_autofree char *text = g_strdelimit(g_strconcat("{'cues':[", cues, "]}", NULL), "'", '"');
    assert_true(g_file_set_contents(path, text, -1, NULL));
    assert_true(offline_load_show(offline, path, wait_delay, NULL));
    g_unlink(path);
    return offline;
}

static void after_a_seek_a_blaze_is_already_burning_where_it_should(void **state G_GNUC_UNUSED) {
    load(BONFIRE ",{'at':3600,'cmd':'set','name':'a','params':{'position':[1,-0.6]}},{'at':7200}",
         0);
    assert_below(survey(draw_frame(1.0 / 30), LEFT_FLAMES).mean, 0.01);
    play_frames(1.5, 10);
    const double played = survey(average_frames(6), LEFT_FLAMES).mean;
    assert_above(played, 0.02);

    say("{'cmd':'show.seek','to':'1:30:00'}");
    const Picture *sought = draw_frame(1.0 / 30);
    assert_between(survey(sought, RIGHT_FLAMES).mean, played / 3, played * 3);
    assert_below(survey(sought, LEFT_FLAMES).mean, played / 10);
}

static void a_paused_fire_goes_on_flickering(void **state G_GNUC_UNUSED) {
    load("{'cmd':'spawn','effect':'flame'},{'cmd':'blackout','on':true,'duration':2}", 0);
    draw_frame(0.2);
    say("{'cmd':'show.pause'}");
    const Picture *before = draw_frame(0);
    const Picture *after = draw_frame(10);
    assert_above(survey(after, EVERYWHERE).peak, 0.5);
    assert_above(difference(before, after), 0.02);
}

static void offline_a_wait_goes_on_after_its_delay(void **state G_GNUC_UNUSED) {
    Offline *offline =
        load("{'at':1},{'wait':'go'}," BONFIRE ",{'at':5},{'wait':'go','cmd':'clear'}", 2);
    assert_near(offline_show_length(offline), 10, 1e-9);
    assert_black(draw_frame(2.99));
    offline_skip(offline, 7);
    assert_above(survey(draw_frame(0), LEFT_FLAMES).mean, 0.02);
    assert_int_equal(offline_advance(offline, 0.01)->count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_seek_a_blaze_is_already_burning_where_it_should),
        cmocka_unit_test(a_paused_fire_goes_on_flickering),
        cmocka_unit_test(offline_a_wait_goes_on_after_its_delay),
    };
    return fixture_run(tests);
}
