/* How a front crosses a solid, passes to others and is put out; and what `ignite` refuses. */
#include "burn_rig.h"

#include "control/module.h"

#define SHEET "{'type':'box','size':[2,0.4,0.004]}"
#define BAR(x, y) "{'type':'box','size':[1,0.05,0.02],'position':[" #x "," #y "]}"

/* Round the nodes that have been lit, in the object's own coordinates. */
static Box lit_box(const Rig *rig, const char *name) {
    g_auto(Fuel) fuel = {0};
    assert_true(fuel_follow(&fuel, object_of(rig, name), rig->now, true));
    Box box = BOX_EMPTY;
    for (int i = 0; i < fuel.bed->count; i++) {
        const vec3s at = fuel.bed->nodes[i].at;
        box = front_spot(fuel.front, i).wear > 0 ? box_union(box, (Box){at, at}) : box;
    }
    return box;
}

static BurnSpot spot_at(const Rig *rig, const char *name, float x) {
    g_auto(Fuel) fuel = {0};
    assert_true(fuel_follow(&fuel, object_of(rig, name), rig->now, true));
    return front_spot(fuel.front, bed_node_near(fuel.bed, (vec3s){{x, 0, 0}}));
}

/* The share of a strip that fire covers from its middle: the mean of several, as each is uneven. */
static double covered(const char *params, double seconds) {
    g_autoptr(Rig) rig = burn_rig_new();
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        accepted(rig, "{" STRIP("%c", "%s") "}", 'a' + i, params);
        accepted(rig, "{" IGNITE("%c", "[0,0]") "}", 'a' + i);
        pass(rig, seconds);
        sum += reached(rig, (char[]){(char)('a' + i), '\0'});
        accepted(rig, "{'cmd':'clear'}");
    }
    return sum / 8;
}

static void the_front_follows_spread(void **state G_GNUC_UNUSED) {
    const double usual = covered("'spread':0.1", 4);
    assert_near(usual, 0.8, 0.08);
    assert_near(covered("'spread':0.1", 2), 0.4, 0.05);
    assert_near(covered("'spread':0.4", 1), usual, 0.005);
    assert_near(covered("'spread':0.1,'speed':4", 1), usual, 0.005);
    assert_near(covered("'spread':0.1,'scale':3", 12), usual, 0.005);
    assert_near(covered("'spread':0.1,'rotation':[0,70,0]", 4), usual, 0.005);
    assert_true(covered("'speed':0", 10) < 0.03);
}

static void it_climbs_faster_however_the_solid_is_turned(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("a", "'spread':0.05,'rotation':[0,0,90]") "}");
    accepted(rig, "{" IGNITE("a", "[0,0]") "}");
    pass(rig, 2);
    const Box lit = lit_box(rig, "a");
    assert_near(lit.high.x, 0.4, 0.1);
    assert_near(lit.low.x, -0.1, 0.04);
}

static void it_leans_with_its_own_wind_and_the_stages(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'set','name':'stage','params':{'wind':[1,0]}}");
    accepted(rig, "{" STRIP("a", "'spread':0.05") "}");
    accepted(rig, "{" STRIP("b", "'spread':0.05,'wind':[-2,0],'position':[0,0,5]") "}");
    accepted(rig, "{" IGNITE("*", "[0,0]") "}");
    pass(rig, 2);
    assert_true(lit_box(rig, "a").high.x > -3 * lit_box(rig, "a").low.x);
    assert_true(-lit_box(rig, "b").low.x > 3 * lit_box(rig, "b").high.x);
}

static void it_is_ragged(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" SOLID("a", SHEET, "'spread':0.1,'climb':1,'flame_height':0") "}");
    accepted(rig, "{" IGNITE("a", "[-1,0]") "}");
    pass(rig, 10);
    g_auto(Fuel) fuel = {0};
    fuel_follow(&fuel, object_of(rig, "a"), rig->now, true);
    float nearest_unlit = INFINITY;
    for (int i = 0; i < fuel.bed->count; i++) {
        nearest_unlit = front_is_open(fuel.front, i) ? fminf(nearest_unlit, fuel.bed->nodes[i].at.x)
                                                     : nearest_unlit;
    }
    assert_near(lit_box(rig, "a").high.x - nearest_unlit, 0.15, 0.1);
}

