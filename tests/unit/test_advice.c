/* Commands as people first write them, to the real effects: each is taken, or told how to mend. */
#include "registry.h"
#include "rig.h"

#include <string.h>

#define BLAZE "{'cmd':'spawn','effect':'blaze',"

static void a_refusal_says_where_a_word_belongs(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *command;
        ErrorCode code;
        const char *path, *words;
    } cases[] = {
        {BLAZE "'position':[0,0]}", ERROR_UNKNOWN_FIELD, "position", "belongs in 'params'"},
        {BLAZE "'text':'HI'}", ERROR_UNKNOWN_FIELD, "text", "belongs in 'shape'"},
        {BLAZE "'color':'red'}", ERROR_UNKNOWN_FIELD, "color",
         "'core_color'? That belongs in 'params'"},
        {BLAZE "'params':{'color':'red'}}", ERROR_UNKNOWN_PARAM, "params.color",
         "mean 'core_color'?"},
        {BLAZE "'params':{'colour':'red'}}", ERROR_UNKNOWN_PARAM, "params.colour",
         "mean 'core_color'?"},
        {BLAZE "'params':{'font':'Serif'}}", ERROR_UNKNOWN_PARAM, "params.font", "in the 'shape'"},
        {BLAZE "'params':{'duration':1}}", ERROR_UNKNOWN_PARAM, "params.duration",
         "beside 'params'"},
        {BLAZE "'params':{'exposure':1}}", ERROR_UNKNOWN_PARAM, "params.exposure", "the stage's"},
        {BLAZE "'params':{'height':'2'}}", ERROR_BAD_VALUE, "params.height",
         "take away the quotes"},
        {BLAZE "'replace':'true'}", ERROR_BAD_VALUE, "replace", "take away the quotes"},
        {BLAZE "'shape':{'type':'star','intensity':2}}", ERROR_UNKNOWN_FIELD, "shape.intensity",
         "in 'params'"},
        {BLAZE "'preset':'fog'}", ERROR_UNKNOWN_PRESET, "preset",
         "a preset of smoke, not of blaze"},
        {"{'cmd':'spawn','effect':'fog'}", ERROR_UNKNOWN_EFFECT, "effect", "a preset of smoke"},
        {"{'cmd':'spawn','effect':'heart'}", ERROR_UNKNOWN_EFFECT, "effect", "belongs in 'shape'"},
        {"{'cmd':'set','name':'stage','bloom':1}", ERROR_UNKNOWN_FIELD, "bloom",
         "belongs in 'params'"},
        {"{'cmd':'set','name':'a','text':'B'}", ERROR_UNKNOWN_FIELD, "text", "`morph`"},
        {"{'cmd':'morph','name':'a','text':'B'}", ERROR_UNKNOWN_FIELD, "text",
         "belongs in 'shape'"},
        {"{'cmd':'clear','wen':2e9}", ERROR_UNKNOWN_FIELD, "wen", "mean 'when'?"},
        {"{'cmd':'clear','zzz':1}", ERROR_UNKNOWN_FIELD, "zzz", "duration, id, cmd, when"},
        {"{'cmd':'show.load','show':{'version':'1','cues':[]}}", ERROR_BAD_VALUE, "show.version",
         "quotes"},
    };
    g_autoptr(Rig) rig = rig_new(registry_catalog(), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(rig, cases[i].command, cases[i].code, cases[i].path, cases[i].words);
    }
}

static void assert_not_offered(Rig *rig, const char *command, const char *offered,
                               const char *word) {
    assert_int_not_equal(send_json(rig, command), ERROR_NONE);
    const char *message = member(rig->reply, "error.message")->valuestring;
    if (!strstr(message, offered) || strstr(message, word)) {
        fail_msg("%s", message);
    }
}

static void only_what_would_do_is_offered(void **state) {
    assert_not_offered(*state, "{'cmd':'ping','zzz':1}", "id", "when");
    assert_not_offered(*state, "{'cmd':'batch','commands':[{'cmd':'clear','zzz':1}]}", "duration",
                       "when");
    assert_not_offered(*state, "{'cmd':'batch','commands':[{'cmd':'pong'}]}", "blackout", "batch");
    assert_not_offered(*state, "{'cmd':'show.load','show':{'cues':[{'cmd':'pong'}]}}", "batch",
                       "ping");
    assert_not_offered(*state, "{'cmd':'show.load','show':{'cues':[{'cmd':'clear','zzz':1}]}}",
                       "after", "when");
}

