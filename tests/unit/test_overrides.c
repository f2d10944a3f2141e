/* What was done live to a show's work, through restarts, edits and a file that cannot be read. */
#include "control/playback.h"
#include "party.h"

#define SPAWN(name, word)                                                                          \
    "{'cmd':'spawn','effect':'ember','name':'" name "','shape':{'type':'text','text':'" word "'}}"
#define SHOW(word, later)                                                                          \
    "{'cues':[" SPAWN("title", word) "," SPAWN("extra", "A") "," SPAWN(                            \
        "swapped", "B") ",{'cmd':'set','name':'stage','params':{'bloom':2}}," later                \
                        ",{'at':600}]}"
#define HEIGHT(at, to) "{'at':" #at ",'cmd':'set','name':'title','params':{'height':" #to "}}"

static Rig *correct(StoredRig *stored, const char *show) {
    Rig *rig = stored->rig;
    stored_write(stored, "shows/act.json", show);
    accepted(rig, "{'cmd':'show.play','name':'act'}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'batch','commands':["
                  "{'cmd':'morph','name':'title','shape':{'type':'text','text':'HAMLET'}},"
                  "{'cmd':'set','name':'title','params':{'position':[1,0],'height':2}},"
                  "{'cmd':'steer','name':'title','point':[0,1]},"
                  "{'cmd':'remove','name':'extra'},"
                  "{'cmd':'spawn','effect':'mist','name':'swapped','replace':true},"
                  "{'cmd':'set','name':'stage','params':{'bloom':3}}]}");
    pass(rig, 1);
    return rig;
}

static void assert_corrected(Rig *rig, const char *word, const char *height) {
    const cJSON *state = state_of(rig);
    assert_json(state, "objects.title.shape.text", word);
    assert_json(state, "objects.title.params.height", height);
    assert_json(state, "objects.title.params.position", "[1,0,0]");
    assert_json(state, "objects.title.steer.point", "[0,1,0]");
    assert_null(member(state, "objects.extra"));
    assert_json(state, "objects.swapped.effect", "'mist'");
    assert_json(state, "stage.bloom", "3");
}

static void a_late_pause_takes_back_a_cue_and_no_correction(void **state) {
    Rig *rig = correct(*state, SHOW("HAMLTE", "{'at':3,'cmd':'spawn','effect':'mist','name':'b'}"));
    const double then = time_to_seconds(rig->now + stored_unix_offset);
    pass(rig, 2);
    assert_non_null(scene_find(rig->scene, "b"));
    accepted(rig, "{'cmd':'show.pause','when':%f}", then);
    assert_null(scene_find(rig->scene, "b"));
    assert_corrected(rig, "'HAMLET'", "2");
}

static void a_correction_outlasts_restarts(void **state) {
    correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    Rig *rig = stored_restart(*state, 10);
    assert_corrected(rig, "'HAMLET'", "2");
    accepted(rig, "{'cmd':'spawn','effect':'mist'}");
    pass(rig, 1);
    assert_corrected(stored_restart(*state, 10), "'HAMLET'", "2");
}

static void it_outlasts_a_restart_while_paused(void **state) {
    Rig *rig = correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    accepted(rig, "{'cmd':'show.pause'}");
    pass(rig, 1);
    assert_corrected(stored_restart(*state, 1000), "'HAMLET'", "2");
}

static void a_cue_that_was_missed_wins_only_what_it_sets(void **state) {
    correct(*state, SHOW("HAMLTE", HEIGHT(5, 1)));
    assert_corrected(stored_restart(*state, 10), "'HAMLET'", "1");
}

static void so_does_one_that_has_run(void **state) {
    pass(correct(*state, SHOW("HAMLTE", HEIGHT(5, 3))), 10);
    assert_corrected(stored_restart(*state, 1), "'HAMLET'", "3");
}