static void a_change_of_conditions_leaves_the_past(void **state G_GNUC_UNUSED) {
    static const char *const changes[][2] = {
        {"cord", "'spread':0.4"},    {"cord", "'spread':0.01"}, {"cord", "'burn_time':30"},
        {"cord", "'burn_time':0.2"}, {"cord", "'scale':5"},     {"stage", "'wind':[2,0]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Rig) rig = rig_with(burn_rig_new(), "{" CORD "},{" LIGHT_CORD "}");
        g_autoptr(Rig) model = rig_with(burn_rig_new(), "{" CORD "},{" LIGHT_CORD "}");
        pass(rig, 2);
        pass(model, 2);
        accepted(rig, "{'cmd':'set','name':'%s','params':{%s}}", changes[i][0], changes[i][1]);
        pass(rig, 1);
        const BurnShares changed = shares_of(rig, "cord");
        rig->now -= TIME_SECOND;
        assert_same_burns(rig, model);
        pass(model, 1);
        const BurnShares unchanged = shares_of(model, "cord");
        assert_true(fabsf(changed.burning - unchanged.burning) > 0.05f);
    }
}

static double burnt_of(const char *shape, double flame_height) {
    g_autoptr(Rig) rig = burn_rig_new();
    accepted(rig, "{" SOLID("a", "%s", "'spread':2,'burn_time':0.5,'flame_height':%g") "}", shape,
             flame_height);
    accepted(rig, "{" IGNITE("a", "[-2,-0.1]") "}");
    pass(rig, 6);
    assert_near(shares_of(rig, "a").burning, 0, 0);
    return shares_of(rig, "a").burnt;
}

static void within_a_shape_it_crosses_only_gaps_that_flames_reach(void **state G_GNUC_UNUSED) {
    static const char above[] = "{'type':'union','shapes':[" BAR(0, 0) "," BAR(0, 0.3) "]}";
    static const char below[] = "{'type':'union','shapes':[" BAR(0, 0) "," BAR(0.9, -0.3) "]}";
    static const char word[] = "{'type':'text','text':'HH','size':0.5,'depth':0.01}";
    assert_near(burnt_of(above, 0.2), 0.5, 0.1);
    assert_near(burnt_of(above, 0.5), 1, 0);
    assert_near(burnt_of(below, 0.5), 0.5, 0.1);
    assert_near(burnt_of(word, 0.1), 0.5, 0.05);
    assert_near(burnt_of(word, 1.5), 1, 0);
}

/* Whether a strip at the origin is lit by what these commands do. */
static bool catches(const char *params, const char *commands) {
    g_autoptr(Rig) rig = burn_rig_new();
    accepted(rig, "{" STRIP("a", "'spread':0.01") "}");
    accepted(rig, "{'cmd':'set','name':'a','params':{%s}}", params);
    accepted(rig, "{'cmd':'batch','commands':[%s]}", commands);
    pass(rig, 3);
    return reached(rig, "a") > 0;
}

#define BURNING_AT(position)                                                                       \
    "{" STRIP("b", "'spread':1,'position':" position) "},{" IGNITE("b", "[0,0]") "}"
#define FLOWN_AT(y)                                                                                \
    "{" TORCH("t", "[-2,0]") "},{'cmd':'move','name':'t','path':[[-2," #y "],[2," #y               \
                             "]],'duration':1}"
#define FIRE(effect, params)                                                                       \
    "{'cmd':'spawn','effect':'" effect                                                             \
    "','shape':{'type':'sphere','radius':0.1},'params':{" params "}}"

static void it_passes_to_what_flames_touch(void **state G_GNUC_UNUSED) {
    assert_true(catches("", BURNING_AT("[0,-0.3]")));
    assert_true(catches("", BURNING_AT("[1.03,0]")));
    assert_false(catches("", BURNING_AT("[0,-0.6]")));
    assert_false(catches("", BURNING_AT("[0,0.2]")));
    assert_false(catches("", BURNING_AT("[1.2,0]")));
    assert_false(catches("", BURNING_AT("[0,-0.1,0.3]")));
    assert_false(catches("'flammable':0", BURNING_AT("[0,-0.1]")));

    assert_true(catches("", FLOWN_AT(-0.1)));
    assert_false(catches("", FLOWN_AT(-0.5)));
    assert_false(catches("", FLOWN_AT(0.2)));

    assert_true(catches("", FIRE("flame", "'position':[0,-0.2]")));
    assert_true(catches("", FIRE("blaze", "'position':[0,-0.2]")));
    assert_false(catches("", FIRE("blaze", "'position':[0,-0.2],'fuel':0")));
    assert_false(catches("", FIRE("flame", "'position':[0,-2]")));
    assert_false(catches("", FIRE("flame", "'position':[0,-0.2],'intensity':0")));
    assert_false(catches("", FIRE("smoke", "'position':[0,-0.2]")));
    assert_true(catches("", "{'cmd':'spawn','effect':'flame','shape':{'type':'text','text':'HH'},"
                            "'params':{'position':[0,-0.3]}}"));
}

static void a_fuse_runs_from_its_start_and_lights_what_is_at_its_end(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'spawn','effect':'solid','preset':'fuse','name':'fuse','shape':{"
                  "'type':'path','radius':0.012,'points':[[1,0.5],[0,0.5],[0,0],[-0.5,0]]}}");
    accepted(rig, "{" STRIP("keg", "'position':[-1,0]") "}");
    accepted(rig, "{'cmd':'ignite','name':'fuse'}");
    pass(rig, 1);
    assert_near(lit_box(rig, "fuse").low.x, 0.6, 0.1);
    pass(rig, 2.5);
    assert_news(rig, "fuse caught");
    pass(rig, 3);
    assert_news(rig, "keg caught, fuse spent");
}

static void do_something(Rig *rig, GRand *random) {
    const double x = g_rand_double_range(random, -0.6, 0.6);
    const double span = g_rand_double_range(random, 0, 2) * g_rand_boolean(random);
    const char name = (char)g_rand_int_range(random, 'a', 'c');
    static const char *const params[] = {"spread", "burn_time", "ember_time", "speed", "scale"};
    const int kind = g_rand_int_range(random, 0, 12);
    if (kind < 2) {
        accepted(rig, "{" IGNITE("%c", "[%f,0]") "}", name, x);
    } else if (kind < 5) {
        accepted(rig, "{'cmd':'douse','name':'%c','point':%s,'duration':%f}", name,
                 kind == 2   ? "[0.2,0]"
                 : kind == 3 ? "[-0.2,0]"
                             : "[0,0],'radius':9",
                 span);
    } else if (kind < 10) {
        accepted(rig, "{'cmd':'set','name':'%c','params':{'%s':%f},'duration':%f}", name,
                 params[kind - 5], (0.7 + x) * (kind == 5 ? 0.1 : 2), span);
    } else if (kind == 10) {
        accepted(rig, "{'cmd':'morph','name':'%c','shape':'torus','duration':%f}", name, span);
    } else {
        accepted(rig, "{'cmd':'move','name':'%c','path':[[%f,0.1]],'duration':1}", name, x);
    }
}

static void burnt_never_falls_and_steps_make_no_difference(void **state G_GNUC_UNUSED) {
    for (guint32 seed = 1; seed <= 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Rig) rig = burn_rig_new();
        accepted(rig, "{'cmd':'batch','commands':[{" STRIP("a", "'spread':0.02") "},{" STRIP(
                          "b", "'position':[0.3,0.2]") "},{" IGNITE("*", "[0,0]") "}]}");
        g_auto(Fuel) fuel = {0};
        float burnt = 0;
        for (int step = 0; step < 60; step++) {
            do_something(rig, random);
            pass(rig, g_rand_double_range(random, 0, step % 20 == 19 ? 12 : 0.4));
            Effort effort = {.waits = true};
            do {
                effort.left = 2000;
            } while (!fuel_approach(&fuel, object_of(rig, "a"), rig->now, &effort));
            const BurnShares shares = front_shares(fuel.front);
            assert_true(shares.burnt >= burnt && shares.burning + shares.burnt <= 1 + 1e-6);
            burnt = shares.burnt;
        }
        assert_true(burnt > 0);
        g_autoptr(GArray) at_once = spots_of(rig, "a");
        for (int i = 0; i < fuel.bed->count; i++) {
            const BurnSpot spot = front_spot(fuel.front, i);
            assert_memory_equal(&spot, &g_array_index(at_once, BurnSpot, i), sizeof spot);
        }
    }
}