static void one_faulty_spawn_hides_no_later_fault(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = rig_new(registry_catalog(), NULL);
    send_json(rig, "{'cmd':'show.load','show':{'cues':["
                   "{'cmd':'spawn','effect':'fog','name':'a'},"
                   "{'cmd':'set','name':'a','params':{'densty':1,'intensity':-1}},"
                   "{'cmd':'morph','name':'a','shape':'star'},"
                   "{'cmd':'batch','commands':[{'cmd':'spawn','effect':'nope','name':'b'},"
                   "{'cmd':'spawn','effect':'flame','name':'c','params':{'heigth':1}},"
                   "{'cmd':'remove','name':'b'},{'cmd':'pong'},{'cmd':'clear','duration':-1},"
                   "{'cmd':'spawn','effect':'flame','name':'d'}]},"
                   "{'cmd':'set','name':'d','params':{'core_color':'gren'}}]}}");
    static const char *const paths[] = {"cues[0].effect",
                                        "cues[1].params.densty",
                                        "cues[1].params.intensity",
                                        "cues[3].commands[0].effect",
                                        "cues[3].commands[1].params.heigth",
                                        "cues[3].commands[3].cmd",
                                        "cues[3].commands[4].duration",
                                        "cues[4].params.core_color"};
    const cJSON *faults = member(rig->reply, "faults");
    assert_int_equal(cJSON_GetArraySize(faults), G_N_ELEMENTS(paths));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        assert_string_equal(json_text_at(cJSON_GetArrayItem(faults, (int)i), "path"), paths[i]);
    }
}

static void every_span_is_a_time(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = rig_new(registry_catalog(), NULL);
    accepted(
        rig, BLAZE
        "'name':'a','duration':'0:02','lifetime':'1:00:00','params':{'smoke_lifetime':'0:07,5'},"
        "'modulate':[{'param':'height','signal':'x','amount':1,'attack':'0:01'}]}");
    assert_json(state_of(rig), "objects.a.params.smoke_lifetime", "7.5");
    assert_json(state_of(rig), "objects.a.modulate.0.attack", "1");
    accepted(rig, "{'cmd':'set','name':'a','params':{'intensity':3},'duration':'0:02'}");
    pass(rig, 1);
    assert_near(pose_of(rig, 1).params[COMMON_INTENSITY].v[0], 2, 1e-4);
    refused(rig, "{'cmd':'master','level':1,'duration':'25:00:00'}", ERROR_OUT_OF_RANGE, "duration",
            "86400");
    refused(rig, "{'cmd':'set','name':'a','params':{'height':'0:02'}}", ERROR_BAD_VALUE,
            "params.height", "a number");
    refused(rig, "{'cmd':'clear','duration':'00:00:01:05'}", ERROR_BAD_VALUE, "duration",
            "counts frames");
}

static void a_show_with_timecode_counts_frames_in_every_span(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = rig_new(registry_catalog(), NULL);
    accepted(rig, "{'cmd':'show.load','show':{'guard':'00:00:00:10','timecode':{'start':'01:00:00:"
                  "00','fps':25},"
                  "'cues':[" BLAZE "'at':'01:00:01:00','duration':'00:00:02:05'}]}}");
    assert_json(state_of(rig), "show.length", "3.2");
    accepted(rig, BLAZE
             "'name':'live','duration':'00:00:00:01','params':{'smoke_lifetime':'00:00:01:05'}}");
    assert_json(state_of(rig), "objects.live.params.smoke_lifetime", "1.2");
    refused(rig, "{'cmd':'clear','duration':'00:00:01:25'}", ERROR_OUT_OF_RANGE, "duration",
            "no frame");
}

static void a_colour_may_have_its_css_name(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = rig_new(registry_catalog(), NULL);
    accepted(rig, BLAZE "'name':'a','params':{'core_color':'RebeccaPurple','tip_color':'lime'}}");
    assert_json(state_of(rig), "objects.a.params.core_color", "[0.4,0.2,0.6]");
    assert_json(state_of(rig), "objects.a.params.tip_color", "[0,1,0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_says_where_a_word_belongs),
        RIG_TEST(only_what_would_do_is_offered),
        cmocka_unit_test(one_faulty_spawn_hides_no_later_fault),
        cmocka_unit_test(every_span_is_a_time),
        cmocka_unit_test(a_show_with_timecode_counts_frames_in_every_span),
        cmocka_unit_test(a_colour_may_have_its_css_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
