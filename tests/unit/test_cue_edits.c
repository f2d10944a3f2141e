/* Editing the loaded show's cues, and what that does to its file and to a run of it. */
#include "stored_rig.h"

#include <string.h>

#define ABOVE "\xEF\xBB\xBF{'version': 1,   'comment': 'Mind the gap',\r\n 'cues': [\r\n\t"
#define LIGHT "{'label':'light',  'cmd':'spawn','effect':'ember','name':'a', 'comment':'1.50'}"
#define GROW "{'at': '0:04', 'cmd':'set','name':'a','params':{'height':3.00},'duration':4}"
#define RING "{'wait':'go','cmd':'morph','name':'a','shape':'torus'}"
#define SPARK "{'after':2,'cmd':'spawn','effect':'ember','name':'b'}"
#define OUT "{'wait':'go','cmd':'clear'}"
#define BELOW "\r\n]}\r\n"
#define GAP ",\r\n\t"
#define ACT ABOVE LIGHT GAP GROW GAP RING GAP SPARK GAP OUT BELOW
#define FILE_OF_ACT "shows/act.json"

/* Its cues have the ids 1 to 5. */
static Rig *load(void **state) {
    const StoredRig *stored = *state;
    stored_write(stored, FILE_OF_ACT, ACT);
    accepted(stored->rig, "{'cmd':'show.load','name':'act','play':true}");
    return stored->rig;
}

static void assert_ids(Rig *rig, const char *expected) {
    g_autoptr(GString) ids = g_string_new(NULL);
    const cJSON *cue = NULL;
    cJSON_ArrayForEach(cue, member(accepted(rig, "{'cmd':'show.cues'}"), "cues")) {
        g_string_append_printf(ids, "%s%g", ids->len ? " " : "", json_number_at(cue, "id"));
    }
    assert_string_equal(ids->str, expected);
}

static char *undo_of(const cJSON *reply) {
    g_autofree char *edits = json_to_text(cJSON_Duplicate(member(reply, "undo"), true));
    return g_strdup_printf("{\"cmd\":\"cue.batch\",\"edits\":%s}", edits);
}

static void an_edit_leaves_every_other_byte_and_id(void **state) {
    Rig *rig = load(state);
    assert_json(accepted(rig, "{'cmd':'show.cues','whole':true}"), "cues.1",
                "{'cue':2,'id':2,'time':4,'cmd':'set','name':'a','offset':4,'followed_by':3,"
                "'cue_json':{'at':'0:04','cmd':'set','name':'a','params':{'height':3},"
                "'duration':4}}");
    assert_json(accepted(rig, "{'cmd':'cue.add','cue':{'at':1,'label':'é'},'before':3}"), "cue_id",
                "6");
    assert_file(*state, FILE_OF_ACT,
                ABOVE LIGHT GAP GROW GAP
                "{'at': 1, 'label': 'é'}" GAP RING GAP SPARK GAP OUT BELOW);
    assert_ids(rig, "1 6 2 3 4 5");
    accepted(rig, "{'cmd':'cue.set','cue_id':6,'cue':{'at':9}}");
    accepted(rig, "{'cmd':'cue.delete','cue_id':2}");
    accepted(rig, "{'cmd':'cue.move','cue_id':3,'followers':true}");
    assert_file(*state, FILE_OF_ACT, ABOVE LIGHT GAP "{'at': 9}" GAP OUT GAP RING GAP SPARK BELOW);
    assert_ids(rig, "1 6 5 3 4");
    assert_json(accepted(rig, "{'cmd':'show.cues','cue_id':3}"), "cues.0.cue", "4");
    refused(rig, "{'cmd':'show.cues','cue_id':2}", ERROR_NOT_FOUND, "cue_id", "deleted");
}

static void a_long_cue_is_broken_into_lines(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    accepted(rig, "{'cmd':'show.save','name':'new','show':{'cues':[]}}");
    accepted(rig, "{'cmd':'show.load','name':'new'}");
    accepted(rig, "{'cmd':'cue.add','cue':{'wait':'go','label':'The first of them','cmd':'batch',"
                  "'commands':[{'cmd':'spawn','effect':'ember','params':{'position':[0.1,1]}},"
                  "{'cmd':'set','name':'stage','params':{'bloom':2}}]}}");
    assert_file(*state, "shows/new.json",
                "{'version': 1, 'cues': [\n"
                "  {'wait': 'go', 'label': 'The first of them', 'cmd': 'batch',\n"
                "   'commands': [\n"
                "    {'cmd': 'spawn', 'effect': 'ember', 'params': {'position': [0.1, 1]}},\n"
                "    {'cmd': 'set', 'name': 'stage', 'params': {'bloom': 2}}]}\n"
                "]}\n");
}

