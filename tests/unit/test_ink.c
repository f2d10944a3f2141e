/* What burns of logos as drawing programs save them. Points are on a page of 180 by 100. */
#include "media/ink.h"
#include "media/media.h"
#include "media/picture_review.h"
#include "shape_rig.h"

#include <string.h>

#define F_PATH(paint) "<path d='M20 10h60v20H42v14h30v18H42v28H20z' " paint "/>"
#define DISC(paint) "<circle cx='130' cy='50' r='32' " paint "/>"
#define PAPER "<rect width='180' height='100' fill='#fff'/>"

/* The body of an SVG, a whole one, or else the name of a file. */
static GBytes *file_of(const char *source) {
    char *text = NULL;
    size_t size = 0;
    if (*source == '<') {
        text = strstr(source, "<svg")
                   ? g_strdup(source)
                   : g_strdup_printf(
                         "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 180 100'>%s</svg>",
                         source);
        size = strlen(text);
    } else {
        g_autofree char *path = g_build_filename(LOGOS, source, NULL);
        assert_true(g_file_get_contents(path, &text, &size, NULL));
    }
    return g_bytes_new_take(text, size);
}

static Bitmap *picture_at(const char *source, int side) {
    g_autoptr(GBytes) file = file_of(source);
    Error error;
    Bitmap *bitmap = media_decode(file, side, &error);
    if (!bitmap) {
        fail_msg("%.80s: %s", source, error.message);
    }
    return bitmap;
}

/* At half a logo's size, to be quick. */
static Bitmap *picture_of(const char *source) {
    return picture_at(source, INK_SIDE / 2);
}

static bool burns_at(const Ink *ink, double x, double y) {
    const int column = (int)(x * ink->picture_width / 180) - ink->left;
    const int row = (int)(y * ink->picture_height / 100) - ink->top;
    return column >= 0 && row >= 0 && column < ink->width && row < ink->height &&
           ink->cover[(row + INK_FRINGE) * ink->stride + column + INK_FRINGE] > 127;
}

/* How many stretches of ink a row has between two points. */
static int strokes(const Ink *ink, double y, double from, double to) {
    int count = 0;
    bool within = false;
    for (int step = 0; ink && from + step / 8.0 <= to; step++) {
        const bool here = burns_at(ink, from + step / 8.0, y);
        count += here && !within;
        within = here;
    }
    return count;
}

static void assert_strokes(const char *source, ImageInk kind, double y, int expected) {
    g_autoptr(Bitmap) bitmap = picture_of(source);
    g_autoptr(Ink) ink = ink_find(bitmap, (InkChoice){kind, .threshold = 0.5f});
    if (strokes(ink, y, 0, 180) != expected) {
        fail_msg("%.200s has %d strokes with ink %d, not %d", source, strokes(ink, y, 0, 180), kind,
                 expected);
    }
}

static void assert_f_and_disc(const char *source) {
    g_autoptr(Bitmap) bitmap = picture_of(source);
    g_autoptr(Ink) ink = ink_find(bitmap, INK_AUTO);
    if (!ink || !burns_at(ink, 30, 80) || !burns_at(ink, 130, 50) || burns_at(ink, 60, 37) ||
        strokes(ink, 50, 0, 180) != 2 || fabs(ink->width * 180.0 / ink->picture_width - 142) > 1) {
        fail_msg("%.200s", source);
    }
}

static void markings_are_cut_out(void **state G_GNUC_UNUSED) {
    assert_strokes("white-counters.svg", IMAGE_INK_AUTO, 50, 4);
    /* Low on the letters: the F's stem, the e's back, and four legs. */
    assert_strokes("badge-text.svg", IMAGE_INK_AUTO, 57, 3 + 4);
    assert_strokes("badge-gradient.svg", IMAGE_INK_AUTO, 58.5, 1 + 6);
    /* A mark in a mark; one that runs off the edge; and a dark one on a colour, on paper. */
    assert_strokes(F_PATH("fill='teal'")
                       DISC("fill='red'") "<circle cx='130' cy='50' r='20' fill='#fff'/>"
                                          "<circle cx='130' cy='50' r='8' fill='gold'/>",
                   IMAGE_INK_AUTO, 50, 1 + 3);
    assert_strokes("<rect x='40' y='5' width='90' height='90' fill='navy'/><path d='M85 "
                   "30h14v65h-14z' fill='#fff'/>",
                   IMAGE_INK_AUTO, 90, 2);
    assert_strokes(PAPER DISC("fill='lime'") "<circle cx='130' cy='50' r='15'/>", IMAGE_INK_AUTO,
                   50, 2);
}

static void colours_side_by_side_get_a_seam_and_shading_none(void **state G_GNUC_UNUSED) {
#define HALVES(left, right)                                                                        \
    "<path d='M30 20h60v60H30z' fill='" left "'/><path d='M89 20h60v60H89z' fill='" right "'/>"
    assert_strokes(HALVES("#e33", "#27e"), IMAGE_INK_AUTO, 50, 2);
    assert_strokes(HALVES("#e44d26", "#f16529"), IMAGE_INK_AUTO, 50, 1);
    assert_f_and_disc(
        "<linearGradient id='g'><stop stop-color='#00f'/><stop offset='1' stop-color='#ff0'/>"
        "</linearGradient>" F_PATH("fill='url(#g)'") DISC("fill='url(#g)'"));
    /* A fine outline neither hollows what it is round, nor is parted from it. */
    assert_f_and_disc(F_PATH("fill='gold' stroke='#000' stroke-width='0.6'")
                          DISC("fill='cyan' stroke='red' stroke-width='0.6'"));
}

