/* What makes a message well formed, and what is said of one that is not. */
#include "rig.h"

#include <string.h>

static void bad_json_names_line_and_column(void **state) {
    static const char *const cases[][2] = {
        {"", "line 1, column 1: the message is empty"},
        {"{'cmd':'ping'", "line 1, column 14: the JSON ends too soon"},
        {"{'id':'é',\r\n 'cmd':\r\n  ping}", "line 3, column 3: this is not valid JSON"},
        {"{'id':'火火' 'cmd':'ping'}", "line 1, column 12"},
        {"{'cmd':'ping',}", "line 1"},
        {"{'cmd':'ping'} x", "column 16: there is more text"},
        {"{'cmd':'ping'}\n{'cmd':'ping'}", "line 2, column 1: there is more text"},
        {"{'cmd':'ping\\u0000x'}", "column 13: \\u needs"},
        {"{'cmd':'ping\\uZZZZx'}", "column 13: \\u needs"},
        {"{'cmd':'ping\\u12", "column 13: \\u needs"},
        {"{'cmd':'ping\\", "line 1"},
        {"{'id':'\\ud800','cmd':'ping'}", "line 1"},
        {"{'id':'caf\xe9','cmd':'ping'}", "column 11: the text is not UTF-8"},
        {"{'cmd':'clear','duration':NaN}", "column 27"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(*state, cases[i][0], ERROR_BAD_JSON, "", cases[i][1]);
    }

    static const char with_nul[] = "{\"cmd\":\"ping\"}\0x";
    assert_int_equal(send_raw(*state, with_nul, sizeof with_nul - 1), ERROR_BAD_JSON);
    g_autofree char *deep = g_strnfill(100000, '[');
    refused(*state, deep, ERROR_BAD_JSON, "", "line 1");
}

static void a_file_as_people_save_it_is_fine(void **state) {
    accepted(*state, "\xEF\xBB\xBF{\r\n\t'cmd': 'ping'\r\n}\r\n");
    refused(*state, "\xEF\xBB\xBFx", ERROR_BAD_JSON, "", "column 1:");
}

static void duplicate_keys_are_refused_at_every_depth(void **state) {
    static const char *const cases[][2] = {
        {"{'cmd':'ping','cmd':'clear'}", "cmd"},
        {"{'cmd':'ping','id':1,'id':2}", "id"},
        {"{'cmd':'set','name':'stage','params':{'bloom':1,'bloom':2}}", "params.bloom"},
        {"{'cmd':'morph','name':'*','shape':{'type':'box','type':'cone'}}", "shape.type"},
        {"{'cmd':'batch','commands':[{'cmd':'blackout','on':true,'on':false}]}", "commands[0].on"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(*state, cases[i][0], ERROR_BAD_JSON, cases[i][1], "duplicate key");
    }
}

static void faults_in_fields_say_how_to_mend_them(void **state) {
    static const struct {
        const char *text;
        ErrorCode code;
        const char *path, *words;
    } cases[] = {
        {"[{'cmd':'ping'}]", ERROR_BAD_VALUE, "", "`batch`"},
        {"'ping'", ERROR_BAD_VALUE, "", "JSON object"},
        {"{}", ERROR_MISSING_FIELD, "cmd", "'cmd'"},
        {"{'cmd':7}", ERROR_BAD_VALUE, "cmd", "string"},
        {"{'CMD':'ping'}", ERROR_UNKNOWN_FIELD, "CMD", "did you mean 'cmd'?"},
        {"{'cmd':'Ping'}", ERROR_UNKNOWN_COMMAND, "cmd", "did you mean 'ping'?"},
        {"{'cmd':'clear','duraton':1}", ERROR_UNKNOWN_FIELD, "duraton", "did you mean 'duration'?"},
        {"{'cmd':'clear','duration':-1}", ERROR_OUT_OF_RANGE, "duration", "from 0 to"},
        {"{'cmd':'clear','duration':1e999}", ERROR_OUT_OF_RANGE, "duration", "finite"},
        {"{'cmd':'clear','duration':'soon'}", ERROR_BAD_VALUE, "duration", "a time such as"},
        {"{'cmd':'spawn'}", ERROR_MISSING_FIELD, "effect", "spawn needs 'effect'"},
        {"{'cmd':'spawn','effect':'embers'}", ERROR_UNKNOWN_EFFECT, "effect", "mean 'ember'?"},
        {"{'cmd':'spawn','effect':'ember','preset':'gaz'}", ERROR_UNKNOWN_PRESET, "preset",
         "'gas'"},
        {"{'cmd':'spawn','effect':'mist','preset':'gas'}", ERROR_UNKNOWN_PRESET, "preset", "mist"},
        {"{'cmd':'spawn','effect':'mist','lifetime':0}", ERROR_OUT_OF_RANGE, "lifetime", "0.001"},
        {"{'cmd':'spawn','effect':'mist','params':[]}", ERROR_BAD_VALUE, "params", "object"},
        {"{'cmd':'remove','name':1}", ERROR_BAD_VALUE, "name", "string"},
        {"{'cmd':'steer','name':'*'}", ERROR_MISSING_FIELD, "point", "null"},
        {"{'cmd':'burst','name':'*','point':null}", ERROR_BAD_VALUE, "point", "[x, y]"},
        {"{'cmd':'burst','name':'*','strength':0}", ERROR_OUT_OF_RANGE, "strength", "0.1 to 4"},
        {"{'cmd':'blackout','on':1}", ERROR_BAD_VALUE, "on", "true or false"},
        {"{'cmd':'blackout','on':true,'ease':'in-out'}", ERROR_BAD_VALUE, "ease", "'in_out'?"},
        {"{'cmd':'subscribe','topics':'stats'}", ERROR_BAD_VALUE, "topics", "array"},
        {"{'cmd':'subscribe','topics':['stats','change']}", ERROR_BAD_VALUE, "topics[1]",
         "'changes'"},
        {"{'cmd':'batch','commands':{}}", ERROR_BAD_VALUE, "commands", "array"},
        {"{'cmd':'batch','commands':[1]}", ERROR_BAD_VALUE, "commands[0]", "JSON object"},
        {"{'cmd':'batch','commands':[{'cmd':'state'}]}", ERROR_BAD_VALUE, "commands[0].cmd",
         "itself"},
        {"{'cmd':'batch','commands':[{'cmd':'batch'}]}", ERROR_BAD_VALUE, "commands[0].cmd",
         "itself"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(*state, cases[i].text, cases[i].code, cases[i].path, cases[i].words);
    }
}

static void ids_are_echoed_exactly(void **state) {
    static const char *const ids[] = {"0", "-7", "9007199254740991", "\"\"", "\"a\\\"é\""};
    Rig *rig = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *echo = g_strdup_printf("{\"id\":%s,\"ok\":", ids[i]);
        accepted(rig, "{'cmd':'ping','id':%s}", ids[i]);
        assert_true(g_str_has_prefix(rig->text->str, echo));

        g_autofree char *wrong = g_strdup_printf("{'cmd':'pong','id':%s}", ids[i]);
        refused(rig, wrong, ERROR_UNKNOWN_COMMAND, "cmd", "ping");
        assert_true(g_str_has_prefix(rig->text->str, echo));
    }
    assert_json(accepted(rig, "{'cmd':'ping'}"), "", "{'ok':true,'rev':0}");
}

static void ids_that_could_not_be_echoed_are_refused(void **state) {
    Rig *rig = *state;
    g_autofree char *long_id = g_strdup_printf("'%0*d'", LIMIT_ID_BYTES + 1, 0);
    const char *const ids[] = {"9007199254740993", "-1e999", "1.5", "null", "[1]", long_id};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *text = g_strdup_printf("{'cmd':'ping','id':%s}", ids[i]);
        refused(rig, text, ERROR_BAD_VALUE, "id", "whole number");
        assert_null(member(rig->reply, "id"));
    }
}

static void quoting_a_long_word_keeps_the_reply_utf8(void **state) {
    g_autoptr(GString) text = g_string_new("{'cmd':'set','name':'stage','params':{'");
    for (int i = 0; i < 500; i++) {
        g_string_append(text, "火");
    }
    assert_int_equal(send_json(*state, g_string_append(text, "':1}}")->str), ERROR_UNKNOWN_PARAM);
    assert_true(g_utf8_validate(((Rig *)*state)->text->str, -1, NULL));
}

static void a_message_may_fill_its_limit_and_no_more(void **state) {
    accepted(*state, "%-*s", LIMIT_MESSAGE_BYTES, "{'cmd':'ping'}");
    g_autofree char *text = g_strdup_printf("%-*s", LIMIT_MESSAGE_BYTES + 1, "{'cmd':'ping'}");
    refused(*state, text, ERROR_TOO_LARGE, "", "1048576");
}

static void a_flood_of_parameters_is_refused(void **state) {
    g_autoptr(GString) text = g_string_new("{'cmd':'spawn','effect':'ember','params':{'p0':1}}");
    for (int i = 1; i <= LIMIT_SETTINGS; i++) {
        refused(*state, text->str, ERROR_UNKNOWN_PARAM, "params.p0", "p0");
        g_string_append_printf(g_string_truncate(text, text->len - 2), ",'p%d':1}}", i);
    }
    refused(*state, text->str, ERROR_LIMIT, "params", "64");
}

static void the_transport_gets_its_own_messages(void **state) {
    Rig *rig = *state;
    Error error;
    error_set(&error, ERROR_FORBIDDEN, "", "no \"%s\"", "entry");
    control_write_hello(ROLE_OPERATOR, rig->text);
    control_write_refusal(&error, rig->text);
    assert_string_equal(rig->text->str,
                        "{\"event\":\"hello\",\"protocol\":1,\"role\":\"operator\"}"
                        "{\"ok\":false,\"error\":{\"code\":\"forbidden\",\"path\":\"\","
                        "\"message\":\"no \\\"entry\\\"\"}}");

    static const char subscribe[] = "{\"cmd\":\"subscribe\",\"topics\":[]}";
    assert_int_equal(
        control_handle(rig->control, NULL, subscribe, strlen(subscribe), rig->now, rig->text),
        ERROR_BAD_REQUEST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(bad_json_names_line_and_column),
        RIG_TEST(a_file_as_people_save_it_is_fine),
        RIG_TEST(duplicate_keys_are_refused_at_every_depth),
        RIG_TEST(faults_in_fields_say_how_to_mend_them),
        RIG_TEST(ids_are_echoed_exactly),
        RIG_TEST(ids_that_could_not_be_echoed_are_refused),
        RIG_TEST(quoting_a_long_word_keeps_the_reply_utf8),
        RIG_TEST(a_message_may_fill_its_limit_and_no_more),
        RIG_TEST(a_flood_of_parameters_is_refused),
        RIG_TEST(the_transport_gets_its_own_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
