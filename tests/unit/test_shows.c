/* Running shows as an operator does, on a clock that is wound by hand. */
#include "rig.h"

#include "control/show/position.h"
#include "control/show/show.h"
#include "fake_catalog.h"

#include <string.h>

#define LIGHT(name) "'cmd':'spawn','effect':'ember','params':{'height':1},'name':'" name "'"
#define HEIGHT(name, to) "'cmd':'set','name':'" name "','params':{'height':" #to "}"

static const char title[] = "{" LIGHT(
    "title") ",'duration':2},"
             "{'at':4,'label':'grow'," HEIGHT(
                 "title",
                 3) ",'duration':4},"
                    "{'wait':'go','label':'heart','cmd':'morph','name':'title',"
                    "'shape':'torus','duration':1},"
                    "{'after':2," LIGHT(
                        "spark") "},"
                                 "{'wait':'go','label':'curtain','cmd':'clear','duration':5}";

static void play(Rig *rig, const char *head, const char *cues) {
    accepted(rig, "{'cmd':'show.load','play':true,'show':{%s'cues':[%s]}}", head, cues);
}

static void expect(Rig *rig, const char *path, const char *json) {
    assert_json(state_of(rig), path, json);
}

static bool burns(Rig *rig, const char *name) {
    return member(member(state_of(rig), "objects"), name) != NULL;
}

static void a_cue_takes_effect_at_its_own_time_however_late(void **state) {
    play(*state, "", title);
    assert_int_equal(pass(*state, 1) - ((Rig *)*state)->now, 3 * TIME_SECOND);
    pass(*state, 5);
    expect(*state, "objects.title.params.height", "2");
    expect(*state, "show.time", "6");
    expect(*state, "show.state", "'waiting'");
    expect(*state, "show.next",
           "{'cue':3,'id':3,'time':8,'wait':true,'label':'heart','cmd':'morph',"
           "'name':'title'}");
}

static void cues_run_by_time_and_ties_in_file_order(void **state) {
    play(*state, "",
         "{'at':'0:02'," HEIGHT("a", 2) "},{" HEIGHT("a", 3) "},{'at':1," LIGHT(
             "a") "},"
                  "{'after':0.5," HEIGHT(
                      "a", 4) "},{'at':'00:00:02.0','cmd':'morph','name':'a','shape':'box'}");
    pass(*state, 1.5);
    expect(*state, "objects.a.params.height", "4");
    pass(*state, 0.5);
    expect(*state, "objects.a.params.height", "3");
    expect(*state, "show.current.cmd", "'morph'");
    expect(*state, "show.state", "'ended'");
}

static void go_fires_one_wait_and_guards_against_a_second(void **state) {
    play(*state, "'guard':2,", title);
    pass(*state, 100);
    expect(*state, "show.time", "8");
    accepted(*state, "{'cmd':'show.go'}");
    pass(*state, 1.9);
    refused(*state, "{'cmd':'show.go'}", ERROR_TOO_SOON, "", "guard time of 2 s");
    expect(*state, "show.next_wait.label", "'curtain'");
    assert_false(burns(*state, "spark"));
    pass(*state, 0.1);
    assert_true(burns(*state, "spark"));

    accepted(*state, "{'cmd':'show.guard','time':3}");
    refused(*state, "{'cmd':'show.go'}", ERROR_TOO_SOON, "", "3 s");
    pass(*state, 1);
    accepted(*state, "{'cmd':'show.go'}");
    expect(*state, "objects", "{}");
    pass(*state, 4);
    refused(*state, "{'cmd':'show.go'}", ERROR_WRONG_STATE, "", "no cue");
    pass(*state, 1);
    refused(*state, "{'cmd':'show.go'}", ERROR_WRONG_STATE, "", "ended");
}

static void an_early_go_drops_no_cue(void **state) {
    play(*state, "", title);
    accepted(*state, "{'cmd':'show.go'}");
    expect(*state, "fading.title.height", "{'to':3,'remaining':4}");
    expect(*state, "objects.title.shape.type", "'torus'");
}

