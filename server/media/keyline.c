#include "media/keyline.h"

#include "media/flats.h"

#include <string.h>

/* As shares of the longer side. Round white paper, even a broad frame is not the background. */
static const double WIDEST_LINE = 0.012;
static const double WIDEST_FRAME = 0.06;

enum {
    SIDES = 4,
    ALIKE = 16,
    WHITE = 225,
};

/* `along` one of the sides, and `depth` in from it. */
static uint8_t *pixel_on(const Bitmap *bitmap, int side, int along, int depth) {
    const int far = (side < 2 ? bitmap->height : bitmap->width) - 1;
    const size_t inward = side % 2 ? far - depth : depth;
    const size_t at =
        side < 2 ? inward * bitmap->width + along : (size_t)along * bitmap->width + inward;
    return bitmap->rgba + 4 * at;
}

static int length_of(const Bitmap *bitmap, int side) {
    return side < 2 ? bitmap->width : bitmap->height;
}

static bool differs(const uint8_t *pixel, const uint8_t *paper) {
    return tint_contrast(tint_of(pixel), tint_of(paper)) > ALIKE;
}

/* Of the line at that depth, but for `spared` at each end. */
static double share_unlike(const Bitmap *bitmap, int side, int depth, int spared,
                           const uint8_t *paper) {
    int unlike = 0;
    for (int along = spared; along < length_of(bitmap, side) - spared; along++) {
        unlike += differs(pixel_on(bitmap, side, along, depth), paper);
    }
    return (double)unlike / (length_of(bitmap, side) - 2 * spared);
}

/* The colour that lies all round at that depth, or NULL. */
static const uint8_t *paper_at(const Bitmap *bitmap, int depth) {
    if (4 * depth >= MIN(bitmap->width, bitmap->height)) {
        return NULL;
    }
    const uint8_t *paper = pixel_on(bitmap, 0, depth, depth);
    double unlike = 0;
    for (int side = 0; side < SIDES; side++) {
        if (differs(pixel_on(bitmap, side, length_of(bitmap, side) - 1 - depth, depth), paper) ||
            differs(pixel_on(bitmap, side, depth, depth), paper)) {
            return NULL;
        }
        unlike += share_unlike(bitmap, side, depth, depth, paper) / SIDES;
    }
    return paper[3] == 255 && unlike < 0.3 ? paper : NULL;
}

/* How deep the lines go that run the whole length of a side. */
static int line_width(const Bitmap *bitmap, int side, int deepest, const uint8_t *paper) {
    int width = 0;
    for (int depth = 0; depth < deepest && depth <= width + 1; depth++) {
        width = share_unlike(bitmap, side, depth, 0, paper) > 0.98 ? depth + 1 : width;
    }
    return width;
}

static bool has_marks(const Bitmap *bitmap, const uint8_t *paper) {
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++) {
        if (tint_contrast(tint_of(bitmap->rgba + 4 * i), tint_of(paper)) > 3 * ALIKE) {
            return true;
        }
    }
    return false;
}

static Bitmap *erase_within(const Bitmap *bitmap, int deepest, const uint8_t *paper) {
    g_autoptr(Bitmap) clean = NULL;
    for (int side = 0; side < SIDES; side++) {
        const int width = line_width(bitmap, side, deepest, paper);
        if (width > 0 && !clean) {
            clean = g_memdup2(bitmap, sizeof *bitmap);
            clean->rgba = g_memdup2(bitmap->rgba, (size_t)4 * bitmap->width * bitmap->height);
        }
        for (int depth = 0; width > 0 && depth <= width; depth++) { /* and its soft edge */
            for (int along = 0; along < length_of(bitmap, side); along++) {
                memcpy(pixel_on(clean, side, along, depth), paper, 4);
            }
        }
    }
    /* With nothing inside it, the frame or what it holds is the logo. */
    return clean && has_marks(clean, paper) ? g_steal_pointer(&clean) : NULL;
}

Bitmap *keyline_erase(const Bitmap *bitmap) {
    const int longer = MAX(bitmap->width, bitmap->height);
    const int line = MAX((int)(WIDEST_LINE * longer), 2);
    for (int depth = line; depth <= MAX(WIDEST_FRAME * longer, line); depth += line) {
        const uint8_t *paper = paper_at(bitmap, depth);
        const bool white = paper && MIN(MIN(paper[0], paper[1]), paper[2]) >= WHITE;
        Bitmap *clean =
            white || (paper && depth == line) ? erase_within(bitmap, depth, paper) : NULL;
        if (clean) {
            return clean;
        }
    }
    return NULL;
}
