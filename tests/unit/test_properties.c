/* What must hold for any sequence of commands, tried on seeded random ones. */
#include "core/object.h"
#include "fake_catalog.h"
#include "rig.h"

#include <string.h>

#define ONE_OF(random, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[g_rand_int_range(                                              \
        random, 0, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static void append_step(GString *text, GRand *random) {
    static const char *const forms[] = {
        "'spawn','effect':'ember','name':'$name','duration':$time,'lifetime':1.5",
        "'spawn','effect':'mist','name':'$name','duration':$time,'replace':true",
        "'spawn','effect':'ember','preset':'gas','params':$params,'lifetime':$time",
        "'set','name':'$name','params':$params,'duration':$time,'ease':'out'",
        "'set','name':'stage','params':{'bloom':$time,'brightness':$time},'duration':1",
        "'morph','name':'$name','shape':'$shape','duration':$time",
        "'steer','name':'$name','point':[$time,1],'hold':0.8,'duration':$time",
        "'steer','name':'$name','point':null",
        "'move','name':'$name','path':[[$time,0],[0,1],[-1,$time]],'duration':1.5",
        "'move','name':'$name','path':[[$time,1]],'duration':0.7,'loop':true",
        "'burst','name':'$name'",
        "'remove','name':'$name','duration':$time",
        "'clear','duration':$time",
        "'blackout','on':true,'duration':$time",
    };
    g_string_append_printf(text, "{'cmd':%s}",
                           forms[g_rand_int_range(random, 0, G_N_ELEMENTS(forms))]);
    g_string_replace(text, "$name", ONE_OF(random, "a", "b", "c", "*", "?"), 0);
    g_string_replace(text, "$time", ONE_OF(random, "0", "0.3", "2"), 0);
    g_string_replace(text, "$shape", ONE_OF(random, "box", "text", "cone"), 0);
    g_string_replace(text, "$params",
                     ONE_OF(random, "{'speed':3,'height':3}", "{'speed':0,'color':'1800K'}",
                            "{'position':[1,2]}"),
                     0);
}

static char *random_command(GRand *random) {
    int steps = g_rand_int_range(random, 1, 5);
    GString *text = g_string_new(steps > 1 ? "{'cmd':'batch','commands':[" : "");
    for (int i = 0; i < steps; i++) {
        append_step(g_string_append(text, i ? "," : ""), random);
    }
    return g_string_free(g_string_append(text, steps > 1 ? "]}" : ""), FALSE);
}

static void assert_same_pose(const Pose *a, const Pose *b) {
    assert_memory_equal(a->params, b->params, effect_param_count(a->type) * sizeof(Value));
    assert_memory_equal(a->steer_point, b->steer_point, sizeof a->steer_point);
    assert_true(a->steer_strength == b->steer_strength && a->phase == b->phase);
    assert_true(a->ignited == b->ignited && a->alive == b->alive && a->salt == b->salt);
    assert_int_equal(a->burst_count, b->burst_count);
    assert_int_equal(a->shape_count, b->shape_count);
    for (int i = 0; i < a->shape_count; i++) {
        assert_true(shape_equal(a->shapes[i].shape, b->shapes[i].shape) &&
                    a->shapes[i].weight == b->shapes[i].weight);
    }
}

/* To clients, and to the renderer, which also sees the dying. */
static void assert_same_scene(Rig *a, Rig *b) {
    state_of(a);
    state_of(b);
    assert_string_equal(a->text->str, b->text->str);
    const Snapshot *snapshot = snapshot_of(a);
    assert_int_equal(snapshot->count, snapshot_of(b)->count);
    for (size_t i = 0; i < snapshot->count; i++) {
        Pose pose;
        object_pose(snapshot->objects[i], a->now, &pose);
        Pose twin = pose_of(b, pose.serial);
        assert_same_pose(&pose, &twin);
    }
}

enum {
    ROUNDS = 2000
};

static void a_refused_command_leaves_no_trace(void **state) {
    Rig *rig = *state;
    g_autoptr(Rig) spared = rig_new(&fake_catalog, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refusals = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *command = random_command(random);
        if (send_json(rig, command) == ERROR_NONE) {
            accepted(spared, "%s", command);
        } else {
            refusals++;
        }
        assert_same_scene(rig, spared);
        pass(rig, 0.05);
        pass(spared, 0.05);
    }
    assert_in_range(refusals, ROUNDS / 4, ROUNDS * 3 / 4);
}

static void the_size_of_a_step_does_not_matter(void **state) {
    Rig *rig = *state;
    g_autoptr(Rig) stepper = rig_new(&fake_catalog, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    accepted(stepper, "{'cmd':'subscribe','topics':['changes']}");
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *command = random_command(random);
        assert_int_equal(send_json(rig, command), send_json(stepper, command));
        int milliseconds = g_rand_int_range(random, 0, round % 10 ? 100 : 4000);
        pass(rig, milliseconds / 1000.0);
        for (int i = 0; i < milliseconds; i++) {
            pass(stepper, 0.001);
        }
        assert_same_scene(rig, stepper);
    }
    assert_true(cJSON_Compare(rig->events, stepper->events, true));
}

