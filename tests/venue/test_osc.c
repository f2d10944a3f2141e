/* OSC packets, as liblo writes them, to commands. */
#include "messages.h"
#include "registry.h"
#include "venue/osc_packet.h"
#include "venue/osc_walk.h"

#include <lo/lo.h>
#include <stdlib.h>

static const Time NOW = 1800000000 * TIME_SECOND;
static const uint32_t NTP_NOW = 1800000000U + 2208988800U;

static OscNotes notes; /* of the last packet */

static GPtrArray *read_bytes(const void *bytes, size_t length) {
    return osc_packet_read(bytes, length, test_vocabulary(), NOW, &notes);
}

static lo_message new_message(const char *types, ...) {
    lo_message message = lo_message_new();
    va_list arguments;
    va_start(arguments, types);
    for (; *types; types++) {
        if (*types == 'i') {
            lo_message_add_int32(message, va_arg(arguments, int));
        } else if (*types == 'f') {
            lo_message_add_float(message, (float)va_arg(arguments, double));
        } else if (*types == 'd') {
            lo_message_add_double(message, va_arg(arguments, double));
        } else if (*types == 's') {
            lo_message_add_string(message, va_arg(arguments, const char *));
        } else if (*types == 'N') {
            lo_message_add_nil(message);
        } else {
            (*types == 'T' ? lo_message_add_true : lo_message_add_false)(message);
        }
    }
    va_end(arguments);
    return message;
}

static GPtrArray *read_message(const char *address, lo_message message) {
    size_t length = 0;
    g_autofree void *bytes = lo_message_serialise(message, address, NULL, &length);
    lo_message_free(message);
    return read_bytes(bytes, length);
}

#define SEND(address, ...) read_message(address, new_message(__VA_ARGS__))

static GBytes *bundle_bytes(lo_bundle bundle) {
    size_t length = 0;
    void *bytes = lo_bundle_serialise(bundle, NULL, &length);
    lo_bundle_free_recursive(bundle);
    return g_bytes_new_take(bytes, length);
}

