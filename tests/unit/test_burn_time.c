/* The same front at the same time: through seeks, pauses, edits and restarts, and on other servers.
 */
#include "burn_rig.h"

#include "party.h"

#define PROPS "{" CORD "},{" KEG "}"
#define LIT PROPS ",{" LIGHT_CORD "}"

/* A torch lights a third strip in passing, the wind gets up, and the keg is doused in part. */
#define ACT                                                                                        \
    "{'after':0.013,'label':'lap'}," LIT ",{" STRIP(                                               \
        "rag",                                                                                     \
        "'position':[0,0.7]") ",'after':0.21},"                                                    \
                              "{'cmd':'set','name':'rag','params':{'flammable':0.7}},{" TORCH(     \
                                  "t", "[-2,0.6]") "},"                                            \
                                                   "{'cmd':'move','name':'t','path':[[-2,0.6],[2," \
                                                   "0.6]],'duration':3},"                          \
                                                   "{'after':2,'cmd':'set','name':'cord','params'" \
                                                   ":{'wind':[0.5,0]},'duration':2},"              \
                                                   "{'after':4,'cmd':'douse','name':'keg','point'" \
                                                   ":[0.4,0.1],'radius':0.05},{'after':1.1}"
#define INTRO "{" STRIP("old", "'position':[0,-3]") "},{'cmd':'ignite','name':'old'},"

static const double ACT_SECONDS = 7.31;

static int setup(void **state) {
    stored_catalog = registry_catalog();
    return stored_setup(state);
}

static Rig *listening(Rig *rig) {
    rig_listen(rig);
    accepted(rig, "{'cmd':'subscribe','topics':['burns']}");
    return rig;
}

static Rig *playing(const char *show) {
    Rig *rig = burn_rig_new();
    accepted(rig, "{'cmd':'show.load','play':true,'show':%s}", show);
    assert_json(rig->reply, "warnings", "[]");
    return rig;
}

static Rig *play_stored(StoredRig *stored, const char *show) {
    stored_write(stored, "shows/act.json", show);
    accepted(listening(stored->rig), "{'cmd':'show.play','name':'act'}");
    return stored->rig;
}

static void pass_both(Rig *rig, Rig *model, double seconds) {
    pass(rig, seconds);
    pass(model, seconds);
}

static void tell_both(Rig *rig, Rig *model, const char *command) {
    accepted(rig, "%s", command);
    accepted(model, "%s", command);
}

/* In uneven steps, so that a save follows each catch. */
static void play_for(Rig *rig, double seconds) {
    for (const Time end = rig->now + time_from_seconds(seconds); rig->now < end;) {
        pass(rig, fmin(0.37, time_to_seconds(end - rig->now)));
    }
}

static void assert_seeks_agree(const char *show, const double *moments) {
    g_autoptr(Rig) played = playing(show);
    g_autoptr(Rig) sought = playing(show);
    const Time start = played->now;
    for (; *moments > 0; moments++) {
        accepted(sought, "{'cmd':'show.seek','to':%f}", *moments - 1.5);
        pass(sought, 1.5);
        play_for(played, *moments - time_to_seconds(played->now - start));
        assert_same_burns(sought, played);
        accepted(sought, "{'cmd':'show.seek','to':%f}", *moments);
        assert_same_burns(sought, played);
    }
    assert_true(reached(played, "keg") > 0 && reached(played, "rag") > 0);
}

static void a_seek_gives_what_playing_gave(void **state G_GNUC_UNUSED) {
    assert_seeks_agree("{'cues':[" ACT ",{'after':5}]}", (double[]){1.6, 2.77, 4.5, 6.3, 12, 0});
}

static void so_it_does_in_any_lap(void **state G_GNUC_UNUSED) {
    const double lap = ACT_SECONDS;
    const double *moments = (double[]){6, lap + 1, lap + 6, 2 * lap + 5.5, 4 * lap + 7, 0};
    assert_seeks_agree("{'loop':true,'cues':[" ACT "]}", moments);
    assert_seeks_agree("{'loop_from':'lap','cues':[" INTRO ACT "]}", moments);
}

static void so_it_does_in_a_playlist_and_whatever_else_is_flammable(void **state) {
    StoredRig *stored = *state;
    Rig *rig = stored->rig;
    stored_write(stored, "shows/one.json", "{'cues':[" INTRO "{'at':1.234}]}");
    stored_write(stored, "shows/two.json", "{'cues':[" ACT "]}");
    accepted(rig, "{" STRIP("live", "'position':[5,5]") "}");
    pass(rig, 0.017);
    accepted(rig, "{'cmd':'show.load','playlist':['one','two'],'play':true}");
    play_for(rig, 8);
    g_autoptr(GArray) keg = spots_of(rig, "keg");
    g_autoptr(GArray) rag = spots_of(rig, "rag");
    assert_true(reached(rig, "keg") > 0);
    accepted(rig, "{'cmd':'show.seek','to':8}");
    assert_spots(rig, "keg", keg);
    assert_spots(rig, "rag", rag);
}