static char *random_edit(GRand *chance, int last_id) {
    const int id = g_rand_int_range(chance, 1, last_id + 1);
    const int before = g_rand_int_range(chance, 1, last_id + 1);
    const char *const cues[] = {"{'wait':'go'}", "{'after':1,'cmd':'clear'}", "{'at':7}"};
    const char *cue = cues[g_rand_int_range(chance, 0, G_N_ELEMENTS(cues))];
    switch (g_rand_int_range(chance, 0, 5)) {
    case 0:
        return g_strdup_printf("{'cmd':'cue.add','cue':%s,'before':%d}", cue, before);
    case 1:
        return g_strdup_printf("{'cmd':'cue.set','cue_id':%d,'cue':%s}", id, cue);
    case 2:
        return g_strdup_printf("{'cmd':'cue.move','cue_id':%d,'before':%d,'followers':%s}", id,
                               before, g_rand_boolean(chance) ? "true" : "false");
    case 3:
        return g_strdup_printf("{'cmd':'cue.move','cue_id':%d,'followers':true}", id);
    default:
        return g_strdup_printf("{'cmd':'cue.delete','cue_id':%d}", id);
    }
}

static void any_edits_are_undone_to_the_byte(void **state) {
    Rig *rig = load(state);
    g_autoptr(GRand) chance = g_rand_new_with_seed(16);
    int made = 0;
    for (int round = 0; round < 10; round++) {
        g_autoptr(GPtrArray) undos = g_ptr_array_new_with_free_func(g_free);
        for (int i = 0; i < 12; i++) {
            g_autofree char *one = random_edit(chance, 6);
            g_autofree char *two = random_edit(chance, 5);
            g_autofree char *batch =
                g_strdup_printf("{'cmd':'cue.batch','edits':[%s,%s]}", one, two);
            if (send_json(rig, i % 3 ? one : batch) == ERROR_NONE) {
                g_ptr_array_add(undos, undo_of(rig->reply));
            }
            pass(rig, g_rand_double(chance));
        }
        made += (int)undos->len;
        for (guint i = undos->len; i-- > 0;) {
            assert_int_equal(send_raw(rig, undos->pdata[i], strlen(undos->pdata[i])), ERROR_NONE);
        }
        assert_file(*state, FILE_OF_ACT, ACT);
        assert_ids(rig, "1 2 3 4 5");
    }
    assert_true(made > 40);
}

static void a_refused_edit_changes_nothing(void **state) {
    Rig *rig = load(state);
    const double revision = json_number_at(member(state_of(rig), "show"), "revision");
    refused(rig, "{'cmd':'cue.set','cue_id':2,'cue':{'cmd':'set','name':'a','params':{'heigt':1}}}",
            ERROR_UNKNOWN_PARAM, "cue.params.heigt", "did you mean 'height'");
    refused(rig, "{'cmd':'cue.add','cue':{'label':'light'}}", ERROR_NAME_IN_USE, "cue.label",
            "already");
    refused(rig, "{'cmd':'cue.add','cue':'{\\'at\\':1},{\\'at\\':2}'}", ERROR_BAD_JSON, "cue",
            "line 1");
    refused(rig, "{'cmd':'cue.add','cue':{'label':'light'},'before':1}", ERROR_NAME_IN_USE,
            "cues[1].label", "already");
    refused(rig, "{'cmd':'cue.set','cue_id':1,'cue':{'cmd':'spawn','effect':'mist','name':'a'}}",
            ERROR_OUT_OF_RANGE, "cues[1].params.height", "cue 2");
    pass(rig, 9);
    assert_json(state_of(rig), "objects.a.params.height", "3");
    refused(rig, "{'cmd':'cue.delete','cue_id':9}", ERROR_NOT_FOUND, "cue_id", "9");
    refused(rig, "{'cmd':'cue.move','cue_id':1,'before':9}", ERROR_NOT_FOUND, "before", "9");
    refused(rig, "{'cmd':'cue.move','cue_id':3,'before':4,'followers':true}", ERROR_BAD_VALUE,
            "before", "those that move");
    refused(rig, "{'cmd':'cue.add','cue':{'at':1},'cue_id':2}", ERROR_CONFLICT, "cue_id",
            "deleted");
    refused(rig,
            "{'cmd':'cue.batch','edits':[{'cmd':'cue.delete','cue_id':5},"
            "{'cmd':'cue.add','cue':{'at':-1}}]}",
            ERROR_OUT_OF_RANGE, "edits[1].cue.at", "from 0");
    refused(rig, "{'cmd':'cue.batch','edits':[{'cmd':'clear'}]}", ERROR_BAD_VALUE, "edits[0]",
            "cue.add");
    assert_file(*state, FILE_OF_ACT, ACT);
    assert_near(json_number_at(member(state_of(rig), "show"), "revision"), revision, 0);

    accepted(rig, "{'cmd':'show.load','playlist':['act']}");
    assert_ids(rig, "6 7 8 9 10 11");
    refused(rig, "{'cmd':'cue.delete','cue_id':7}", ERROR_WRONG_STATE, "", "playlist");
}

