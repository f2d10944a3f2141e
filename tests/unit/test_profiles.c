/* Pictures come out in sRGB, whatever colour space their files are in. */
#include "jpeg_draft.h"
#include "media/media.h"
#include "rig.h"

#include <lcms2.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum {
    SIDE = 8
};

/* One red, as Adobe RGB and as sRGB have it. */
static const uint8_t ADOBE_RED[4] = {191, 62, 30, 200};
static const uint8_t RED[3] = {220, 59, 21};

static GBytes *saved(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, NULL, &size);
    void *data = g_malloc(size);
    cmsSaveProfileToMem(profile, data, &size);
    cmsCloseProfile(profile);
    return g_bytes_new_take(data, size);
}

static GBytes *adobe_rgb(void) {
    cmsToneCurve *curve = cmsBuildGamma(NULL, 2.2);
    cmsHPROFILE profile =
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1},
                            &(cmsCIExyYTRIPLE){{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}},
                            (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return saved(profile);
}

/* A press on which magenta prints as RED, and black darkens that. */
static int print_inks(const cmsUInt16Number inks[], cmsUInt16Number lab[],
                      void *unused G_GNUC_UNUSED) {
    const double magenta = inks[1] / 65535.0;
    const double left = 1 - inks[3] / 65535.0;
    cmsFloat2LabEncoded(lab, &(cmsCIELab){left * (100 - 48.9 * magenta), left * 61.6 * magenta,
                                          left * 57.5 * magenta});
    return true;
}

static GBytes *press(void) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_inks, NULL, 0);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    return saved(profile);
}

/* It takes the file. */
static void assert_shows(GBytes *file, const uint8_t rgb[3], int alpha, int slack) {
    g_autoptr(GBytes) owned = file;
    g_autoptr(Bitmap) bitmap = media_decode(owned, SIDE, &(Error){0});
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        assert_near(bitmap->rgba[i], i % 4 < 3 ? rgb[i % 4] : alpha, i % 4 < 3 ? slack : 0);
    }
}

