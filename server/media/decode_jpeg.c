#include "media/decoders.h"
#include "media/exif.h"
#include "media/profile.h"
#include "media/shrinker.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

enum {
    SCANS_MAX = 100, /* each passes over the whole picture; an encoder writes about ten */
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
};

typedef struct {
    struct jpeg_decompress_struct jpeg;
    jmp_buf escape;
    Error *error;
    Profile *profile;
    Shrinker *shrinker;
    uint8_t *row;
} JpegDecoding;

static void give_up(j_common_ptr jpeg, const char *cause) {
    JpegDecoding *decoding = (JpegDecoding *)jpeg;
    error_set(decoding->error, ERROR_BAD_VALUE, "", "the JPEG is damaged: %s", cause);
    longjmp(decoding->escape, 1);
}

static void fail(j_common_ptr jpeg) {
    JpegDecoding *decoding = (JpegDecoding *)jpeg;
    if (jpeg->err->msg_code == JERR_IMAGE_TOO_BIG &&
        !bitmap_check_size(decoding->jpeg.image_width, decoding->jpeg.image_height,
                           decoding->error)) {
        longjmp(decoding->escape, 1);
    }
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    give_up(jpeg, cause);
}

/* Left to itself, libjpeg paints what is lost grey. Other warnings are common in sound files. */
static void fail_if_pixels_are_lost(j_common_ptr jpeg, int level G_GNUC_UNUSED) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE) {
        fail(jpeg);
    }
}

static void limit_scans(j_common_ptr jpeg) {
    if (((j_decompress_ptr)jpeg)->input_scan_number > SCANS_MAX) {
        give_up(jpeg, "it has too many scans");
    }
}

static int orientation_of(j_decompress_ptr jpeg) {
    static const char mark[] = "Exif\0";
    for (jpeg_saved_marker_ptr saved = jpeg->marker_list; saved; saved = saved->next) {
        if (saved->data_length > sizeof mark && memcmp(saved->data, mark, sizeof mark) == 0) {
            return exif_orientation(saved->data + sizeof mark, saved->data_length - sizeof mark);
        }
    }
    return 1;
}

static Profile *profile_of(j_decompress_ptr jpeg) {
    uint8_t *icc = NULL;
    unsigned size = 0;
    jpeg_read_icc_profile(jpeg, &icc, &size);
    Profile *profile =
        profile_from_icc(icc, size, jpeg->num_components == 4 ? SAMPLES_CMYK : SAMPLES_RGBA);
    free(icc);
    return profile;
}

/* For want of a profile. Files for print store each ink inverted. */
static void inks_to_rgba(uint8_t *pixel, size_t count) {
    for (; count > 0; count--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        }
        pixel[3] = 255;
    }
}

static Bitmap *read_picture(JpegDecoding *decoding, int longest) {
    j_decompress_ptr jpeg = &decoding->jpeg;
    if (setjmp(decoding->escape)) {
        return NULL;
    }
    jpeg_read_header(jpeg, TRUE);
    if (!bitmap_check_size(jpeg->image_width, jpeg->image_height, decoding->error)) {
        return NULL;
    }
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    while (jpeg->scale_denom < 8 &&
           MAX(jpeg->image_width, jpeg->image_height) >= 2 * jpeg->scale_denom * longest) {
        jpeg->scale_denom *= 2;
    }
    decoding->profile = profile_of(jpeg);
    jpeg_start_decompress(jpeg);

    decoding->shrinker =
        shrinker_new((int)jpeg->output_width, (int)jpeg->output_height, longest, true);
    decoding->row = g_malloc_n(jpeg->output_width, 4);
    for (int y = 0; y < (int)jpeg->output_height; y++) {
        jpeg_read_scanlines(jpeg, &decoding->row, 1);
        if (decoding->profile) {
            profile_apply(decoding->profile, decoding->row, jpeg->output_width);
        } else if (jpeg->out_color_space == JCS_CMYK) {
            inks_to_rgba(decoding->row, jpeg->output_width);
        }
        shrinker_add(decoding->shrinker, decoding->row, y, 0, 1);
    }

    const int orientation = orientation_of(jpeg);
    Bitmap *bitmap = shrinker_finish(decoding->shrinker, orientation);
    bitmap->full_width = (int)(orientation > 4 ? jpeg->image_height : jpeg->image_width);
    bitmap->full_height = (int)(orientation > 4 ? jpeg->image_width : jpeg->image_height);
    return bitmap;
}

Bitmap *decode_jpeg(GBytes *bytes, int longest, Error *error) {
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    JpegDecoding decoding = {.jpeg.err = jpeg_std_error(&errors), .error = error};
    errors.error_exit = fail;
    errors.emit_message = fail_if_pixels_are_lost;
    jpeg_create_decompress(&decoding.jpeg);
    decoding.jpeg.progress = &progress;
    jpeg_mem_src(&decoding.jpeg, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    jpeg_save_markers(&decoding.jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(&decoding.jpeg, PROFILE_MARKER, UINT16_MAX);

    Bitmap *bitmap = read_picture(&decoding, longest);
    jpeg_destroy_decompress(&decoding.jpeg);
    profile_free(decoding.profile);
    shrinker_free(decoding.shrinker);
    g_free(decoding.row);
    return bitmap;
}
