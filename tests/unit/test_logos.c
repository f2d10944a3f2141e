/* Logos in the forms that people have them in, and files that are not logos. */
#include "jpeg_draft.h"
#include "media/media.h"
#include "shape_rig.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

/* The logo is an L within margins: 40 pixels wide and 60 high, of strokes 10 thick. */
enum {
    WIDTH = 75,
    HEIGHT = 90
};

static bool on_stem(int x, int y) {
    return x >= 10 && x < 20 && y >= 20 && y < 80;
}

static bool on_logo(int x, int y) {
    return on_stem(x, y) || (x >= 10 && x < 50 && y >= 70 && y < 80);
}

static Sdf logo_of(GBytes *file, const char *fields) {
    MediaInfo info;
    Error error;
    if (!media_probe(file, &info, &error)) {
        fail_msg("%s", error.message);
    }
    put_asset("logo", file);
    return sdf_of(shape_of("{'type':'image','asset':'logo','size':0.6%s}", fields), TEST_BUDGET);
}

static bool is_the_logo(GBytes *file) {
    const Sdf sdf = logo_of(file, "");
    return fabs(sdf.box.high.x - 0.2) < 0.015 && fabs(sdf.box.low.y + 0.3) < 0.015 &&
           holds(&sdf, -0.15, 0.25) && holds(&sdf, 0.15, -0.25) && !holds(&sdf, 0, 0) &&
           !holds(&sdf, 0.15, 0.25);
}

