/* Modulators, from the command to the pose that the renderer draws. */
#include "core/object.h"
#include "core/stage.h"
#include "registry.h"
#include "render/frame/modulation.h"
#include "rig.h"

static SignalBus *bus;
static Modulation *modulation;

static int open_rig(void **state) {
    *state = rig_new(registry_catalog(), NULL);
    bus = signal_bus_new();
    modulation = modulation_new(bus);
    accepted(*state,
             "{'cmd':'spawn','effect':'torch','name':'a','params':{'height':1,'position':[0,0]}}");
    return 0;
}

static int close_rig(void **state) {
    modulation_free(modulation);
    signal_bus_free(bus);
    return rig_teardown(state);
}

static Pose shown(const Rig *rig, const char *name) {
    Pose pose;
    modulation_pose(modulation, scene_find(rig->scene, name), rig->now, &pose);
    return pose;
}

static Value value_of(const Rig *rig, const char *name, const char *param) {
    if (g_str_equal(name, "stage")) {
        StagePose stage;
        modulation_stage(modulation, scene_stage(rig->scene), rig->now, &stage);
        return stage.params[param_index(&stage_params, param)];
    }
    const Pose pose = shown(rig, name);
    return pose.params[effect_param_index(pose.type, param)];
}

static float number_of(const Rig *rig, const char *name, const char *param) {
    return value_of(rig, name, param).v[0];
}

static void feed(const Rig *rig, float value) {
    signal_bus_feed(bus, "door", (SignalSample){rig->now, TIME_NEVER, value});
}

#define DRIVE(name, param, signal, more)                                                           \
    "'cmd':'modulate','name':'" name "','param':'" param "','signal':" signal "," more
#define WAVE(type, rate) "{'type':'" type "','rate':" #rate "}"

static void a_signal_lies_on_top_of_a_fade_and_within_the_range(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" DRIVE("a", "intensity", "'door'", "'amount':8") "}");
    accepted(rig, "{" DRIVE("*", "position", "'door'", "'amount':[2,-1]") "}");
    accepted(rig, "{" DRIVE("stage", "background", "'door'", "'amount':'#ff0000'") "}");
    accepted(rig, "{" DRIVE("a", "layer", "'door'", "'amount':2.9") "}");
    accepted(rig, "{'cmd':'set','name':'a','params':{'intensity':5},'duration':2}");
    assert_near(number_of(rig, "a", "intensity"), 1, 0);
    feed(rig, 0.5f);
    pass(rig, 1);
    assert_near(number_of(rig, "a", "intensity"), 3 + 4, 1e-6);
    assert_near(value_of(rig, "a", "position").v[1], -0.5, 1e-6);
    assert_near(number_of(rig, "stage", "background"), 0.5, 1e-6);
    assert_near(number_of(rig, "a", "layer"), 1, 0);
    assert_json(state_of(rig), "objects.a.params.intensity", "3");
    feed(rig, 1);
    pass(rig, 1);
    assert_near(number_of(rig, "a", "intensity"), 10, 0);
    accepted(rig, "{'cmd':'modulate','name':'a','signal':null}");
    assert_near(number_of(rig, "a", "intensity"), 5, 0);
    assert_null(member(state_of(rig), "objects.a.modulate"));
    assert_json(rig->reply, "modulate",
                "[{'param':'background','signal':'door','amount':[1,0,0],'attack':0,'release':0}]");
}

static void feeding_a_signal_is_no_change_to_the_scene(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" DRIVE("a", "height", "'door'", "'amount':1") "}");
    const uint64_t version = scene_version(rig->scene);
    accepted(rig, "{'cmd':'signal','name':'door','value':0.25,'hold':1}");
    assert_json(accepted(rig, "{'cmd':'signals'}"), "levels", "{'a':{'height':0.25}}");
    assert_json(rig->reply, "signals.door", "0.25");
    pass(rig, 1);
    assert_json(accepted(rig, "{'cmd':'signals'}"), "signals.door", "0");
    assert_int_equal(scene_version(rig->scene), version);
}

