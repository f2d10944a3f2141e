/* Show files as people write and save them, and where their faults are said to be. */
#include "rig.h"

#include "fake_catalog.h"
#include "show/file.h"

#include <string.h>

#define SPAWN "'cmd':'spawn','effect':'ember'"

static Vocabulary *vocabulary;

static Show *read_bytes(const char *text, size_t length) {
    g_auto(ShowSource)
        source = {.text = g_string_free_to_bytes(g_string_new_len(text, (gssize)length)),
                  .name = g_strdup("f")};
    return show_read(&source, vocabulary, LIMIT_SHOW_FAULTS);
}

/* ' stands for ", and ` for '. */
static Show *read_text(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdelimit(g_strdup(text), "'", '"'), "`", '\'');
    return read_bytes(json, strlen(json));
}

/* Each fault must start with its line of `expected`. */
static void assert_faults(Show *taken, const char *expected) {
    g_autoptr(Show) show = taken;
    g_auto(GStrv) lines = g_strsplit(expected, "\n", -1);
    for (guint i = 0; i < show->faults->len; i++) {
        g_autofree char *line = show_fault_line(&g_array_index(show->faults, ShowFault, i));
        if (i >= g_strv_length(lines) || !g_str_has_prefix(line, lines[i])) {
            fail_msg("fault %u is \"%s\", where these were expected:\n%s", i, line, expected);
        }
    }
    assert_int_equal(show->faults->len, g_strv_length(lines));
}

