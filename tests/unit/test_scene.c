/* Names, globs, presets, batches and limits. */
#include "fake_catalog.h"
#include "rig.h"

static char *batch_of(const char *step, int count) {
    GString *text = g_string_new("{'cmd':'batch','commands':[");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s", i ? "," : "", step);
    }
    return g_string_free(g_string_append(text, "]}"), FALSE);
}

static void fill_scene(Rig *rig) {
    g_autofree char *batch = batch_of("{'cmd':'spawn','effect':'mist'}", LIMIT_OBJECTS);
    accepted(rig, "%s", batch);
}

static void spawn_mixed(Rig *rig) {
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'s1'}");
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'sé'}");
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'other'}");
}

static void a_new_scene_is_empty(void **state) {
    assert_json(
        state_of(*state), "",
        "{'ok':true,'rev':0,'master':1,'objects':{},'fading':{},'blackout':false,'show':null,"
        "'recording':null,'stage':{'brightness':1,'exposure':0,'bloom':1,'wind':[0,0,0],"
        "'camera_target':[0,0,0],'camera_orbit':0,'camera_tilt':0,'camera_zoom':1,"
        "'camera_distance':6,'background':[0,0,0],'background_image':'',"
        "'background_fill':1,'background_opacity':1,'shimmer':1,'shutter':0.004,"
        "'ambient':[0.43,0.43,0.43]}}");
}

static void nameless_spawns_get_free_names(void **state) {
    Rig *rig = *state;
    assert_json(accepted(rig, "{'id':1,'cmd':'spawn','effect':'ember'}"), "",
                "{'id':1,'ok':true,'name':'ember-1','rev':1}");
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'ember-2'}");
    assert_json(accepted(rig, "{'cmd':'spawn','effect':'ember'}"), "name", "'ember-3'");
}

static void names_must_suit_an_osc_address(void **state) {
    static const char *const bad[] = {"",   "stage", "a b",  "a\\u00a0b", "a\\u0007", "a/b",
                                      "a*", "a?",    "a[1]", "{a}",       "a,b",      "#a"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autofree char *text =
            g_strdup_printf("{'cmd':'spawn','effect':'mist','name':'%s'}", bad[i]);
        refused(*state, text, ERROR_BAD_VALUE, "name", "name");
    }
    accepted(*state, "{'cmd':'spawn','effect':'mist','name':'Bühne_火-1.a'}");
    accepted(*state, "{'cmd':'spawn','effect':'mist','name':'%064d'}", 0);
    g_autofree char *text = g_strdup_printf("{'cmd':'spawn','effect':'mist','name':'%065d'}", 0);
    refused(*state, text, ERROR_LIMIT, "name", "64 bytes");
}

static void a_missing_name_gets_a_suggestion(void **state) {
    spawn_mixed(*state);
    refused(*state, "{'cmd':'remove','name':'ohter'}", ERROR_NOT_FOUND, "name", "mean 'other'?");
    refused(*state, "{'cmd':'remove','name':'banana'}", ERROR_NOT_FOUND, "name", "`state`");
    refused(*state, "{'cmd':'remove','name':'stage'}", ERROR_BAD_VALUE, "name", "only `set`");
    refused(*state, "{'cmd':'set','name':'stage','params':{'blom':1}}", ERROR_UNKNOWN_PARAM,
            "params.blom", "mean 'bloom'?");
}

static void globs_pick_objects_and_never_the_stage(void **state) {
    Rig *rig = *state;
    spawn_mixed(rig);
    assert_json(accepted(rig, "{'cmd':'set','name':'x*','params':{'any':1}}"), "",
                "{'ok':true,'matched':0,'rev':3}");
    refused(rig, "{'cmd':'set','name':'s*','params':{'bloom':2}}", ERROR_UNKNOWN_PARAM,
            "params.bloom", "no parameter 'bloom'");
    assert_json(accepted(rig, "{'cmd':'remove','name':'s?'}"), "matched", "2");
    assert_int_equal(cJSON_GetArraySize(member(state_of(rig), "objects")), 1);
    assert_non_null(member(rig->reply, "objects.other"));
}