static void append_png(png_structp png, uint8_t *data, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

typedef struct {
    int type, bits, interlace;
    uint8_t paper[4], stem[4], foot[4]; /* as many samples as the type has */
} PngForm;

static GBytes *png_of(const PngForm *bake_key) {
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_png, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, bake_key->bits, bake_key->type, bake_key->interlace, 0,
                 0);
    if (bake_key->type == PNG_COLOR_TYPE_PALETTE) { /* 0 is clear, though it has the colour of 1 */
        png_set_PLTE(png, info, (png_color[]){{9, 9, 99}, {9, 9, 99}, {255, 255, 255}}, 3);
        png_set_tRNS(png, info, (uint8_t[]){0}, 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    const int bytes = MAX(bake_key->bits / 8, 1);
    const int pixel = png_get_channels(png, info) * bytes;
    for (int line = 0, lines = png_set_interlace_handling(png) * HEIGHT; line < lines; line++) {
        uint8_t row[WIDTH * 8];
        for (int i = 0; i < WIDTH * pixel; i++) {
            const uint8_t *ink =
                on_stem(i / pixel, line % HEIGHT) ? bake_key->stem : bake_key->foot;
            row[i] = (on_logo(i / pixel, line % HEIGHT) ? ink : bake_key->paper)[i % pixel / bytes];
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

static const PngForm png_forms[] = {
    {PNG_COLOR_TYPE_RGBA, 8, 0, {0, 0, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 255}},
    {PNG_COLOR_TYPE_RGBA, 8, 0, {255, 255, 255, 0}, {255, 255, 255, 255}, {255, 255, 255, 255}},
    {PNG_COLOR_TYPE_RGBA, 8, 0, {0, 0, 0, 0}, {255, 255, 255, 255}, {200, 0, 0, 255}},
    {PNG_COLOR_TYPE_RGBA, 8, 0, {0, 0, 0, 0}, {0, 0, 0, 70}, {0, 0, 0, 70}},
    {PNG_COLOR_TYPE_RGBA, 16, 1, {255, 255, 255, 255}, {20, 20, 60, 255}, {20, 20, 60, 255}},
    {PNG_COLOR_TYPE_RGB, 8, 0, {255, 255, 255}, {0, 0, 0}, {255, 230, 0}},
    {PNG_COLOR_TYPE_RGB, 8, 1, {255, 255, 255}, {0, 0, 0}, {190, 190, 190}},
    {PNG_COLOR_TYPE_RGB, 16, 0, {10, 20, 60}, {255, 255, 255}, {255, 255, 255}},
    {PNG_COLOR_TYPE_GRAY, 1, 0, {1}, {0}, {0}},
    {PNG_COLOR_TYPE_GRAY, 8, 0, {200}, {150}, {150}},
    {PNG_COLOR_TYPE_GRAY, 16, 0, {0}, {255}, {255}},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, {0, 0}, {128, 255}, {128, 255}},
    {PNG_COLOR_TYPE_PALETTE, 2, 0, {0}, {1}, {1}},
    {PNG_COLOR_TYPE_PALETTE, 8, 1, {2}, {1}, {1}},
};

static void every_form_of_png_gives_the_logo(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(png_forms); i++) {
        if (!is_the_logo(png_of(&png_forms[i]))) {
            fail_msg("form %zu", i);
        }
        g_autoptr(GBytes) file = png_of(&png_forms[i]);
        g_autoptr(Bitmap) small = media_decode(file, 40, &(Error){0});
        g_autoptr(Bitmap) whole = media_decode(file, 4000, &(Error){0});
        assert_int_equal(whole->height, HEIGHT);
        assert_memory_equal(small->rgba + (20 * small->width + 6) * 4,
                            whole->rgba + (45 * WIDTH + 15) * 4, 4);
    }
}

static void append_chunk(GByteArray *file, const char *type, const uint8_t *data, size_t size) {
    uint8_t number[4];
    png_save_uint_32(number, size);
    g_byte_array_append(file, number, 4);
    g_byte_array_append(file, (const uint8_t *)type, 4);
    g_byte_array_append(file, data, size);
    png_save_uint_32(number, crc32(0, file->data + file->len - size - 4, size + 4));
    g_byte_array_append(file, number, 4);
}

/* The same picture with a wrong Adler-32, and its last `tail` bytes in a chunk of their own. */
static GByteArray *with_wrong_adler(GBytes *good, size_t tail) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(good, &size);
    size_t at = 8;
    while (memcmp(data + at + 4, "IDAT", 4) != 0) {
        at += png_get_uint_32(data + at) + 12;
    }
    const size_t length = png_get_uint_32(data + at);
    assert_int_equal(at + length + 24, size);
    g_autofree uint8_t *pixels = g_memdup2(data + at + 8, length);
    pixels[length - 2] ^= 1;

    GByteArray *file = g_byte_array_append(g_byte_array_new(), data, at);
    append_chunk(file, "IDAT", pixels, length - tail);
    if (tail) {
        append_chunk(file, "IDAT", pixels + length - tail, tail);
    }
    return g_byte_array_append(file, data + size - 12, 12);
}

static void a_png_is_judged_by_its_chunks_checksums(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(png_forms) * 7; i++) {
        g_autoptr(GBytes) good = png_of(&png_forms[i / 7]);
        g_autoptr(GByteArray) file = with_wrong_adler(good, i % 7);
        g_autoptr(GBytes) bytes = g_bytes_new_static(file->data, file->len);
        Error error;
        g_autoptr(Bitmap) wanted = media_decode(good, 4000, &error);
        g_autoptr(Bitmap) got = media_decode(bytes, 4000, &error);
        if (!got) {
            fail_msg("form %zu, tail %zu: %s", i / 7, i % 7, error.message);
            return;
        }
        assert_memory_equal(got->rgba, wanted->rgba, WIDTH * HEIGHT * 4);

        file->data[g_bytes_get_size(good) - 13 - i % 7] ^= 1; /* in the first IDAT's CRC */
        assert_null(media_decode(bytes, 4000, &error));
        assert_non_null(strstr(error.message, "CRC"));
    }
}

/* As a camera stores it, with light that falls off toward the foot. */
static GBytes *photo_of(int orientation, J_COLOR_SPACE space) {
    JpegDraft draft;
    j_compress_ptr jpeg = draft_begin(&draft, orientation > 4 ? HEIGHT : WIDTH,
                                      orientation > 4 ? WIDTH : HEIGHT, space);
    if (orientation % 3 == 0) {
        jpeg_simple_progression(jpeg);
    }
    jpeg_start_compress(jpeg, TRUE);
    uint8_t exif[2][33] = {"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01",
                           "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01"};
    exif[0][25] = exif[1][24] = (uint8_t)orientation;
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif[orientation % 2], 32);

    /* Where the first row and column lie in the upright picture, as the EXIF standard lists them.
     */
    static const char *const sides[] = {"", "TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"};
    for (int line = 0; line < (int)jpeg->image_height; line++) {
        uint8_t row[HEIGHT * 4];
        for (int i = 0; i < (int)jpeg->image_width * jpeg->input_components; i++) {
            const int at[2] = {i / jpeg->input_components, line};
            const int x = strchr(sides[orientation], 'R') ? WIDTH - 1 - at[orientation > 4]
                                                          : at[orientation > 4];
            const int y = strchr(sides[orientation], 'B') ? HEIGHT - 1 - at[orientation <= 4]
                                                          : at[orientation <= 4];
            row[i] = on_logo(x, y) ? 40 : (uint8_t)(240 - y * 2 / 3);
        }
        jpeg_write_scanlines(jpeg, (uint8_t *[]){row}, 1);
    }
    return draft_finish(&draft);
}