/* It takes the profile. */
static GBytes *jpeg_of(J_COLOR_SPACE space, const uint8_t *pixel, GBytes *profile) {
    JpegDraft draft;
    j_compress_ptr jpeg = draft_begin(&draft, SIDE, SIDE, space);
    const int channels = jpeg->input_components;
    jpeg_set_quality(jpeg, 100, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    jpeg_write_icc_profile(jpeg, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    g_bytes_unref(profile);
    uint8_t row[4 * SIDE];
    for (int i = 0; i < channels * SIDE; i++) {
        row[i] = pixel[i % channels];
    }
    for (int y = 0; y < SIDE; y++) {
        jpeg_write_scanlines(jpeg, (uint8_t *[]){row}, 1);
    }
    return draft_finish(&draft);
}

static void a_jpeg_is_read_by_its_profile(void **state G_GNUC_UNUSED) {
    assert_shows(jpeg_of(JCS_RGB, ADOBE_RED, adobe_rgb()), RED, 255, 3);
    assert_shows(jpeg_of(JCS_CMYK, (uint8_t[]){255, 0, 255, 255}, press()), RED, 255, 4);
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    assert_shows(
        jpeg_of(JCS_GRAYSCALE, (uint8_t[]){128}, saved(cmsCreateGrayProfile(cmsD50_xyY(), linear))),
        (uint8_t[]){188, 188, 188}, 255, 1);
    cmsFreeToneCurve(linear);
}

static void a_profile_that_does_not_fit_is_passed_over(void **state G_GNUC_UNUSED) {
    assert_shows(jpeg_of(JCS_RGB, RED, g_bytes_new("no profile", 10)), RED, 255, 1);
    assert_shows(jpeg_of(JCS_RGB, RED, press()), RED, 255, 1);
}

static void append_png(png_structp png, uint8_t *data, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

typedef struct {
    int bits, interlace;
    double gamma;
    bool adobe_primaries, adobe_profile;
} PngSpace;

static GBytes *png_of(PngSpace space, const uint8_t *pixel) {
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_png, NULL);
    png_set_IHDR(png, info, SIDE, SIDE, space.bits, PNG_COLOR_TYPE_RGBA, space.interlace, 0, 0);
    if (space.gamma > 0) {
        png_set_gAMA(png, info, space.gamma);
    }
    if (space.adobe_primaries) {
        png_set_cHRM(png, info, 0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06);
    }
    if (space.adobe_profile) {
        g_autoptr(GBytes) profile = adobe_rgb();
        png_set_iCCP(png, info, "wide", 0, g_bytes_get_data(profile, NULL),
                     g_bytes_get_size(profile));
    }
    png_write_info(png, info);
    uint8_t row[8 * SIDE];
    for (int i = 0; i < space.bits / 2 * SIDE; i++) {
        row[i] = pixel[i % (space.bits / 2)];
    }
    for (int lines = png_set_interlace_handling(png) * SIDE; lines > 0; lines--) {
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

static void a_png_is_read_by_its_profile_or_its_gamma(void **state G_GNUC_UNUSED) {
    assert_shows(png_of((PngSpace){8, .adobe_profile = true}, ADOBE_RED), RED, 200, 2);
    assert_shows(png_of((PngSpace){8, 1, 0.45455, .adobe_primaries = true}, ADOBE_RED), RED, 200,
                 7);
    assert_shows(png_of((PngSpace){8, .gamma = 0.45455}, ADOBE_RED), ADOBE_RED, 200, 0);
    assert_shows(png_of((PngSpace){8, .gamma = 1}, (uint8_t[]){128, 55, 0, 255}),
                 (uint8_t[]){188, 128, 0}, 255, 1);
    /* Linear light's shadows are all in the low byte. */
    assert_shows(png_of((PngSpace){16, 1, .gamma = 1}, (uint8_t[]){128, 0, 0, 199, 2, 0, 90, 90}),
                 (uint8_t[]){188, 10, 22}, 90, 2);
}

static void a_webp_is_read_by_its_profile_and_turned_upright(void **state G_GNUC_UNUSED) {
    uint8_t pixels[2 * SIDE * SIDE][4];
    for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++) {
        memcpy(pixels[i], ADOBE_RED, 4);
    }
    uint8_t *plain = NULL;
    const size_t size = WebPEncodeLosslessRGBA(pixels[0], 2 * SIDE, SIDE, 8 * SIDE, &plain);
    WebPMux *parts = WebPMuxCreate(&(WebPData){plain, size}, true);
    g_autoptr(GBytes) profile = adobe_rgb();
    static const uint8_t on_its_side[26] = "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06";
    WebPMuxSetChunk(parts, "ICCP",
                    &(WebPData){g_bytes_get_data(profile, NULL), g_bytes_get_size(profile)}, true);
    WebPMuxSetChunk(parts, "EXIF", &(WebPData){on_its_side, sizeof on_its_side}, true);
    WebPData whole;
    WebPMuxAssemble(parts, &whole);
    GBytes *file = g_bytes_new(whole.bytes, whole.size);
    WebPDataClear(&whole);
    WebPMuxDelete(parts);
    WebPFree(plain);

    g_autoptr(Bitmap) bitmap = media_decode(file, 2 * SIDE, &(Error){0});
    g_bytes_unref(file);
    assert_true(bitmap->width == SIDE && bitmap->height == 2 * SIDE);
    for (int i = 0; i < 3; i++) {
        assert_near(bitmap->rgba[i], RED[i], 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jpeg_is_read_by_its_profile),
        cmocka_unit_test(a_profile_that_does_not_fit_is_passed_over),
        cmocka_unit_test(a_png_is_read_by_its_profile_or_its_gamma),
        cmocka_unit_test(a_webp_is_read_by_its_profile_and_turned_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