static GPtrArray *read_bundle(lo_bundle bundle) {
    g_autoptr(GBytes) bytes = bundle_bytes(bundle);
    return read_bytes(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void parameters_take_any_kind_of_number(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/a/speed", "i", 2),
                    "{'cmd':'set','name':'a','params':{'speed':2}}");
    assert_messages(SEND("/hearth/a/speed", "f", 0.1),
                    "{'cmd':'set','name':'a','params':{'speed':0.1}}");
    assert_messages(SEND("/hearth/c*/position", "di", 0.5, -1),
                    "{'cmd':'set','name':'c*','params':{'position':[0.5,-1,0]}}");
    assert_messages(SEND("/hearth/a/layer", "f", 2.6),
                    "{'cmd':'set','name':'a','params':{'layer':3}}");
    assert_messages(SEND("/hearth/a/core_color", "s", "1800K"),
                    "{'cmd':'set','name':'a','params':{'core_color':[1,0.49334046,0]}}");
    assert_fault(SEND("/hearth/a/speed", "f", NAN), ERROR_BAD_VALUE, "argument 1");
    assert_fault(SEND("/hearth/a/speed", "iN", 1), ERROR_BAD_VALUE, "argument 2");
    assert_fault(SEND("/hearth/a/speed", ""), ERROR_MISSING_FIELD, "needs a value");
}

#define SET(param, value, rest) "{'cmd':'set','name':'a','params':{'" param "':" value "}" rest "}"
#define FADE(param, value) SET(param, value, ",'duration':3")
#define RAW(literal) read_bytes(literal, sizeof(literal) - 1)

static void one_more_argument_is_the_duration(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/a/height", "ii", 2, 3), FADE("height", "2"));
    assert_messages(SEND("/hearth/a/brightness", "fs", 0.5, "3"), FADE("brightness", "0.5"));
    assert_messages(SEND("/hearth/a/layer", "ff", 1.6, 3.0), FADE("layer", "2"));
    assert_messages(SEND("/hearth/a/position", "ii", 2, 3), SET("position", "[2,3,0]", ""));
    assert_messages(SEND("/hearth/a/position", "iiii", 1, 2, 0, 3), FADE("position", "[1,2,0]"));
    assert_messages(SEND("/hearth/a/rotation", "ii", 90, 3), FADE("rotation", "90"));
    assert_messages(SEND("/hearth/a/rotation", "iii", 0, 9, 3), SET("rotation", "[0,9,3]", ""));
    assert_messages(SEND("/hearth/a/rotation", "iiii", 0, 9, 0, 3), FADE("rotation", "[0,9,0]"));
    assert_messages(SEND("/hearth/a/color", "si", "#ff0000", 3), FADE("color", "[1,0,0]"));
    assert_messages(SEND("/hearth/a/color", "iiiii", 1, 0, 0, 1, 3), FADE("color", "[1,0,0]"));
    assert_messages(SEND("/hearth/a/background_image", "si", "2024", 3),
                    FADE("background_image", "'2024'"));
    assert_fault(SEND("/hearth/a/height", "ii", 2, -1), ERROR_OUT_OF_RANGE, "duration");
    assert_fault(SEND("/hearth/a/height", "iii", 1, 2, 3), ERROR_BAD_VALUE, "perhaps a duration");
    assert_fault(SEND("/hearth/a/color", "iiiiiii", 1, 1, 1, 1, 1, 1, 1), ERROR_BAD_VALUE, "r, g");
}

static ParamType form_of(const Param *param) {
    return param->type == PARAM_INTEGER ? PARAM_NUMBER : param->type;
}

/* An address is read before anyone knows which effect it is for. */
static void parameters_of_one_name_have_one_form(void **state G_GNUC_UNUSED) {
    const Catalog *catalog = registry_catalog();
    for (size_t pair = 0; pair < catalog->count * catalog->count; pair++) {
        const EffectType *one = catalog->types[pair / catalog->count];
        const EffectType *other = catalog->types[pair % catalog->count];
        for (size_t i = 0; i < effect_param_count(one); i++) {
            const Param *param = effect_param(one, i);
            const int twin = effect_param_index(other, param->name);
            const int staged = param_index(&stage_params, param->name);
            if ((twin >= 0 && form_of(effect_param(other, (size_t)twin)) != form_of(param)) ||
                (staged >= 0 && form_of(&stage_params.rows[staged]) != form_of(param))) {
                fail_msg("'%s' of %s has another form elsewhere", param->name, one->name);
            }
        }
    }
}

static void colours_come_in_every_form(void **state G_GNUC_UNUSED) {
    static const char orange[] = SET("color", "[1,0.4,0]", "");
    assert_messages(RAW("/hearth/a/color\0,r\0\0\xff\x66\0\x80"), orange);
    assert_messages(SEND("/hearth/a/color", "ffff", 1.0, 0.4, 0.0, 0.5), orange);
    assert_messages(SEND("/hearth/a/color", "sss", "1", ".4", "0"), orange);
    assert_messages(SEND("/hearth/a/color", "s", "FF6600FF"), orange);
    assert_messages(SEND("/hearth/a/color", "s", "#ff660080"), orange);
    assert_messages(RAW("/hearth/a/color\0,[iii]i\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\1"),
                    SET("color", "[1,0,1]", ""));
    assert_messages(RAW("/hearth/a/color\0,ri\0\xff\0\0\xff\0\0\0\3"), FADE("color", "[1,0,0]"));
    assert_fault(RAW("/hearth/a/color\0,m\0\0\xff\x66\0\x80"), ERROR_BAD_VALUE, "type m");
}

static void a_string_may_spell_a_number(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/a/height", "s", " 2.5\n"), SET("height", "2.5", ""));
    assert_messages(SEND("/hearth/a/layer", "s", "-1.6e0"), SET("layer", "-2", ""));
    assert_messages(SEND("/hearth/a/position", "sf", "1", 0.5), SET("position", "[1,0.5,0]", ""));
    assert_messages(SEND("/hearth/master", "ss", "0.5", "2"),
                    "{'cmd':'master','level':0.5,'duration':2}");
    assert_messages(SEND("/hearth/blackout", "s", "False"), "{'cmd':'blackout','on':false}");
    assert_messages(SEND("/hearth/match", "ss", "1", "0"), "{'cmd':'match','point':[1,0,0]}");
    assert_messages(SEND("/hearth/signal/x", "s", "0.5"),
                    "{'cmd':'signal','name':'x','value':0.5}");
    assert_messages(SEND("/hearth/go", "s", "bang"), "{'cmd':'show.go'}");
    assert_messages(SEND("/hearth/go", "s", "0"), "");
    assert_messages(SEND("/hearth/seek", "s", "12"), "{'cmd':'show.seek','to':'12'}");
    assert_messages(SEND("/hearth/standby", "s", "1.50"), "{'cmd':'show.seek','label':'1.50'}");
    for (const char **word = (const char *[]){"", "nan", "1e999", "0x1", "1,5", "1 s", NULL}; *word;
         word++) {
        assert_fault(SEND("/hearth/master", "s", *word), ERROR_BAD_VALUE, "a level");
    }
}

static void a_numbered_go_is_still_a_button(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/go", "i", 5), "{'cmd':'show.go'}");
    assert_near(notes.cue_number, 5, 0);
    assert_messages(SEND("/hearth/go", "i", 127), "{'cmd':'show.go'}");
    assert_near(notes.cue_number, 0, 0);
}

static void a_button_acts_as_it_is_pressed(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/go", ""), "{'cmd':'show.go'}");
    assert_messages(SEND("/hearth/go", "f", 1.0), "{'cmd':'show.go'}");
    assert_messages(SEND("/hearth/go", "T"), "{'cmd':'show.go'}");
    assert_messages(read_bytes("/hearth/go\0", 12), "{'cmd':'show.go'}");
    assert_messages(SEND("/hearth/go", "f", 0.0), "");
    assert_messages(SEND("/hearth/a/burst", "F"), "");
    assert_messages(SEND("/hearth/a/release", "i", 1), "{'cmd':'steer','name':'a','point':null}");
}

static void things_are_lit_and_put_out(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/a/ignite", "i", 1), "{'cmd':'ignite','name':'a'}");
    assert_messages(SEND("/hearth/a/ignite", "ii", 0, 1),
                    "{'cmd':'ignite','name':'a','point':[0,1,0]}");
    assert_messages(SEND("/hearth/*/douse", ""), "{'cmd':'douse','name':'*'}");
    assert_messages(SEND("/hearth/a/douse", "f", 0.0), "");
    assert_messages(SEND("/hearth/a/douse", "iif", 0, 1, 0.5),
                    "{'cmd':'douse','name':'a','point':[0,1,0],'radius':0.5}");
    assert_messages(SEND("/hearth/match", "ii", 1, 0), "{'cmd':'match','point':[1,0,0]}");
    assert_messages(SEND("/hearth/water", "ii", 1, 0), "{'cmd':'water','point':[1,0,0]}");
    assert_fault(SEND("/hearth/water", ""), ERROR_BAD_VALUE, "x and y");
}

static void verbs_fill_their_fields(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/blackout", ""), "{'cmd':'blackout','on':true}");
    assert_messages(SEND("/hearth/blackout", "fi", 0.0, 2),
                    "{'cmd':'blackout','on':false,'duration':2}");
    assert_messages(SEND("/hearth/a/steer", "fif", 0.5, 1, -2.0),
                    "{'cmd':'steer','name':'a','point':[0.5,1,0],'strength':-2}");
    assert_messages(SEND("/hearth/master", "fi", 0.28, 2),
                    "{'cmd':'master','level':0.28,'duration':2}");
    assert_fault(SEND("/hearth/master", "f", 1.5), ERROR_OUT_OF_RANGE, "level");
    assert_fault(SEND("/hearth/a/morph", "s", "tours"), ERROR_UNKNOWN_SHAPE, "torus");
    assert_fault(SEND("/hearth/seek", "s", "\xff"), ERROR_BAD_JSON, "UTF-8");
    assert_messages(SEND("/hearth/a/steer", ""), "{'cmd':'steer','name':'a','point':null}");
    assert_messages(SEND("/hearth/a/morph", "si", "torus", 2),
                    "{'cmd':'morph','name':'a','shape':{'type':'torus','radius':0.4,"
                    "'thickness':0.12},'duration':2}");
    assert_messages(SEND("/hearth/seek", "s", "act 2"), "{'cmd':'show.seek','to':'act 2'}");
    assert_messages(SEND("/hearth/standby", "s", "2a"), "{'cmd':'show.seek','label':'2a'}");
    assert_messages(SEND("/hearth/standby", "i", 101), "{'cmd':'show.seek','label':'101'}");
    assert_messages(SEND("/hearth/standby", "f", 12.1), "{'cmd':'show.seek','label':'12.1'}");
    assert_messages(SEND("/hearth/back", "f", 1.0), "{'cmd':'show.seek','back':true}");
    assert_messages(SEND("/hearth/back", "f", 0.0), "");
    assert_messages(SEND("/hearth/cue/12.5/go", ""), "{'cmd':'show.go','label':'12.5'}");
    assert_messages(SEND("/hearth/cue/act 2/go", "f", 1.0), "{'cmd':'show.go','label':'act 2'}");
    assert_messages(SEND("/hearth/cue/12.5/go", "f", 0.0), "");
    assert_fault(SEND("/hearth/show/go", ""), ERROR_MISSING_FIELD, "is /hearth/go");
    assert_fault(SEND("/hearth/burst", ""), ERROR_UNKNOWN_COMMAND, "is /hearth/NAME/burst");
    assert_fault(SEND("/hearth/a/steer", "f", 1.0), ERROR_BAD_VALUE, "x, y");
    assert_fault(SEND("/hearth/blakout", ""), ERROR_UNKNOWN_COMMAND, "did you mean 'blackout'");
    assert_fault(SEND("/1/fader1", "f", 1.0), ERROR_UNKNOWN_COMMAND, "/hearth/");
    assert_fault(SEND("/hearth/cmd", "ss", "{", "}"), ERROR_BAD_VALUE, "quote it");
    assert_messages(SEND(OSC_REPLY, "s", "{}"), "");
}

static void an_address_stays_text(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/a\",\"x\":\"/remove", ""),
                    "{'cmd':'remove','name':'a\\',\\'x\\':\\''}");
    assert_fault(SEND("/hearth/\xff/remove", ""), ERROR_UNKNOWN_COMMAND, "UTF-8");
}