static void a_glob_sets_each_parameter_where_it_exists(void **state) {
    Rig *rig = *state;
    spawn_mixed(rig);
    accepted(rig, "{'cmd':'set','name':'s*','params':{'density':1,'color':[0,1,0],'height':1.5}}");
    refused(rig, "{'cmd':'set','name':'s*','params':{'height':3}}", ERROR_OUT_OF_RANGE,
            "params.height", "0 to 2");
    const cJSON *objects = member(state_of(rig), "objects");
    assert_json(objects, "s1.params.color", "[0,1,0]");
    assert_json(objects, "s1.params.height", "1.5");
    assert_json(objects, "sé.params.height", "1.5");
    assert_json(objects, "sé.params.density", "1");
    assert_json(objects, "other.params.height", "2");
}

static void a_spawn_is_laid_over_its_preset_and_the_default(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'bare'}");
    accepted(rig,
             "{'cmd':'spawn','effect':'ember','name':'quick','preset':'quick','shape':'cone'}");
    accepted(rig,
             "{'cmd':'spawn','preset':'gas','effect':'ember','name':'gas','params':{'height':3}}");
    const cJSON *objects = member(state_of(rig), "objects");
    assert_json(objects, "bare.shape", "{'type':'sphere','radius':0.4}");
    assert_json(objects, "bare.params.height", "2");
    assert_json(objects, "quick.shape.type", "'cone'");
    assert_json(objects, "quick.params.speed", "2");
    assert_json(objects, "gas.shape.type", "'torus'");
    assert_json(objects, "gas.params.color", "[0,0,1]");
    assert_json(objects, "gas.params.height", "3");
    assert_json(objects, "gas.params.layer", "3");

    const cJSON *ember = member(accepted(rig, "{'cmd':'describe'}"), "effects.ember");
    assert_json(ember, "params.height.default", "2");
    assert_json(ember, "presets.quick",
                "{'help':'Twice as fast.','shape':{'type':'sphere','radius':0.4},"
                "'params':{'speed':2,'height':2,'layer':3}}");
}

static void bursts_are_remembered_by_effects_that_have_them(void **state) {
    Rig *rig = *state;
    spawn_mixed(rig);
    refused(rig, "{'cmd':'burst','name':'sé'}", ERROR_BAD_VALUE, "name", "that do: ember");
    assert_json(accepted(rig, "{'cmd':'burst','name':'s*'}"), "matched", "1");
    Burst first = pose_of(rig, 1).bursts[0];
    assert_true(first.at == rig->now && !first.placed && first.strength == 1);
    assert_int_equal(pose_of(rig, 2).burst_count, 0);

    for (int i = 1; i <= BURSTS_MAX; i++) {
        accepted(rig, "{'cmd':'burst','name':'s1','point':[%d,0],'strength':2}", i);
    }
    Pose pose = pose_of(rig, 1);
    assert_int_equal(pose.burst_count, BURSTS_MAX);
    for (int i = 0; i < BURSTS_MAX; i++) {
        assert_true(pose.bursts[i].placed && pose.bursts[i].point[0] == i + 1);
    }
}

static void a_batch_is_one_change_or_none(void **state) {
    Rig *rig = *state;
    accepted(rig,
             "{'cmd':'batch','commands':[{'id':1,'cmd':'spawn','effect':'ember'},"
             "{'cmd':'set','name':'ember-1','params':{'height':3}},{'cmd':'blackout','on':true}]}");
    assert_json(rig->reply, "",
                "{'ok':true,'results':[{'name':'ember-1'},{'matched':1},{}],'rev':1}");

    g_autofree char *before = state_text(rig);
    refused(rig,
            "{'cmd':'batch','commands':[{'cmd':'remove','name':'ember-1','duration':1},"
            "{'cmd':'spawn','effect':'mist','name':'ember-1'},{'cmd':'blackout','on':false},"
            "{'cmd':'set','name':'ember-1','params':{'height':3}}]}",
            ERROR_OUT_OF_RANGE, "commands[3].params.height", "0 to 2");
    g_autofree char *after = state_text(rig);
    assert_string_equal(before, after);
    assert_json(accepted(rig, "{'cmd':'batch','commands':[]}"), "rev", "1");
    assert_json(accepted(rig, "{'cmd':'remove','name':'ember-1'}"), "rev", "2");
}

