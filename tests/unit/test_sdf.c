/* The geometry of shapes: where they are, how true their distances are, and how they mix. */
#include "render/shapes/blend.h"
#include "sdf/csg.h"
#include "sdf/metaballs.h"
#include "shape_rig.h"

#define BALL_AT(x) "{'type':'sphere','radius':0.3,'position':[" #x ",0]}"
#define PAIR(type, smooth)                                                                         \
    "{'type':'" type "','smooth':" #smooth ",'shapes':[" BALL_AT(-0.2) "," BALL_AT(0.2) "]}"
#define DOT "{'type':'sphere','radius':0.05}"

static void each_holds_the_points_that_it_should(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *json;
        double in[2][2], out[2][2];
    } cases[] = {
        {"{'type':'line','from':[0,0],'to':[1,1]}",
         {{0, 0}, {0.9, 0.93}},
         {{0.5, 0.6}, {-0.1, -0.1}}},
        {"{'type':'path','points':[[0,0],[1,0],[1,1]]}",
         {{0.5, 0.03}, {1, 1}},
         {{0.5, 0.05}, {0.5, 0.5}}},
        {"{'type':'path','points':[[0,0],[1,0],[1,1]],'closed':true}",
         {{0.5, 0.5}, {1, 0.5}},
         {{0.7, 0.3}, {0, 1}}},
        {"{'type':'path','points':[[[0,0],[1,0]],[[0,1]]]}",
         {{0.5, 0}, {0, 1}},
         {{0.5, 0.5}, {0, 0.5}}},
        {"{'type':'path','points':[[0,0,-1],[0,0,1],[1,0,1]]}",
         {{0, 0}, {0.02, 0}},
         {{0.5, 0}, {0, 0.1}}},
        {"'ring'", {{0.53, 0}, {0, -0.47}}, {{0.45, 0}, {0, 0.55}}},
        {"'star'", {{0, 0.45}, {0.26, -0.36}}, {{0, -0.25}, {0.2, 0.3}}},
        {"'heart'", {{0.22, 0.38}, {0, -0.37}}, {{0, 0.35}, {0.2, -0.35}}},
        {PAIR("union", 0), {{-0.48, 0}, {0.48, 0}}, {{0, 0.25}, {0.52, 0}}},
        {PAIR("union", 0.2), {{0, 0.26}, {0.48, 0}}, {{0, 0.32}, {0.52, 0}}},
        {PAIR("subtract", 0), {{-0.45, 0}, {-0.12, 0}}, {{-0.08, 0}, {0.4, 0}}},
        {PAIR("intersect", 0), {{0.08, 0}, {0, 0.2}}, {{0.12, 0}, {-0.3, 0}}},
        {PAIR("intersect", 0.2), {{0.05, 0}, {0, 0.1}}, {{0, 0.2}, {-0.3, 0}}},
        {"{'type':'outline','shape':" BALL_AT(1) "}", {{1.31, 0}, {1, -0.29}}, {{1, 0}, {1.34, 0}}},
        {"{'type':'repeat','count':2,'spacing':1,'shape':" DOT "}",
         {{-0.5, 0}, {0.54, 0}},
         {{0, 0}, {0.56, 0}}},
        {"{'type':'repeat','layout':'grid','count':3,'rows':2,'shape':" DOT "}",
         {{-0.5, 0.25}, {0, -0.25}},
         {{0, 0}, {1, 0.25}}},
        {"{'type':'repeat','layout':'ring','count':4,'turn':true,'shape':{'type':'line','from':[0,"
         "0],'to':[0,0.3]}}",
         {{0, 0.85}, {0.85, 0}},
         {{0, 0}, {0.6, 0.25}}},
        {"{'type':'union','position':[1,0],'rotation':90,'scale':2,'shapes':[" BALL_AT(0.5) "]}",
         {{1, 1.55}, {1.55, 1}},
         {{2, 0}, {1, 0.35}}},
        {"{'type':'teddy','size':2}", {{0.42, 0.85}, {-0.42, 0.85}}, {{0, 0.9}, {0.55, 0.3}}},
        {"{'type':'car','size':2}", {{0.9, -0.1}, {-0.6, -0.24}}, {{0, 0.22}, {0, -0.36}}},
        {"{'type':'candle','size':2}", {{0, 0.88}, {0.4, -0.97}}, {{0.1, 0.9}, {0.3, 0}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Sdf sdf = sdf_of(shape_of("%s", cases[i].json), TEST_BUDGET);
        for (int k = 0; k < 2; k++) {
            if (!holds(&sdf, cases[i].in[k][0], cases[i].in[k][1]) ||
                holds(&sdf, cases[i].out[k][0], cases[i].out[k][1])) {
                fail_msg("%s, at its points %d", cases[i].json, k);
            }
        }
    }
}

static vec3s point_in(GRand *random, Box box) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)g_rand_double_range(random, box.low.raw[axis], box.high.raw[axis]);
    }
    return point;
}