static void each_oscillator_has_its_shape_after_months_too(void **state) {
    Rig *rig = *state;
    static const struct {
        const char *type, *more;
        float levels[4]; /* at an eighth of a cycle, and each quarter after */
    } waves[] = {{"sine", "", {0.1464f, 0.8536f, 0.8536f, 0.1464f}},
                 {"triangle", "", {0.25f, 0.75f, 0.75f, 0.25f}},
                 {"square", "", {1, 1, 0, 0}},
                 {"square", ",'release':0.25", {1, 1, 0.1f, 0.001f}}};
    for (size_t i = 0; i < G_N_ELEMENTS(waves); i++) {
        accepted(rig,
                 "{" DRIVE("a", "height", "{'type':'%s','rate':0.5,'phase':0}", "'amount':1%s") "}",
                 waves[i].type, waves[i].more);
        pass(rig, 90 * 86400 - 0.25);
        for (int j = 0; j < 4; j++) {
            pass(rig, 0.5);
            assert_near(number_of(rig, "a", "height"), 1 + waves[i].levels[j], 0.002);
        }
    }
}

static void noise_differs_between_objects_and_covers_its_range(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'torch','name':'b','params':{'height':1}}");
    accepted(rig, "{" DRIVE("*", "height", WAVE("noise", 4), "'amount':1") "}");
    float least = 2, most = 1, apart = 0, last = number_of(rig, "a", "height");
    for (int i = 0; i < 1000; i++) {
        pass(rig, 0.01);
        const float height = number_of(rig, "a", "height");
        assert_near(height, last, 0.07);
        least = MIN(least, height);
        most = MAX(most, last = height);
        apart += fabsf(height - number_of(rig, "b", "height")) / 1000;
    }
    assert_near(least, 1.05, 0.05);
    assert_near(most, 1.95, 0.05);
    assert_true(apart > 0.15);
}

static void speed_and_tempos_are_integrated_and_no_command_makes_them_jump(void **state) {
    Rig *rig = *state;
    const char *tempo =
        effect_param(shown(rig, "a").type, COMMON_COUNT + shown(rig, "a").type->tempos[0].row)
            ->name;
    g_autofree char *on_tempo =
        g_strdup_printf("{" DRIVE("a", "%s", WAVE("triangle", 3), "'amount':0.001") "}", tempo);
    const char *const commands[] = {
        "{" DRIVE("a", "speed", WAVE("sine", 0.7), "'amount':3") "}",
        "{'cmd':'set','name':'a','params':{'speed':2},'duration':1}",
        "{" DRIVE("a", "speed", WAVE("sine", 1.3), "'amount':-1,'attack':0.2") "}",
        on_tempo,
        "{" DRIVE("a", "speed", "'door'", "'amount':2") "}",
        "{'cmd':'modulate','name':'a','signal':null}"};
    feed(rig, 0.5f);
    pass(rig, 86400);
    Pose last = shown(rig, "a");
    double phase = last.phase;
    double beats = last.beats[0];
    const Tempo *first = &last.type->tempos[0];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        accepted(rig, "%s", commands[i]);
        for (int step = 0; step < 3000; step++) {
            last = shown(rig, "a");
            assert_near(last.phase, phase, 0.005);
            assert_near(last.beats[0], beats, 0.03);
            const double speed = last.params[COMMON_SPEED].v[0];
            phase += speed * 0.0005;
            beats += tempo_pace(first, speed, last.params[COMMON_COUNT + first->row].v[0]) * 0.0005;
            rig->now += 500;
        }
    }
}

static void a_burst_keeps_its_age_under_a_signal_that_hurries_it(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" DRIVE("a", "speed", "'door'", "'amount':2") "}");
    feed(rig, 1);
    shown(rig, "a");
    pass(rig, 3);
    accepted(rig, "{'cmd':'burst','name':'a'}");
    shown(rig, "a");
    pass(rig, 0.5);
    const Pose pose = shown(rig, "a");
    assert_near(pose.phase - pose.bursts[0].phase, 1.5, 1e-6);
}

#define SHOW                                                                                       \
    "{'cmd':'show.load','play':true,'show':{'cues':[{'cmd':'spawn','effect':'torch','name':'s','"  \
    "modulate':[{'param':'height','amount':1,'signal':" WAVE(                                      \
        "noise", 2) "}]},"                                                                         \
                    "{'at':1," DRIVE("s", "speed", WAVE("sine", 0.3),                              \
                                     "'amount':2") "},"                                            \
                                                   "{'at':2," DRIVE("stage", "bloom",              \
                                                                    WAVE("triangle", 0.4),         \
                                                                    "'amount':1") "},{'at':60}]}}"