static void patterns_are_spelt_out(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/hearth/{a,b}[1-2]/remove", ""),
                    "{'cmd':'remove','name':'a1'}{'cmd':'remove','name':'a2'}"
                    "{'cmd':'remove','name':'b1'}{'cmd':'remove','name':'b2'}");
    assert_fault(SEND("/hearth/[a-z][a-z][a-z][a-z][a-z][a-z]/remove", ""), ERROR_LIMIT, "256");
}

static lo_bundle nested_bundle(lo_timetag tag) {
    lo_bundle inner = lo_bundle_new(LO_TT_IMMEDIATE);
    lo_bundle_add_message(inner, "/hearth/cmd", new_message("s", " {\"cmd\":\"clear\"}"));
    lo_bundle outer = lo_bundle_new(tag);
    lo_bundle_add_message(outer, "/1/fader1", new_message("f", 1.0));
    lo_bundle_add_message(outer, "/hearth/{a}/burst", new_message("fd", 1.0, 0.0));
    lo_bundle_add_bundle(outer, inner);
    return outer;
}

static void a_time_tag_in_the_future_is_a_when(void **state G_GNUC_UNUSED) {
    static const char at_once[] =
        "unknown_command{'cmd':'burst','name':'a','point':[1,0,0]}{'cmd':'clear'}";
    assert_messages(read_bundle(nested_bundle(LO_TT_IMMEDIATE)), at_once);
    assert_messages(read_bundle(nested_bundle((lo_timetag){NTP_NOW - 1, 0})), at_once);
    assert_messages(
        read_bundle(nested_bundle((lo_timetag){NTP_NOW + 2, 1U << 30})),
        "unknown_command{'cmd':'burst','name':'a','point':[1,0,0],'when':1800000002.250000}"
        "{'cmd':'clear','when':1800000002.250000}");

    assert_int_equal(notes.latest, NOW + TIME_SECOND * 9 / 4);

    static const char after_2036[] = "#bundle\0\0\0\0\5\0\0\0\0\0\0\0\x0c/hearth/go\0";
    assert_messages(osc_packet_read((const uint8_t *)after_2036, sizeof after_2036,
                                    test_vocabulary(), 2085978400 * TIME_SECOND, &notes),
                    "{'cmd':'show.go','when':2085978501.000000}");
}