static void no_editor_overwrites_another_in_silence(void **state) {
    Rig *rig = load(state);
    g_autofree char *edit =
        g_strdup_printf("{'cmd':'cue.set','cue_id':5,'cue':{'at':20},'revision':%.0f}",
                        json_number_at(accepted(rig, "{'cmd':'show.cues'}"), "revision"));
    accepted(rig, "%s", edit);
    refused(rig, edit, ERROR_CONFLICT, "revision", "someone else");
    refused(rig, "{'cmd':'cue.delete','cue_id':5,'was':" OUT "}", ERROR_CONFLICT, "was",
            "this cue");
    accepted(rig, "{'cmd':'cue.delete','cue_id':4,'was':" SPARK "}");

    pass(rig, 1);
    rig = stored_restart(*state, 3);
    refused(rig, edit, ERROR_CONFLICT, "revision", "someone else");
    stored_write(*state, FILE_OF_ACT, "{'cues': [oops");
    refused(rig, "{'cmd':'cue.add','cue':{'at':1}}", ERROR_CONFLICT, "", "changed meanwhile");
    assert_file(*state, FILE_OF_ACT, "{'cues': [oops");
}

/* Joining files with `cat` doubles the mark, and some writers escape more than they must. */
static void cues_are_found_in_any_text_that_parses(void **state) {
    const char *const heads[] = {"\xEF\xBB\xBF\xEF\xBB\xBF{'cues': [", "{'cu\\u0065s': ["};
    for (size_t i = 0; i < G_N_ELEMENTS(heads); i++) {
        Rig *rig = ((StoredRig *)*state)->rig;
        g_autofree char *before = g_strconcat(heads[i], OUT "]}", NULL);
        g_autofree char *after = g_strconcat(heads[i], OUT ",\n  {'at': 1}]}", NULL);
        stored_write(*state, FILE_OF_ACT, before);
        accepted(rig, "{'cmd':'show.load','name':'act'}");
        accepted(rig, "{'cmd':'cue.add','cue':{'at':1}}");
        assert_file(*state, FILE_OF_ACT, after);
    }
}

static void a_cue_is_like_itself_however_odd(void **state) {
    Rig *rig = load(state);
    g_autoptr(GString) deep = g_string_new("{}");
    for (int i = 0; i < 100; i++) {
        g_string_append_c(g_string_prepend(deep, "{'a':"), '}');
    }
    const char *const cues[] = {deep->str, "{'at':1,'at':2}", "'{\\'at\\':1e999}'"};
    for (size_t i = 0; i < G_N_ELEMENTS(cues); i++) {
        accepted(rig,
                 "{'cmd':'cue.batch','edits':[{'cmd':'cue.set','cue_id':5,'cue':%s},"
                 "{'cmd':'cue.set','cue_id':5,'was':%s,'cue':" OUT "}]}",
                 cues[i], cues[i]);
    }
    refused(rig, "{'cmd':'cue.delete','cue_id':5,'was':{'wait':'go','wait':'go'}}", ERROR_CONFLICT,
            "was", "this cue");
    accepted(rig, "{'cmd':'cue.delete','cue_id':5,'was':{'cmd':'clear','wait':'go'}}");
}

static void the_show_plays_on_through_an_edit(void **state) {
    Rig *rig = load(state);
    pass(rig, 6);
    accepted(rig, "{'cmd':'set','name':'a','params':{'speed':3}}");
    accepted(rig, "{'cmd':'cue.set','cue_id':2,'cue':{'at':4,'cmd':'set','name':'a',"
                  "'params':{'height':2}}}");
    assert_json(state_of(rig), "objects.a.params.height", "2");
    assert_json(rig->reply, "objects.a.params.speed", "3");

    accepted(rig, "{'cmd':'show.go'}");
    pass(rig, 1);
    accepted(rig, "{'cmd':'cue.add','cue':{'wait':'go'},'before':3}");
    assert_json(rig->reply, "show.current.id", "3");
    pass(rig, 1.5);
    assert_non_null(member(state_of(rig), "objects.b"));
    assert_json(accepted(rig, "{'cmd':'cue.delete','cue_id':6}"), "show.next.id", "5");
    assert_json(accepted(rig, "{'cmd':'cue.delete','cue_id':3}"), "show.next.id", "5");
    assert_non_null(member(state_of(rig), "objects.b"));
}