static void a_slip_in_the_syntax_is_named_and_placed(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {
        {"{'cues':[\r\n{'at':1},\r\n]}", "f:2:9: this is a trailing comma"},
        {"{'cues':[],\r}", "f:1:11: this is a trailing comma"},
        {"{\r  // act one\r'cues':[]}", "f:2:3: JSON has no comments"},
        {"{'cues':[] /* end */}", "f:1:12: JSON has no comments"},
        {"{'cues':[]}\n# end", "f:2:1: JSON has no comments"},
        {"{'name':'é', “cues”:[]}", "f:1:14: this is a curly quote"},
        {"{'name':'Hamlet”, 'cues':[]}", "f:1:16: this is a curly quote"},
        {"{'name':'Hamlet”,\n'cues':[]}", "f:1:16: this is a curly quote"},
        {"{'name':'“Hamlet”, act 1',\n'cues':[]]}", "f:2:10: this is not valid JSON: this bracket"},
        {"{`cues`:[]}", "f:1:2: this is a single quote"},
        {"{'cues':\xC2\xA0[]}", "f:1:9: this is a no-break space"},
        {"{'cues':[{'at':1,5}]}", "f:1:17: this is a decimal comma"},
        {"{'cues':[{'at':1:30}]}", "f:1:16: a time with a colon needs quotes"},
        {"{'cues':[{'at':.5}]}", "f:1:16: a number starts with a digit"},
        {"{'cues':[{'at':1}\n{'at':2}]}", "f:2:1: this is not valid JSON: a comma is missing"},
        {"{'name':'C:\\shows'}", "f:1:12: a backslash"},
        {"{'name':'open,\n'cues':[]}", "f:1:9: this quote is not closed"},
        {"{'name':'caf\xE9'}", "f:1:13: the text is not UTF-8 but in another encoding"},
        {"\xEF\xBB\xBF{'cues':[", "f:1:10: the JSON ends too soon"},
        {"", "f:1:1: the file is empty"},
        {"[]", "f:1:1: a show is a JSON object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_faults(read_text(cases[i][0]), cases[i][1]);
    }
    assert_faults(read_bytes("\xFF\xFE{\0}\0", 6), "f:1:1: the text is not UTF-8 but UTF-16");
    assert_faults(read_bytes("{\0}\0", 4), "f:1:2: the text is not UTF-8 but UTF-16");
}

static void a_repeated_key_is_blamed_where_it_repeats(void **state G_GNUC_UNUSED) {
    assert_faults(read_text("{'seed':1,'cues':[\n"
                            "{'at':1,'at':2},\n"
                            "{" SPAWN ",'name':'a',\n'name':'b'},\n"
                            "{" SPAWN ",'params':{'height':1,\n'height':2}}],\n"
                            "'seed':2}"),
                  "f:2:9: cue 1: duplicate key 'at'\n"
                  "f:4:1: cue 2: duplicate key 'name'\n"
                  "f:6:1: cue 3: duplicate key 'height'\n"
                  "f:7:1: duplicate key 'seed'");
}

static void every_fault_is_listed_and_none_breeds_more(void **state G_GNUC_UNUSED) {
    assert_faults(
        read_text("{'lop':true,'loop_from':'midle','cues':[\n"
                  "{'at':9,'cmd':'remove','name':'gone'},\n"
                  "{'at':1," SPAWN ",'name':'a','params':{'hieght':1,\n"
                  "'scale':-1},'lifetime':2,'label':'middle'},\n"
                  "{'cmd':'spawn','effect':'embr','name':'b'},\n"
                  "{'cmd':'morph','name':'b','shape':'box'},\n"
                  "{'cmd':'morph','name':'a','shape':'bux','duration':-1,'labl':'x'},\n"
                  "{'at':'1:60','label':'middle'},\n"
                  "{'at':4,'cmd':'steer','name':'a','point':null},\n"
                  "{'wait':'go','at':1},{'wiat':'go'},7,\n"
                  "{'cmd':'batch','commands':[{'cmd':'clear'},{'cmd':'clear','duration':'x'}]}]}"),
        "f:1:2: a show has no field 'lop'; did you mean 'loop'?\n"
        "f:1:25: no cue has the label 'midle'; did you mean 'middle'?\n"
        "f:2:31: cue 1: there is no object named 'gone' at this moment\n"
        "f:3:61: cue 2: ember has no parameter 'hieght'; did you mean 'height'?\n"
        "f:4:9: cue 2: 'scale' must be from\n"
        "f:5:25: cue 3: there is no effect 'embr'; did you mean 'ember'?\n"
        "f:7:35: cue 5: there is no shape\n"
        "f:7:52: cue 5: 'duration' must be from\n"
        "f:7:55: cue 5: a cue has no field 'labl'; did you mean 'label'?\n"
        "f:8:7: cue 6: 'at' must be a time\n"
        "f:8:22: cue 6: cue 2 has the label 'middle' already\n"
        "f:9:30: cue 7: there is no object named 'a'\n"
        "f:10:19: cue 8: a cue with 'at' takes neither\n"
        "f:10:23: cue 9: a cue has no field 'wiat'; did you mean 'wait'?\n"
        "f:10:36: cue 10: a cue is a JSON object\n"
        "f:11:70: cue 11: 'duration' must be a time");
}

static void a_fault_of_the_second_lap_is_found(void **state G_GNUC_UNUSED) {
    assert_faults(read_text("{'loop_from':'x','cues':[{" SPAWN ",'name':'once'},\n"
                            "{'at':1,'label':'x','cmd':'remove','name':'once','duration':1}]}"),
                  "f:2:43: cue 2: there is no object named 'once' at this moment (when the loop");
}

static void a_newer_version_is_the_only_fault_told(void **state G_GNUC_UNUSED) {
    assert_faults(read_text("{'acts':[],'version':2}"), "f:1:22: the show has a newer version");
}

static void a_time_may_be_written_in_many_ways(void **state G_GNUC_UNUSED) {
    g_autoptr(Show) show =
        read_text("\xEF\xBB\xBF{\r\n'cues':[{'at':90.5},{'at':'90.5'},{'at':'1:30.5'},"
                  "{'at':'00:01:30.500'},{'at':'0:01:30,5'},{'at':9.05e1,'comment':'été'}],\r\n"
                  "'comment':'', '$schema':'x', 'version':1.0}\r\n");
    assert_int_equal(show->faults->len, 0);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(timeline_cue(&show->timeline, i)->time, 90500000);
    }
    assert_faults(read_text("{'cues':[{'at':'1,500'},\n{'at':'1:2:3:4'},\n{'at':-1}]}"),
                  "f:1:16: cue 1: 'at' must be a time\nf:2:7: cue 2: 'at' must be a time\n"
                  "f:3:7: cue 3: 'at' must be from 0");
}

