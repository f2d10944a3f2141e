#include "media/ink.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 256,
    FAINTEST = 24,  /* a smaller difference of colour is noise */
    PALEST = 40,    /* and the least at which a pale patch on clean paper is ink */
    STARKEST = 110, /* and the least at which a badge's markings are holes in it */
};

/* A picture that is this opaque has a background of its own, though its corners may be clear. */
static const double OPAQUE_SHARE = 0.93;

typedef struct {
    size_t counts[LEVELS];
    size_t total;
} Histogram;

typedef struct {
    const Bitmap *bitmap;
    int densest;       /* its greatest alpha; half of that or more is opaque */
    uint8_t rim[3];    /* the usual colour along the outside of what is opaque */
    uint8_t *contrast; /* of each pixel with that */
    Histogram opaque_contrasts, rim_contrasts;
} Study;

static void tally(Histogram *histogram, int level) {
    histogram->counts[level]++;
    histogram->total++;
}

static int percentile(const Histogram *histogram, double share) {
    size_t seen = 0;
    int level = 0;
    while (level < LEVELS - 1 &&
           (double)(seen += histogram->counts[level]) <= share * (double)histogram->total) {
        level++;
    }
    return level;
}

/* Of the levels from `low` up to but not including `high`. */
static size_t count_between(const Histogram *histogram, int low, int high, double *mean) {
    size_t count = 0;
    double sum = 0;
    for (int level = low; level < high; level++) {
        count += histogram->counts[level];
        sum += (double)histogram->counts[level] * level;
    }
    *mean = count > 0 ? sum / (double)count : low;
    return count;
}

static const uint8_t *pixel_at(const Bitmap *bitmap, int x, int y) {
    return bitmap->rgba + ((size_t)y * bitmap->width + x) * 4;
}

static inline bool is_opaque(const Study *study, int x, int y) {
    const Bitmap *bitmap = study->bitmap;
    return x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height &&
           2 * pixel_at(bitmap, x, y)[3] >= study->densest;
}

static bool is_rim(const Study *study, int x, int y) {
    return is_opaque(study, x, y) && !(is_opaque(study, x - 1, y) && is_opaque(study, x + 1, y) &&
                                       is_opaque(study, x, y - 1) && is_opaque(study, x, y + 1));
}

static void study_picture(Study *study) {
    const Bitmap *bitmap = study->bitmap;
    const size_t count = (size_t)bitmap->width * bitmap->height;
    for (size_t i = 0; i < count; i++) {
        study->densest = MAX(study->densest, bitmap->rgba[4 * i + 3]);
    }
    g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(size_t));
    Histogram channels[3] = {0};
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            if (!is_rim(study, x, y)) {
                continue;
            }
            const size_t at = (size_t)y * bitmap->width + x;
            g_array_append_val(rim, at);
            for (int channel = 0; channel < 3; channel++) {
                tally(&channels[channel], bitmap->rgba[4 * at + channel]);
            }
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        study->rim[channel] = (uint8_t)percentile(&channels[channel], 0.5);
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = bitmap->rgba + 4 * i;
        const int contrast = MAX(MAX(abs(pixel[0] - study->rim[0]), abs(pixel[1] - study->rim[1])),
                                 abs(pixel[2] - study->rim[2]));
        study->contrast[i] = (uint8_t)contrast;
        if (2 * pixel[3] >= study->densest) {
            tally(&study->opaque_contrasts, contrast);
        }
    }
    for (unsigned i = 0; i < rim->len; i++) {
        tally(&study->rim_contrasts, study->contrast[g_array_index(rim, size_t, i)]);
    }
}

/* The contrast midway between the means of what lies below and above it (Ridler and Calvard), and
 * the upper mean. Returns how many pixels lie above. */
static size_t split(const Histogram *contrasts, int *cut, double *strong) {
    size_t above = 0;
    *cut = MAX(percentile(contrasts, 0.9999) / 2, FAINTEST);
    for (int round = 0; round < 16; round++) {
        double weak = 0;
        count_between(contrasts, 0, *cut, &weak);
        above = count_between(contrasts, *cut, LEVELS, strong);
        *cut = MAX((int)((weak + *strong + 1) / 2), FAINTEST);
    }
    return above;
}