static void a_traced_edge_is_true_and_smooth(void **state G_GNUC_UNUSED) {
    const Sdf sdf = sdf_of(shape_of("'ring'"), TEST_BUDGET);
    const double texel = sdf.primitive.grid->texel.x;
    for (int step = 0; step < 720; step++) {
        for (int out = 0; out < 4; out++) {
            const float radius = 0.54f + 0.1f * (float)out;
            const vec3s point = {{radius * cosf(glm_rad((float)step / 2)),
                                  radius * sinf(glm_rad((float)step / 2)), 0}};
            const double error = sdf_distance(&sdf, point) - (radius - 0.54);
            assert_true(error < 0.15 * texel);
            assert_true(error > (out == 0 ? -0.15 * texel : -0.3 * (radius - 0.54)));
        }
    }
}

static char *random_tree(GRand *random, int depth) {
    static const char *const leaves[] = {"sphere", "box", "cone", "torus", "cylinder", "line"};
    static const char *const groups[] = {"union", "union", "subtract", "intersect"};
    GString *json = g_string_new(NULL);
    g_string_printf(
        json, "{'type':'%s','rotation':[%d,%d,0],'position':[%f,%f]",
        depth > 0 ? groups[g_rand_int_range(random, 0, 4)] : leaves[g_rand_int_range(random, 0, 6)],
        g_rand_int_range(random, 0, 90), g_rand_int_range(random, 0, 90),
        g_rand_double_range(random, -0.15, 0.15), g_rand_double_range(random, -0.15, 0.15));
    for (int i = 0; i < 3 && depth > 0; i++) {
        g_autofree char *child = random_tree(random, depth - 1);
        g_string_append_printf(json, i == 0 ? ",'smooth':0.05,'shapes':[%s" : ",%s", child);
    }
    return g_string_free(g_string_append(json, depth > 0 ? "]}" : "}"), FALSE);
}

/* Pruning and filling blocks from their corners must not change the answer. */
static void samples_match_the_whole_tree(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int compared = 0;
    for (int round = 0; round < 12; round++) {
        g_autofree char *json = random_tree(random, 3);
        const Shape *shape = shape_of("%s", json);
        g_auto(Csg) csg = csg_new(shape, false, NULL);
        g_autoptr(SdfGrid) grid = bake(shape, TEST_BUDGET, &(Error){0});
        for (int i = 0; i < 2000 && grid->inked; i++, compared++) {
            const vec3s point = point_in(random, csg.box);
            const float exact = csg_distance((Primitive *)csg.primitives->data,
                                             (CsgStep *)csg.steps->data, csg.steps->len, point);
            const bool near = fabsf(exact) < 2 * grid->texel.x;
            assert_near(sdf_grid_distance(grid, glms_vec3_sub(point, grid->centre)), exact,
                        (near ? 0.9 : 2.6) * grid->texel.x);
        }
    }
    assert_true(compared > 10000);
}

