/* The match and water, and what guests can do with them. */
#include "burn_rig.h"

static ErrorCode as_guest(Rig *rig, const char *text) {
    const Session own = rig->session;
    rig->session = (Session){.role = ROLE_GUEST};
    const ErrorCode code = send_json(rig, text);
    rig->session = own;
    return code;
}

static void assert_matched(Rig *rig, const char *tool, const char *point, const char *count) {
    assert_json(accepted(rig, "{'cmd':'%s','point':%s}", tool, point), "matched", count);
}

static void a_match_lights_the_nearest_thing_and_water_falls_on_all(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("back", "'position':[0,0,-1]") "}");
    accepted(rig, "{" STRIP("front", "'position':[0,0,1]") "}");
    accepted(rig, "{" TORCH("t", "[1.5,0]") "}");
    assert_matched(rig, "match", "[0,0.3]", "0");
    assert_matched(rig, "water", "[0,0]", "0");
    assert_matched(rig, "match", "[0,0]", "1");
    assert_true(reached(rig, "front") > 0 && reached(rig, "back") == 0);
    assert_matched(rig, "match", "[0,0]", "1");
    assert_matched(rig, "match", "[0,0]", "0");
    pass(rig, 0.5);
    assert_matched(rig, "water", "[0,0]", "2");
    assert_matched(rig, "water", "[0,0]", "0");
    assert_near(reached(rig, "front") + reached(rig, "back"), 0, 0);

    assert_matched(rig, "match", "[1.5,0]", "0");
    assert_matched(rig, "water", "[1.5,0.1]", "1");
    assert_true(object_is_snuffed(object_of(rig, "t")));
    assert_matched(rig, "match", "[1.5,0.1]", "1");
    assert_false(object_is_snuffed(object_of(rig, "t")));

    accepted(rig, "{'cmd':'blackout','on':true}");
    assert_json(accepted(rig, "{'cmd':'water','point':[0,0]}"), "blackout", "true");
}

/* From the right, twice as near: the strip lies across the picture, 0.5 in front of the target. */
static void they_aim_through_the_camera(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'set','name':'stage','params':{'camera_orbit':90,'camera_zoom':2,"
                  "'camera_target':[0,1]}}");
    accepted(rig, "{" STRIP("a", "'position':[0.5,1.25],'rotation':[0,90,0]") "}");
    assert_matched(rig, "match", "[0.72,0.45]", "0");
    assert_matched(rig, "match", "[0.72,0.6]", "1");
    assert_near(object_of(rig, "a")->burn.log->mark.point.v[2], -0.3, 0.015);
    pass(rig, 0.2);
    assert_matched(rig, "water", "[-0.72,0.6]", "0");
    assert_matched(rig, "water", "[0.72,0.6]", "1");
    assert_near(reached(rig, "a"), 0, 0);
}

static void guests_light_nothing_without_tools(void **state) {
    Rig *rig = *state;
    static const char thrown[] = "{'cmd':'throw','point':[0,-0.2]}";
    accepted(rig, "{" STRIP("a", "'spread':0.01") "}");
    assert_int_equal(as_guest(rig, "{'cmd':'match','point':[0,0]}"), ERROR_FORBIDDEN);
    assert_int_equal(as_guest(rig, "{'cmd':'water','point':[0,0]}"), ERROR_FORBIDDEN);
    assert_int_equal(as_guest(rig, thrown), ERROR_NONE);
    pass(rig, 4);
    assert_news(rig, "");

    rig->control->guests_have_tools = true;
    assert_int_equal(as_guest(rig, "{'cmd':'ignite','name':'a'}"), ERROR_FORBIDDEN);
    assert_int_equal(as_guest(rig, thrown), ERROR_NONE);
    pass(rig, 3);
    assert_news(rig, "a caught");
}

static void guests_leave_the_operator_room_and_time(void **state) {
    Rig *rig = *state;
    rig->control->guests_have_tools = true;
    accepted(rig, "{" SOLID("a", "{'type':'box','size':[1,0.004,0.004]}", "'burn_time':9000") "}");
    for (int i = 0; i < LIMIT_BURN_MARKS / 4; i++) {
        pass(rig, 0.01);
        assert_int_equal(as_guest(rig, "{'cmd':'match','point':[0,0]}"), ERROR_NONE);
        pass(rig, 0.01);
        assert_int_equal(as_guest(rig, "{'cmd':'water','point':[0,0]}"), ERROR_NONE);
    }
    assert_json(rig->reply, "matched", "0");
    assert_int_equal(burn_mark_count(&object_of(rig, "a")->burn), LIMIT_BURN_MARKS / 4);
    assert_matched(rig, "match", "[0,0]", "1");

    accepted(rig, "{'cmd':'spawn','effect':'solid','preset':'paper','params':{'position':[3,0]}}");
    int uses = 0;
    while (as_guest(rig, uses % 2 ? "{'cmd':'water','point':[3,0]}"
                                  : "{'cmd':'match','point':[3,0]}") == ERROR_NONE) {
        assert_in_range(++uses, 1, 200);
    }
    assert_json(rig->reply, "error.code", "'rate_limited'");
    accepted(rig, "{'cmd':'match','point':[3,0.5]}");
    pass(rig, 1);
    assert_int_equal(as_guest(rig, "{'cmd':'match','point':[3,0]}"), ERROR_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BURN_TEST(a_match_lights_the_nearest_thing_and_water_falls_on_all),
        BURN_TEST(they_aim_through_the_camera),
        BURN_TEST(guests_light_nothing_without_tools),
        BURN_TEST(guests_leave_the_operator_room_and_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