static void so_it_does_past_a_wait_whose_go_came_on_time(void **state G_GNUC_UNUSED) {
    static const char show[] = "{'cues':[" LIT ",{'at':2},{'wait':'go'},{'at':9}]}";
    g_autoptr(Rig) played = playing(show);
    g_autoptr(Rig) sought = playing(show);
    pass(played, 2);
    accepted(played, "{'cmd':'show.go'}");
    pass(played, 5);
    accepted(sought, "{'cmd':'show.seek','to':7}");
    assert_true(reached(sought, "keg") > 0);
    assert_same_burns(sought, played);
}

static void a_torch_is_snuffed_afresh_in_every_lap(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = playing("{'loop_from':'lap','cues':[{" TORCH(
        "t", "[0,0]") "},"
                      "{'at':1,'label':'lap','cmd':'ignite','name':'t'},"
                      "{'at':2,'cmd':'douse','name':'t'},{'at':4}]}");
    accepted(rig, "{'cmd':'show.seek','to':32.5}");
    assert_near(pose_of(rig, object_of(rig, "t")->serial).snuffed_for, 0.5, 1e-6);
}

static void a_pause_holds_the_shows_burn_and_no_other(void **state G_GNUC_UNUSED) {
    static const char show[] = "{'cues':[" ACT "]}";
    g_autoptr(Rig) rig = playing(show);
    g_autoptr(Rig) model = playing(show);
    pass_both(rig, model, 1.53);
    accepted(rig, "{'cmd':'show.pause'}");
    assert_int_equal(pass(rig, 20.017), TIME_NEVER);
    assert_same_burns(rig, model);
    accepted(rig, "{'cmd':'show.play'}");
    pass_both(rig, model, 2);
    assert_same_burns(rig, model);

    accepted(rig, "{'cmd':'show.pause'}");
    accepted(rig, "{" IGNITE("keg", "[1.4,0.1]") "}");
    pass(rig, 5);
    assert_near(reached(rig, "keg"), 0.1, 0.05);
    assert_near(reached(rig, "cord"), reached(model, "cord"), 0);
    accepted(rig, "{'cmd':'show.seek','to':3.53}");
    assert_same_burns(rig, model);
}

static void edit(StoredRig *stored, Rig *model, const char *show) {
    const Time before = stored->rig->now;
    edit_show(stored, show);
    pass(model, time_to_seconds(stored->rig->now - before));
}

static void an_edit_leaves_what_burnt_live_or_during_a_wait(void **state) {
#define WAITING(cues)                                                                              \
    "{'cues':[" cues ",{" STRIP(                                                                   \
        "rag", "'position':[0,-2]") "},{'wait':'go',"                                              \
                                    "'cmd':'douse','name':'rag','point':[0,-2]},{'wait':'go'}]}"
    Rig *rig = play_stored(*state, WAITING(LIT));
    g_autoptr(Rig) model = playing(WAITING(LIT));
    tell_both(rig, model, "{'cmd':'ignite','name':'rag'}");
    pass_both(rig, model, 8);
    tell_both(rig, model, "{'cmd':'show.go'}");
    pass_both(rig, model, 1);
    assert_news(rig, "cord caught, rag caught, keg caught, cord spent, rag out");
    edit(*state, model, WAITING(LIT ",{'comment':'new'}"));
    pass_both(rig, model, 0.2);
    assert_same_burns(rig, model);
    assert_news(rig, "");

    edit(*state, model, WAITING(PROPS));
    assert_near(reached(rig, "cord"), 0, 0);
    assert_near(reached(rig, "rag"), reached(model, "rag"), 0);
}

static void a_seek_is_no_news(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) rig = playing("{'cues':[" LIT ",{'at':60}]}");
    pass(rig, 1);
    assert_news(rig, "cord caught");
    accepted(rig, "{'cmd':'show.seek','to':2}");
    pass(rig, 1);
    assert_news(rig, "");
    pass(rig, 5);
    assert_news(rig, "keg caught, cord spent");
    accepted(rig, "{'cmd':'show.seek','to':20}");
    pass(rig, 1);
    assert_news(rig, "");
    accepted(rig, "{'cmd':'show.seek','to':0}");
    pass(rig, 1);
    assert_news(rig, "cord caught");
}