static void every_kind_is_sound_and_mixes_with_every_other(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Sdf sdfs[SHAPE_STILL_KINDS];
    for (int kind = 0; kind < SHAPE_STILL_KINDS; kind++) {
        const Sdf *sdf = &sdfs[kind];
        sdfs[kind] = sdf_of(shape_of("'%s'", shape_types[kind].name), TEST_BUDGET);
        assert_true(!sdf->blank && sdf->core > 0 && sdf->gauge > sdf->core);
        for (int i = 0; i < 2000; i++) { /* a step by the distance never lands deep inside */
            const vec3s from = point_in(random, box_grow(sdf->box, 0.3f));
            const vec3s way =
                glms_vec3_normalize(glms_vec3_sub(sdf_anchor(sdf, i % SDF_ANCHORS), from));
            const float step = sdf_distance(sdf, from);
            assert_true(step < 0 || sdf_distance(sdf, glms_vec3_muladds(way, step, from)) > -0.015);
        }
    }
    for (int pair = 0; pair < SHAPE_STILL_KINDS * SHAPE_STILL_KINDS; pair++) {
        BlendTarget targets[2] = {{sdfs[pair / SHAPE_STILL_KINDS], .weight = 0.4f},
                                  {sdfs[pair % SHAPE_STILL_KINDS], .weight = 0.6f}};
        const SdfBlend blend = blend_of(targets, 2);
        const float swell = blend_swell(&blend);
        int inside = 0;
        for (int i = 0; i < 1000; i++) {
            const vec3s point = point_in(random, blend.box);
            float distance = -swell;
            for (const BlendTarget *target = targets; target < targets + 2; target++) {
                distance += target->gain *
                            sdf_distance(&target->sdf,
                                         glms_vec3_muladd(point, target->squeeze, target->shift));
            }
            inside += distance < 0;
        }
        if (inside < 30) {
            fail_msg("%s to %s: %d", shape_types[pair / SHAPE_STILL_KINDS].name,
                     shape_types[pair % SHAPE_STILL_KINDS].name, inside);
        }
    }
}

static void flat_shapes_stay_flat_and_fine(void **state G_GNUC_UNUSED) {
    static const char *const shapes[] = {
        "{'type':'outline','shape':'text'}",
        "{'type':'repeat','count':2,'spacing':2,'shape':'text'}",
        "{'type':'union','shapes':['text',{'type':'text','position':[0,0.7],'rotation':10}]}"};
    const TexelBudget ample = {1 << 20, 8192, 512};
    const Sdf word = sdf_of(shape_of("'text'"), ample);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const SdfGrid *grid = sdf_of(shape_of("%s", shapes[i]), ample).primitive.grid;
        assert_int_equal(grid->size[2], 1);
        assert_true(grid->texel.x <
                    1.01 * word.primitive.grid->texel.x * word.primitive.transform.scale);
    }
}

static void metaballs_move_within_their_box(void **state G_GNUC_UNUSED) {
    const Shape *shape = shape_of("{'type':'repeat','count':2,'spacing':3,'shape':'metaballs'}");
    assert_int_equal(metaballs_moving(shape), 12);
    vec4s first[12];
    const Box box = metaballs_pose(shape, &TRANSFORM_IDENTITY, 3e7, 1, first);
    assert_true(fabsf(first[6].y - first[0].y) > 0.01f);
    for (int step = 1; step < 200; step++) {
        vec4s balls[12];
        metaballs_pose(shape, &TRANSFORM_IDENTITY, 3e7 + 0.02 * step * step, 1, balls);
        for (int i = 0; i < 12; i++) {
            const Box both =
                box_union(box, box_about(glms_vec3(balls[i]), glms_vec3_broadcast(balls[i].w)));
            assert_true(glms_vec3_eqv(box_size(both), box_size(box)));
            const float moved = glms_vec4_distance(balls[i], first[i]);
            assert_true(moved > 0 && (step > 1 || moved < 0.02f));
        }
    }
    assert_false(
        sdf_of(shape_of("{'type':'repeat','count':20,'shape':'metaballs'}"), TEST_BUDGET).blank);
}

