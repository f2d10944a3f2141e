/* What `ignite` and `douse` refuse, and how burns fare at their limits. */
#include "burn_rig.h"

#include "control/module.h"

static void many_burn_at_once_and_one_too_many_is_refused(void **state) {
    Rig *rig = *state;
    for (int i = 0; i < LIMIT_FLAMMABLE; i++) {
        accepted(rig, "{" STRIP("a%d", "'position':[0,%f]") "}", i, i * 0.1);
    }
    accepted(rig, "{'cmd':'spawn','effect':'solid','name':'stone'}");
    assert_json(accepted(rig, "{'cmd':'ignite','name':'*'}"), "matched", "128");
    pass(rig, 0.3);
    assert_int_equal(cJSON_GetArraySize(rig->events), LIMIT_FLAMMABLE);

    const uint64_t rev = scene_rev(rig->scene);
    refused(rig, "{" STRIP("more", "'spread':1") "}", ERROR_LIMIT, "", "at most 128 solids");
    refused(rig, "{'cmd':'set','name':'*','params':{'flammable':0.5}}", ERROR_LIMIT, "", "128");
    assert_int_equal(scene_rev(rig->scene), rev);
    assert_null(scene_find(rig->scene, "more"));
    assert_json(state_of(rig), "objects.a0.params.flammable", "1");
    assert_null(member(rig->reply, "objects.stone.burnt"));
    accepted(rig, "{" STRIP("a0", "'spread':1") ",'replace':true,'duration':1}");
}

static void a_full_log_can_still_be_put_out(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{" STRIP("b", "'position':[0,-1]") "}");
    for (int i = 1; i < LIMIT_BURN_MARKS; i++) {
        accepted(rig, "{'cmd':'ignite','name':'a'}");
    }
    refused(rig, "{'cmd':'ignite','name':'a'}", ERROR_LIMIT, "name", "spawn it anew");
    assert_json(accepted(rig, "{'cmd':'douse','name':'*'}"), "matched", "1");
    accepted(rig, "{'cmd':'ignite','name':'b'}");
    assert_json(accepted(rig, "{'cmd':'douse','name':'*'}"), "matched", "1");
    assert_near(shares_of(rig, "a").burning + shares_of(rig, "b").burning, 0, 0);
}

#define HISTORY(members) "{'cmd':'ignite','name':'a','history':{" members "}}"

static void bad_input_is_named(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{'cmd':'spawn','effect':'solid','name':'stone'}");
    accepted(rig, "{'cmd':'spawn','effect':'flame','name':'f','from':'letters','duration':1}");
    static const struct {
        const char *text;
        ErrorCode code;
        const char *path, *words;
    } cases[] = {
        {"{'cmd':'ignite','name':'stone'}", ERROR_BAD_VALUE, "name", "`flammable`"},
        {"{'cmd':'douse','name':'f'}", ERROR_BAD_VALUE, "name", "a solid or a torch"},
        {"{'cmd':'remove','name':'f','from':'left'}", ERROR_BAD_VALUE, "from", "letters"},
        {"{'cmd':'remove','name':'f','from':3}", ERROR_BAD_VALUE, "from", "a point"},
        {"{'cmd':'remove','name':'f','from':[1]}", ERROR_BAD_VALUE, "from", "from"},
        {"{'cmd':'remove','name':'f','from':[1,1e9]}", ERROR_OUT_OF_RANGE, "from", "100"},
        {"{'cmd':'ignite','name':'a','history':[]}", ERROR_BAD_VALUE, "history", "'marks'"},
        {HISTORY("'marks':[]"), ERROR_BAD_VALUE, "history", "'marks'"},
        {HISTORY("'marks':[3]"), ERROR_BAD_VALUE, "history.marks[0]", "an object"},
        {HISTORY("'marks':[['kind']]"), ERROR_BAD_VALUE, "history.marks[0]", "an object"},
        {HISTORY("'marks':[{}]"), ERROR_BAD_VALUE, "history.marks[0].kind", "ignite"},
        {HISTORY("'marks':[{'kind':'dowse'}]"), ERROR_BAD_VALUE, "history.marks[0].kind", "douse"},
        {HISTORY("'marks':[{'kind':'ignite','spred':1}]"), ERROR_UNKNOWN_FIELD,
         "history.marks[0].spred", "spread"},
        {HISTORY("'marks':[{'kind':'ignite','spread':0}]"), ERROR_OUT_OF_RANGE,
         "history.marks[0].spread", "spread"},
        {HISTORY("'marks':[{'kind':'ignite','at':1e30}]"), ERROR_OUT_OF_RANGE,
         "history.marks[0].at", "at"},
        {HISTORY("'marks':[{'kind':'ignite'}],'time':-1"), ERROR_OUT_OF_RANGE, "history.time",
         "time"},
        {HISTORY("'marks':[{'kind':'ignite'}],'tim':1"), ERROR_UNKNOWN_FIELD, "history.tim",
         "time"},
        {HISTORY("'marks':[{'kind':'ignite'}],'shape':7"), ERROR_BAD_VALUE, "history.shape",
         "shape"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(rig, cases[i].text, cases[i].code, cases[i].path, cases[i].words);
    }
}

static void add_extreme_mark(GString *text, GRand *random) {
    static const char *const kinds[] = {"ignite", "catch", "douse", "change"};
    static const char *const members[][3] = {{"at", "1", "3e9"},
                                             {"duration", "86400", "3e9"},
                                             {"radius", "0", "1000"},
                                             {"point", "[0.003125,0.0033333,0]", "[1e4,-1e4,1e4]"},
                                             {"spread", "1e-4", "1e9"},
                                             {"climb", "1", "1e9"},
                                             {"burn_time", "1e-3", "1e9"},
                                             {"ember_time", "1e-3", "1e9"},
                                             {"flame_height", "0", "1e9"},
                                             {"speed", "0", "1e9"},
                                             {"scale", "1e-3", "1e9"},
                                             {"rotation", "[0,90,0]", "[1e9,-1e9,1e9]"},
                                             {"wind", "[0,-0.83333333,0]", "[-1e9,1e9,1e9]"}};
    g_string_append_printf(text, ",{'kind':'%s'", kinds[g_rand_int_range(random, 0, 4)]);
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const int choice = g_rand_int_range(random, 0, 4);
        if (choice == 1 || choice == 2) {
            g_string_append_printf(text, ",'%s':%s", members[i][0], members[i][choice]);
        }
    }
    g_string_append(text, "}");
}

