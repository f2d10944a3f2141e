/* Seeking, and joining late, give the scene that playing gives: on random shows, from fixed seeds.
 */
#include "rig.h"

#include "fake_catalog.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHOWS = 150,
    MOMENTS = 4
};

typedef enum {
    WAITS = 1,
    LOOPS = 2,
    INTRO = 4,
    LONG = 8, /* enough for the dry run to leave stops on its way */
} Trait;

static int pick(GRand *random, int count) {
    return g_rand_int_range(random, 0, count);
}

static void add_command(GString *text, GRand *random) {
    static const char *const names[] = {"a", "b", "c", "*"};
    static const char *const shapes[] = {"box", "torus", "cone"};
    const char *target = names[pick(random, 4)];
    int value = 1 + pick(random, 3);
    int kind = pick(random, 16);
    if (kind < 4) {
        g_string_append_printf(text, "'cmd':'spawn','effect':'ember','name':'%s','replace':true%s",
                               names[pick(random, 3)], kind == 0 ? ",'lifetime':2.5" : "");
    } else if (kind < 8) {
        g_string_append_printf(text, "'cmd':'set','name':'%s','ease':'in_out','params':{'%s':%d}",
                               target, kind < 6 ? "speed" : "scale", value);
    } else if (kind == 8) {
        g_string_append_printf(text, "'cmd':'morph','name':'%s','shape':'%s'", target,
                               shapes[value - 1]);
    } else if (kind == 9) {
        g_string_append_printf(text, "'cmd':'steer','name':'%s','point':[%d,1]%s", target, value,
                               value == 1 ? ",'hold':1.5" : "");
    } else if (kind == 10) {
        g_string_append_printf(text,
                               "'cmd':'move','name':'%s','path':[[0,0],[%d,1],[-1,1]],'loop':%s,"
                               "'duration':1.7",
                               target, value, value == 1 ? "true" : "false");
    } else if (kind == 11) {
        g_string_append_printf(text, "'cmd':'burst','name':'%s'", target);
    } else if (kind == 12) {
        g_string_append_printf(text, "'cmd':'set','name':'stage','params':{'%s':%d}",
                               value == 1 ? "camera_orbit" : "camera_zoom", value);
    } else if (kind == 13) {
        g_string_append_printf(text, "'cmd':'blackout','on':%s", value == 1 ? "true" : "false");
    } else if (kind == 14) {
        g_string_append(text, "'cmd':'spawn','effect':'mist','lifetime':1");
    } else {
        g_string_append_printf(text, "'cmd':'remove','name':'%s'", names[pick(random, 3)]);
    }
    if (kind != 10 && kind != 11) {
        g_string_append_printf(text, ",'duration':%d", pick(random, 4));
    }
}

static char *random_show(GRand *random, unsigned traits) {
    GString *text = g_string_new("{'guard':0,'seed':7,");
    g_string_append(text,
                    traits & LOOPS ? traits & INTRO ? "'loop_from':'lap'," : "'loop':true," : "");
    g_string_append(text, "'cues':[{'cmd':'spawn','effect':'ember','name':'log'}");
    int count = traits & LONG ? 600 : 24;
    for (int i = 0; i < count; i++) {
        g_string_append(text, i == count / 3 ? ",{'after':0.5,'label':'lap'},{" : ",{");
        if ((traits & WAITS) && pick(random, count / 3) == 0) {
            g_string_append(text, "'wait':'go',");
        } else {
            g_string_append_printf(text, "'after':%de-1,", pick(random, 3) * pick(random, 6));
        }
        add_command(text, random);
        g_string_append(text, "}");
    }
    return g_string_free(g_string_append(text, ",{'after':1}]}"), FALSE);
}

/* In uneven steps, with each GO just as the fades before it end. */
static void play_for(Rig *rig, GRand *random, Time span) {
    for (Time end = rig->now + span; rig->now < end;) {
        const cJSON *show = member(state_of(rig), "show");
        const cJSON *wait = member(show, "next_wait.time");
        double to_go = wait ? wait->valuedouble - member(show, "time")->valuedouble : 0;
        bool waiting = strcmp(member(show, "state")->valuestring, "waiting") == 0;
        if (waiting && time_from_seconds(to_go) == 0) {
            accepted(rig, "{'cmd':'show.go'}");
            continue;
        }
        if (wait && !waiting &&
            member(show, "next_wait.cue")->valuedouble <=
                member(show, "current.cue")->valuedouble) {
            to_go = member(show, "length")->valuedouble - member(show, "time")->valuedouble;
        }
        double step = fmin(g_rand_double_range(random, 0.01, 9), time_to_seconds(end - rig->now));
        pass(rig, wait ? fmin(step, to_go) : step);
    }
}

static int compare_poses(const void *left, const void *right) {
    return (int)((const Pose *)left)->serial - (int)((const Pose *)right)->serial;
}