static void odd_shapes_are_blank_or_finite(void **state G_GNUC_UNUSED) {
    const TexelBudget least = {1 << 9, 8192, 512};
    assert_true(
        sdf_of(shape_of("{'type':'intersect','shapes':[" BALL_AT(-1) "," BALL_AT(1) "]}"), least)
            .blank);
    assert_true(sdf_of(shape_of("{'type':'subtract','shapes':[" DOT ",'sphere']}"), least).blank);
    static const char *const shapes[] = {
        "{'type':'path','points':[[-100,-100],[100,100]],'radius':0.001}",
        "{'type':'union','shapes':[{'type':'box','scale':0.001,'position':[99,99,99]},'cone']}",
        "{'type':'outline','thickness':2,'shape':'sphere'}",
        "{'type':'outline','thickness':0.001,'shape':{'type':'box','scale':100}}",
        "{'type':'ring','radius':100,'thickness':0.001}",
        "{'type':'ring','radius':0.001,'thickness':100}",
        "{'type':'text','width':0.001,'size':100}",
        "{'type':'line','from':[1,1],'to':[1,1]}"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(shapes); i++) {
        const Sdf sdf = sdf_of(shape_of("%s", shapes[i / 2]), i % 2 ? least : TEST_BUDGET);
        if (sdf.blank || !isfinite(sdf.core + sdf.gauge + sdf_distance(&sdf, GLMS_VEC3_ONE))) {
            fail_msg("%s, try %zu", shapes[i / 2], i % 2);
        }
    }
    for (int kind = 0; kind < SHAPE_STILL_KINDS; kind++) {
        if (sdf_of(shape_of("'%s'", shape_types[kind].name), least).blank) {
            fail_msg("%s is lost in a crowd", shape_types[kind].name);
        }
    }
}

static void lines_know_how_far_apart_they_are(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *json;
        double least, most;
    } cases[] = {
        {"{'type':'path','radius':0.05,'points':[[[0,0],[1,0]],[[0,0.4],[1,0.4]]]}", 0.28, 0.32},
        {"{'type':'path','radius':0.05,'points':[[[0,0],[0,1]],[[0.2,0],[0.2,1]]]}", 0.08, 0.12},
        {"{'type':'path','radius':0.05,'points':[[0,0],[1,0]]}", 1.05, 1.15},
        /* A quarter of a circle's chords are under 0.66 of its diameter. */
        {"{'type':'ring','radius':0.55,'thickness':0.1}", 0.63, 0.69},
        {"{'type':'ring','radius':0.55,'thickness':0.1,'scale':2}", 1.26, 1.38},
        {"{'type':'union','shapes':[{'type':'ring','position':[-1,0]},'ring']}", 0.4, 0.7},
        {"{'type':'union','shapes':['ring',{'type':'text','size':0.15}]}", 0.01, 0.1},
        {"{'type':'outline','thickness':0.02,'shape':{'type':'text','size':0.3}}", 0.01, 0.08},
        {"{'type':'text','text':'O','size':2}", 0, 0},
        {"'torus'", 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Sdf sdf = sdf_of(shape_of("%s", cases[i].json), TEST_BUDGET);
        const double spacing = sdf_spacing(&sdf);
        if (!(spacing >= cases[i].least && spacing <= cases[i].most)) {
            fail_msg("%s: %g", cases[i].json, spacing);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_holds_the_points_that_it_should),
        cmocka_unit_test(a_traced_edge_is_true_and_smooth),
        cmocka_unit_test(samples_match_the_whole_tree),
        cmocka_unit_test(every_kind_is_sound_and_mixes_with_every_other),
        cmocka_unit_test(flat_shapes_stay_flat_and_fine),
        cmocka_unit_test(metaballs_move_within_their_box),
        cmocka_unit_test(lines_know_how_far_apart_they_are),
        cmocka_unit_test(odd_shapes_are_blank_or_finite),
    };
    return cmocka_run_group_tests(tests, shape_rig_open, shape_rig_close);
}