static void a_pause_holds_the_show_but_not_the_fire_or_live_fades(void **state) {
    Rig *rig = *state;
    play(rig, "",
         "{" LIGHT("a") ",'lifetime':5},{" HEIGHT(
             "a", 3) ",'duration':4},"
                     "{'cmd':'set','name':'a','params':{'speed':3},'duration':4},"
                     "{'cmd':'steer','name':'a','point':[1,1],'hold':3},"
                     "{'cmd':'set','name':'stage','params':{'brightness':0},'duration':4}");
    pass(rig, 2);
    accepted(rig, "{'cmd':'show.pause'}");
    accepted(rig, "{'cmd':'set','name':'a','params':{'scale':2},'duration':10}");
    pass(rig, 100);
    expect(rig, "objects.a.params.height", "2");
    expect(rig, "objects.a.params.scale", "2");
    expect(rig, "objects.a.steer.hold", "1");
    expect(rig, "stage.brightness", "0.5");
    expect(rig, "fading.a.height", "{'to':3,'remaining':2,'held':true}");
    assert_near(pose_of(rig, 1).phase, 3 + 200, 1e-6);

    accepted(rig, "{'cmd':'show.play'}");
    assert_near(pose_of(rig, 1).phase, 3 + 200, 1e-6);
    pass(rig, 1);
    expect(rig, "objects.a.params.height", "2.5");
    expect(rig, "objects.a.steer", "null");
    pass(rig, 1.9);
    assert_true(burns(rig, "a"));
    pass(rig, 0.1);
    assert_false(burns(rig, "a"));
}

static void rehearsal_jumps_to_any_cue(void **state) {
    accepted(*state, "{" LIGHT("mine") "}");
    accepted(*state, "{'cmd':'blackout','on':true}");
    accepted(*state, "{'cmd':'show.load','show':{'cues':[%s]}}", title);
    accepted(*state, "{'cmd':'show.seek','to':'curtain'}");
    expect(*state, "show.state", "'paused'");
    expect(*state, "show.next.label", "'curtain'");
    assert_true(burns(*state, "spark"));

    accepted(*state, "{'cmd':'show.seek','to':'0:05'}");
    expect(*state, "objects.title.params.height", "1.5");
    assert_false(burns(*state, "spark"));
    accepted(*state, "{'cmd':'show.seek','cue':3}");
    accepted(*state, "{'cmd':'show.go'}");
    expect(*state, "show.current.label", "'heart'");
    expect(*state, "show.state", "'playing'");
    expect(*state, "blackout", "true");

    refused(*state, "{'cmd':'show.seek','to':'curtian'}", ERROR_NOT_FOUND, "to", "'curtain'?");
    refused(*state, "{'cmd':'show.seek','to':'1:75'}", ERROR_BAD_VALUE, "to", "time");
    refused(*state, "{'cmd':'show.seek','cue':6}", ERROR_NOT_FOUND, "cue", "only 5");
    accepted(*state, "{'cmd':'show.stop'}");
    assert_true(burns(*state, "mine"));
    assert_int_equal(snapshot_of(*state)->count, 1);
}

static void back_takes_back_one_go_at_a_time(void **state) {
    static const char back[] = "{'cmd':'show.seek','back':true}";
    play(*state, "'guard':0,", title);
    refused(*state, back, ERROR_WRONG_STATE, "", "no GO");
    accepted(*state, "{'cmd':'show.go'}");
    accepted(*state, "{'cmd':'show.go'}");
    pass(*state, 100);
    expect(*state, "show.state", "'ended'");

    accepted(*state, back);
    expect(*state, "show.next.label", "'curtain'");
    assert_true(burns(*state, "spark"));
    accepted(*state, back);
    expect(*state, "show.next.label", "'heart'");
    assert_false(burns(*state, "spark"));
    refused(*state, back, ERROR_WRONG_STATE, "", "no GO");
    accepted(*state, "{'cmd':'show.go'}");
    expect(*state, "objects.title.shape.type", "'torus'");
    refused(*state, "{'cmd':'show.seek','back':true,'cue':1}", ERROR_BAD_VALUE, "to", "just one");
}

static void back_reaches_into_the_lap_before(void **state) {
    play(*state, "'guard':0,'loop_from':'b',",
         "{'wait':'go','label':'a'},{'wait':'go','label':'b'},{'wait':'go','label':'c'},{'at':1}");
    for (int i = 0; i < 3; i++) {
        accepted(*state, "{'cmd':'show.go'}");
    }
    pass(*state, 2);
    expect(*state, "show.lap", "1");
    accepted(*state, "{'cmd':'show.seek','back':true}");
    expect(*state, "show.next.label", "'c'");
}