static const double UNIX = 1800000000;

/* Each comes `late` after its moment. The torch is taken away just before it would touch the rag.
 */
static Rig *node_that_hears(double late) {
    static const struct {
        double at;
        const char *fields;
    } run[] = {
        {0.01, CORD},
        {0.02, KEG},
        {0.03, STRIP("rag", "'position':[0,2]")},
        {0.1, TORCH("match", "[-0.5,-0.1]") ",'lifetime':0.3"},
        {0.5, TORCH("t", "[-2,1.9]")},
        {0.6, "'cmd':'move','name':'t','path':[[-2,1.9],[2,1.9]],'duration':4"},
        {1.9, "'cmd':'remove','name':'t'"},
        {2.2, "'cmd':'set','name':'stage','params':{'wind':[0.3,0]},'duration':1"},
        {2.5, "'cmd':'douse','name':'cord','point':[-0.3,0],'radius':0.1"},
        {5.5, "'cmd':'set','name':'keg','params':{'spread':0.05}"},
    };
    Rig *rig = burn_rig_new();
    pass(rig, UNIX - time_to_seconds(rig->now) + MIN(late, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(run); i++) {
        pass(rig, UNIX + run[i].at + late - time_to_seconds(rig->now));
        accepted(rig, "{%s,'when':%f}", run[i].fields, UNIX + run[i].at);
    }
    pass(rig, UNIX + 12 - time_to_seconds(rig->now));
    return rig;
}

static void servers_agree_however_late_they_hear(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) model = node_that_hears(-1);
    assert_news(model, "cord caught, keg caught, cord spent");
    for (const double *late = (double[]){0.004, 0.13, 0.8, 5, 0}; *late > 0; late++) {
        g_autoptr(Rig) rig = node_that_hears(*late);
        assert_same_burns(rig, model);
    }
}

static void a_server_that_joins_a_show_late_agrees(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) model = playing("{'cues':[" ACT "]}");
    pass(model, 7);
    g_autoptr(Rig) rig = burn_rig_new();
    pass(rig, UNIX - time_to_seconds(rig->now));
    accepted(rig, "{'cmd':'show.load','show':{'cues':[" ACT "]}}");
    pass(rig, 7);
    accepted(rig, "{'cmd':'show.play','when':%f}", UNIX);
    assert_same_burns(rig, model);
}

static Rig *restart(StoredRig *stored, Rig *model, double seconds) {
    pass(model, seconds);
    Rig *rig = listening(stored_restart(stored, seconds));
    assert_same_burns(rig, model);
    return rig;
}

static void fire_passes_on_while_the_server_is_down(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    g_autoptr(Rig) model = burn_rig_new();
    tell_both(rig, model, "{'cmd':'batch','commands':[" LIT ",{" TORCH("t", "[5,0]") "}]}");
    pass_both(rig, model, 1);
    tell_both(rig, model,
              "{'cmd':'batch','commands':[{'cmd':'douse','name':'t'},"
              "{'cmd':'morph','name':'cord','shape':'box'},"
              "{'cmd':'set','name':'cord','params':{'spread':0.25}}]}");
    pass_both(rig, model, 1);
    rig = restart(*state, model, 6);
    assert_true(reached(rig, "keg") > 0 && object_is_snuffed(object_of(rig, "t")));
    pass_both(rig, model, 1);
    assert_news(rig, "");
    restart(*state, model, 3);
}

static void a_live_burn_and_the_cues_since_outlast_a_restart(void **state) {
    static const char show[] = "{'cues':[" PROPS ",{" STRIP(
        "rag",
        "'position':[0,-2]") "},"
                             "{" IGNITE(
                                 "rag",
                                 "[-0.5,-2]") "},"
                                              "{'at':4,'cmd':'douse','name':'rag'},{'at':60}]}";
    Rig *rig = play_stored(*state, show);
    g_autoptr(Rig) model = playing(show);
    pass_both(rig, model, 1);
    tell_both(rig, model, "{" LIGHT_CORD "}");
    tell_both(rig, model, "{" IGNITE("rag", "[0.5,-2]") "}");
    pass_both(rig, model, 1);
    rig = restart(*state, model, 7);
    assert_true(reached(rig, "keg") > 0 && shares_of(rig, "rag").burning == 0);
    pass_both(rig, model, 1);
    assert_news(rig, "");
    restart(*state, model, 2);
}