static void a_lap_that_was_missed_lights_it_afresh(void **state) {
    correct(*state, "{'loop':true,'cues':[" SPAWN("title", "HAMLTE") "," SPAWN("extra",
                                                                               "A") ",{'at':60}]}");
    const cJSON *later = state_of(stored_restart(*state, 200));
    assert_json(later, "objects.title.shape.text", "'HAMLTE'");
    assert_json(later, "objects.extra.effect", "'ember'");
}

static void what_is_under_way_goes_on(void **state) {
    Rig *rig = correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    accepted(rig, "{'cmd':'set','name':'title','params':{'height':4},'duration':20}");
    accepted(rig, "{'cmd':'move','name':'title','path':[[0,0],[2,0]],'duration':20}");
    accepted(rig, "{'cmd':'steer','name':'title','point':null}");
    pass(rig, 1);
    const cJSON *title = member(state_of(stored_restart(*state, 9)), "objects.title");
    assert_json(title, "params.height", "3");
    assert_near(member(title, "params.position.0")->valuedouble, 1, 1e-3);
    assert_json(title, "steer", "null");
}

static void an_edit_wins_only_what_it_changes(void **state) {
    Rig *rig = correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    edit_show(*state, SHOW("HAMLTE", HEIGHT(200, 3.5)));
    assert_corrected(rig, "'HAMLET'", "2");
    edit_show(*state, SHOW("MACBETH", HEIGHT(200, 3.5)));
    assert_corrected(rig, "'MACBETH'", "2");
    assert_corrected(stored_restart(*state, 1), "'MACBETH'", "2");
}

static void a_seek_puts_it_back_as_written(void **state) {
    Rig *rig = correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    accepted(rig, "{'cmd':'show.seek','to':2}");
    pass(rig, 1);
    assert_json(state_of(stored_restart(*state, 1)), "objects.title.shape.text", "'HAMLTE'");
}

static void a_show_returns_once_its_file_is_mended(void **state) {
    correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    stored_write(*state, "shows/act.json", "{'cues':[{'cmd':'spa");
    Rig *rig = stored_restart(*state, 10);
    assert_json(state_of(rig), "show", "null");
    accepted(rig, "{'cmd':'spawn','effect':'mist'}");
    pass(rig, 1);
    rig = stored_restart(*state, 10);
    const Time booted = rig->now;

    edit_show(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
    assert_corrected(rig, "'HAMLET'", "2");
    assert_near(member(state_of(rig), "show.time")->valuedouble,
                23 + time_to_seconds(rig->now - booted), 1e-3);
}

static void but_not_after_a_stop_or_a_clear(void **state) {
    static const char *const endings[] = {"{'cmd':'show.stop'}", "{'cmd':'clear'}"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        correct(*state, SHOW("HAMLTE", HEIGHT(300, 3)));
        stored_write(*state, "shows/act.json", "");
        Rig *rig = stored_restart(*state, 10);
        accepted(rig, "%s", endings[i]);
        pass(rig, 1);
        stored_write(*state, "shows/act.json", SHOW("HAMLTE", HEIGHT(300, 3)));
        assert_json(state_of(stored_restart(*state, 1)), "show", "null");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_RIG_TEST(a_correction_outlasts_restarts),
        STORED_RIG_TEST(a_late_pause_takes_back_a_cue_and_no_correction),
        STORED_RIG_TEST(it_outlasts_a_restart_while_paused),
        STORED_RIG_TEST(a_cue_that_was_missed_wins_only_what_it_sets),
        STORED_RIG_TEST(so_does_one_that_has_run),
        STORED_RIG_TEST(a_lap_that_was_missed_lights_it_afresh),
        STORED_RIG_TEST(what_is_under_way_goes_on),
        STORED_RIG_TEST(an_edit_wins_only_what_it_changes),
        STORED_RIG_TEST(a_seek_puts_it_back_as_written),
        STORED_RIG_TEST(a_show_returns_once_its_file_is_mended),
        STORED_RIG_TEST(but_not_after_a_stop_or_a_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