static void a_label_is_never_taken_for_a_time(void **state) {
    play(*state, "", "{'wait':'go','label':'11'},{'wait':'go','label':'12'},{'at':60}");
    accepted(*state, "{'cmd':'show.seek','label':'12'}");
    refused(*state, "{'cmd':'show.seek','label':'13'}", ERROR_NOT_FOUND, "label", "'13'");
    expect(*state, "show.next.label", "'12'");
}

static void a_cue_that_fails_is_an_event_and_the_show_goes_on(void **state) {
    Rig *rig = *state;
    play(rig, "", "{" LIGHT("a") "},{'at':1," HEIGHT("a", 2) "},{'at':2," LIGHT("b") "}");
    accepted(rig, "{'cmd':'subscribe','topics':['show']}");
    accepted(rig, "{'cmd':'remove','name':'a'}");
    pass(rig, 3);
    assert_json(rig->events, "0.event", "'cue_failed'");
    assert_json(rig->events, "0.cue.cue", "2");
    assert_json(rig->events, "0.error.code", "'not_found'");
    assert_json(rig->events, "2.cause", "'end'");
    assert_true(burns(rig, "b"));
}

static void subscribers_hear_of_every_rev(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    play(rig, "'loop':true,", "{" LIGHT("a") ",'lifetime':1},{" LIGHT("b") ",'duration':3}");
    pass(rig, 7.5);
    accepted(rig, "{'cmd':'show.pause'}");
    accepted(rig, "{'cmd':'show.seek','to':2}");
    accepted(rig, "{'cmd':'show.stop','duration':1}");
    assert_int_equal(cJSON_GetArraySize(rig->events), scene_rev(rig->scene));
    assert_true(cJSON_IsTrue(member(rig->events->child->prev, "reset")));
}

static void a_loop_neither_drifts_nor_piles_up(void **state) {
    Rig *rig = *state;
    play(rig, "'loop':true,", "{'cmd':'spawn','effect':'ember','duration':0.1},{'at':0.333333}");
    for (int i = 0; i < 1000; i++) {
        pass(rig, 0.7);
        assert_in_range(snapshot_of(rig)->count, 1, 2);
    }
    pass(rig, 0.333333 * 9e6 - 700 + 0.25);
    expect(rig, "show.lap", "9000000");
    expect(rig, "show.time", "0.25");
    assert_true(burns(rig, "ember-1"));
}

static void what_was_lit_before_the_loop_burns_on(void **state) {
    play(*state, "'loop_from':'idle',",
         "{" LIGHT("log") "},{'at':2,'label':'idle'," LIGHT("spark") "},{'at':5}");
    pass(*state, 30);
    assert_near(pose_of(*state, 1).phase, 30, 1e-6);
    expect(*state, "show.time", "3");
    assert_int_equal(snapshot_of(*state)->count, 2);
}

static void a_position_survives_a_restart(void **state) {
    play(*state, "", title);
    pass(*state, 20);
    accepted(*state, "{'cmd':'show.go'}");
    pass(*state, 0.5);
    cJSON *written = cJSON_CreateObject();
    position_save(((Rig *)*state)->control->playback, ((Rig *)*state)->now, written);
    g_autoptr(cJSON) json = json_reread(written);

    g_autoptr(Rig) booted = rig_new(&fake_catalog, NULL);
    booted->now = TIME_SECOND;
    SavedShow *saved = saved_show_new(&(SavedState){.json = json, .then = 0});
    g_auto(ShowSource) source = saved_show_source(saved);
    saved_show_resume(saved, booted->control->playback,
                      show_read(&source, booted->control->vocabulary, 1), booted->now);
    saved_show_free(saved);
    expect(booted, "show.time", "9.5");
    expect(booted, "objects.title.params.height", "3");
    pass(booted, 0.5);
    assert_true(burns(booted, "spark"));
}

static char *look_of(Rig *rig) {
    const cJSON *now = state_of(rig);
    g_autofree char *objects = cJSON_PrintUnformatted(member(now, "objects"));
    g_autofree char *stage = cJSON_PrintUnformatted(member(now, "stage"));
    return g_strconcat(objects, stage, NULL);
}

