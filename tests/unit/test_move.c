/* `move`, the trail that any change of position leaves, and counts that follow a pace. */
#include "core/tempo.h"
#include "rig.h"

#define MOVE "{'cmd':'move','name':'a',"
#define ZIGZAG "'path':[[-1,0],[-0.9,0.1],[0,1,0.5],[0.2,-1],[1.5,0]]"

static Rig *with_object(void **state) {
    accepted(*state, "{'cmd':'spawn','effect':'ember','name':'a','params':{'position':[3,4]}}");
    return *state;
}

static Value place_after(Rig *rig, double seconds) {
    return pose_at(rig, 1, rig->now + time_from_seconds(seconds)).params[COMMON_POSITION];
}

static Value place_before(Rig *rig, double seconds) {
    return object_position(snapshot_of(rig)->objects[0], rig->now - time_from_seconds(seconds));
}

static double gap(Value a, Value b) {
    return hypotf(hypotf(a.v[0] - b.v[0], a.v[1] - b.v[1]), a.v[2] - b.v[2]);
}

#define assert_at(place, x, y, slack) assert_near(gap(place, (Value){{x, y}}), 0, slack)

static void it_passes_every_point_at_one_speed(void **state) {
    Rig *rig = with_object(state);
    accepted(rig, MOVE ZIGZAG ",'duration':2}");
    const Value points[] = {{{-1, 0}}, {{-0.9f, 0.1f}}, {{0, 1, 0.5f}}, {{0.2f, -1}}, {{1.5f, 0}}};
    const double stride = gap(place_after(rig, 0), place_after(rig, 0.01));
    size_t passed = 0;
    for (int step = 0; step < 200; step++) {
        const Value place = place_after(rig, step * 0.01);
        assert_near(gap(place, place_after(rig, (step + 1) * 0.01)), stride, 0.04 * stride);
        passed += gap(place, points[passed]) < 0.6 * stride;
    }
    assert_int_equal(passed, 4);
    assert_at(place_after(rig, 2), 1.5f, 0, 0);
    assert_at(place_after(rig, 1000), 1.5f, 0, 0);
}

static void one_point_is_a_flight_from_where_it_is(void **state) {
    Rig *rig = with_object(state);
    accepted(rig, MOVE "'path':[[1,0]],'duration':2,'ease':'in'}");
    assert_at(place_after(rig, 0), 3, 4, 0);
    assert_at(place_after(rig, 1), 2.5f, 3, 1e-4);
}

static void a_loop_is_round_and_keeps_time_for_months(void **state) {
    Rig *rig = with_object(state);
    for (int repeats = 0; repeats < 2; repeats++) {
        accepted(rig, MOVE "'path':[[1,0],[0,1],[-1,0],[0,-1]%s],'duration':4,'loop':true}",
                 repeats ? ",[0,-1],[1,0]" : "");
        for (int step = 0; step < 40; step++) {
            assert_near(gap(place_after(rig, step * 0.1), (Value){0}), 1, 0.05);
        }
        assert_at(place_after(rig, 200 * 86400 + 1), 0, 1, 1e-4);
    }
}

static void a_path_may_go_nowhere_or_double_back(void **state) {
    Rig *rig = with_object(state);
    accepted(rig, MOVE "'path':[[1,2],[1,2]],'duration':1,'loop':true}");
    assert_at(place_after(rig, 0.3), 1, 2, 1e-6);
    accepted(rig, MOVE "'path':[[0,0],[1,0]],'duration':2,'loop':true}");
    assert_at(place_after(rig, 1.25), 0.75f, 0, 0.002);
    accepted(rig, MOVE "'path':[[0,0],[100,0],[100,90],[0,100]],'duration':1}");
    assert_near(place_after(rig, 0.5).v[0], 100, 0);
}

static void the_last_writer_wins(void **state) {
    Rig *rig = with_object(state);
    accepted(rig, "{'cmd':'set','name':'a','params':{'position':[9,9]},'duration':50}");
    accepted(rig, MOVE "'path':[[0,0],[4,0]],'duration':4}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'set','name':'a','params':{'scale':2}}");
    assert_json(state_of(rig), "fading", "{}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'set','name':'a','params':{'position':[2,2]},'duration':2}");
    assert_json(state_of(rig), "objects.a.move", "null");
    assert_at(place_after(rig, 1), 2, 1, 1e-4);
    assert_at(place_after(rig, 60), 2, 2, 0);
}

static void state_and_events_tell_how_to_carry_on(void **state) {
    Rig *rig = with_object(state);
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    accepted(rig, MOVE "'path':[[0,0],[4,0]],'duration':4,'progress':0.25}");
    assert_json(rig->events, "0.command",
                MOVE "'path':[[0,0,0],[4,0,0]],'duration':4,'ease':'linear','loop':false,"
                     "'progress':0.25}");
    pass(rig, 1);
    assert_json(state_of(rig), "objects.a.move",
                "{'path':[[0,0,0],[4,0,0]],'duration':4,'ease':'linear','loop':false,"
                "'progress':0.5}");
    assert_near(member(state_of(rig), "objects.a.params.position.0")->valuedouble, 2, 1e-4);
    pass(rig, 2);
    assert_json(state_of(rig), "objects.a.move", "null");
    assert_json(state_of(rig), "objects.a.params.position", "[4,0,0]");
}

