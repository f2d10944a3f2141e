#include "media/decoders.h"
#include "media/exif.h"
#include "media/profile.h"
#include "media/shrinker.h"

#include <png.h>
#include <string.h>

typedef struct {
    const uint8_t *next;
    size_t left;
    size_t chunk_left;
    Profile *profile;
    Shrinker *shrinker;
    uint8_t *row;
} Decoding;

static void fail(png_structp png, const char *cause) {
    error_set(png_get_error_ptr(png), ERROR_BAD_VALUE, "", "the PNG is damaged: %s", cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png G_GNUC_UNUSED, const char *warning G_GNUC_UNUSED) {
}

/* A wrong Adler-32, which ends the compressed pixels, is forgiven: each chunk has a checksum too.
 * libpng only warns of one that it meets after the last row, so a chunk's last byte comes alone. */
static void hold_back_last_byte(png_structp png, Decoding *decoding, const uint8_t *read,
                                size_t count) {
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR) {
        decoding->chunk_left = png_get_uint_32(read);
    } else {
        decoding->chunk_left -= MIN(count, decoding->chunk_left);
    }
    png_set_compression_buffer_size(png, CLAMP(decoding->chunk_left, 2, PNG_IDAT_READ_SIZE) - 1);
}

static void read_bytes(png_structp png, uint8_t *to, size_t count) {
    Decoding *decoding = png_get_io_ptr(png);
    if (count > decoding->left) {
        png_error(png, "it is cut short");
    }
    memcpy(to, decoding->next, count);
    decoding->next += count;
    decoding->left -= count;
    hold_back_last_byte(png, decoding, to, count);
}

/* In the order that the standard heeds them. */
static Profile *profile_of(png_structp png, png_infop info) {
    const Samples samples = png_get_bit_depth(png, info) == 16 ? SAMPLES_RGBA_16 : SAMPLES_RGBA;
    uint8_t *icc = NULL;
    uint32_t size = 0;
    if (png_get_valid(png, info, PNG_INFO_sRGB)) {
        return NULL;
    }
    if (png_get_iCCP(png, info, &(char *){NULL}, &(int){0}, &icc, &size)) {
        return profile_from_icc(icc, size, samples);
    }
    double gamma = 0;
    Chromaticities colors;
    double(*xy)[2] = colors.xy;
    png_get_gAMA(png, info, &gamma);
    const bool colored = png_get_cHRM(png, info, &xy[0][0], &xy[0][1], &xy[1][0], &xy[1][1],
                                      &xy[2][0], &xy[2][1], &xy[3][0], &xy[3][1]);
    return profile_from_gamma(gamma, colored ? &colors : NULL, samples);
}

static void read_row(png_structp png, Decoding *decoding, int width, int y, int first, int step) {
    png_read_row(png, decoding->row, NULL);
    if (decoding->profile) {
        profile_apply(decoding->profile, decoding->row, (width - first + step - 1) / step);
    }
    shrinker_add(decoding->shrinker, decoding->row, y, first, step);
}

/* Each pass of an interlaced file is a coarse picture of its own. */
static void read_passes(png_structp png, Decoding *decoding, int width, int height) {
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        const int first = PNG_PASS_START_COL(pass);
        for (int y = PNG_PASS_START_ROW(pass); y < height && first < width;
             y += PNG_PASS_ROW_OFFSET(pass)) {
            read_row(png, decoding, width, y, first, PNG_PASS_COL_OFFSET(pass));
        }
    }
}

static Bitmap *read_picture(png_structp png, png_infop info, Decoding *decoding, int longest) {
    if (setjmp(png_jmpbuf(png))) {
        return NULL;
    }
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info);
    const int height = (int)png_get_image_height(png, info);
    if (!bitmap_check_size(width, height, png_get_error_ptr(png))) {
        return NULL;
    }
    png_set_expand(png);
    decoding->profile = profile_of(png, info);
    if (!decoding->profile) {
        png_set_scale_16(png);
    }
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(png, info);

    const bool interlaced = png_get_interlace_type(png, info) == PNG_INTERLACE_ADAM7;
    decoding->shrinker = shrinker_new(width, height, longest, !interlaced);
    decoding->row = g_malloc(png_get_rowbytes(png, info));
    if (interlaced) {
        read_passes(png, decoding, width, height);
    } else {
        for (int y = 0; y < height; y++) {
            read_row(png, decoding, width, y, 0, 1);
        }
    }

    uint32_t exif_size = 0;
    uint8_t *exif = NULL;
    png_get_eXIf_1(png, info, &exif_size, &exif);
    return shrinker_finish(decoding->shrinker, exif_orientation(exif, exif_size));
}

Bitmap *decode_png(GBytes *bytes, int longest, Error *error) {
    Decoding decoding = {.next = g_bytes_get_data(bytes, NULL), .left = g_bytes_get_size(bytes)};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &decoding, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have a clearer message */
#ifdef PNG_IGNORE_ADLER32 /* saves working it out; most builds since 1.6.41 lack the option */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    /* Compressed comments can unpack to gigabytes. libpng reads one profile, of at most 8 MB. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (const uint8_t *)"iTXt\0tEXt\0zTXt",
                                3);

    Bitmap *bitmap = read_picture(png, info, &decoding, longest);
    png_destroy_read_struct(&png, &info, NULL);
    profile_free(decoding.profile);
    shrinker_free(decoding.shrinker);
    g_free(decoding.row);
    return bitmap;
}