static void glitter_is_no_marking(void **state G_GNUC_UNUSED) {
    g_autoptr(Bitmap) bitmap = picture_at(F_PATH("") DISC(""), INK_SIDE);
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        const unsigned fleck = i % bitmap->width / 7 * 131 + i / bitmap->width / 7 * 977;
        memset(bitmap->rgba + (size_t)4 * i, (int)(fleck * fleck * 2654435761u >> 24), 3);
    }
    g_autoptr(Ink) ink = ink_find(bitmap, INK_AUTO);
    assert_int_equal(strokes(ink, 50, 0, 180), 2);
}

static void each_ink_takes_its_own_part(void **state G_GNUC_UNUSED) {
    static const int expected[IMAGE_INK_COUNT] = {[IMAGE_INK_AUTO] = 4,
                                                  [IMAGE_INK_OPAQUE] = 2,
                                                  [IMAGE_INK_DARK] = 4,
                                                  [IMAGE_INK_LIGHT] = 2,
                                                  [IMAGE_INK_EDGES] = 8};
    for (ImageInk kind = 0; kind < IMAGE_INK_COUNT; kind++) {
        assert_strokes("white-counters.svg", kind, 50, expected[kind]);
    }
    assert_strokes(PAPER F_PATH("") DISC(""), IMAGE_INK_DARK, 50, 2);
    assert_strokes(PAPER F_PATH("") DISC(""), IMAGE_INK_LIGHT, 50, 3);
    assert_strokes(F_PATH("fill='navy'"), IMAGE_INK_LIGHT, 50, 0);
}

static void a_line_round_the_border_is_no_background(void **state G_GNUC_UNUSED) {
    assert_f_and_disc("keyline.png");
    assert_f_and_disc(PAPER F_PATH("") DISC("") "<path d='M0 .1h180M.1 0v100' stroke='#888'/>");
    assert_f_and_disc(PAPER F_PATH("") DISC(
        "") "<rect width='180' height='100' fill='none' stroke='navy' stroke-width='10'/>");
    assert_f_and_disc("<rect width='180' height='100' fill='#124' stroke='#fff'/>" F_PATH(
        "fill='gold'") DISC("fill='gold'"));
}

static void hairlines_are_thickened_and_whole(void **state G_GNUC_UNUSED) {
    static const char *const sources[] = {
        "stroke-0.26mm.svg",
        F_PATH("") DISC("fill='none' stroke='red' stroke-width='0.0254'"),
        "<style>.cut{fill:none;stroke:red;stroke-width:0.001pt}</style>" F_PATH("class='cut'")
            DISC("class='cut'"),
        PAPER "<g style='fill:none;stroke:#000;stroke-width:.076'>" F_PATH("") DISC("") "</g>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(Bitmap) bitmap = picture_at(sources[i], INK_SIDE);
        g_autoptr(Ink) ink = ink_find(bitmap, INK_AUTO);
        for (int degrees = 0; degrees < 360; degrees++) {
            const double across = cos(degrees * G_PI / 180);
            const double down = sin(degrees * G_PI / 180);
            assert_true(burns_at(ink, 130 + 31.75 * across, 50 + 31.75 * down));
            assert_true(burns_at(ink, 130 + 32.25 * across, 50 + 32.25 * down));
            assert_false(burns_at(ink, 130 + 30.5 * across, 50 + 30.5 * down));
        }
    }
    /* A stroke that its group enlarges is no hairline. */
    assert_strokes("<g transform='scale(100)'><path d='M.5 0v1M.53 0v1' stroke='#000' "
                   "stroke-width='.015'/></g>",
                   IMAGE_INK_AUTO, 50, 2);
}

static char *embedding(const char *name, const char *type) {
    g_autoptr(GBytes) file = file_of(name);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return g_strdup_printf("<image width='180' height='100' href='data:%s;base64,%s'/>", type,
                           data);
}

static void what_programs_write_is_drawn(void **state G_GNUC_UNUSED) {
    g_autofree char *webp = embedding("logo.webp", "image/webp");
    g_autofree char *unlabelled = embedding("keyline.png", "application/octet-stream");
    const char *const sources[] = {
        "logo.webp",
        "gz.svgz",
        "photoshop-img-png.svg",
        "css-var.svg",
        webp,
        unlabelled,
        "<style>svg{--a:rgb(9,0,0);--b:var(--a)}.k{fill:var(--b)}</style><g fill='none' "
        "style='--c:#00f'>" F_PATH("class='k'") DISC("style='fill:var(--c)'") "</g>",
        "<g fill='none'>" F_PATH("fill='var(--of-the-page)'")
            DISC("fill='oklch(0.6 0.2 30)'") "</g>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        assert_f_and_disc(sources[i]);
    }
}