static void light_all_over(Rig *rig) {
    accepted(rig, "{" STRIP("a", "'burn_time':60") "}");
    accepted(rig, "{" IGNITE("a", "[0,0]") ",'radius':2}");
    pass(rig, 6);
    assert_news(rig, "a caught");
}

static void a_doused_spot_steams_and_catches_again_once_dry(void **state) {
    Rig *rig = *state;
    light_all_over(rig);
    accepted(rig, "{'cmd':'douse','name':'a','point':[0.2,0],'radius':0.1}");
    pass(rig, 1);
    assert_near(shares_of(rig, "a").burning, 0.8, 0.02);
    assert_true(spot_at(rig, "a", 0.2f).steam > 0 && spot_at(rig, "a", 0).steam == 0);
    pass(rig, 8);
    assert_near(spot_at(rig, "a", 0.2f).wear, 0.1, 1e-4);
    assert_near(shares_of(rig, "a").burning, 0.8, 0.02);
    pass(rig, 6);
    assert_near(shares_of(rig, "a").burning, 1, 0);
    assert_news(rig, "");
}

static void all_goes_out_over_the_duration_and_can_be_lit_again(void **state) {
    Rig *rig = *state;
    light_all_over(rig);
    accepted(rig, "{'cmd':'douse','name':'a','duration':4}");
    pass(rig, 2);
    assert_near(shares_of(rig, "a").burning, 0.5, 0.4);
    pass(rig, 2);
    assert_near(shares_of(rig, "a").burning, 0, 0);
    assert_int_equal(pass(rig, 100), TIME_NEVER);
    assert_near(reached(rig, "a"), 0, 0);
    assert_near(spot_at(rig, "a", 0).scorch, 1, 0);
    accepted(rig, "{'cmd':'ignite','name':'a'}");
    pass(rig, 80);
    assert_news(rig, "a out, a caught, a spent");
    assert_json(state_of(rig), "objects.a.burnt", "1");
    assert_json(rig->reply, "objects.a.burning", "0");
}