static void no_edit_fires_a_go_that_was_not_given(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    accepted(rig, "{'cmd':'show.load','play':true,'show':{'cues':[{'wait':'go','label':'1'},"
                  "{'wait':'go','label':'2'},{'wait':'go','label':'3'}]}}");
    accepted(rig, "{'cmd':'show.go','label':'2'}");
    accepted(rig, "{'cmd':'cue.batch','edits':["
                  "{'cmd':'cue.set','cue_id':2,'cue':{'wait':'go','label':'1.5'}},"
                  "{'cmd':'cue.set','cue_id':3,'cue':{'wait':'go','label':'2'}}]}");
    assert_json(rig->reply, "show.next.id", "3");
    assert_json(accepted(rig, "{'cmd':'cue.move','cue_id':3,'before':2}"), "show.next.id", "3");
    assert_json(rig->reply, "show.state", "'waiting'");
}

static void a_show_is_built_from_the_stage(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    accepted(rig, "{'cmd':'show.load','show':{'cues':[]}}");
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'a','shape':{'type':'text','text':'HI'},"
                  "'params':{'height':2.5}}");
#define SPAWN "'cmd':'spawn','name':'a','effect':'ember','shape':{'type':'text','text':'HI'},"
    assert_json(accepted(rig, "{'cmd':'cue.capture'}"), "commands",
                "[{" SPAWN "'params':{'height':2.5}}]");
    accepted(rig, "{'cmd':'cue.add','reached':true,'cue':{'wait':'go','duration':2," SPAWN
                  "'params':{'height':2.5}}}");
    assert_json(rig->reply, "show.state", "'paused'");
    assert_json(rig->reply, "show.time", "2");
    assert_json(accepted(rig, "{'cmd':'cue.capture'}"), "commands", "[]");

    accepted(rig, "{'cmd':'morph','name':'a','shape':'torus','duration':9}");
    accepted(rig, "{'cmd':'set','name':'a','params':{'speed':2},'duration':9}");
    accepted(rig, "{'cmd':'steer','name':'a','point':[1,0]}");
    accepted(rig, "{'cmd':'set','name':'stage','params':{'bloom':2}}");
    assert_json(accepted(rig, "{'cmd':'cue.capture'}"), "commands",
                "[{'cmd':'morph','name':'a','shape':{'type':'torus'}},"
                "{'cmd':'set','name':'a','params':{'speed':2}},"
                "{'cmd':'steer','name':'a','point':[1,0,0],'strength':1},"
                "{'cmd':'set','name':'stage','params':{'bloom':2}}]");

    accepted(rig, "{'cmd':'show.stop'}");
    assert_json(state_of(rig), "objects", "{}");
    assert_json(accepted(rig, "{'cmd':'cue.capture','at_end':true}"), "commands.0",
                "{'cmd':'remove','name':'a'}");
}

static void a_show_with_no_file_outlasts_a_restart_with_its_edits(void **state) {
    Rig *rig = load(state);
    accepted(rig, "{'cmd':'show.delete','name':'act'}");
    accepted(rig, "{'cmd':'cue.delete','cue_id':5}");
    assert_null(stored_read(*state, FILE_OF_ACT));
    pass(rig, 1);
    rig = stored_restart(*state, 1);
    assert_json(state_of(rig), "show.name", "'act'");
    assert_json(rig->reply, "show.cues", "4");
    assert_non_null(member(rig->reply, "objects.a"));
}

static void spawns_are_numbered_as_they_will_be_at_the_next_load(void **state) {
    Rig *rig = ((StoredRig *)*state)->rig;
    accepted(rig, "{'cmd':'show.load','show':{'cues':[{'cmd':'spawn','effect':'ember'}]}}");
    accepted(rig, "{'cmd':'cue.add','cue':{'cmd':'spawn','effect':'ember'},'before':1}");
    assert_json(accepted(rig, "{'cmd':'show.cues'}"), "cues.1.name", "'ember-2'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_RIG_TEST(an_edit_leaves_every_other_byte_and_id),
        STORED_RIG_TEST(a_long_cue_is_broken_into_lines),
        STORED_RIG_TEST(any_edits_are_undone_to_the_byte),
        STORED_RIG_TEST(a_refused_edit_changes_nothing),
        STORED_RIG_TEST(no_editor_overwrites_another_in_silence),
        STORED_RIG_TEST(cues_are_found_in_any_text_that_parses),
        STORED_RIG_TEST(a_cue_is_like_itself_however_odd),
        STORED_RIG_TEST(the_show_plays_on_through_an_edit),
        STORED_RIG_TEST(spawns_are_numbered_as_they_will_be_at_the_next_load),
        STORED_RIG_TEST(no_edit_fires_a_go_that_was_not_given),
        STORED_RIG_TEST(a_show_is_built_from_the_stage),
        STORED_RIG_TEST(a_show_with_no_file_outlasts_a_restart_with_its_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
