#include "display/jpeg.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

GBytes *jpeg_encode(const uint8_t *rgba, Size size, int quality) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&encoder);
    unsigned char *file = NULL;
    unsigned long length = 0;
    jpeg_mem_dest(&encoder, &file, &length);

    encoder.image_width = (JDIMENSION)size.width;
    encoder.image_height = (JDIMENSION)size.height;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);

    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < size.height; y++) {
        JSAMPROW row = (JSAMPROW)rgba + (size_t)4 * size.width * y;
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    return g_bytes_new_with_free_func(file, length, free, file);
}
