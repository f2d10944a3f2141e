/* Numbers, colours and shapes, on their way in and out. */
#include "core/color.h"
#include "core/decimal.h"
#include "core/spelling.h"
#include "rig.h"

#include <locale.h>
#include <string.h>

static void floats_print_in_their_shortest_form(void **state G_GNUC_UNUSED) {
    assert_string_equal(decimal(0.1f).text, "0.1");
    assert_string_equal(decimal(-0.0f).text, "0");
    assert_string_equal(decimal(1000000).text, "1000000");
    assert_string_equal(decimal(1.0f / 3).text, "0.33333334");

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        float value =
            ldexpf((float)g_rand_double_range(random, -1, 1), g_rand_int_range(random, -40, 40));
        assert_true((float)g_ascii_strtod(decimal(value).text, NULL) == value);
    }
}

static char *sample_of_numbers(Rig *rig) {
    GString *sample = g_string_new("");
    control_write_schema(rig->control, sample);
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'a','replace':true}");
    accepted(rig, "{'cmd':'set','name':'a','params':{'position':[0.5,-1.25]},'duration':0.5}");
    g_autofree char *state = state_text(rig);
    return g_string_free(g_string_append(sample, strstr(state, "objects")), FALSE);
}

static void a_decimal_comma_changes_nothing(void **state) {
    g_autofree char *plain = sample_of_numbers(*state);
    g_setenv("LOCPATH", LOCALE_DIR, TRUE);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    g_autofree char *comma = sample_of_numbers(*state);
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(plain, comma);
}

static void temperatures_have_the_hues_of_a_black_body(void **state G_GNUC_UNUSED) {
    static const char *const hues[][2] = {
        {"1000K", "#ff1700"}, {"1400K", "#ff5c00"}, {"1800K", "#ff7e00"}, {"2000K", "#FF8B16"}};
    for (size_t i = 0; i < G_N_ELEMENTS(hues); i++) {
        Value hot;
        Value expected;
        Error error;
        assert_true(color_parse(hues[i][0], &hot, &error));
        assert_true(color_parse(hues[i][1], &expected, &error));
        for (int channel = 0; channel < 3; channel++) {
            assert_near(hot.v[channel] * 255, expected.v[channel] * 255, 2);
        }
    }
}

static void colors_from_state_can_be_sent_back_unchanged(void **state) {
    static const char *const colors[] = {"'#12abEF'", "[0.1,0.2,0.3]", "'1000K'", "'6500K'",
                                         "'15000K'"};
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'a'}");
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        accepted(rig, "{'cmd':'set','name':'a','params':{'color':%s}}", colors[i]);
        Pose before = pose_of(rig, 1);
        g_autofree char *params = cJSON_PrintUnformatted(member(state_of(rig), "objects.a.params"));
        accepted(rig, "{'cmd':'set','name':'a','params':%s}", params);
        Pose after = pose_of(rig, 1);
        assert_memory_equal(before.params, after.params, sizeof before.params);
    }
    accepted(rig, "{'cmd':'set','name':'a','params':{'color':'#ff3300'}}");
    assert_json(state_of(rig), "objects.a.params.color", "[1,0.2,0]");
}

static void short_forms_are_filled_in(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'mist','name':'a','shape':{'type':'box','size':[1,2]},"
                  "'params':{'position':[0.1,-0.3],'rotation':45,'scale':0.01,'seed':1e6}}");
    assert_json(state_of(rig), "objects.a.shape", "{'type':'box','size':[1,2,0.3]}");
    assert_json(rig->reply, "objects.a.params.rotation", "[0,0,45]");
    assert_non_null(strstr(rig->text->str, "\"position\":[0.1,-0.3,0],\"scale\":0.01,"));
    assert_non_null(strstr(rig->text->str, "\"seed\":1000000,"));
}

