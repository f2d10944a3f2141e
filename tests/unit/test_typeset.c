/* Text: scripts, lines, fitting, uploaded fonts, and what the reply says is missing. */
#include "shape_rig.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

static Sdf word(const char *text, const char *fields) {
    return sdf_of(shape_of("{'type':'text','text':'%s',%s}", text, fields), TEST_BUDGET);
}

static vec3s size_of(const char *text, const char *fields) {
    return box_size(word(text, fields).box);
}

#define PLAIN "'font':'DejaVu Sans'"

static void letters_are_shaped(void **state G_GNUC_UNUSED) {
    assert_near(size_of("H", PLAIN).y, 0.5, 0.01);
    assert_near(size_of("E\\u0301", PLAIN).y, size_of("É", PLAIN).y, 0.01);
    assert_true(size_of("É", PLAIN).y > 0.58);
    /* Joined Arabic is far shorter than its letters kept apart, and it starts at the right. */
    assert_true(size_of("ببب", PLAIN).x < 0.7 * size_of("ب\\u200cب\\u200cب", PLAIN).x);
    const Sdf alef_first = word("اب", PLAIN);
    assert_true(holds(&alef_first, alef_first.box.high.x - 0.03, alef_first.box.high.y - 0.03));
}

static void lines_are_aligned_and_spaced(void **state G_GNUC_UNUSED) {
    static const char *const aligns[] = {"left", "center", "right"};
    static const char *const texts[] = {"I\\nHHHHHH", "ا\\nببببببببببببب"};
    for (int i = 0; i < 6; i++) {
        g_autofree char *fields = g_strdup_printf(PLAIN ",'align':'%s'", aligns[i % 3]);
        const Sdf sdf = word(texts[i / 3], fields);
        float x = sdf.box.low.x;
        while (x < sdf.box.high.x && !holds(&sdf, x, sdf.box.high.y - 0.1)) {
            x += 0.01f;
        }
        assert_near(x / sdf.box.high.x, i % 3 - 1, 0.15);
    }
    const double pitch = size_of("H\\nH", PLAIN).y - 0.5;
    assert_near(size_of("H\\r\\nH", PLAIN).y - 0.5, pitch, 0.02);
    assert_near(size_of("H\\nH", PLAIN ",'line_spacing':2").y - 0.5, 2 * pitch, 0.04);
}

static void weight_overrides_the_font(void **state G_GNUC_UNUSED) {
    assert_true(word("I", PLAIN ",'weight':700").core > 1.4 * word("I", PLAIN).core);
    assert_near(word("I", "'font':'DejaVu Sans Bold','weight':400").core, word("I", PLAIN).core,
                1e-3);
}

static void a_font_carries_no_features(void **state G_GNUC_UNUSED) {
    assert_near(size_of("H", "'font':'#ff8000'").y, 0.5, 0.01);
    assert_near(size_of("ffi", "'font':'Sans #-liga'").x, size_of("ffi", "'font':'Sans'").x, 1e-4);
}

static void long_text_keeps_to_its_width(void **state G_GNUC_UNUSED) {
    const vec3s wrapped = size_of("HE HE HE HE", "'width':1.2");
    assert_true(wrapped.x < 1.21 && wrapped.y > 2.5);
    const vec3s shrunk = size_of("HE HE HE HE", "'width':1.2,'fit':'shrink'");
    assert_near(shrunk.x, 1.2, 0.02);
    assert_true(shrunk.y < 0.2);
    assert_near(size_of("HHHHHHHH", "'width':1.2").x, 1.2, 0.02);
    assert_near(size_of("H", "'width':1.2,'fit':'shrink'").y, 0.5, 0.01);
}

/* An installed font with "Hearth" for "DejaVu" in its names, both in ASCII and in UTF-16; and with
 * "Lone" for "Mono", or a like face would stand in for it when it is missing. */