static void a_time_tag_from_another_epoch_is_now(void **state G_GNUC_UNUSED) {
    /* From the sender's start, from 1970, from 2001, and plain milliseconds since 1970. */
    const uint32_t seconds[] = {5, 86400, 1800000000, 1800000000 - 978307200, 419};
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        lo_bundle bundle = lo_bundle_new((lo_timetag){seconds[i], 7});
        lo_bundle_add_message(bundle, "/hearth/go", new_message(""));
        assert_messages(read_bundle(bundle), "{'cmd':'show.go'}");
        assert_int_equal(notes.latest, 0);
    }
}

static void a_message_that_cannot_be_read_spoils_no_other(void **state G_GNUC_UNUSED) {
    assert_messages(RAW("#bundle\0\0\0\0\0\0\0\0\1"
                        "\0\0\0\x14/hearth/go\0\0,Q\0\0\0\0\0\0"
                        "\0\0\0\x10/hearth/go\0\0,f\0\0"
                        "\0\0\0\x10/eos/out/x\0\0,Q\0\0"
                        "\0\0\0\x0c/hearth/go\0\0"),
                    "bad_requestbad_request{'cmd':'show.go'}");
}

static void what_is_meant_for_other_programs_takes_no_room(void **state G_GNUC_UNUSED) {
    assert_messages(SEND("/eos/out/active/cue", "f", 0.5), "");
    assert_messages(SEND("/reply/cue/1/name", "s", "{}"), "");
    assert_messages(SEND("/ping", ""), "");
    assert_int_equal(notes.ignored, 1);
    assert_fault(SEND("/pingo", ""), ERROR_UNKNOWN_COMMAND, "/hearth/");

    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    for (int i = 0; i < OSC_COMMANDS_MAX; i++) {
        lo_bundle_add_message(bundle, "/eos/out/wheel", new_message("N"));
        lo_bundle_add_message(bundle, "/chan1", new_message("f", 1.0));
    }
    lo_bundle_add_message(bundle, "/hearth/go", new_message(""));
    assert_messages(read_bundle(bundle), "unknown_command{'cmd':'show.go'}");
    assert_int_equal(notes.ignored, 2 * OSC_COMMANDS_MAX - 1);
}