static void so_does_what_burnt_during_a_wait(void **state) {
    static const char show[] = "{'cues':[" LIT ",{'wait':'go'},{'at':60}]}";
    Rig *rig = play_stored(*state, show);
    g_autoptr(Rig) model = playing(show);
    pass_both(rig, model, 1);
    rig = restart(*state, model, 6);
    assert_true(reached(rig, "keg") > 0);
    tell_both(rig, model, "{'cmd':'show.go'}");
    pass_both(rig, model, 1);
    rig = restart(*state, model, 2);

    tell_both(rig, model, "{'cmd':'show.pause'}");
    pass_both(rig, model, 1);
    rig = restart(*state, model, 5);
    tell_both(rig, model, "{'cmd':'show.play'}");
    pass_both(rig, model, 2);
    assert_same_burns(rig, model);
}

static void so_does_a_change_of_wind_over_a_show(void **state) {
    static const char show[] = "{'cues':[" LIT ",{'at':60}]}";
    Rig *rig = play_stored(*state, show);
    g_autoptr(Rig) model = playing(show);
    pass_both(rig, model, 1);
    tell_both(rig, model, "{'cmd':'set','name':'stage','params':{'wind':[-0.5,0]}}");
    pass_both(rig, model, 1);
    restart(*state, model, 1);
}

/* As JSON with ' for ". */
static char *text_of(const cJSON *json) {
    return g_strdelimit(cJSON_PrintUnformatted(json), "\"", '\'');
}

static void a_design_and_a_recording_carry_the_burn(void **state G_GNUC_UNUSED) {
    g_autoptr(Rig) model = burn_rig_new();
    accepted(model, "{'cmd':'batch','commands':[" LIT "]}");
    pass(model, 2);
    g_autofree char *design = text_of(member(accepted(model, "{'cmd':'scene.get'}"), "scene"));
    g_autofree char *objects = text_of(member(state_of(model), "objects"));
    g_autoptr(Rig) rig = burn_rig_new();
    accepted(rig, "{'cmd':'scene.load','scene':{'version':1,'objects':%s}}", objects);
    assert_near(reached(rig, "cord"), 0, 0);
    accepted(rig, "{'cmd':'scene.load','scene':%s}", design);
    assert_same_burns(rig, model);

    accepted(model, "{'cmd':'show.record','on':true}");
    pass(model, 1);
    accepted(model, "{'cmd':'match','point':[1.3,0.1]}");
    pass(model, 4);
    g_autofree char *show =
        text_of(member(accepted(model, "{'cmd':'show.record','on':false}"), "show"));
    g_autoptr(Rig) replayed = playing(show);
    pass(replayed, 5);
    assert_true(object_of(model, "keg")->burn.log->mark.kind == MARK_CATCH);
    assert_same_burns(replayed, model);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, stored_teardown)

static void every_log_of_the_fireplace_catches_and_is_spent(void **state) {
    Rig *rig = listening(((StoredRig *)*state)->rig);
    accepted(rig, "{'cmd':'show.play','name':'fireplace'}");
    g_autoptr(GHashTable) spent = g_hash_table_new(g_str_hash, g_str_equal);
    for (int second = 0; second < 1100; second += 10) {
        pass(rig, 10);
    }
    for (const cJSON *event = rig->events->child; event; event = event->next) {
        if (g_str_equal(json_text_at(event, "cause"), "spent")) {
            g_hash_table_add(spent, (char *)json_text_at(event, "name"));
        }
    }
    assert_int_equal(g_hash_table_size(spent), 18);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_gives_what_playing_gave),
        cmocka_unit_test(so_it_does_in_any_lap),
        TEST(so_it_does_in_a_playlist_and_whatever_else_is_flammable),
        TEST(every_log_of_the_fireplace_catches_and_is_spent),
        cmocka_unit_test(so_it_does_past_a_wait_whose_go_came_on_time),
        cmocka_unit_test(a_torch_is_snuffed_afresh_in_every_lap),
        cmocka_unit_test(a_pause_holds_the_shows_burn_and_no_other),
        TEST(an_edit_leaves_what_burnt_live_or_during_a_wait),
        cmocka_unit_test(a_seek_is_no_news),
        cmocka_unit_test(servers_agree_however_late_they_hear),
        cmocka_unit_test(a_server_that_joins_a_show_late_agrees),
        TEST(fire_passes_on_while_the_server_is_down),
        TEST(a_live_burn_and_the_cues_since_outlast_a_restart),
        TEST(so_does_what_burnt_during_a_wait),
        TEST(so_does_a_change_of_wind_over_a_show),
        cmocka_unit_test(a_design_and_a_recording_carry_the_burn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