static GBytes *renamed_font(const char *family) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)family);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(NULL, wanted, &(FcResult){0});
    FcChar8 *path = NULL;
    FcPatternGetString(found, FC_FILE, 0, &path);
    char *data = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents((char *)path, &data, &size, NULL));
    FcPatternDestroy(wanted);
    FcPatternDestroy(found);
    for (size_t at = 0; at + 11 < size; at++) {
        if (memcmp(data + at, "DejaVu", 6) == 0) {
            memcpy(data + at, "Hearth", 6);
        } else if (memcmp(data + at, "D\0e\0j\0a\0V\0u", 11) == 0) {
            memcpy(data + at, "H\0e\0a\0r\0t\0h", 11);
        } else if (memcmp(data + at, "Mono", 4) == 0) {
            memcpy(data + at, "Lone", 4);
        } else if (memcmp(data + at, "M\0o\0n\0o", 7) == 0) {
            memcpy(data + at, "L\0o\0n\0e", 7);
        }
    }
    return g_bytes_new_take(data, size);
}

static void uploaded_fonts_go_by_asset_or_family(void **state G_GNUC_UNUSED) {
    const double mono = size_of("iiii", "'font':'DejaVu Sans Mono'").x;
    const double serif = size_of("iiii", "'font':'DejaVu Serif'").x;
    assert_true(size_of("iiii", "'font':'Hearth Sans Lone'").x < 0.7 * mono);
    put_asset("brand.ttf", renamed_font("DejaVu Sans Mono"));
    assert_near(size_of("iiii", "'font':'Hearth Sans Lone'").x, mono, 0.01);
    const Shape *before = shape_of("{'type':'text','text':'iiii','font':'brand.ttf'}");

    for (int round = 0; round < 2; round++) { /* a replaced font is not mistaken for the old */
        put_asset("brand.ttf", renamed_font("DejaVu Serif"));
        assert_near(size_of("iiii", "'font':'brand.ttf'").x, serif, 0.01);
        assert_near(box_size(sdf_of(before, TEST_BUDGET).box).x, mono, 0.01);
    }
}

static void the_reply_names_what_is_missing(void **state) {
    static const char spawn[] = "{'cmd':'spawn','effect':'ember','shape':%s}";
    Rig *rig = *state;
    assert_null(member(accepted(rig, spawn, "{'type':'text','text':'Éß ب\\u200d\\n\\u00a0Ж'}"),
                       "missing_glyphs"));
    assert_null(
        member(accepted(rig, spawn, "{'type':'text','font':'Serif Italic'}"), "missing_fonts"));
    assert_json(accepted(rig, spawn, "{'type':'text','font':'Nonesuch Bold'}"), "missing_fonts",
                "['Nonesuch Bold']");
    /* Neither code point has been given to any character. */
    accepted(rig,
             "{'cmd':'batch','commands':[{'cmd':'spawn','effect':'ember','shape':{'type':'outline',"
             "'shape':{'type':'text','text':'A\\u0378B\\u0378\\ud900\\udc00'}}}]}");
    assert_json(rig->reply, "missing_glyphs", "['\\u0378','\\ud900\\udc00']");
    assert_non_null(member(rig->reply, "rev"));
}

static void assert_same_size(vec3s size, vec3s expected) {
    assert_near(size.x, expected.x, 1e-3);
    assert_near(size.y, expected.y, 1e-3);
}

