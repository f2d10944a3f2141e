/* Subscriptions, change events and stats. */
#include "fake_catalog.h"
#include "rig.h"

static void events_come_only_while_subscribed(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'a'}");
    assert_json(accepted(rig, "{'cmd':'subscribe','topics':['changes']}"), "",
                "{'ok':true,'topics':['changes'],'rev':1}");
    accepted(rig, "{'id':9,'cmd':'set','name':'a','params':{'density':0.1}}");
    accepted(rig, "{'cmd':'remove','name':'b*'}");
    refused(rig, "{'cmd':'remove','name':'b'}", ERROR_NOT_FOUND, "name", "'b'");
    accepted(rig, "{'cmd':'subscribe','topics':['stats']}");
    accepted(rig, "{'cmd':'clear'}");
    assert_json(rig->events, "",
                "[{'event':'change','rev':2,'command':{'cmd':'set','name':'a',"
                "'params':{'density':0.1},'duration':0,'ease':'linear'}}]");
}

static void a_spawn_is_told_as_it_turned_out(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    accepted(rig, "{'cmd':'spawn','effect':'ember','preset':'gas','lifetime':2,'duration':0.5}");
    pass(rig, 2);
    assert_json(rig->events, "0.command",
                "{'cmd':'spawn','effect':'ember','name':'ember-1','duration':0.5,'lifetime':2,"
                "'replace':false,'shape':{'type':'torus','radius':0.4,'thickness':0.12},"
                "'params':{'height':0.5,'color':[0,0,1],'layer':3}}");
    assert_json(rig->events, "1",
                "{'event':'change','rev':2,'expired':true,"
                "'command':{'cmd':'remove','name':'ember-1','duration':0.5}}");
}

static void a_change_to_many_objects_is_one_small_event(void **state) {
    Rig *rig = *state;
    for (int i = 0; i < 500; i++) {
        accepted(rig, "{'cmd':'spawn','effect':'mist'}");
    }
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    accepted(rig, "{'cmd':'batch','commands':[{'cmd':'steer','name':'*','point':null},"
                  "{'cmd':'set','name':'x*','params':{'junk':1e999}},{'cmd':'clear'}]}");
    assert_json(rig->events, "",
                "[{'event':'change','rev':501,'command':{'cmd':'batch','commands':["
                "{'cmd':'steer','name':'*','point':null,'strength':1,'duration':0,'ease':'in_out'},"
                "{'cmd':'clear','duration':0}]}}]");
}

static void stats_events_keep_a_beat_of_one_second(void **state) {
    Rig *rig = *state;
    Time start = rig->now;
    assert_int_equal(pass(rig, 0), TIME_NEVER);
    accepted(rig, "{'cmd':'subscribe','topics':['stats']}");
    assert_int_equal(pass(rig, 0), start + TIME_SECOND);
    assert_int_equal(pass(rig, 0.9), start + TIME_SECOND);
    assert_int_equal(pass(rig, 0.2), start + 2 * TIME_SECOND);
    assert_int_equal(pass(rig, 10), start + 12 * TIME_SECOND);
    assert_int_equal(cJSON_GetArraySize(rig->events), 2);
    assert_json(rig->events, "0",
                "{'event':'stats','uptime':1.1,'objects':0,'clients':1,"
                "'messages':1,'refusals':0,'rev':0}");
    accepted(rig, "{'cmd':'subscribe','topics':[]}");
    assert_int_equal(pass(rig, 0), TIME_NEVER);
}

static void fake_stats(void *self G_GNUC_UNUSED, OutputStats *stats) {
    *stats = (OutputStats){7,
                           0,
                           59.9412,
                           2.5,
                           NAN,
                           640,
                           360,
                           "window",
                           "low",
                           true,
                           .renderer = "a GPU",
                           .resolution = 0.45};
}

static void stats_report_the_output(void **state G_GNUC_UNUSED) {
    const Output output = {.stats = fake_stats};
    g_autoptr(Rig) rig = rig_new(&fake_catalog, &output);
    accepted(rig, "{'cmd':'spawn','effect':'mist'}");
    refused(rig, "{", ERROR_BAD_JSON, "", "line 1");
    assert_json(accepted(rig, "{'cmd':'stats'}"), "",
                "{'ok':true,'uptime':0,'objects':1,'clients':1,'messages':3,'refusals':1,'rev':1,"
                "'frames':7,'fps':59.94,'frame_ms':2.5,'gpu_ms':0,'width':640,'height':360,"
                "'mode':'window','quality':'low','quality_auto':true,'resolution':0.45,'renderer':'"
                "a GPU'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(events_come_only_while_subscribed),
        RIG_TEST(a_spawn_is_told_as_it_turned_out),
        RIG_TEST(a_change_to_many_objects_is_one_small_event),
        RIG_TEST(stats_events_keep_a_beat_of_one_second),
        cmocka_unit_test(stats_report_the_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