static void text_in_a_frame_is_drawn_and_wrapped(void **state G_GNUC_UNUSED) {
    g_autoptr(Bitmap) bitmap = picture_of("flowroot.svg");
    g_autoptr(Ink) ink = ink_find(bitmap, INK_AUTO);
    assert_int_equal(strokes(ink, 48, 90, 180), 5);
    static const char framed[] =
        "<flowRoot style='font-size:30px;line-height:150%;font-family:DejaVu Sans'>"
        "<flowRegion><rect x='10' width='60' height='90'/></flowRegion><flowPara>HI "
        "<flowSpan>HH</flowSpan></flowPara></flowRoot>";
    assert_strokes(framed, IMAGE_INK_AUTO, 27, 3);
    assert_strokes(framed, IMAGE_INK_AUTO, 72, 4);
}

/* Illustrator keeps its own document in the SVG, as one long text, and names things by entities. */
static void an_svg_may_hold_a_text_of_over_ten_megabytes(void **state G_GNUC_UNUSED) {
    g_autofree char *padding = g_strnfill(11500000, 'A');
    g_autofree char *source = g_strconcat(
        "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY st0 'fill:#c21'>]>"
        "<svg xmlns='&ns;' xmlns:i='urn:ai' viewBox='0 0 180 100' fill='none'>" F_PATH(
            "style='&st0;'") DISC("style='&st0;'") "<i:aipgf><![CDATA[",
        padding, "]]></i:aipgf></svg>", NULL);
    assert_f_and_disc(source);
}

static void what_will_not_burn_is_named(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {
        {"all-black.png", "has nothing to burn: it is one colour all over"},
        {PAPER, "has nothing to burn: it is one colour all over"},
        {"linked-image.svg", "has nothing to burn: it links to 'linked-art.png'"},
        {"<symbol>" F_PATH("") "</symbol>", "has nothing to burn: it draws nothing on its page"},
        {F_PATH("") "<use href='C:\\art\\marks.svg#a'/>", "links to 'marks.svg#a'"},
        {"<image width='9' height='9' href='data:image/tiff;base64,SUkqAA=='/>",
         "has nothing to burn: it holds a picture"},
        {F_PATH("") "<foreignObject><p>Fenn</p></foreignObject>", "has text as HTML"},
        {"<style>text{font-family:'Nonesuch'}</style><text y='50'>Fenn</text>",
         "has text in 'Nonesuch'"},
        {"<rect width='180' height='100'/>", "is one colour all over, and burns as a plain"},
        {"stroke-0.26mm.svg", NULL},
        {"badge-text.svg", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = file_of(cases[i][0]);
        g_autofree char *words = picture_review_file(file, i, &INK_AUTO);
        if (cases[i][1] ? !words || !g_str_has_prefix(words, cases[i][1]) : words != NULL) {
            fail_msg("%s: %s", cases[i][0], words ? words : "no warning");
        }
    }
}

static void a_blank_picture_burns_nothing_unless_it_is_taken_whole(void **state G_GNUC_UNUSED) {
    static const char image[] = "{'type':'image','asset':'black.png'%s}";
    put_asset("black.png", file_of("all-black.png"));
    assert_true(sdf_of(shape_of(image, ""), TEST_BUDGET).blank);
    assert_true(sdf_of(shape_of(image, ",'invert':true"), TEST_BUDGET).blank);
    assert_true(sdf_of(shape_of(image, ",'frame':true"), TEST_BUDGET).blank);
    assert_true(sdf_of(shape_of(image, ",'ink':'dark'"), TEST_BUDGET).blank);
    assert_false(sdf_of(shape_of(image, ",'ink':'opaque'"), TEST_BUDGET).blank);
}

static void files_that_are_cut_short_are_refused(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {{"logo.webp", "WebP is damaged"},
                                           {"gz.svgz", "compressed SVG is damaged"},
                                           {"css-var.svg", "line 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) whole = file_of(cases[i][0]);
        g_autoptr(GBytes) half = g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) / 2);
        Error error;
        assert_false(media_probe(half, &(MediaInfo){0}, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markings_are_cut_out),
        cmocka_unit_test(colours_side_by_side_get_a_seam_and_shading_none),
        cmocka_unit_test(glitter_is_no_marking),
        cmocka_unit_test(each_ink_takes_its_own_part),
        cmocka_unit_test(a_line_round_the_border_is_no_background),
        cmocka_unit_test(hairlines_are_thickened_and_whole),
        cmocka_unit_test(what_programs_write_is_drawn),
        cmocka_unit_test(text_in_a_frame_is_drawn_and_wrapped),
        cmocka_unit_test(an_svg_may_hold_a_text_of_over_ten_megabytes),
        cmocka_unit_test(what_will_not_burn_is_named),
        cmocka_unit_test(a_blank_picture_burns_nothing_unless_it_is_taken_whole),
        cmocka_unit_test(files_that_are_cut_short_are_refused),
    };
    return cmocka_run_group_tests(tests, shape_rig_open, shape_rig_close);
}