static void a_snuffed_torch_lights_nothing_until_it_is_lit_again(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" TORCH("t", "[0,-0.1]") "}");
    assert_json(accepted(rig, "{'cmd':'ignite','name':'t'}"), "matched", "0");
    assert_json(accepted(rig, "{'cmd':'douse','name':'t','point':[1,1]}"), "matched", "0");
    assert_json(accepted(rig, "{'cmd':'douse','name':'t'}"), "matched", "1");
    pass(rig, 1);
    assert_near(pose_of(rig, 1).snuffed, 1, 0);
    accepted(rig, "{" STRIP("a", "'spread':0.01") "}");
    pass(rig, 1);
    assert_news(rig, "");
    accepted(rig, "{'cmd':'ignite','name':'t'}");
    pass(rig, 1);
    assert_near(pose_of(rig, 1).snuffed, 0, 0);
    assert_news(rig, "a caught");
}

static void every_kind_of_shape_can_be_lit(void **state) {
    Rig *rig = *state;
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(g_free);
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        g_ptr_array_add(shapes, g_strdup_printf("'%s'", shape_types[kind].name));
    }
    g_ptr_array_add(shapes, g_strdup("{'type':'image','frame':true,'depth':0.01}"));
    for (guint i = 0; i < shapes->len; i++) {
        accepted(rig, "{" SOLID("a", "%s", "'spread':0.01") ",'replace':true}",
                 (char *)shapes->pdata[i]);
        accepted(rig, "{'cmd':'ignite','name':'a'}");
        if (shares_of(rig, "a").burning <= 0) {
            fail_msg("%s does not burn", (char *)shapes->pdata[i]);
        }
    }
}

