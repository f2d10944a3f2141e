#include "media/decoders.h"
#include "media/exif.h"
#include "media/profile.h"
#include "media/shrinker.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)

static WebPData chunk_of(const WebPDemuxer *file, const char *name) {
    WebPChunkIterator found;
    const WebPData chunk = WebPDemuxGetChunk(file, name, 1, &found) ? found.chunk : (WebPData){0};
    WebPDemuxReleaseChunkIterator(&found);
    return chunk;
}

/* Some programs leave a JPEG's mark in front of it. */
static int orientation_of(const WebPDemuxer *file) {
    static const char mark[] = "Exif\0";
    const WebPData exif = chunk_of(file, "EXIF");
    if (exif.size > sizeof mark && memcmp(exif.bytes, mark, sizeof mark) == 0) {
        return exif_orientation(exif.bytes + sizeof mark, exif.size - sizeof mark);
    }
    return exif_orientation(exif.bytes, exif.size);
}

/* An animation's may fill only a part of the canvas. */
static bool read_first_frame(const WebPDemuxer *file, Bitmap *canvas) {
    WebPIterator frame;
    if (!WebPDemuxGetFrame(file, 1, &frame)) {
        return false;
    }
    const size_t stride = (size_t)4 * canvas->width;
    const size_t corner = frame.y_offset * stride + (size_t)4 * frame.x_offset;
    const bool read =
        WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, canvas->rgba + corner,
                           stride * canvas->height - corner, (int)stride) != NULL;
    WebPDemuxReleaseIterator(&frame);
    return read;
}

static Bitmap *refuse(Error *error) {
    error_set(error, ERROR_BAD_VALUE, "", "the WebP is damaged or cut short");
    return NULL;
}

Bitmap *decode_webp(GBytes *bytes, int longest, Error *error) {
    const WebPData data = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    g_autoptr(WebPDemuxer) file = WebPDemux(&data);
    if (!file) {
        return refuse(error);
    }
    const int width = (int)WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH);
    const int height = (int)WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT);
    if (!bitmap_check_size(width, height, error)) {
        return NULL;
    }
    g_autoptr(Bitmap) canvas = bitmap_new(width, height);
    if (!read_first_frame(file, canvas)) {
        return refuse(error);
    }

    const WebPData icc = chunk_of(file, "ICCP");
    Profile *profile = profile_from_icc(icc.bytes, icc.size, SAMPLES_RGBA);
    Shrinker *shrinker = shrinker_new(width, height, longest, true);
    for (int y = 0; y < height; y++) {
        uint8_t *row = canvas->rgba + (size_t)4 * width * y;
        if (profile) {
            profile_apply(profile, row, width);
        }
        shrinker_add(shrinker, row, y, 0, 1);
    }
    Bitmap *bitmap = shrinker_finish(shrinker, orientation_of(file));
    shrinker_free(shrinker);
    profile_free(profile);
    return bitmap;
}
