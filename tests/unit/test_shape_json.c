/* Shapes on the wire: round trips, limits, and errors that point into the tree. */
#include "shape_rig.h"

static void assert_round_trip(const Shape *shape) {
    g_autoptr(GString) text = g_string_new(NULL);
    json_flush(shape_to_json(shape), text);
    assert_true(shape_equal(shape_of("%s", text->str), shape));
}

static void every_kind_and_field_comes_back(void **state G_GNUC_UNUSED) {
    g_autoptr(cJSON) known = shapes_describe();
    assert_int_equal(cJSON_GetArraySize(known), SHAPE_KIND_COUNT);
    for (const cJSON *type = known->child; type; type = type->next) {
        const Shape *plain = shape_of("'%s'", type->string);
        assert_round_trip(plain);
        for (const cJSON *field = member(type, "fields")->child; field; field = field->next) {
            static const char *const others[][2] = {{"number", "0.77"},
                                                    {"integer", "7"},
                                                    {"vector", "[0.1,0.2,0.3]"},
                                                    {"angles", "[1,2,3]"},
                                                    {"boolean", "true"},
                                                    {"string", "'Serif'"},
                                                    {"shape", "'cone'"},
                                                    {"shapes", "['car','star']"},
                                                    {"points", "[[[0,1]],[[1,2,3],[4,5]]]"},
                                                    {"source", "'door'"},
                                                    {"asset", "'a.svg'"}};
            const cJSON *choice = member(field, "choices.1");
            g_autofree char *value = choice ? g_strdup_printf("'%s'", choice->valuestring) : NULL;
            for (size_t i = 0; i < G_N_ELEMENTS(others) && !value; i++) {
                value = g_str_equal(others[i][0], member(field, "type")->valuestring)
                            ? g_strdup(others[i][1])
                            : NULL;
            }
            put_asset("a.svg", g_bytes_new_static("<svg/>", 6));
            const Shape *other =
                shape_of("{'type':'%s','%s':%s}", type->string, field->string, value);
            assert_false(shape_equal(other, plain));
            assert_round_trip(other);
        }
    }
}

static void a_negative_zero_comes_back(void **state G_GNUC_UNUSED) {
    assert_round_trip(shape_of("{'type':'path','points':[[-0,0],[1,-1e-60]]}"));
    assert_round_trip(shape_of("{'type':'box','rotation':-0.0}"));
}

static void moving_or_sizing_keeps_the_bake_key(void **state G_GNUC_UNUSED) {
    static const char *const types[] = {"text", "image", "teddy"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        assert_true(shape_of("'%s'", types[i])->bake_key ==
                    shape_of("{'type':'%s','size':2,'rotation':9}", types[i])->bake_key);
    }
    assert_true(shape_of("{'type':'text','width':1}")->bake_key !=
                shape_of("{'type':'text','width':1,'size':2}")->bake_key);
}

static void refuse_shape(Rig *rig, const char *shape, ErrorCode code, const char *path,
                         const char *words) {
    g_autofree char *text = g_strdup_printf("{'cmd':'spawn','effect':'ember','shape':%s}", shape);
    refused(rig, text, code, path, words);
}

static void faults_are_found_within_the_tree(void **state) {
    refuse_shape(
        *state,
        "{'type':'union','shapes':['box',{'type':'outline','shape':{'type':'star','points':2}}]}",
        ERROR_OUT_OF_RANGE, "shape.shapes[1].shape.points", "3 to 64");
    refuse_shape(*state, "{'type':'union','shapes':[]}", ERROR_BAD_VALUE, "shape.shapes",
                 "one or more");
    refuse_shape(*state, "{'type':'path','points':[[0,0],[1]]}", ERROR_BAD_VALUE, "shape.points[1]",
                 "[x, y]");
    refuse_shape(*state, "{'type':'path','points':[[[0,0]],[[0,0],[0,1e9]]]}", ERROR_OUT_OF_RANGE,
                 "shape.points[1][1]", "100");
    refuse_shape(*state, "{'type':'path','points':[[[0,0]],[]]}", ERROR_BAD_VALUE,
                 "shape.points[1]", "stroke");
    refuse_shape(*state, "{'type':'text','align':'centre'}", ERROR_BAD_VALUE, "shape.align",
                 "'center'");
    refuse_shape(*state, "{'type':'image','invert':1}", ERROR_BAD_VALUE, "shape.invert",
                 "true or false");
    refuse_shape(*state, "{'type':'image','frame':'yes'}", ERROR_BAD_VALUE, "shape.frame",
                 "true or false");
    refuse_shape(*state, "{'type':'image','asset':'no.png'}", ERROR_NOT_FOUND, "shape.asset",
                 "no.png");
    refuse_shape(*state, "{'type':'image','asset':'../x'}", ERROR_BAD_VALUE, "shape.asset", "name");
    refuse_shape(*state, "{'type':'text','font':'no.ttf'}", ERROR_NOT_FOUND, "shape.font",
                 "no.ttf");
}

static char *repeated(const char *head, const char *middle, const char *tail, int heads,
                      int middles) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < 2 * heads + middles; i++) {
        const bool later_middle = i > heads && i < heads + middles;
        g_string_append(text, later_middle ? "," : "");
        g_string_append(text, i < heads ? head : i < heads + middles ? middle : tail);
    }
    return g_string_free(text, FALSE);
}

static void limits_hold_exactly(void **state) {
    for (int past = 0; past < 2; past++) {
        char *shapes[] = {
            repeated("{'type':'union','shapes':[", "'teddy'", "]}", 1,
                     LIMIT_SHAPE_NODES - 1 + past),
            repeated("{'type':'outline','shape':", "'car'", "}", LIMIT_SHAPE_DEPTH - 1 + past, 1),
            repeated("{'type':'path','points':[", "[0,0]", "]}", 1, LIMIT_PATH_POINTS + past),
            g_strdup_printf("{'type':'repeat','layout':'grid','count':128,'rows':%d}", 128 + past),
        };
        static const char *const words[] = {"256 nodes", "16 deep", "4096 points", "16384 pieces"};
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            Rig *rig = *state;
            g_autofree char *shape = shapes[i];
            g_autofree char *text =
                g_strdup_printf("{'cmd':'spawn','effect':'ember','shape':%s}", shape);
            assert_int_equal(send_json(rig, text), past ? ERROR_LIMIT : ERROR_NONE);
            assert_true(!past || strstr(rig->text->str, words[i]));
        }
    }
    g_autofree char *vast =
        repeated("{'type':'repeat','layout':'grid','count':256,'rows':256,'shape':", "'metaballs'",
                 "}", 15, 1);
    refuse_shape(*state, vast, ERROR_LIMIT, "shape", "pieces");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_and_field_comes_back),
        cmocka_unit_test(a_negative_zero_comes_back),
        cmocka_unit_test(moving_or_sizing_keeps_the_bake_key),
        RIG_TEST(faults_are_found_within_the_tree),
        RIG_TEST(limits_hold_exactly),
    };
    return cmocka_run_group_tests(tests, shape_rig_open, shape_rig_close);
}