static void the_scene_fills_to_its_limit_and_no_further(void **state) {
    Rig *rig = *state;
    fill_scene(rig);
    refused(rig, "{'cmd':'spawn','effect':'mist'}", ERROR_LIMIT, "", "4096");
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'mist-1','replace':true,'duration':5}");
    assert_int_equal(scene_count(rig->scene), LIMIT_OBJECTS);
    assert_int_equal(snapshot_of(rig)->count, LIMIT_OBJECTS + 1);
}

static void the_dying_make_way_nearest_their_end_first(void **state) {
    Rig *rig = *state;
    fill_scene(rig);
    accepted(rig, "{'cmd':'remove','name':'mist-7','duration':10}");
    accepted(rig, "{'cmd':'clear','duration':60}");
    fill_scene(rig);
    assert_int_equal(snapshot_of(rig)->count, SCENE_SLOTS);

    accepted(rig,
             "{'cmd':'spawn','effect':'mist','name':'mist-5000','replace':true,'duration':60}");
    assert_int_equal(snapshot_of(rig)->count, SCENE_SLOTS);
    assert_int_equal(pass(rig, 0), rig->now + 60 * TIME_SECOND);
}

static void the_work_of_a_batch_is_bounded(void **state) {
    static const char glob[] = "{'cmd':'set','name':'*','params':{'speed':2}}";
    Rig *rig = *state;
    fill_scene(rig);
    g_autofree char *most = batch_of(glob, LIMIT_BATCH_VISITS / LIMIT_OBJECTS);
    g_autofree char *more = batch_of(glob, LIMIT_BATCH_VISITS / LIMIT_OBJECTS + 1);
    refused(rig, more, ERROR_LIMIT, "commands[16]", "65536");
    assert_near(pose_of(rig, 1).params[COMMON_SPEED].v[0], 1, 0);
    accepted(rig, "%s", most);

    g_autofree char *endless = batch_of("0", LIMIT_BATCH_VISITS + 1);
    refused(rig, endless, ERROR_LIMIT, "commands", "65536");
}

static void a_stand_in_never_blocks_a_spawn(void **state) {
    Rig *rig = *state;
    Shape model = shape_default(SHAPE_BOX);
    Command spawn = {.kind = COMMAND_SPAWN,
                     .name = "mist-1",
                     .effect = fake_catalog.types[0],
                     .shape = shape_new(&model),
                     .stand_in = true};
    Error error;
    assert_true(scene_apply(rig->scene, &spawn, rig->now, NULL, &error));
    shape_unref(spawn.shape);

    fill_scene(rig);
    assert_int_equal(scene_count(rig->scene), LIMIT_OBJECTS);
    pass(rig, 0.5);
    assert_near(pose_of(rig, 1).alive, 0.5, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_new_scene_is_empty),
        RIG_TEST(nameless_spawns_get_free_names),
        RIG_TEST(names_must_suit_an_osc_address),
        RIG_TEST(a_missing_name_gets_a_suggestion),
        RIG_TEST(globs_pick_objects_and_never_the_stage),
        RIG_TEST(a_glob_sets_each_parameter_where_it_exists),
        RIG_TEST(a_spawn_is_laid_over_its_preset_and_the_default),
        RIG_TEST(bursts_are_remembered_by_effects_that_have_them),
        RIG_TEST(a_batch_is_one_change_or_none),
        RIG_TEST(the_scene_fills_to_its_limit_and_no_further),
        RIG_TEST(the_dying_make_way_nearest_their_end_first),
        RIG_TEST(the_work_of_a_batch_is_bounded),
        RIG_TEST(a_stand_in_never_blocks_a_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