static void a_broken_packet_does_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) whole = bundle_bytes(nested_bundle(LO_TT_IMMEDIATE));
    assert_fault(read_bytes(g_bytes_get_data(whole, NULL), g_bytes_get_size(whole) - 4),
                 ERROR_BAD_REQUEST, "cut short");
    assert_fault(read_bytes("{\"cmd\":\"clear\"}", 15), ERROR_BAD_REQUEST, "neither");
    assert_fault(read_bytes("", 0), ERROR_BAD_REQUEST, "neither");

    lo_bundle deep = nested_bundle(LO_TT_IMMEDIATE);
    for (int i = 0; i < OSC_DEPTH_MAX; i++) {
        lo_bundle outer = lo_bundle_new(LO_TT_IMMEDIATE);
        lo_bundle_add_bundle(outer, deep);
        deep = outer;
    }
    assert_fault(read_bundle(deep), ERROR_LIMIT, "deep");
}

static void damage_gives_only_commands_and_faults(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) whole = bundle_bytes(nested_bundle((lo_timetag){NTP_NOW + 2, 0}));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int commands = 0;
    for (int round = 0; round < 30000; round++) {
        g_autoptr(GBytes) bytes =
            damaged(random, g_bytes_get_data(whole, NULL), g_bytes_get_size(whole));
        g_autoptr(GPtrArray) messages =
            read_bytes(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        assert_true(messages->len <= OSC_COMMANDS_MAX);
        for (guint i = 0; i < messages->len; i++) {
            const Message *message = g_ptr_array_index(messages, i);
            if (!message->fault && !g_str_has_suffix(message->origin, "cmd")) {
                g_autoptr(GString) text = g_string_new(NULL);
                message_print(message, text);
                assert_true(g_utf8_validate(text->str, -1, NULL));
                assert_true(command_allows(message->typed->type, ROLE_VENUE));
                commands++;
            }
        }
    }
    assert_true(commands > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_take_any_kind_of_number),
        cmocka_unit_test(one_more_argument_is_the_duration),
        cmocka_unit_test(parameters_of_one_name_have_one_form),
        cmocka_unit_test(colours_come_in_every_form),
        cmocka_unit_test(a_string_may_spell_a_number),
        cmocka_unit_test(a_numbered_go_is_still_a_button),
        cmocka_unit_test(a_time_tag_from_another_epoch_is_now),
        cmocka_unit_test(a_message_that_cannot_be_read_spoils_no_other),
        cmocka_unit_test(what_is_meant_for_other_programs_takes_no_room),
        cmocka_unit_test(a_button_acts_as_it_is_pressed),
        cmocka_unit_test(verbs_fill_their_fields),
        cmocka_unit_test(an_address_stays_text),
        cmocka_unit_test(patterns_are_spelt_out),
        cmocka_unit_test(things_are_lit_and_put_out),
        cmocka_unit_test(a_time_tag_in_the_future_is_a_when),
        cmocka_unit_test(a_broken_packet_does_nothing),
        cmocka_unit_test(damage_gives_only_commands_and_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