static void odd_shapes_burn_to_the_end(void **state G_GNUC_UNUSED) {
    assert_near(
        burnt_of("{'type':'line','from':[-1,-0.3,-0.1],'to':[1,0.2,0.13],'radius':0.001}", 0), 1,
        0);
    assert_near(burnt_of("{'type':'line','from':[-1,-1,-1],'to':[1,0.9,0.7],'radius':0.001}", 0), 1,
                0);
    assert_near(burnt_of("{'type':'path','radius':0.001}", 0), 1, 0);
    assert_near(burnt_of("{'type':'box','size':[0.001,0.001,0.001],'scale':0.001}", 0), 1, 0);
    assert_near(
        burnt_of("{'type':'box','size':[1,0.1,0.004],'position':[90,5],'rotation':[20,30,40]}", 0),
        1, 0);
    assert_near(burnt_of("{'type':'subtract','shapes':['sphere',{'type':'sphere','scale':2}]}", 0),
                0, 0);
}

static void many_burn_at_once_and_one_too_many_is_refused(void **state) {
    Rig *rig = *state;
    for (int i = 0; i < LIMIT_FLAMMABLE; i++) {
        accepted(rig, "{" STRIP("a%d", "'position':[0,%f]") "}", i, i * 0.1);
    }
    accepted(rig, "{'cmd':'spawn','effect':'solid','name':'stone'}");
    assert_json(accepted(rig, "{'cmd':'ignite','name':'*'}"), "matched", "128");
    pass(rig, 0.3);
    assert_int_equal(cJSON_GetArraySize(rig->events), LIMIT_FLAMMABLE);

    const uint64_t rev = scene_rev(rig->scene);
    refused(rig, "{" STRIP("more", "'spread':1") "}", ERROR_LIMIT, "", "at most 128 solids");
    refused(rig, "{'cmd':'set','name':'*','params':{'flammable':0.5}}", ERROR_LIMIT, "", "128");
    assert_int_equal(scene_rev(rig->scene), rev);
    assert_null(scene_find(rig->scene, "more"));
    assert_json(state_of(rig), "objects.a0.params.flammable", "1");
    assert_null(member(rig->reply, "objects.stone.burnt"));
    accepted(rig, "{" STRIP("a0", "'spread':1") ",'replace':true,'duration':1}");
}

static void a_full_log_can_still_be_put_out(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{" STRIP("b", "'position':[0,-1]") "}");
    for (int i = 1; i < LIMIT_BURN_MARKS; i++) {
        accepted(rig, "{'cmd':'ignite','name':'a'}");
    }
    refused(rig, "{'cmd':'ignite','name':'a'}", ERROR_LIMIT, "name", "spawn it anew");
    assert_json(accepted(rig, "{'cmd':'douse','name':'*'}"), "matched", "1");
    accepted(rig, "{'cmd':'ignite','name':'b'}");
    assert_json(accepted(rig, "{'cmd':'douse','name':'*'}"), "matched", "1");
    assert_near(shares_of(rig, "a").burning + shares_of(rig, "b").burning, 0, 0);
}

#define HISTORY(members) "{'cmd':'ignite','name':'a','history':{" members "}}"