static void photographs_are_turned_upright(void **state G_GNUC_UNUSED) {
    for (int orientation = 1; orientation <= 8; orientation++) {
        assert_true(is_the_logo(photo_of(orientation, JCS_RGB)));
    }
    assert_true(is_the_logo(photo_of(1, JCS_GRAYSCALE)));
    assert_true(is_the_logo(photo_of(1, JCS_CMYK)));
}

#define L_PATH "<path d='M10 20h10v50h30v10h-40z'/>"

static GBytes *svg_of(const char *before, const char *attributes, const char *body) {
    char *text = g_strdup_printf("%s<svg xmlns='http://www.w3.org/2000/svg' %s>%s</svg>", before,
                                 attributes, body);
    return g_bytes_new_take(text, strlen(text));
}

static void every_form_of_svg_gives_the_logo(void **state G_GNUC_UNUSED) {
    assert_true(is_the_logo(svg_of("", "viewBox='0 0 75 90'", L_PATH)));
    assert_true(is_the_logo(svg_of("", "width='75' height='90'", L_PATH)));
    assert_true(is_the_logo(svg_of("", "width='100%' height='100%' viewBox='5 5 75 90'", L_PATH)));
    assert_true(is_the_logo(svg_of("", "width='2cm' height='2cm' viewBox='0 0 750 900'", L_PATH)));
    assert_true(is_the_logo(svg_of("", "", L_PATH)));
    assert_true(is_the_logo(svg_of("\xef\xbb\xbf<?xml version='1.0'?>\r\n",
                                   "viewBox='0 0 75 90' fill='white'", L_PATH)));
    assert_true(is_the_logo(svg_of("\n <?xml version='1.0'?>", "viewBox='0 0 75 90'",
                                   "<rect width='75' height='90' fill='white'/>" L_PATH)));
}

/* To half a pixel, in a picture that is 2 high about its middle. */
static void assert_in_register(GBytes *file) {
    const double pixel = 2.0 / HEIGHT;
    const Sdf sdf = logo_of(file, ",'frame':true");
    assert_near(sdf.box.low.x, (10 - WIDTH / 2.0) * pixel, pixel / 2);
    assert_near(sdf.box.high.x, (50 - WIDTH / 2.0) * pixel, pixel / 2);
    assert_near(sdf.box.high.y, (HEIGHT / 2.0 - 20) * pixel, pixel / 2);
    assert_near(sdf.box.low.y, (HEIGHT / 2.0 - 80) * pixel, pixel / 2);
    assert_near(sdf.primitive.grid->frame_aspect, (double)WIDTH / HEIGHT, 1e-3);
    assert_true(holds(&sdf, -0.5, 0.4) && !holds(&sdf, 0.1, 0.4));
}

static void a_frame_keeps_the_margins_of_every_kind_of_file(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(png_forms); i++) {
        assert_in_register(png_of(&png_forms[i]));
    }
    for (int orientation = 1; orientation <= 8; orientation++) {
        assert_in_register(photo_of(orientation, JCS_RGB));
    }
    assert_in_register(svg_of("", "viewBox='0 0 75 90'", L_PATH));
}

static void an_svg_reads_no_other_file(void **state G_GNUC_UNUSED) {
    put_asset("other.svg",
              svg_of("", "viewBox='0 0 75 90'", "<rect id='r' width='75' height='90'/>"));
    g_autofree char *path = store_path(asset_store(), &asset_collection, "other.svg", &(Error){0});
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    const char *places[] = {address, path, "other.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *body = g_strdup_printf(
            L_PATH
            "<image width='75' height='90' href='%s'/><use href='%s#r'/>"
            "<include xmlns='http://www.w3.org/2001/XInclude' href='%s'><fallback/></include>",
            places[i], places[i], places[i]);
        assert_true(is_the_logo(svg_of("", "viewBox='0 0 75 90'", body)));
    }
    g_autofree char *entity = g_strdup_printf("<!DOCTYPE svg [<!ENTITY e SYSTEM '%s'>]>", address);
    g_autoptr(GBytes) file = svg_of(entity, "viewBox='0 0 75 90'", "&e;");
    g_autoptr(Bitmap) drawn = media_decode(file, 8, &(Error){0});
    assert_true(!drawn || drawn->rgba[3] == 0);
}

