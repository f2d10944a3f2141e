/* A JPEG that a test writes into memory. */
#pragma once

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

typedef struct {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    unsigned char *data;
    unsigned long size;
} JpegDraft;

/* Returns the encoder at its defaults, ready for jpeg_start_compress(). */
static inline j_compress_ptr draft_begin(JpegDraft *draft, int width, int height,
                                         J_COLOR_SPACE space) {
    *draft = (JpegDraft){0};
    j_compress_ptr jpeg = &draft->jpeg;
    jpeg->err = jpeg_std_error(&draft->errors);
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, &draft->data, &draft->size);
    jpeg->image_width = width;
    jpeg->image_height = height;
    jpeg->in_color_space = space;
    jpeg->input_components = space == JCS_CMYK ? 4 : space == JCS_RGB ? 3 : 1;
    jpeg_set_defaults(jpeg);
    return jpeg;
}

static inline GBytes *draft_finish(JpegDraft *draft) {
    jpeg_finish_compress(&draft->jpeg);
    jpeg_destroy_compress(&draft->jpeg);
    return g_bytes_new_with_free_func(draft->data, draft->size, free, draft->data);
}