static void change_events_are_enough_to_mirror_the_scene(void **state) {
    Rig *rig = *state;
    g_autoptr(Rig) mirror = rig_new(&fake_catalog, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    accepted(rig, "{'cmd':'subscribe','topics':['changes']}");
    int rev = 0;
    for (int round = 0; round < ROUNDS; round++) {
        pass(rig, 0.05);
        pass(mirror, 0.05);
        g_autofree char *command = random_command(random);
        send_json(rig, command);
        while (rig->events->child) {
            g_autoptr(cJSON) event = cJSON_DetachItemFromArray(rig->events, 0);
            assert_int_equal(member(event, "rev")->valueint, ++rev);
            g_autofree char *told = cJSON_PrintUnformatted(member(event, "command"));
            if (!member(event, "expired")) {
                accepted(mirror, "%s", told);
            }
        }
        assert_same_scene(rig, mirror);
    }
    assert_int_equal(rev, scene_rev(rig->scene));
}

static void what_rests_keeps_its_pose(void **state) {
    Rig *rig = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int rests = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *command = random_command(random);
        send_json(rig, command);
        pass(rig, g_rand_double_range(random, 0, 1.5));
        const Snapshot *snapshot = snapshot_of(rig);
        for (size_t i = 0; i < snapshot->count; i++) {
            const Object *object = snapshot->objects[i];
            const Time until = object_rests_until(object, rig->now);
            if (until > rig->now) {
                const Time later = MIN(until - 1, rig->now + 5 * TIME_SECOND);
                Pose kept;
                Pose fresh;
                object_pose(object, rig->now, &kept);
                pose_keep_pace(&kept, later);
                object_pose(object, later, &fresh);
                assert_same_pose(&kept, &fresh);
                rests++;
            }
        }
    }
    assert_true(rests > ROUNDS / 20);
}

static void morph_weights_never_jump(void **state) {
    Rig *rig = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'a'}");
    float before[SHAPE_KIND_COUNT] = {[SHAPE_SPHERE] = 1};
    for (int millisecond = 0; millisecond < 30000; millisecond++) {
        if (g_rand_int_range(random, 0, 300) == 0) {
            accepted(rig, "{'cmd':'morph','name':'a','shape':'%s','duration':0.5,'ease':'%s'}",
                     shape_types[g_rand_int_range(random, 0, MORPH_SHAPES_MAX)].name,
                     ease_curves[g_rand_int_range(random, 0, EASE_COUNT)].name);
        }
        pass(rig, 0.001);
        Pose pose = pose_of(rig, 1);
        float weights[SHAPE_KIND_COUNT] = {0};
        float sum = 0;
        for (int i = 0; i < pose.shape_count; i++) {
            assert_true(pose.shapes[i].weight > 0);
            sum += weights[pose.shapes[i].shape->kind] = pose.shapes[i].weight;
        }
        assert_near(sum, 1, 1e-5);
        for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
            assert_near(weights[kind], before[kind], 0.0041); /* the steepest ease, for 1 ms */
        }
        memcpy(before, weights, sizeof before);
    }
}

static void steer_at_random(Steer *steer, GRand *random, Time now) {
    static const Time durations[] = {0, 1, 1000, 20000, 400000};
    Timing timing = {.start = now,
                     .duration = durations[g_rand_int_range(random, 0, G_N_ELEMENTS(durations))],
                     .ease = (Ease)g_rand_int_range(random, 0, EASE_COUNT)};
    Pull pull = {{{(float)g_rand_double_range(random, -2, 2)}},
                 (float)g_rand_double_range(random, 1, 4)};
    steer_pull(steer, pull, timing, TIME_NEVER);
}

static void step_spring(Motion *spring, double goal, double seconds) {
    spring->velocity += (900 * (goal - spring->value) - 60 * spring->velocity) * seconds;
    spring->value += spring->velocity * seconds;
}

/* A stepped spring is continuous in value and velocity by its making. */
static void steering_moves_like_a_stepped_spring(void **state G_GNUC_UNUSED) {
    enum {
        STEP = 20
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    Steer steer = {0};
    steer_pull(&steer, (Pull){{{0}}, 1}, (Timing){0}, TIME_NEVER);
    Motion point = {0};
    Motion strength = {0};
    for (Time now = 0; now < 10 * TIME_SECOND; now += STEP) {
        if (g_rand_int_range(random, 0, 5000) == 0) {
            steer_at_random(&steer, random, now);
        }
        Pull posed = steer_posed(&steer, now);
        assert_near(posed.point.v[0], point.value, 0.005);
        assert_near(posed.strength, strength.value, 0.005);

        Pull goal;
        assert_true(steer_commanded(&steer, now + STEP / 2, &goal));
        step_spring(&point, goal.point.v[0], time_to_seconds(STEP));
        step_spring(&strength, goal.strength, time_to_seconds(STEP));
    }
}

static void letting_go_never_jerks(void **state) {
    Rig *rig = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'a'}");
    double strengths[3] = {0};
    for (int millisecond = 0; millisecond < 30000; millisecond++) {
        if (g_rand_int_range(random, 0, 200) == 0) {
            accepted(rig, "{'cmd':'steer','name':'a','point':%s,'duration':%s}",
                     ONE_OF(random, "null", "[1,0]", "[0,1],'hold':0.1"),
                     ONE_OF(random, "0", "0.3"));
        }
        pass(rig, 0.001);
        strengths[0] = strengths[1];
        strengths[1] = strengths[2];
        strengths[2] = pose_of(rig, 1).steer_strength;
        assert_near(strengths[2], 0.5, 0.50001);
        /* The most that the spring can accelerate in 1 ms. */
        assert_near(strengths[0] - 2 * strengths[1] + strengths[2], 0, 0.0011);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_refused_command_leaves_no_trace),
        RIG_TEST(the_size_of_a_step_does_not_matter),
        RIG_TEST(change_events_are_enough_to_mirror_the_scene),
        RIG_TEST(what_rests_keeps_its_pose),
        RIG_TEST(morph_weights_never_jump),
        cmocka_unit_test(steering_moves_like_a_stepped_spring),
        RIG_TEST(letting_go_never_jerks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