/* On clean paper, even patches that fall below the cut are a second, paler ink. */
static int admit_pale_ink(const Study *study, int cut, size_t strong_count) {
    const size_t width = study->bitmap->width;
    Histogram patches = {0};
    if (percentile(&study->rim_contrasts, 0.8) > PALEST / 4) {
        return cut;
    }
    for (size_t i = 0; i + 3 * width + 3 < width * study->bitmap->height; i++) {
        const uint8_t *at = study->contrast + i;
        bool even = *at >= PALEST && *at < cut + FAINTEST;
        for (size_t step = 1; even && step <= 3; step++) {
            even = abs(at[step] - *at) <= 3 && abs(at[step * width] - *at) <= 3;
        }
        if (even) {
            tally(&patches, *at);
        }
    }
    return patches.total > strong_count / 30 ? percentile(&patches, 0.2) * 6 / 10 : cut;
}

/* Levels from 0 to `top` become covers, with `cut` at the middle. */
static void ramp(uint8_t covers[LEVELS], double cut, double top) {
    for (int level = 0; level < LEVELS; level++) {
        const double cover = level < cut ? level / cut : 1 + (level - cut) / MAX(top - cut, 1);
        covers[level] = (uint8_t)MIN(128 * cover, 255);
    }
}

static double shifted(double cut, double top, double threshold) {
    const double moved =
        threshold < 0.5 ? 2 * threshold * cut : cut + (2 * threshold - 1) * (top - cut);
    return CLAMP(moved, 1, MAX(top - 1, 1));
}

/* Turns each contrast into a cover. A picture with a background has its ink where it differs from
 * that. Otherwise whatever is opaque is ink, but for stark markings within an even rim. */
static void judge(Study *study, InkChoice choice) {
    const float threshold = choice.threshold;
    const size_t count = (size_t)study->bitmap->width * study->bitmap->height;
    const double opaque = (double)study->opaque_contrasts.total;
    int cut = 0;
    double strong = 0;
    const size_t marked = split(&study->opaque_contrasts, &cut, &strong);
    const bool on_paper = !choice.opaque && opaque > OPAQUE_SHARE * (double)count && marked > 0;
    const bool badge = !choice.opaque && (double)marked > 0.01 * opaque && strong > STARKEST &&
                       percentile(&study->rim_contrasts, 0.98) < cut / 2;

    uint8_t by_contrast[LEVELS];
    uint8_t by_alpha[LEVELS];
    memset(by_contrast, 255, sizeof by_contrast);
    ramp(by_alpha, shifted(study->densest / 2.0, study->densest, on_paper ? 0.5 : threshold),
         study->densest);
    if (on_paper) {
        const int top = percentile(&study->opaque_contrasts, 0.9999);
        ramp(by_contrast, shifted(admit_pale_ink(study, cut, marked), top, threshold), strong);
    } else if (badge) {
        ramp(by_contrast, cut, strong);
        for (int level = 0; level < LEVELS; level++) {
            by_contrast[level] = 255 - by_contrast[level];
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t cover =
            MIN(by_contrast[study->contrast[i]], by_alpha[study->bitmap->rgba[4 * i + 3]]);
        study->contrast[i] = choice.invert ? 255 - cover : cover;
    }
}

static Ink *crop(const uint8_t *cover, int width, int height) {
    int low[2] = {width, height};
    int high[2] = {-1, -1};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (cover[(size_t)y * width + x] > 127) {
                low[0] = MIN(low[0], x);
                low[1] = MIN(low[1], y);
                high[0] = MAX(high[0], x);
                high[1] = y;
            }
        }
    }
    if (high[0] < 0) {
        return NULL;
    }
    Ink *ink = g_new(Ink, 1);
    *ink = (Ink){high[0] - low[0] + 1,   high[1] - low[1] + 1,    low[0], low[1],
                 .picture_width = width, .picture_height = height};
    ink->stride = (ink->width + 2 * INK_FRINGE + 3) / 4 * 4;
    ink->cover = g_malloc0_n(ink->stride, ink->height + 2 * INK_FRINGE);
    const int left = MAX(low[0] - INK_FRINGE, 0);
    const int right = MIN(high[0] + INK_FRINGE + 1, width);
    for (int y = MAX(low[1] - INK_FRINGE, 0); y < MIN(high[1] + INK_FRINGE + 1, height); y++) {
        memcpy(ink->cover + (size_t)(y - low[1] + INK_FRINGE) * ink->stride + left - low[0] +
                   INK_FRINGE,
               cover + (size_t)y * width + left, right - left);
    }
    return ink;
}

Ink *ink_find(const Bitmap *bitmap, InkChoice choice) {
    g_autofree uint8_t *levels = g_malloc0_n(bitmap->width, bitmap->height);
    Study study = {.bitmap = bitmap, .densest = 1, .contrast = levels};
    study_picture(&study);
    judge(&study, choice);
    return crop(levels, bitmap->width, bitmap->height);
}

void ink_free(Ink *ink) {
    if (ink) {
        g_free(ink->cover);
    }
    g_free(ink);
}