static GArray *poses_of(Rig *rig) {
    const Snapshot *snapshot = snapshot_of(rig);
    GArray *poses = g_array_new(FALSE, TRUE, sizeof(Pose));
    g_array_set_size(poses, (guint)snapshot->count);
    for (size_t i = 0; i < snapshot->count; i++) {
        object_pose(snapshot->objects[i], rig->now, &g_array_index(poses, Pose, i));
    }
    g_array_sort(poses, compare_poses);
    return poses;
}

static void assert_values(const Value *a, const Value *b, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        assert_near(a[i / 3].v[i % 3], b[i / 3].v[i % 3], 1e-4);
    }
}

static void assert_same_pose(const Pose *a, const Pose *b, Time clocks_apart) {
    assert_ptr_equal(a->type, b->type);
    assert_int_equal(a->salt, b->salt);
    assert_near(a->phase, b->phase, 1e-5);
    assert_near(a->ignited, b->ignited, 1e-6);
    assert_near(a->alive, b->alive, 1e-6);
    assert_near(a->steer_strength, b->steer_strength, 1e-4);
    assert_near(a->steer_point[0] * a->steer_strength, b->steer_point[0] * b->steer_strength, 1e-3);
    assert_values(a->params, b->params, effect_param_count(a->type));
    assert_int_equal(a->shape_count, b->shape_count);
    for (int i = 0; i < a->shape_count; i++) {
        assert_true(shape_equal(a->shapes[i].shape, b->shapes[i].shape));
        assert_near(a->shapes[i].weight, b->shapes[i].weight, 1e-5);
    }
    assert_int_equal(a->burst_count > 0, b->burst_count > 0);
    if (a->burst_count > 0) {
        assert_int_equal(a->bursts[a->burst_count - 1].at - b->bursts[b->burst_count - 1].at,
                         clocks_apart);
    }
}

static void assert_same_scene(Rig *a, Rig *b) {
    g_autoptr(GArray) left = poses_of(a);
    g_autoptr(GArray) right = poses_of(b);
    assert_int_equal(left->len, right->len);
    for (guint i = 0; i < left->len; i++) {
        assert_same_pose(&g_array_index(left, Pose, i), &g_array_index(right, Pose, i),
                         a->now - b->now);
    }
    StagePose stages[2];
    stage_pose(snapshot_of(a)->stage, a->now, &stages[0]);
    stage_pose(snapshot_of(b)->stage, b->now, &stages[1]);
    assert_values(stages[0].params, stages[1].params, STAGE_COUNT);
    assert_near(stages[0].blackout, stages[1].blackout, 1e-6);
    const cJSON *others = member(state_of(b), "show");
    const cJSON *part = NULL;
    cJSON_ArrayForEach(part, member(state_of(a), "show")) {
        const bool dated =
            g_str_equal(part->string, "revision") || g_str_equal(part->string, "loaded");
        assert_true(dated || cJSON_Compare(part, member(others, part->string), true));
    }
}

static void seeking_gives_what_playing_gives(void **state G_GNUC_UNUSED) {
    for (guint32 seed = 0; seed < SHOWS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *show = random_show(random, seed % (seed < SHOWS / 3 ? 16 : 8));
        g_autoptr(Rig) played = rig_new(&fake_catalog, NULL);
        g_autoptr(Rig) sought = rig_new(&fake_catalog, NULL);
        sought->now = TIME_SECOND; /* just after boot */
        accepted(played, "{'cmd':'show.load','play':true,'show':%s}", show);
        accepted(sought, "{'cmd':'show.load','play':true,'show':%s}", show);
        double length = member(sought->reply, "show.length")->valuedouble;
        bool loops = cJSON_IsTrue(member(sought->reply, "show.loop"));

        Time start = played->now;
        for (int i = 0; i < MOMENTS; i++) {
            double share = g_rand_double_range(random, 0.01, loops ? 2 : 0.2);
            play_for(played, random, time_from_seconds(length * share) | 1);
            accepted(sought, "{'cmd':'show.seek','to':%" G_GINT64_FORMAT "e-6}",
                     played->now - start);
            assert_same_scene(played, sought);

            play_for(played, random, TIME_SECOND / 3);
            play_for(sought, random, TIME_SECOND / 3);
            assert_same_scene(played, sought);
        }
    }
}

static void a_node_that_joins_late_burns_like_the_others(void **state G_GNUC_UNUSED) {
    static const Time unix_time = INT64_C(1800000000) * TIME_SECOND;
    for (guint32 seed = 0; seed < 12; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *show = random_show(random, LOOPS | (seed % 2 ? INTRO : 0));
        g_autoptr(Rig) early = rig_new(&fake_catalog, NULL);
        g_autoptr(Rig) late = rig_new(&fake_catalog, NULL);
        early->now = unix_time;
        accepted(early, "{'cmd':'show.load','play':true,'show':%s}", show);
        play_for(early, random, 2000 * TIME_SECOND + 1);

        accepted(late, "{'cmd':'spawn','effect':'mist','lifetime':1}");
        late->now = early->now;
        accepted(late, "{'cmd':'show.load','show':%s}", show);
        accepted(late, "{'cmd':'show.play','when':1800000000}");
        assert_same_scene(early, late);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_what_playing_gives),
        cmocka_unit_test(a_node_that_joins_late_burns_like_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