static void what_is_pasted_along_with_a_word_does_not_burn(void **state) {
    static const char *const pasted[] = {"ONE\\r\\n",  "\\n\\nONE",         "ONE\\n \\n\\u200b",
                                         "O\\u0007NE", "ON\\u001bE\\u007f", "\\ufffcONE\\u0085",
                                         "ONE\\u2029", "O\\u009cNE"};
    const Box plain = word("ONE", PLAIN).box;
    for (size_t i = 0; i < G_N_ELEMENTS(pasted); i++) {
        const Box box = word(pasted[i], PLAIN).box;
        assert_same_size(box.low, plain.low);
        assert_same_size(box.high, plain.high);
    }
    assert_same_size(size_of("H\\u000bH", PLAIN), size_of("H\\nH", PLAIN));
    assert_true(size_of("H\\n\\nH", PLAIN).y > size_of("H\\nH", PLAIN).y + 0.5);

    static const char spawn[] =
        "{'cmd':'spawn','effect':'ember','shape':{'type':'text','text':'%s'}}";
    assert_null(member(accepted(*state, spawn, "ONE\\r\\n"), "warnings"));
    const cJSON *reply = accepted(*state, spawn, "O\\u001bNE");
    assert_non_null(strstr(member(reply, "warnings.0.message")->valuestring, "U+001B"));
    assert_json(reply, "warnings.0.path", "'shape'");
}

/* Whether the foot of an I is much wider than its stem. */
static bool has_serifs(const char *font) {
    g_autofree char *fields = g_strdup_printf("'font':'%s'", font);
    const Sdf sdf = word("I", fields);
    return !holds(&sdf, 0.75 * sdf.box.high.x, 0);
}

static void a_missing_font_gets_one_of_its_kind(void **state G_GNUC_UNUSED) {
    static const char *const serifs[] = {
        "Times New Roman", "Times New Roman,", "Times New Roman Bold", "Nonesuch Roman",
        "Nonesuch Slab",   "Playfair Display", "TimesNewRomanPSMT",    "DejaVu Serif Roman"};
    for (size_t i = 0; i < G_N_ELEMENTS(serifs); i++) {
        if (!has_serifs(serifs[i])) {
            fail_msg("%s", serifs[i]);
        }
    }
    assert_false(has_serifs("Nonesuch") || has_serifs("Nonesuch Sans Serif") ||
                 has_serifs("DejaVu Sans Roman") || has_serifs("Century Gothic"));
    assert_true(word("I", "'font':'Times New Roman Bold'").core >
                1.3 * word("I", "'font':'Times New Roman'").core);
    assert_same_size(size_of("iiii", "'font':'Nonesuch Code'"),
                     size_of("iiii", "'font':'Monospace'"));
}

static int crossings(const Sdf *sdf, double y) {
    int count = 0;
    for (int step = -110; step < 110; step++) {
        count += holds(sdf, sdf->box.high.x * step / 100, y) !=
                 holds(sdf, sdf->box.high.x * (step + 1) / 100, y);
    }
    return count;
}

static void colour_emoji_keep_their_faces(void **state G_GNUC_UNUSED) {
    const Sdf grin = word("😀", PLAIN);
    assert_int_equal(crossings(&grin, 0.2 * grin.box.high.y), 6); /* two eyes */
    assert_true(holds(&grin, 0, 0) && !holds(&grin, 0.3 * grin.box.high.x, 0.4 * grin.box.low.y));
    const Sdf pumpkin = word("🎃", PLAIN); /* which only the colour font has */
    assert_int_equal(crossings(&pumpkin, 0.08 * pumpkin.box.low.y), 6);
    assert_true(size_of("H🎃H", PLAIN).x > box_size(pumpkin.box).x + 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_are_shaped),
        cmocka_unit_test(lines_are_aligned_and_spaced),
        cmocka_unit_test(weight_overrides_the_font),
        cmocka_unit_test(a_font_carries_no_features),
        cmocka_unit_test(long_text_keeps_to_its_width),
        cmocka_unit_test(uploaded_fonts_go_by_asset_or_family),
        RIG_TEST(what_is_pasted_along_with_a_word_does_not_burn),
        cmocka_unit_test(a_missing_font_gets_one_of_its_kind),
        cmocka_unit_test(colour_emoji_keep_their_faces),
        RIG_TEST(the_reply_names_what_is_missing),
    };
    return cmocka_run_group_tests(tests, shape_rig_open, shape_rig_close);
}