static void an_accent_is_the_same_apart_from_its_letter(void **state G_GNUC_UNUSED) {
    assert_faults(read_text("{'loop_from':'e\u0301','cues':[{'label':'é'," SPAWN
                            ",'name':'e\u0301'},"
                            "{'at':1,'cmd':'remove','name':'é'}]}"),
                  "");
}

static Show *read_repeated(const char *cue, int count) {
    g_autoptr(GString) text = g_string_new("{'cues':[{'at':0}");
    for (int i = 1; i < count; i++) {
        g_string_append(text, cue);
    }
    return read_text(g_string_append(text, "]}")->str);
}

static void the_limits_are_named(void **state G_GNUC_UNUSED) {
    assert_faults(read_repeated(",{'at':1}", LIMIT_SHOW_CUES), "");
    assert_faults(read_repeated(",{'at':1}", LIMIT_SHOW_CUES + 1),
                  "f:1:9: a show or a playlist may have at most 100000 cues");
    g_autofree char *vast = g_strnfill(LIMIT_SHOW_BYTES + 1, ' ');
    assert_faults(read_text(vast), "f: a show may be at most 16 MiB");

    g_autoptr(Show) hopeless = read_repeated(",{'cmd':'remove','name':'x'}", 2 * LIMIT_SHOW_FAULTS);
    assert_int_equal(hopeless->faults->len, LIMIT_SHOW_FAULTS);
    assert_false(show_is_playable(hopeless, &(Error){0}));
}

/* Under the sanitizers this also shows that no text leads the search for a place astray. */
static void a_mangled_file_has_its_faults_inside_it(void **state G_GNUC_UNUSED) {
    static const char whole[] =
        "{'version':1,'loop':true,'cues':[{'at':'0:01'," SPAWN ",'name':'a\\\\','params':"
        "{'height':1}},{'wait':'go','label':'x','cmd':'batch','commands':[{'cmd':'clear'}]}]}";
    static const char marks[] = "'{}[],:\\a0 .\x01";
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = g_strdup(whole);
        for (int slips = g_rand_int_range(random, 1, 3); slips > 0; slips--) {
            text[g_rand_int_range(random, 0, sizeof whole - 1)] =
                marks[g_rand_int_range(random, 0, sizeof marks)];
        }
        g_autoptr(Show) show = read_text(text);
        assert_true(show->faults->len > 0 || show->dry_run);
        for (guint f = 0; f < show->faults->len; f++) {
            assert_in_range(g_array_index(show->faults, ShowFault, f).column, 1, sizeof whole);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_in_the_syntax_is_named_and_placed),
        cmocka_unit_test(a_repeated_key_is_blamed_where_it_repeats),
        cmocka_unit_test(every_fault_is_listed_and_none_breeds_more),
        cmocka_unit_test(a_fault_of_the_second_lap_is_found),
        cmocka_unit_test(a_newer_version_is_the_only_fault_told),
        cmocka_unit_test(a_time_may_be_written_in_many_ways),
        cmocka_unit_test(an_accent_is_the_same_apart_from_its_letter),
        cmocka_unit_test(the_limits_are_named),
        cmocka_unit_test(a_mangled_file_has_its_faults_inside_it),
    };
    vocabulary = vocabulary_new(&fake_catalog, control_commands(), NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    vocabulary_free(vocabulary);
    return failures;
}
