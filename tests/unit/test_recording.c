/* What a recording takes, and what becomes of it. */
#include "stored_rig.h"

#include "registry.h"

#include <string.h>

enum {
    STEPS = 110
};

static const double STEP = 0.05;

static Rig *start(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    accepted(rig, "{'cmd':'spawn','effect':'flame','name':'a','params':{'position':[-1,0]}}");
    accepted(rig, "{'cmd':'spawn','effect':'flame','name':'b','params':{'position':[1,0]}}");
    accepted(rig, "{'cmd':'steer','name':'b','point':[1,1],'strength':0.5}");
    pass(rig, 2);
    accepted(rig, "{'cmd':'show.record','on':true}");
    return rig;
}

static void play_back(Rig *rig) {
    accepted(rig, "{'cmd':'show.record','on':false,'name':'take'}");
    assert_json(accepted(rig, "{'cmd':'show.play','name':'take'}"), "warnings", "[]");
}

/* How far it leans along x. */
static double lean_of(Rig *rig, const char *name) {
    const Pose pose = pose_of(rig, scene_find(rig->scene, name)->serial);
    return pose.steer_strength * pose.steer_point[0];
}

static void fingers_bend_the_playback_as_they_bent_the_fire(void **state) {
    Rig *rig = start(state);
    double leans[STEPS][2];
    for (size_t i = 0; i < G_N_ELEMENTS(leans); i++) {
        if (i >= 20 && i < 35) {
            accepted(rig, "{'cmd':'touch','points':[[%g,0.5]]}", 0.02 * (double)i);
        } else if (i >= 35 && i < 85) {
            accepted(rig, "{'cmd':'touch','points':[[-1.5,0.5],[1.5,0.5]]}");
        } else {
            accepted(rig, "{'cmd':'touch','points':[]}");
        }
        pass(rig, 0);
        pass(rig, STEP);
        leans[i][0] = lean_of(rig, "a");
        leans[i][1] = lean_of(rig, "b");
    }
    assert_near(leans[84][0], -1.5, 0.05);
    play_back(rig);
    for (size_t i = 0; i < G_N_ELEMENTS(leans); i++) {
        pass(rig, STEP);
        if (i >= 25 && (i < 85 || i >= 92)) { /* once it has taken hold, or let go */
            assert_near(lean_of(rig, "a"), leans[i][0], 0.05);
            assert_near(lean_of(rig, "b"), leans[i][1], 0.05);
        }
    }
    assert_json(state_of(rig), "objects.a.steer", "null");
    assert_json(rig->reply, "objects.b.steer", "{'point':[1,1,0],'strength':0.5}");
}

static void a_thrown_flame_is_taken_and_a_finger_lifts_at_the_end(void **state) {
    Rig *rig = start(state);
    pass(rig, 1);
    accepted(rig, "{'cmd':'throw','point':[0.5,0]}");
    accepted(rig, "{'cmd':'touch','points':[[0,1]]}");
    pass(rig, 0.1);
    pass(rig, 0.1);
    play_back(rig);
    pass(rig, 1.15);
    assert_int_equal(cJSON_GetArraySize(member(state_of(rig), "objects")), 3);
    assert_json(rig->reply, "objects.a.steer.point", "[0,1,0]");
    pass(rig, 0.1);
    assert_json(state_of(rig), "objects.a.steer", "null");
}

static void it_plays_from_the_stage_as_it_then_was(void **state) {
    Rig *rig = start(state);
    pass(rig, 5);
    accepted(rig, "{'cmd':'spawn','effect':'flame','name':'last'}");
    play_back(rig);
    assert_null(member(state_of(rig), "objects.last"));
    assert_non_null(member(rig->reply, "objects.a"));
    pass(rig, 5);
    assert_non_null(member(state_of(rig), "objects.last"));
}

static void it_outlasts_a_kill_until_it_is_discarded(void **state) {
    Rig *rig = start(state);
    pass(rig, 5);
    accepted(rig, "{'cmd':'remove','name':'a'}");
    pass(rig, 1);
    rig = stored_restart(*state, 3600);
    assert_json(state_of(rig), "recording.time", "6");
    pass(rig, 2);
    accepted(rig, "{'cmd':'remove','name':'b'}");
    play_back(rig);
    assert_json(rig->reply, "show.length", "8");
    pass(rig, 4);
    assert_int_equal(cJSON_GetArraySize(member(state_of(rig), "objects")), 2);
    pass(rig, 3);
    assert_int_equal(cJSON_GetArraySize(member(state_of(rig), "objects")), 1);

    accepted(rig, "{'cmd':'show.record','on':true}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'show.record','on':false,'discard':true}");
    assert_json(state_of(stored_restart(*state, 1)), "recording", "null");
}

#define OWN_LOGO                                                                                   \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><path d='M0 0h1v1z'/></svg>"

static void assert_bird_is_used(const StoredRig *stored, const char *show) {
    g_autofree char *text = stored_read(stored, show);
    g_autofree char *bird = stored_read(stored, "assets/logo-2.svg");
    assert_non_null(strstr(text, "\"logo-2.svg\""));
    assert_null(strstr(text, "\"asset\": \"logo.svg\""));
    assert_null(strstr(text, "\"asset\":\"logo.svg\""));
    assert_true(strlen(bird) > strlen(OWN_LOGO));
    assert_file(stored, "assets/logo.svg", OWN_LOGO);
}

static void a_recording_or_an_edit_of_the_logo_show_keeps_its_logo(void **state) {
    Rig *rig = start(state);
    stored_write(*state, "assets/logo.svg", OWN_LOGO);
    accepted(rig, "{'cmd':'show.play','name':'logo'}");
    pass(rig, 5);
    accepted(rig, "{'cmd':'show.pause'}");
    accepted(rig, "{'cmd':'cue.add','cue':{'at':99}}");
    assert_bird_is_used(*state, "shows/logo.json");
    play_back(rig);
    assert_bird_is_used(*state, "shows/take.json");
    assert_null(stored_read(*state, "assets/logo-3.svg"));
}

int main(void) {
    stored_catalog = registry_catalog();
    const struct CMUnitTest tests[] = {
        STORED_RIG_TEST(fingers_bend_the_playback_as_they_bent_the_fire),
        STORED_RIG_TEST(a_thrown_flame_is_taken_and_a_finger_lifts_at_the_end),
        STORED_RIG_TEST(it_plays_from_the_stage_as_it_then_was),
        STORED_RIG_TEST(it_outlasts_a_kill_until_it_is_discarded),
        STORED_RIG_TEST(a_recording_or_an_edit_of_the_logo_show_keeps_its_logo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