static void bad_input_is_named(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{'cmd':'spawn','effect':'solid','name':'stone'}");
    accepted(rig, "{'cmd':'spawn','effect':'flame','name':'f','from':'letters','duration':1}");
    static const struct {
        const char *text;
        ErrorCode code;
        const char *path, *words;
    } cases[] = {
        {"{'cmd':'ignite','name':'stone'}", ERROR_BAD_VALUE, "name", "`flammable`"},
        {"{'cmd':'douse','name':'f'}", ERROR_BAD_VALUE, "name", "a solid or a torch"},
        {"{'cmd':'remove','name':'f','from':'left'}", ERROR_BAD_VALUE, "from", "letters"},
        {"{'cmd':'remove','name':'f','from':3}", ERROR_BAD_VALUE, "from", "a point"},
        {"{'cmd':'remove','name':'f','from':[1]}", ERROR_BAD_VALUE, "from", "from"},
        {"{'cmd':'remove','name':'f','from':[1,1e9]}", ERROR_OUT_OF_RANGE, "from", "100"},
        {"{'cmd':'ignite','name':'a','history':[]}", ERROR_BAD_VALUE, "history", "'marks'"},
        {HISTORY("'marks':[]"), ERROR_BAD_VALUE, "history", "'marks'"},
        {HISTORY("'marks':[3]"), ERROR_BAD_VALUE, "history.marks[0]", "an object"},
        {HISTORY("'marks':[['kind']]"), ERROR_BAD_VALUE, "history.marks[0]", "an object"},
        {HISTORY("'marks':[{}]"), ERROR_BAD_VALUE, "history.marks[0].kind", "ignite"},
        {HISTORY("'marks':[{'kind':'dowse'}]"), ERROR_BAD_VALUE, "history.marks[0].kind", "douse"},
        {HISTORY("'marks':[{'kind':'ignite','spred':1}]"), ERROR_UNKNOWN_FIELD,
         "history.marks[0].spred", "spread"},
        {HISTORY("'marks':[{'kind':'ignite','spread':0}]"), ERROR_OUT_OF_RANGE,
         "history.marks[0].spread", "spread"},
        {HISTORY("'marks':[{'kind':'ignite','at':1e30}]"), ERROR_OUT_OF_RANGE,
         "history.marks[0].at", "at"},
        {HISTORY("'marks':[{'kind':'ignite'}],'time':-1"), ERROR_OUT_OF_RANGE, "history.time",
         "time"},
        {HISTORY("'marks':[{'kind':'ignite'}],'tim':1"), ERROR_UNKNOWN_FIELD, "history.tim",
         "time"},
        {HISTORY("'marks':[{'kind':'ignite'}],'shape':7"), ERROR_BAD_VALUE, "history.shape",
         "shape"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refused(rig, cases[i].text, cases[i].code, cases[i].path, cases[i].words);
    }
}

static void add_extreme_mark(GString *text, GRand *random) {
    static const char *const kinds[] = {"ignite", "catch", "douse", "change"};
    static const char *const members[][3] = {{"at", "1", "3e9"},
                                             {"duration", "86400", "3e9"},
                                             {"radius", "0", "1000"},
                                             {"point", "[0.003125,0.0033333,0]", "[1e4,-1e4,1e4]"},
                                             {"spread", "1e-4", "1e9"},
                                             {"climb", "1", "1e9"},
                                             {"burn_time", "1e-3", "1e9"},
                                             {"ember_time", "1e-3", "1e9"},
                                             {"flame_height", "0", "1e9"},
                                             {"speed", "0", "1e9"},
                                             {"scale", "1e-3", "1e9"},
                                             {"rotation", "[0,90,0]", "[1e9,-1e9,1e9]"},
                                             {"wind", "[0,-0.83333333,0]", "[-1e9,1e9,1e9]"}};
    g_string_append_printf(text, ",{'kind':'%s'", kinds[g_rand_int_range(random, 0, 4)]);
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const int choice = g_rand_int_range(random, 0, 4);
        if (choice == 1 || choice == 2) {
            g_string_append_printf(text, ",'%s':%s", members[i][0], members[i][choice]);
        }
    }
    g_string_append(text, "}");
}

static void no_history_gives_a_number_out_of_range(void **state) {
    Rig *rig = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    accepted(rig, "{" STRIP("a", "'spread':1") "}");
    accepted(rig, "{" STRIP("b", "'position':[0,0.1]") "}");
    accepted(rig, "{" TORCH("t", "[5,0]") "}");
    for (int round = 0; round < 60; round++) {
        g_autoptr(GString) marks = g_string_new("{'kind':'ignite'}");
        for (int i = 0; i < 3; i++) {
            add_extreme_mark(marks, random);
        }
        accepted(rig, "{'cmd':'ignite','name':'%s','history':{'time':%s,'marks':[%s]}}",
                 round % 10 ? "a" : "*", (const char *[]){"0", "2", "3.1e9"}[round % 3],
                 marks->str);
        pass(rig, 0.06);
        g_autoptr(GArray) spots = spots_of(rig, "a");
        for (guint i = 0; i < spots->len; i++) {
            const BurnSpot spot = g_array_index(spots, BurnSpot, i);
            assert_near(spot.scorch, 0, 1);
            assert_near(spot.wear, 1, 1);
            assert_near(spot.flame + spot.heat + spot.steam, 1, 1.001);
        }
        assert_near(pose_of(rig, 3).snuffed, 0.5, 0.5);
    }
}

