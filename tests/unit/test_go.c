/* A delay after GO, GO by label, and cues that are skipped. */
#include "rig.h"

#define LIGHT(name) "'cmd':'spawn','effect':'ember','name':'" name "'"

static Rig *play(void **state, const char *cues) {
    accepted(*state, "{'cmd':'show.load','play':true,'show':{'cues':[%s]}}", cues);
    return *state;
}

static void assert_lit(Rig *rig, const char *expected) {
    g_autoptr(GString) names = g_string_new(NULL);
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, member(state_of(rig), "objects")) {
        g_string_append(names, object->string);
    }
    assert_string_equal(names->str, expected);
}

static void a_wait_with_an_after_runs_that_long_after_its_go(void **state) {
    Rig *rig = play(state, "{'after':2,'wait':'go','label':'x'," LIGHT(
                               "a") "},"
                                    "{'after':1," LIGHT("b") "},{'at':1," LIGHT("c") "}");
    assert_json(accepted(rig, "{'cmd':'show.cues'}"), "cues.0",
                "{'cue':1,'id':1,'time':0,'wait':true,'after':2,'label':'x','cmd':'spawn',"
                "'name':'a'}");
    assert_json(rig->reply, "total", "3");
    assert_json(rig->reply, "cues.2.time", "3");
    pass(rig, 10);
    accepted(rig, "{'cmd':'show.go'}");
    assert_lit(rig, "");
    pass(rig, 1.9);
    assert_lit(rig, "c");
    assert_json(rig->reply, "show.next.cue", "1");
    pass(rig, 0.2);
    assert_lit(rig, "ca");
    pass(rig, 1);
    assert_lit(rig, "cab");
    accepted(rig, "{'cmd':'show.seek','cue':3}");
    assert_lit(rig, "cab");
    accepted(rig, "{'cmd':'show.seek','label':'x','past':true}");
    assert_lit(rig, "ca");
    accepted(rig, "{'cmd':'show.seek','back':true}");
    assert_lit(rig, "");
}

static void a_disabled_cue_is_skipped_and_moves_no_other(void **state) {
    Rig *rig = play(state, "{'at':1,'disabled':true,'cmd':'spawn','effect':'ember'},"
                           "{'after':1,'disabled':false,'cmd':'spawn','effect':'ember'},"
                           "{'at':60,'disabled':true,'cmd':'clear'}");
    assert_json(rig->reply, "show.length", "2");
    assert_json(rig->reply, "show.next.cue", "2");
    pass(rig, 1.5);
    assert_lit(rig, "");
    pass(rig, 100);
    assert_lit(rig, "ember-2");
    assert_json(rig->reply, "show.state", "'ended'");
    assert_json(accepted(rig, "{'cmd':'show.cues'}"), "cues.0.disabled", "true");
}

static void a_disabled_go_is_kept_only_for_what_follows_on_from_it(void **state) {
    Rig *rig =
        play(state, "{'wait':'go','disabled':true,'label':'cut'," LIGHT(
                        "a") "},"
                             "{'wait':'go'," LIGHT("b") "},"
                                                        "{'wait':'go','disabled':true," LIGHT(
                                                            "c") "},{" LIGHT("d") "}");
    refused(rig, "{'cmd':'show.go','label':'cut'}", ERROR_WRONG_STATE, "label", "disabled");
    accepted(rig, "{'cmd':'show.go'}");
    pass(rig, 5);
    assert_lit(rig, "b");
    accepted(rig, "{'cmd':'show.go'}");
    assert_lit(rig, "bd");
}

static void go_fires_the_cue_with_that_label(void **state) {
    Rig *rig = play(state, "{'wait':'go','label':'1'," LIGHT(
                               "a") "},"
                                    "{'wait':'go','label':'2'," LIGHT(
                                        "b") "},"
                                             "{'at':5,'label':'2.5'," LIGHT("c") "},{'at':6," LIGHT(
                                                 "d") "},"
                                                      "{'wait':'go','label':'3','cmd':'clear'}");
    accepted(rig, "{'cmd':'show.stop'}");
    assert_json(accepted(rig, "{'cmd':'show.go','label':'2'}"), "show.state", "'playing'");
    assert_lit(rig, "ab");
    refused(rig, "{'cmd':'show.go','label':'2'}", ERROR_TOO_SOON, "", "guard");
    accepted(rig, "{'cmd':'show.go','label':'2.5'}");
    assert_lit(rig, "abc");
    pass(rig, 1);
    assert_lit(rig, "abcd");
    accepted(rig, "{'cmd':'show.go','label':'3'}");
    assert_lit(rig, "");
    accepted(rig, "{'cmd':'show.go','label':'1'}");
    assert_lit(rig, "a");

    accepted(rig, "{'cmd':'set','name':'a','params':{'speed':3}}");
    accepted(rig, "{'cmd':'show.go','label':'2'}");
    assert_json(state_of(rig), "objects.a.params.speed", "3");
    refused(rig, "{'cmd':'show.go','label':'2.6'}", ERROR_NOT_FOUND, "label", "2.6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_wait_with_an_after_runs_that_long_after_its_go),
        RIG_TEST(a_disabled_cue_is_skipped_and_moves_no_other),
        RIG_TEST(a_disabled_go_is_kept_only_for_what_follows_on_from_it),
        RIG_TEST(go_fires_the_cue_with_that_label),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