static void bad_values_name_the_parameter_and_the_cure(void **state) {
    static const struct {
        const char *name, *value;
        ErrorCode code;
        const char *words;
    } cases[] = {
        {"height", "'2'", ERROR_BAD_VALUE, "must be a number"},
        {"height", "null", ERROR_BAD_VALUE, "must be a number"},
        {"height", "4.0000001", ERROR_OUT_OF_RANGE, "from 0 to 4"},
        {"height", "1e39", ERROR_OUT_OF_RANGE, "from 0 to 4"},
        {"height", "1e999", ERROR_OUT_OF_RANGE, "finite"},
        {"scale", "0.0099999999", ERROR_OUT_OF_RANGE, "from 0.01 to 100"},
        {"layer", "1.5", ERROR_BAD_VALUE, "whole number"},
        {"position", "1", ERROR_BAD_VALUE, "[x, y]"},
        {"position", "[1]", ERROR_BAD_VALUE, "[x, y]"},
        {"position", "[1,2,3,4]", ERROR_BAD_VALUE, "[x, y]"},
        {"position", "[1,'2']", ERROR_BAD_VALUE, "[x, y]"},
        {"position", "[1,-1e999]", ERROR_OUT_OF_RANGE, "finite"},
        {"rotation", "[1,2]", ERROR_BAD_VALUE, "degrees"},
        {"color", "[255,0,0]", ERROR_OUT_OF_RANGE, "from 0 to 1"},
        {"color", "'fire'", ERROR_BAD_VALUE, "#rrggbb"},
        {"color", "'ornage'", ERROR_BAD_VALUE, "did you mean 'orange'?"},
        {"color", "'#f00'", ERROR_BAD_VALUE, "#rrggbb"},
        {"color", "'#ff000000'", ERROR_BAD_VALUE, "#rrggbb"},
        {"color", "'999K'", ERROR_OUT_OF_RANGE, "1000K"},
        {"colour", "'#ff0000'", ERROR_UNKNOWN_PARAM, "did you mean 'color'?"},
        {"Height", "1", ERROR_UNKNOWN_PARAM, "did you mean 'height'?"},
        {"density", "1", ERROR_UNKNOWN_PARAM, "choose from height, color, position"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("params.", cases[i].name, NULL);
        g_autofree char *text = g_strdup_printf(
            "{'cmd':'spawn','effect':'ember','params':{'%s':%s}}", cases[i].name, cases[i].value);
        refused(*state, text, cases[i].code, path, cases[i].words);
    }
}

static void a_bare_type_gives_the_default_shape(void **state) {
    static const char *const shapes[] = {
        "{'type':'sphere','radius':0.25}",
        "{'type':'box','size':[0.6,0.3,0.3]}",
        "{'type':'capsule','radius':0.12,'height':0.5}",
        "{'type':'torus','radius':0.4,'thickness':0.12}",
        "{'type':'cone','radius':0.3,'height':0.6}",
        "{'type':'cylinder','radius':0.2,'height':0.5}",
        ("{'type':'text','text':'FIRE','font':'Sans Bold','size':0.5,'depth':0.35,'weight':0,"
         "'width':0,'line_spacing':1,'align':'center','fit':'wrap'}"),
    };
    for (size_t kind = 0; kind < G_N_ELEMENTS(shapes); kind++) {
        accepted(*state, "{'cmd':'spawn','effect':'ember','name':'a','replace':true,'shape':'%s'}",
                 shape_types[kind].name);
        assert_json(state_of(*state), "objects.a.shape", shapes[kind]);
    }
}

static void bad_shapes_are_refused(void **state) {
    static const struct {
        const char *shape;
        ErrorCode code;
        const char *path, *words;
    } cases[] = {
        {"'spere'", ERROR_UNKNOWN_SHAPE, "shape", "did you mean 'sphere'?"},
        {"{'type':'cube'}", ERROR_UNKNOWN_SHAPE, "shape.type", "sphere, box"},
        {"3", ERROR_BAD_VALUE, "shape", "\"type\""},
        {"{'text':'A'}", ERROR_MISSING_FIELD, "shape.type", "'type'"},
        {"{'Type':'box'}", ERROR_UNKNOWN_FIELD, "shape.Type", "did you mean 'type'?"},
        {"{'type':'sphere','text':'A'}", ERROR_UNKNOWN_FIELD, "shape.text", "radius"},
        {"{'type':'sphere','radius':0}", ERROR_OUT_OF_RANGE, "shape.radius", "0.001 to 100"},
        {"{'type':'text','text':3}", ERROR_BAD_VALUE, "shape.text", "string"},
        {"{'type':'text','text':''}", ERROR_BAD_VALUE, "shape.text", "empty"},
        {"{'type':'text','text':' \\n\\t\\u00a0\\u200b'}", ERROR_BAD_VALUE, "shape.text", "white"},
        {"{'type':'text','font':''}", ERROR_BAD_VALUE, "shape.font", "empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("{'cmd':'spawn','effect':'ember','shape':%s}", cases[i].shape);
        refused(*state, text, cases[i].code, cases[i].path, cases[i].words);
    }
}

static void text_stays_text_up_to_its_limit(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'ember','name':'a','shape':{'type':'text','text':'%s'}}",
             "<b>%s</b>\\n\\\"\\\\u0000 \\ud83d\\udd25");
    assert_string_equal(member(state_of(rig), "objects.a.shape.text")->valuestring,
                        "<b>%s</b>\n\"\\u0000 🔥");

    g_autoptr(GString) text =
        g_string_new("{'cmd':'morph','name':'a','shape':{'type':'text','text':'");
    size_t start = text->len;
    for (int i = 0; i < LIMIT_TEXT_CHARACTERS; i++) {
        g_string_append(text, "火");
    }
    accepted(rig, "%s", g_string_append(text, "'}}")->str);
    refused(rig, g_string_insert(text, (gssize)start, "x")->str, ERROR_LIMIT, "shape.text",
            "1000 characters");
}

static void a_guess_takes_the_nearest_word_or_lists_them(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {
        {"hieght", "; did you mean 'height'?"},
        {"WEIGHT", "; did you mean 'weight'?"},
        {"densty", "; did you mean 'density'?"},
        {"banana", "; choose from height, weight, density"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Spelling spelling = {.word = cases[i][0]};
        spelling_offer(&spelling, "height");
        spelling_offer(&spelling, "weight");
        spelling_offer(&spelling, "density");
        assert_string_equal(spelling_hint(&spelling), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_print_in_their_shortest_form),
        RIG_TEST(a_decimal_comma_changes_nothing),
        cmocka_unit_test(temperatures_have_the_hues_of_a_black_body),
        RIG_TEST(colors_from_state_can_be_sent_back_unchanged),
        RIG_TEST(short_forms_are_filled_in),
        RIG_TEST(bad_values_name_the_parameter_and_the_cure),
        RIG_TEST(a_bare_type_gives_the_default_shape),
        RIG_TEST(bad_shapes_are_refused),
        RIG_TEST(text_stays_text_up_to_its_limit),
        cmocka_unit_test(a_guess_takes_the_nearest_word_or_lists_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
