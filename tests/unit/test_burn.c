/* How a front crosses a solid, passes to others and is put out. */
#include "burn_rig.h"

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

static void a_title_of_any_material_burns_from_end_to_end(void **state G_GNUC_UNUSED) {
    static const char *const materials[] = {"wood", "paper", "cloth"};
    for (size_t i = 0; i < G_N_ELEMENTS(materials); i++) {
        g_autoptr(Rig) rig = burn_rig_new();
        accepted(rig,
                 "{'cmd':'spawn','effect':'solid','preset':'%s','name':'a',"
                 "'shape':{'type':'text','text':'FILM IT','size':0.5,'depth':0.1}}",
                 materials[i]);
        accepted(rig, "{" IGNITE("a", "[-2,-1]") "}");
        pass(rig, 200);
        assert_near(shares_of(rig, "a").burnt, 1, 0);
    }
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

static void assert_spots_come_alike_in_runs(const Fuel *fuel) {
    for (int first = 0; first < fuel->bed->count; first += BURN_SPOTS_MAX) {
        const int count = MIN(fuel->bed->count - first, BURN_SPOTS_MAX);
        BurnSpots run;
        front_spots(fuel->front, first, count, &run);
        for (int i = 0; i < count; i++) {
            const BurnSpot spot = front_spot(fuel->front, first + i);
            assert_true(spot.scorch == run.scorch[i] && spot.wear == run.wear[i]);
            assert_true(spot.flame == run.flame[i] && spot.heat == run.heat[i]);
            assert_true(spot.steam == run.steam[i]);
            assert_true(spot.flame == 0 || front_flamed_at(fuel->front, first + i, fuel->time));
        }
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
            assert_spots_come_alike_in_runs(&fuel);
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
    for (int kind = 0; kind < SHAPE_STILL_KINDS; kind++) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_follows_spread),
        BURN_TEST(it_climbs_faster_however_the_solid_is_turned),
        BURN_TEST(it_leans_with_its_own_wind_and_the_stages),
        BURN_TEST(it_is_ragged),
        cmocka_unit_test(a_change_of_conditions_leaves_the_past),
        cmocka_unit_test(within_a_shape_it_crosses_only_gaps_that_flames_reach),
        cmocka_unit_test(a_title_of_any_material_burns_from_end_to_end),
        cmocka_unit_test(it_passes_to_what_flames_touch),
        BURN_TEST(a_fuse_runs_from_its_start_and_lights_what_is_at_its_end),
        cmocka_unit_test(burnt_never_falls_and_steps_make_no_difference),
        BURN_TEST(a_doused_spot_steams_and_catches_again_once_dry),
        BURN_TEST(all_goes_out_over_the_duration_and_can_be_lit_again),
        BURN_TEST(a_snuffed_torch_lights_nothing_until_it_is_lit_again),
        BURN_TEST(every_kind_of_shape_can_be_lit),
        cmocka_unit_test(odd_shapes_burn_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