static void water_of_no_radius_and_of_no_hurry_is_cheap(void **state) {
    Rig *rig = *state;
    accepted(rig, "{" SOLID("a", "{'type':'box','size':[1,0.004,0.004]}", "'spread':1") "}");
    g_auto(Fuel) fuel = {0};
    fuel_follow(&fuel, object_of(rig, "a"), rig->now, true);
    accepted(rig,
             HISTORY("'time':1e6,'marks':[{'kind':'ignite','radius':2,'burn_time':1e9},"
                     "{'kind':'douse','at':1,'point':[%.9g,0]},{'kind':'douse','duration':86400}]"),
             fuel.bed->nodes[9].at.x);
    assert_true(fuel_approach(&fuel, object_of(rig, "a"), rig->now, &(Effort){.left = 20000}));
    assert_near(front_spot(fuel.front, 9).wear, 1e-9, 1e-10);
    assert_false(front_is_drying(fuel.front));
}

static void nothing_is_due_while_nothing_can_happen(void **state) {
    Rig *rig = *state;
    accepted(rig, "{'cmd':'batch','commands':[{" TORCH(
                      "t", "[0,1]") "},{'cmd':'move','name':'t',"
                                    "'path':[[0,1],[1,1],[1,2]],'duration':1,'loop':true}]}");
    assert_int_equal(pass(rig, 0), TIME_NEVER);
    Effort effort = {.left = 1};
    assert_int_equal(spread_advance(rig->control->spread, rig->now += TIME_SECOND, &effort),
                     TIME_NEVER);
    assert_int_equal(effort.left, 1);

    accepted(rig, "{" CORD "}");
    assert_true(pass(rig, 1) <= rig->now + BURN_TICK);
    accepted(rig, "{'cmd':'set','name':'t','params':{'position':[0,1]}}");
    assert_int_equal(pass(rig, 1), TIME_NEVER);
    accepted(rig, "{" LIGHT_CORD "}");
    assert_true(pass(rig, 1) <= rig->now + BURN_TICK);
    assert_int_equal(pass(rig, 10), TIME_NEVER);
    assert_news(rig, "cord caught, cord spent");
}

static void ticks_that_are_put_off_give_the_same_fire(void **state) {
    static const char steps[] = "{" CORD "},{" KEG "},{" LIGHT_CORD "}";
    Rig *rig = rig_with(*state, steps);
    g_autoptr(Rig) model = rig_with(burn_rig_new(), steps);
    pass(model, 8);
    rig->now = model->now;
    int calls = 0;
    for (Time due = 0; due <= rig->now; calls++) {
        due = spread_advance(rig->control->spread, rig->now, &(Effort){.left = 300});
    }
    assert_true(calls > 50 && reached(rig, "keg") > 0);
    assert_same_burns(rig, model);
    assert_news(rig, "cord caught, keg caught, cord spent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_follows_spread),
        BURN_TEST(it_climbs_faster_however_the_solid_is_turned),
        BURN_TEST(it_leans_with_its_own_wind_and_the_stages),
        BURN_TEST(it_is_ragged),
        cmocka_unit_test(a_change_of_conditions_leaves_the_past),
        cmocka_unit_test(within_a_shape_it_crosses_only_gaps_that_flames_reach),
        cmocka_unit_test(it_passes_to_what_flames_touch),
        BURN_TEST(a_fuse_runs_from_its_start_and_lights_what_is_at_its_end),
        cmocka_unit_test(burnt_never_falls_and_steps_make_no_difference),
        BURN_TEST(a_doused_spot_steams_and_catches_again_once_dry),
        BURN_TEST(all_goes_out_over_the_duration_and_can_be_lit_again),
        BURN_TEST(a_snuffed_torch_lights_nothing_until_it_is_lit_again),
        BURN_TEST(every_kind_of_shape_can_be_lit),
        cmocka_unit_test(odd_shapes_burn_to_the_end),
        BURN_TEST(many_burn_at_once_and_one_too_many_is_refused),
        BURN_TEST(a_full_log_can_still_be_put_out),
        BURN_TEST(bad_input_is_named),
        BURN_TEST(no_history_gives_a_number_out_of_range),
        BURN_TEST(water_of_no_radius_and_of_no_hurry_is_cheap),
        BURN_TEST(nothing_is_due_while_nothing_can_happen),
        BURN_TEST(ticks_that_are_put_off_give_the_same_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