static void no_history_gives_a_number_out_of_range(void **state) {
    Rig *rig = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{" STRIP("b", "'position':[0,0.1]") "}");
    accepted(rig, "{" TORCH("t", "[5,0]") "}");
    for (int round = 0; round < 60; round++) {
        g_autoptr(GString) marks = g_string_new("{'kind':'ignite'}");
        for (int i = 0; i < 3; i++) {
            add_extreme_mark(marks, random);
        }
        accepted(rig, "{'cmd':'ignite','name':'%s','history':{'time':%s,'marks':[%s]}}",
                 round % 10 ? "a" : "*", (const char *[]){"0", "2", "3.1e9"}[round % 3],
                 marks->str);
        pass(rig, 0.06);
        g_autoptr(GArray) spots = spots_of(rig, "a");
        for (guint i = 0; i < spots->len; i++) {
            const BurnSpot spot = g_array_index(spots, BurnSpot, i);
            assert_near(spot.scorch, 0, 1);
            assert_near(spot.wear, 1, 1);
            assert_near(spot.flame + spot.heat + spot.steam, 1, 1.001);
        }
        assert_near(pose_of(rig, 3).snuffed, 0.5, 0.5);
    }
}

static void water_of_no_radius_and_of_no_hurry_is_cheap(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" SOLID("a", "{'type':'box','size':[1,0.004,0.004]}", "'spread':1") "}");
    g_auto(Fuel) fuel = {0};
    fuel_follow(&fuel, object_of(rig, "a"), rig->now, true);
    accepted(rig,
             HISTORY("'time':1e6,'marks':[{'kind':'ignite','radius':2,'burn_time':1e9},"
                     "{'kind':'douse','at':1,'point':[%.9g,0]},{'kind':'douse','duration':86400}]"),
             fuel.bed->nodes[9].at.x);
    assert_true(fuel_approach(&fuel, object_of(rig, "a"), rig->now, &(Effort){.left = 20000}));
    assert_near(front_spot(fuel.front, 9).wear, 1e-9, 1e-10);
    assert_false(front_is_drying(fuel.front));
}

static void nothing_is_due_while_nothing_can_happen(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'batch','commands':[{" TORCH(
                      "t", "[0,1]") "},{'cmd':'move','name':'t',"
                                    "'path':[[0,1],[1,1],[1,2]],'duration':1,'loop':true}]}");
    assert_int_equal(pass(rig, 0), TIME_NEVER);
    Effort effort = {.left = 1};
    assert_int_equal(spread_advance(rig->control->spread, rig->now += TIME_SECOND, &effort),
                     TIME_NEVER);
    assert_int_equal(effort.left, 1);

    accepted(rig, "{" CORD "}");
    assert_true(pass(rig, 1) <= rig->now + BURN_TICK);
    accepted(rig, "{'cmd':'set','name':'t','params':{'position':[0,1]}}");
    assert_int_equal(pass(rig, 1), TIME_NEVER);
    accepted(rig, "{" LIGHT_CORD "}");
    assert_true(pass(rig, 1) <= rig->now + BURN_TICK);
    assert_int_equal(pass(rig, 10), TIME_NEVER);
    assert_news(rig, "cord caught, cord spent");
}

static void ticks_that_are_put_off_give_the_same_fire(void **state) {
    static const char steps[] = "{" CORD "},{" KEG "},{" LIGHT_CORD "}";
    Rig *rig = rig_with(*state, steps);
    g_autoptr(Rig) model = rig_with(burn_rig_new(), steps);
    pass(model, 8);
    rig->now = model->now;
    int calls = 0;
    for (Time due = 0; due <= rig->now; calls++) {
        due = spread_advance(rig->control->spread, rig->now, &(Effort){.left = 300});
    }
    assert_true(calls > 50 && reached(rig, "keg") > 0);
    assert_same_burns(rig, model);
    assert_news(rig, "cord caught, keg caught, cord spent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BURN_TEST(many_burn_at_once_and_one_too_many_is_refused),
        BURN_TEST(a_full_log_can_still_be_put_out),
        BURN_TEST(bad_input_is_named),
        BURN_TEST(no_history_gives_a_number_out_of_range),
        BURN_TEST(water_of_no_radius_and_of_no_hurry_is_cheap),
        BURN_TEST(nothing_is_due_while_nothing_can_happen),
        BURN_TEST(ticks_that_are_put_off_give_the_same_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