static void bad_moves_are_refused_whole(void **state) {
    Rig *rig = with_object(state);
    refused(rig, MOVE "'path':[],'duration':1}", ERROR_BAD_VALUE, "path", "array of points");
    refused(rig, MOVE "'path':[1,0],'duration':1}", ERROR_BAD_VALUE, "path", "array of points");
    refused(rig, MOVE "'path':[[0,0],[1]],'duration':1}", ERROR_BAD_VALUE, "path[1]", "[x, y]");
    refused(rig, MOVE "'path':[[0,101]],'duration':1}", ERROR_OUT_OF_RANGE, "path[0]", "100");
    refused(rig, MOVE ZIGZAG "}", ERROR_MISSING_FIELD, "duration", "lap");
    refused(rig, MOVE ZIGZAG ",'duration':0}", ERROR_OUT_OF_RANGE, "duration", "0.001");
    refused(rig,
            "{'cmd':'batch','commands':[" MOVE ZIGZAG ",'duration':1},"
            "{'cmd':'remove','name':'b'}]}",
            ERROR_NOT_FOUND, "commands[1].name", "'b'");

    g_autoptr(GString) text = g_string_new(MOVE "'duration':1,'path':[[0,0]");
    for (int i = 0; i < LIMIT_MOVE_POINTS; i++) {
        g_string_append(text, ",[1,1]");
    }
    refused(rig, g_string_append(text, "]}")->str, ERROR_LIMIT, "path", "1024");
    assert_at(place_after(rig, 1), 3, 4, 0);
}

static void the_trail_remembers_fades_moves_and_fingers(void **state) {
    Rig *rig = with_object(state);
    assert_true(pose_of(rig, 1).still_from <= rig->now - TIME_SECOND);
    pass(rig, 100);
    accepted(rig, "{'cmd':'set','name':'a','params':{'position':[1,4]},'duration':2}");
    pass(rig, 2);
    accepted(rig, MOVE "'path':[[1,0]],'duration':2}");
    pass(rig, 2);
    for (int i = 1; i <= 120; i++) {
        pass(rig, 1.0 / 60);
        accepted(rig, "{'cmd':'set','name':'a','params':{'position':[%f,0]}}", 1 - i / 60.0);
    }
    assert_at(place_before(rig, 0), -1, 0, 0);
    assert_at(place_before(rig, 1), 0, 0, 0.02);
    assert_at(place_before(rig, 3), 1, 2, 1e-3);
    assert_at(place_before(rig, 5), 2, 4, 1e-3);
    assert_at(place_before(rig, 60), 3, 4, 0);
    assert_false(pose_of(rig, 1).still_from <= rig->now - TIME_SECOND);
    pass(rig, 2);
    assert_true(pose_of(rig, 1).still_from <= rig->now - TIME_SECOND);
}

static void a_show_pauses_and_seeks_a_move_with_its_trail(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'show.load','show':{'version':1,'cues':[{'cmd':'spawn','effect':'ember',"
                  "'name':'a'}," MOVE "'path':[[0,0],[10,0]],'duration':10},"
                  "{'at':5,'cmd':'set','name':'a','params':{'position':[5,5]},'duration':5},"
                  "{'at':30,'cmd':'clear'}]}}");
    accepted(rig, "{'cmd':'show.play'}");
    pass(rig, 2);
    accepted(rig, "{'cmd':'show.pause'}");
    pass(rig, 3);
    assert_at(place_before(rig, 0), 2, 0, 1e-3);
    accepted(rig, "{'cmd':'show.play'}");
    pass(rig, 1);
    assert_at(place_before(rig, 0), 3, 0, 1e-3);
    assert_at(place_before(rig, 2), 2, 0, 1e-3);
    assert_at(place_before(rig, 5), 1, 0, 1e-3);

    accepted(rig, "{'cmd':'show.seek','to':7}");
    assert_at(place_before(rig, 0), 5, 2, 1e-3);
    assert_at(place_before(rig, 3), 4, 0, 1e-3);
}

static void a_count_is_the_integral_of_its_pace(void **state G_GNUC_UNUSED) {
    Fade params[COMMON_COUNT + 1] = {
        [COMMON_SPEED] = {{{1}}, {{3}}, {.duration = 2 * TIME_SECOND, .ease = EASE_IN_OUT}},
        [COMMON_COUNT] = {{{2}}, {{1}}, {.duration = 3 * TIME_SECOND, .ease = EASE_OUT}},
    };
    for (int period = 0; period < 2; period++) {
        const Tempo tempo = {0, period};
        double sum = 7;
        for (Time at = 0; at < 4 * TIME_SECOND; at += 1000) {
            assert_near(tempo_beats(&tempo, (Count){7, 0}, params, at), sum, 1e-3);
            const double own = fade_value(&params[COMMON_COUNT], at + 500).v[0];
            sum +=
                fade_value(&params[COMMON_SPEED], at + 500).v[0] * (period ? 1 / own : own) / 1e3;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_passes_every_point_at_one_speed),
        RIG_TEST(one_point_is_a_flight_from_where_it_is),
        RIG_TEST(a_loop_is_round_and_keeps_time_for_months),
        RIG_TEST(a_path_may_go_nowhere_or_double_back),
        RIG_TEST(the_last_writer_wins),
        RIG_TEST(state_and_events_tell_how_to_carry_on),
        RIG_TEST(bad_moves_are_refused_whole),
        RIG_TEST(the_trail_remembers_fades_moves_and_fingers),
        RIG_TEST(a_show_pauses_and_seeks_a_move_with_its_trail),
        cmocka_unit_test(a_count_is_the_integral_of_its_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
