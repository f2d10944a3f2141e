/* Morphs: never empty, and never a jump. The flames are frozen, so only the morph moves them. */
#include "fixture.h"

static void start_from(const char *shape) {
    fixture_stage(96, 54, QUALITY_HIGH);
    set("stage", "'bloom':0");
    spawn("flame", "a", shape, "'speed':0,'position':[0,-0.2]");
}

static void morph_to(const char *shape, double seconds) {
    say("{'cmd':'morph','name':'a','shape':%s,'duration':%f,'ease':'linear'}", shape, seconds);
}

static double lit_area(double seconds) {
    return survey(draw_frame(seconds), EVERYWHERE).area;
}

static void assert_never_thin(const char *from, const char *to, int steps) {
    start_from(from);
    const double first = lit_area(0);
    morph_to(to, 1);
    double least = INFINITY;
    for (int step = 1; step < steps; step++) {
        least = fmin(least, lit_area(1.0 / steps));
    }
    assert_above(least, 0.5 * fmin(first, lit_area(1)));
}

/* unit.sdf tries every pair; this follows each kind into one other, as far as the picture. */
static void no_kind_leaves_a_gap(void **state G_GNUC_UNUSED) {
    for (int kind = 0; kind < SHAPE_STILL_KINDS; kind++) {
        g_autofree char *first = g_strdup_printf("'%s'", shape_types[kind].name);
        g_autofree char *second =
            g_strdup_printf("'%s'", shape_types[(kind + 1) % SHAPE_STILL_KINDS].name);
        assert_never_thin(first, second, 3);
    }
}

static void shapes_that_do_not_overlap_leave_no_gap(void **state G_GNUC_UNUSED) {
    static const char *const pairs[][2] = {
        {"{'type':'torus','radius':0.7,'thickness':0.1}", BALL(0.08)},
        {WORD("I     I", 0.5), BALL(0.2)},
        {WORD("I     I", 0.5), WORD("-", 0.5)},
        {WORD("I     I", 0.5), "'torus'"},
        {WORD("/", 0.8), WORD("\\\\", 0.8)},
        {BLOCK(2.5, 0.1, 0.1), BLOCK(0.1, 1.2, 0.1)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        assert_never_thin(pairs[i][0], pairs[i][1], 10);
    }
}

static void an_interrupted_morph_does_not_jump(void **state G_GNUC_UNUSED) {
    static const char *const shapes[] = {
        BALL(0.3), "'torus'",   WORD("HI", 0.6), "'cone'",     "'box'",
        BALL(0.1), "'capsule'", "'text'",        "'cylinder'", WORD("O", 0.7),
    };
    start_from("'text'");
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const Picture *before = draw_frame(0.4);
        morph_to(shapes[i], 1);
        assert_below(difference(before, draw_frame(0.0001)), 0.04);
    }
    const Picture *almost = draw_frame(0.9998);
    assert_below(difference(almost, draw_frame(0.1)), 0.04);
}

static void a_morph_to_blank_text_shrinks_away(void **state G_GNUC_UNUSED) {
    start_from(BALL(0.4));
    const double whole = lit_area(0);
    morph_to(INKLESS, 1);
    assert_between(lit_area(0.05) / whole, 0.7, 1.05);
    assert_between(lit_area(0.45) / whole, 0.1, 0.5);
    assert_black(draw_frame(0.5));
}

static void a_word_stays_until_the_next_is_made(void **state G_GNUC_UNUSED) {
    start_from(WORD("10", 0.6));
    const Picture *old = draw_frame(0);
    morph_to(WORD("9", 0.6), 0);
    bool complete = true;
    assert_near(difference(draw_live(0.01, &complete), old), 0, 0);
    assert_false(complete);
    assert_above(difference(draw_frame(0), old), 0.2);
}

static void a_word_that_is_made_late_catches_up(void **state G_GNUC_UNUSED) {
    start_from(BALL(0.3));
    morph_to(WORD("LATE", 0.6), 1);
    bool complete = true;
    const Picture *waiting = draw_live(0, &complete);
    assert_false(complete);
    assert_below(difference(draw_frame(0.3), waiting), 0.04);
    const Picture *caught_up = draw_frame(0.4);

    start_from(BALL(0.3));
    morph_to(WORD("LATE", 0.6), 1);
    assert_above(difference(draw_frame(0.3), waiting), 0.2);
    assert_near(difference(draw_frame(0.4), caught_up), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_kind_leaves_a_gap),
        cmocka_unit_test(shapes_that_do_not_overlap_leave_no_gap),
        cmocka_unit_test(an_interrupted_morph_does_not_jump),
        cmocka_unit_test(a_morph_to_blank_text_shrinks_away),
        cmocka_unit_test(a_word_stays_until_the_next_is_made),
        cmocka_unit_test(a_word_that_is_made_late_catches_up),
    };
    return fixture_run(tests);
}