static void a_seek_agrees_with_playing_and_a_pause_holds(void **state) {
    Rig *rig = *state;
    accepted(rig, SHOW);
    pass(rig, 7.3);
    const double phase = shown(rig, "s").phase;
    const float height = number_of(rig, "s", "height");
    const float bloom = number_of(rig, "stage", "bloom");
    assert_near(bloom, 1.24, 0.001);
    pass(rig, 11);
    accepted(rig, "{'cmd':'show.seek','to':7.3}");
    assert_near(shown(rig, "s").phase, phase, 1e-6);
    accepted(rig, "{'cmd':'show.pause'}");
    pass(rig, 3);
    assert_near(number_of(rig, "s", "height"), height, 1e-6);
    assert_near(number_of(rig, "stage", "bloom"), bloom, 1e-6);
    accepted(rig, "{'cmd':'show.seek','to':1.5}");
    assert_null(member(state_of(rig), "modulate"));
    accepted(rig, "{'cmd':'show.seek','to':3}");
    assert_non_null(member(state_of(rig), "modulate"));
    accepted(rig, "{'cmd':'show.stop'}");
    assert_null(member(state_of(rig), "modulate"));
}

static void what_was_driven_or_ended_live_outlasts_an_edit_of_the_show(void **state) {
    Rig *rig = *state;
    accepted(rig, SHOW);
    pass(rig, 0.5);
    accepted(rig, "{" DRIVE("s", "scale", "'door'", "'amount':1") "}");
    pass(rig, 3);
    accepted(rig, "{'cmd':'modulate','name':'s','param':'height','signal':null}");
    accepted(rig, "{" DRIVE("stage", "bloom", "'door'", "'amount':1") "}");
    accepted(rig, "{'cmd':'cue.add','cue':{'at':50,'cmd':'clear'}}");
    assert_json(state_of(rig), "objects.s.modulate.0.param", "'scale'");
    assert_json(rig->reply, "objects.s.modulate.1.param", "'speed'");
    assert_null(member(rig->reply, "objects.s.modulate.2"));
    assert_json(rig->reply, "modulate.0.signal", "'door'");
}

static void a_fault_is_named_and_changes_nothing(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'solid','name':'log'}");
    const uint64_t version = scene_version(rig->scene);
    refused(rig, "{" DRIVE("a", "hieght", "'door'", "'amount':1") "}", ERROR_UNKNOWN_PARAM, "param",
            "did you mean 'height'");
    refused(rig, "{" DRIVE("a", "height", "'audio.kik'", "'amount':1") "}", ERROR_BAD_VALUE,
            "signal", "did you mean 'audio.kick'");
    refused(rig, "{" DRIVE("a", "height", WAVE("saw", 1), "'amount':1") "}", ERROR_BAD_VALUE,
            "signal.type", "sine");
    refused(rig, "{" DRIVE("a", "height", WAVE("sine", 0), "'amount':1") "}", ERROR_OUT_OF_RANGE,
            "signal.rate", "0.001");
    refused(rig, "{" DRIVE("*", "scale", "'door'", "'amount':[1,1]") "}", ERROR_BAD_VALUE, "amount",
            "a number");
    refused(rig, "{" DRIVE("a", "height", "'door'", "'attack':1") "}", ERROR_MISSING_FIELD,
            "amount", "needs");
    refused(rig, "{" DRIVE("log", "flammable", "'door'", "'amount':1") "}", ERROR_BAD_VALUE,
            "param", "use `set`");
    refused(rig, "{" DRIVE("stage", "background_image", "'door'", "'amount':1") "}",
            ERROR_BAD_VALUE, "param", "picture");
    refused(
        rig,
        "{'cmd':'spawn','effect':'torch','modulate':[{'param':'x','signal':'door','amount':1}]}",
        ERROR_UNKNOWN_PARAM, "modulate[0].param", "torch");
    refused(rig, "{'cmd':'signal','name':'a b','value':1}", ERROR_BAD_VALUE, "name", "white space");
    assert_int_equal(scene_version(rig->scene), version);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, open_rig, close_rig)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_signal_lies_on_top_of_a_fade_and_within_the_range),
        TEST(feeding_a_signal_is_no_change_to_the_scene),
        TEST(each_oscillator_has_its_shape_after_months_too),
        TEST(noise_differs_between_objects_and_covers_its_range),
        TEST(speed_and_tempos_are_integrated_and_no_command_makes_them_jump),
        TEST(a_burst_keeps_its_age_under_a_signal_that_hurries_it),
        TEST(a_seek_agrees_with_playing_and_a_pause_holds),
        TEST(what_was_driven_or_ended_live_outlasts_an_edit_of_the_show),
        TEST(a_fault_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
