#include "media/cover.h"

#include <math.h>

Cover cover_new(int width, int height) {
    return (Cover){width, height, g_malloc0_n(width, height)};
}

void cover_clear(Cover *cover) {
    g_free(cover->at);
}

Extent cover_extent(const Cover *cover) {
    Extent extent = EXTENT_NONE;
    for (int y = 0; y < cover->height; y++) {
        const uint8_t *row = cover->at + (size_t)y * cover->width;
        for (int x = 0; x < cover->width; x++) {
            if (cover_is_ink(row[x])) {
                extent_add(&extent, x, y);
            }
        }
    }
    return extent;
}

void cover_invert(Cover *cover) {
    for (size_t i = 0; i < (size_t)cover->width * cover->height; i++) {
        cover->at[i] = 255 - cover->at[i];
    }
}

void cover_dab(Cover *cover, float x, float y, float radius) {
    const int left = MAX((int)(x - radius), 0);
    const int right = MIN((int)(x + radius + 1), cover->width - 1);
    const int bottom = MIN((int)(y + radius + 1), cover->height - 1);
    for (int row = MAX((int)(y - radius), 0); row <= bottom; row++) {
        uint8_t *at = cover->at + (size_t)row * cover->width;
        const float down = (float)row - y;
        for (int column = left; column <= right; column++) {
            const float across = (float)column - x;
            const float share = radius + 0.5f - sqrtf(across * across + down * down);
            const int level = (int)(255 * CLAMP(share, 0, 1));
            at[column] = (uint8_t)MAX(at[column], level);
        }
    }
}

/* Takes the blob at `first` out of `left`, and lists it in `pixels`. */
static Extent gather(Cover *left, int first, GArray *pixels) {
    Extent extent = EXTENT_NONE;
    left->at[first] = 0;
    g_array_append_val(pixels, first);
    for (guint next = 0; next < pixels->len; next++) {
        const int x = g_array_index(pixels, int, next) % left->width;
        const int y = g_array_index(pixels, int, next) / left->width;
        extent_add(&extent, x, y);
        for (int i = 0; i < 9; i++) {
            if (cover_level(left, x + i % 3 - 1, y + i / 3 - 1)) {
                const int near = (y + i / 3 - 1) * left->width + x + i % 3 - 1;
                left->at[near] = 0;
                g_array_append_val(pixels, near);
            }
        }
    }
    return extent;
}

void cover_each_blob(const Cover *cover, void (*visit)(const Blob *blob, void *user), void *user) {
    const int count = cover->width * cover->height;
    g_auto(Cover) left = {cover->width, cover->height, g_memdup2(cover->at, count)};
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(int));
    for (int first = 0; first < count; first++) {
        if (left.at[first]) {
            const Extent extent = gather(&left, first, g_array_set_size(pixels, 0));
            visit(&(Blob){(const int *)(void *)pixels->data, pixels->len, extent}, user);
        }
    }
}