static void a_recording_plays_back_the_same(void **state) {
    static const char *const live[] = {
        "{'cmd':'spawn','effect':'mist','duration':1,'lifetime':2}",
        "{'cmd':'set','name':'*','params':{'height':0.25,'color':'1800K'},'duration':3,'ease':'in'"
        "}",
        "{'cmd':'batch','commands':[{'cmd':'morph','name':'old','shape':{'type':'text','text':'é'}}"
        ","
        "{'cmd':'steer','name':'old','point':[1,0],'hold':1}]}",
        "{'cmd':'set','name':'stage','params':{'bloom':0.5},'duration':2}",
        "{'cmd':'remove','name':'nobody'}",
    };
    Rig *rig = *state;
    accepted(rig, "{" LIGHT("old") "}");
    accepted(rig, "{'cmd':'set','name':'old','params':{'scale':3},'duration':2}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'show.record','on':true}");
    g_autoptr(GPtrArray) looks = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(live); i++) {
        send_json(rig, live[i]);
        pass(rig, 0.25);
        g_ptr_array_add(looks, look_of(rig));
        pass(rig, 0.5);
    }
    g_autofree char *show =
        cJSON_PrintUnformatted(member(accepted(rig, "{'cmd':'show.record','on':false}"), "show"));
    expect(rig, "recording", "null");

    g_autoptr(Rig) other = rig_new(&fake_catalog, NULL);
    assert_json(accepted(other, "{'cmd':'show.load','play':true,'show':%s}", show), "warnings",
                "[]");
    for (guint i = 0; i < looks->len; i++) {
        pass(other, 0.25);
        g_autofree char *look = look_of(other);
        assert_string_equal(look, looks->pdata[i]);
        pass(other, 0.5);
    }
}

static void a_refused_show_leaves_the_running_one_alone(void **state) {
    refused(*state, "{'cmd':'show.play'}", ERROR_WRONG_STATE, "", "no show");
    play(*state, "'name':'first',", title);
    refused(*state, "{'cmd':'show.load','show':{'cues':[{" LIGHT("a") "},{" HEIGHT("a", 9) "}]}}",
            ERROR_OUT_OF_RANGE, "show.cues[1].params.height", "cue 2: 'height'");
    refused(*state, "{'cmd':'show.load','show':{'version':2,'acts':[]}}", ERROR_NEWER_VERSION,
            "show.version", "newer");
    refused(*state, "{'cmd':'show.load','show':{'cues':[{'cmd':'show.go'}]}}", ERROR_BAD_VALUE,
            "show.cues[0].cmd", "cannot be a cue");
    refused(*state, "{'cmd':'show.load','name':'absent'}", ERROR_NOT_FOUND, "", "absent");
    expect(*state, "show.name", "'first'");
    assert_true(burns(*state, "title"));

    play(*state, "", "{'at':1," HEIGHT("mine", 2) "}");
    assert_json(((Rig *)*state)->reply, "warnings.0.path", "'cues[0].name'");
    assert_false(burns(*state, "title"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_cue_takes_effect_at_its_own_time_however_late),
        RIG_TEST(cues_run_by_time_and_ties_in_file_order),
        RIG_TEST(go_fires_one_wait_and_guards_against_a_second),
        RIG_TEST(an_early_go_drops_no_cue),
        RIG_TEST(a_pause_holds_the_show_but_not_the_fire_or_live_fades),
        RIG_TEST(rehearsal_jumps_to_any_cue),
        RIG_TEST(back_takes_back_one_go_at_a_time),
        RIG_TEST(back_reaches_into_the_lap_before),
        RIG_TEST(a_label_is_never_taken_for_a_time),
        RIG_TEST(a_cue_that_fails_is_an_event_and_the_show_goes_on),
        RIG_TEST(subscribers_hear_of_every_rev),
        RIG_TEST(a_loop_neither_drifts_nor_piles_up),
        RIG_TEST(what_was_lit_before_the_loop_burns_on),
        RIG_TEST(a_position_survives_a_restart),
        RIG_TEST(a_recording_plays_back_the_same),
        RIG_TEST(a_refused_show_leaves_the_running_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