static void badges_inversion_and_thresholds(void **state G_GNUC_UNUSED) {
    Sdf sdf = logo_of(svg_of("", "viewBox='-1 -1 2 2'",
                             "<circle r='1' fill='navy'/><circle r='0.4' fill='white'/>"),
                      "");
    assert_true(holds(&sdf, 0.2, 0) && !holds(&sdf, 0, 0));
    sdf = logo_of(svg_of("", "viewBox='0 0 2 1'", "<rect width='2' height='1'/>"), "");
    assert_near(sdf.box.high.y, 0.15, 0.01);
    assert_true(logo_of(svg_of("", "viewBox='0 0 2 1'", ""), "").blank);

    sdf = logo_of(png_of(&png_forms[0]), ",'invert':true");
    assert_true(holds(&sdf, 0.1, 0.1) && !holds(&sdf, -0.15, 0));
    assert_true(box_size(logo_of(png_of(&png_forms[6]), ",'threshold':0.8").box).x < 0.15);
}

static void assert_refused(GBytes *file, ErrorCode code, const char *words) {
    MediaInfo info;
    Error error;
    assert_false(media_probe(file, &info, &error));
    assert_int_equal(error.code, code);
    if (!strstr(error.message, words)) {
        fail_msg("'%s' lacks '%s'", error.message, words);
    }
    g_bytes_unref(file);
}

static void bad_files_are_refused_with_their_cause(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) png = png_of(&png_forms[4]);
    g_autoptr(GBytes) jpeg = photo_of(1, JCS_RGB);
    assert_refused(g_bytes_new("", 0), ERROR_BAD_VALUE, "empty");
    assert_refused(g_bytes_new("GIF89a", 6), ERROR_BAD_VALUE, "not a PNG");
    assert_refused(g_bytes_new("<html></html>", 13), ERROR_BAD_VALUE, "SVG");
    assert_refused(g_bytes_new("OTTO and so on", 14), ERROR_BAD_VALUE, "font");
    assert_refused(svg_of("", "width='0' height='0'", ""), ERROR_BAD_VALUE, "no width");
    assert_refused(g_bytes_new_from_bytes(png, 0, g_bytes_get_size(png) / 2), ERROR_BAD_VALUE,
                   "cut short");
    assert_refused(g_bytes_new_from_bytes(jpeg, 0, g_bytes_get_size(jpeg) - 99), ERROR_BAD_VALUE,
                   "JPEG is damaged");
    assert_refused(g_bytes_new_take(g_malloc0(LIMIT_ASSET_BYTES + 1), LIMIT_ASSET_BYTES + 1),
                   ERROR_TOO_LARGE, "32 MiB");

    const size_t size = g_bytes_get_size(jpeg);
    uint8_t *vast = g_memdup2(g_bytes_get_data(jpeg, NULL), size);
    size_t frame = 0;
    while (vast[frame] != 0xff || vast[frame + 1] != 0xc0) {
        frame++;
    }
    memset(vast + frame + 5, 0x23, 4);
    assert_refused(g_bytes_new_take(vast, size), ERROR_LIMIT, "8995 x 8995");
}

static void mangled_files_do_no_harm(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int refusals = 0;
    for (int round = 0; round < 300; round++) {
        size_t size = 0;
        uint8_t *data = g_bytes_unref_to_data(
            round % 3 ? photo_of(round % 8 + 1, JCS_RGB) : png_of(&png_forms[round % 14]), &size);
        data[g_rand_int_range(random, 0, (int)MIN(size, round % 2 ? 64 : size))] =
            (uint8_t)g_rand_int(random);
        g_autoptr(GBytes) file = g_bytes_new_take(data, size);
        refusals += !media_probe(file, &(MediaInfo){0}, &(Error){0});
    }
    assert_in_range(refusals, 50, 299);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_png_gives_the_logo),
        cmocka_unit_test(a_png_is_judged_by_its_chunks_checksums),
        cmocka_unit_test(photographs_are_turned_upright),
        cmocka_unit_test(every_form_of_svg_gives_the_logo),
        cmocka_unit_test(a_frame_keeps_the_margins_of_every_kind_of_file),
        cmocka_unit_test(an_svg_reads_no_other_file),
        cmocka_unit_test(badges_inversion_and_thresholds),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(mangled_files_do_no_harm),
    };
    return cmocka_run_group_tests(tests, shape_rig_open, shape_rig_close);
}
