#include "media/hairlines.h"

/* As a share of the longer side of the ink. */
static const float SHORTEST_LINE = 0.08f;

enum {
    RIDGE_REACH = 2 /* pixels to either side, where a hairline has ended */
};

typedef struct {
    const Cover *lines;
    Cover *cover;
    float width;
    int shortest;
} Thickening;

/* Whether a fine line passes through it, with clean paper on both sides. */
static bool is_ridge(const Cover *strength, int x, int y) {
    const int level = cover_level(strength, x, y);
    for (int dx = 0, dy = 1; dy >= 0; dx++, dy--) {
        if (level >= cover_level(strength, x - dx, y - dy) &&
            level >= cover_level(strength, x + dx, y + dy) &&
            level > 4 * cover_level(strength, x - RIDGE_REACH * dx, y - RIDGE_REACH * dy) &&
            level > 4 * cover_level(strength, x + RIDGE_REACH * dx, y + RIDGE_REACH * dy)) {
            return true;
        }
    }
    return false;
}

/* What lies within `radius` of the pixels that are ink, or of those that are not. */
static Cover spread(const Cover *cover, bool ink, float radius) {
    Cover near = cover_new(cover->width, cover->height);
    for (int y = 0; y < cover->height; y++) {
        for (int x = 0; x < cover->width; x++) {
            if (cover_is_ink(cover_level(cover, x, y)) != ink) {
                continue;
            }
            near.at[(size_t)y * cover->width + x] = 255;
            if (cover_is_edge(cover, x, y)) {
                cover_dab(&near, (float)x, (float)y, radius);
            }
        }
    }
    return near;
}

/* The ink that a pen of that width could have drawn, with its fringe. */
static Cover broad_ink(const Cover *cover, float width) {
    g_auto(Cover) core = spread(cover, false, width / 2);
    cover_invert(&core);
    return spread(&core, true, width / 2 + RIDGE_REACH);
}

static void thicken(const Blob *line, void *user) {
    const Thickening *self = user;
    Cover *cover = self->cover;
    if (extent_longer(line->extent) < self->shortest) {
        return;
    }
    size_t ends = 0;
    for (size_t i = 0; i < line->count; i++) {
        const int x = line->pixels[i] % cover->width;
        const int y = line->pixels[i] / cover->width;
        ends += !cover_level(self->lines, x - 1, y) + !cover_level(self->lines, x + 1, y) +
                !cover_level(self->lines, x, y - 1) + !cover_level(self->lines, x, y + 1);
    }
    const float lacking = self->width - 2 * (float)line->count / (float)MAX(ends, 1);
    for (size_t i = 0; lacking > 0 && i < line->count; i++) {
        const int row = line->pixels[i] / cover->width;
        cover_dab(cover, (float)(line->pixels[i] % cover->width), (float)row, (lacking + 1) / 2);
    }
}

void hairlines_thicken(const Cover *strength, int noise, float least_width, Cover *cover) {
    const size_t count = (size_t)cover->width * cover->height;
    g_auto(Cover) lines = cover_new(cover->width, cover->height);
    for (int y = 0, pixel = 0; y < cover->height; y++) {
        for (int x = 0; x < cover->width; x++, pixel++) {
            const bool line = cover_is_ink(cover->at[pixel]) ||
                              (strength->at[pixel] >= noise && is_ridge(strength, x, y));
            lines.at[pixel] = line ? 255 : 0;
        }
    }
    const float size = (float)extent_longer(cover_extent(&lines));
    const float width = least_width * size;
    if (width < 1) {
        return;
    }
    g_auto(Cover) broad = broad_ink(cover, width);
    size_t all = 0;
    size_t fine = 0;
    for (size_t i = 0; i < count; i++) {
        all += lines.at[i] > 0;
        lines.at[i] = cover_is_ink(broad.at[i]) ? 0 : lines.at[i];
        fine += lines.at[i] > 0;
    }
    const bool all_fine = fine > all / 10 * 9;
    Thickening self = {&lines, cover, width, all_fine ? (int)width : (int)(SHORTEST_LINE * size)};
    cover_each_blob(&lines, thicken, &self);
}
