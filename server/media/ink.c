#include "media/ink.h"

#include "media/flats.h"
#include "media/hairlines.h"
#include "media/keyline.h"
#include "media/stencil.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 256,
    FAINTEST = 24,  /* a smaller difference of colour is noise */
    PALEST = 40,    /* and the least at which a pale patch on clean paper is ink */
    STARKEST = 110, /* and the least at which a badge's markings are holes in it */
    TWO_TONES = 80, /* and the least between a logo's dark and light, where it has no paper */
    CLEAN = 4,      /* and the least that shows where there is no noise */
    WHITE = 240,
};

/* As shares of the longer side. */
static const float FINEST_LINE = 0.008f;
static const float FINEST_MASK_LINE = 0.002f;
static const float EDGE_RADIUS = 0.007f;
static const float SHORTEST_EDGE = 0.015f;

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

static size_t pixel_count(const Study *study) {
    return (size_t)study->bitmap->width * study->bitmap->height;
}

static bool is_mostly_opaque(const Study *study) {
    return (double)study->opaque_contrasts.total > OPAQUE_SHARE * (double)pixel_count(study);
}

static int noise_of(const Study *study) {
    return CLEAN + 4 * percentile(&study->rim_contrasts, 0.8);
}

/* Sets each pixel's cover from its level, and from its alpha. */
static void apply(const Study *study, const uint8_t *levels, const uint8_t by_level[LEVELS],
                  double alpha_threshold, Cover *cover) {
    uint8_t by_alpha[LEVELS];
    ramp(by_alpha, shifted(study->densest / 2.0, study->densest, alpha_threshold), study->densest);
    for (size_t i = 0; i < pixel_count(study); i++) {
        const uint8_t opacity = by_alpha[study->bitmap->rgba[4 * i + 3]];
        cover->at[i] = by_level ? MIN(by_level[levels[i]], opacity) : opacity;
    }
}

static void reverse(uint8_t covers[LEVELS]) {
    cover_invert(&(Cover){LEVELS, 1, covers});
}

/* A `threshold` above the middle asks for the strongest ink alone, which a faint line is not. */
static void thicken(const Cover *strength, int noise, InkChoice choice, Cover *cover) {
    hairlines_thicken(strength, choice.threshold > 0.5f ? LEVELS : noise,
                      choice.mask ? FINEST_MASK_LINE : FINEST_LINE, cover);
}

static void take_opaque(const Study *study, InkChoice choice, Cover *cover) {
    g_auto(Cover) alphas = cover_new(cover->width, cover->height);
    for (size_t i = 0; i < pixel_count(study); i++) {
        alphas.at[i] = study->bitmap->rgba[4 * i + 3];
    }
    apply(study, NULL, NULL, choice.threshold, cover);
    thicken(&alphas, CLEAN, choice, cover);
}

static void take_from_paper(const Study *study, int cut, double strong, InkChoice choice,
                            Cover *cover) {
    const int top = MAX(percentile(&study->opaque_contrasts, 0.9999), cut + 1);
    uint8_t by_contrast[LEVELS];
    ramp(by_contrast, shifted(cut, top, choice.threshold), strong);
    apply(study, study->contrast, by_contrast, 0.5, cover);

    g_auto(Cover) strength = cover_new(cover->width, cover->height);
    for (size_t i = 0; i < pixel_count(study); i++) {
        strength.at[i] = study->bitmap->rgba[4 * i + 3] == study->densest ? study->contrast[i] : 0;
    }
    thicken(&strength, study->bitmap->drawn ? noise_of(study) : FAINTEST + noise_of(study), choice,
            cover);
}

/* One colour from edge to edge is an empty page, unless someone drew it as a coloured rectangle. */
static bool is_bare_paper(const Study *study) {
    const bool white = MIN(MIN(study->rim[0], study->rim[1]), study->rim[2]) >= WHITE;
    const bool even = percentile(&study->opaque_contrasts, 0.9999) < CLEAN;
    const Bitmap *bitmap = study->bitmap;
    /* A drawing's last row or column may be only partly covered. */
    const size_t spared = bitmap->drawn ? MAX(bitmap->width, bitmap->height) : 0;
    return study->opaque_contrasts.total + spared >= pixel_count(study) &&
           (white || !even || !bitmap->drawn);
}

/* A picture with a background has its ink where it differs from that. Otherwise whatever is opaque
 * is ink, but for stark markings within an even rim. Returns whether it is such a badge. */
static bool take_silhouette(const Study *study, InkChoice choice, Cover *cover) {
    int cut = 0;
    double strong = 0;
    const size_t marked = split(&study->opaque_contrasts, &cut, &strong);
    const bool on_paper = marked > 0 ? is_mostly_opaque(study) : is_bare_paper(study);
    const bool badge = !on_paper && (double)marked > 0.01 * (double)study->opaque_contrasts.total &&
                       strong > STARKEST && percentile(&study->rim_contrasts, 0.98) < cut / 2;
    if (on_paper) {
        take_from_paper(study, admit_pale_ink(study, cut, marked), strong, choice, cover);
    } else if (badge) {
        uint8_t by_contrast[LEVELS];
        ramp(by_contrast, cut, strong);
        reverse(by_contrast);
        apply(study, study->contrast, by_contrast, choice.threshold, cover);
        thicken(cover, LEVELS, choice, cover);
    } else {
        take_opaque(study, choice, cover);
    }
    return badge;
}

static void take_logo(const Study *study, InkChoice choice, Cover *cover) {
    stencil_cut(study->bitmap, take_silhouette(study, choice, cover), cover);
}

/* The cut lies midway between the picture's two tones, or at middle grey if it has only one. */
static void take_tone(const Study *study, InkChoice choice, Cover *cover) {
    if (percentile(&study->opaque_contrasts, 0.9999) < FAINTEST && is_bare_paper(study)) {
        return;
    }
    g_auto(Cover) tones = cover_new(cover->width, cover->height);
    Histogram opaque = {0};
    for (size_t i = 0; i < pixel_count(study); i++) {
        const uint8_t *pixel = study->bitmap->rgba + 4 * i;
        const int luma = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
        tones.at[i] = (uint8_t)(choice.kind == IMAGE_INK_DARK ? 255 - luma : luma);
        if (2 * pixel[3] >= study->densest) {
            tally(&opaque, tones.at[i]);
        }
    }
    int low = percentile(&opaque, 0.0005);
    int high = percentile(&opaque, 0.9995);
    if (high - low < (is_mostly_opaque(study) ? FAINTEST : TWO_TONES)) {
        low = 0;
        high = 255;
    }
    for (size_t i = 0; i < pixel_count(study); i++) {
        tones.at[i] = (uint8_t)MAX(tones.at[i] - low, 0);
    }
    uint8_t by_tone[LEVELS];
    ramp(by_tone, shifted((high - low) / 2.0, high - low, choice.threshold), high - low);
    apply(study, tones.at, by_tone, 0.5, cover);

    for (size_t i = 0; i < pixel_count(study); i++) {
        const int alpha = study->bitmap->rgba[4 * i + 3];
        const bool of_this_tone = alpha == 255 || cover_is_ink(by_tone[tones.at[i]]);
        tones.at[i] = (uint8_t)(of_this_tone ? tones.at[i] * alpha / 255 : 0);
    }
    thicken(&tones, FAINTEST, choice, cover);
}

static float same_radius(int pixel G_GNUC_UNUSED, int neighbour G_GNUC_UNUSED, const void *radius) {
    return *(const float *)radius;
}

static void take_edges(const Study *study, InkChoice choice, Cover *cover) {
    g_auto(Cover) logo = cover_new(cover->width, cover->height);
    take_silhouette(study, INK_AUTO, &logo);
    const float size = (float)extent_longer(cover_extent(&logo));
    g_auto(Flats) flats = flats_new(study->bitmap);
    const float radius = MAX(size * (choice.mask ? FINEST_MASK_LINE : EDGE_RADIUS), 1);
    const int contrast = (int)shifted(PALEST, LEVELS - 1, choice.threshold);
    flats_draw_edges(&flats, (EdgePen){(int)(SHORTEST_EDGE * size), contrast, same_radius, &radius},
                     cover);

    /* A hairline has no two sides, and a logo that the border cuts off has no edge there. */
    for (int y = 0; y < cover->height; y++) {
        for (int x = 0; x < cover->width; x++) {
            const bool on_border =
                x == 0 || y == 0 || x + 1 == cover->width || y + 1 == cover->height;
            if (cover_is_ink(cover_level(&logo, x, y)) && cover_is_edge(&logo, x, y)) {
                cover_dab(cover, (float)x, (float)y, on_border ? 2 * radius : radius);
            }
        }
    }
}

static Ink *crop(const Cover *cover) {
    const Extent extent = cover_extent(cover);
    if (extent_longer(extent) == 0) {
        return NULL;
    }
    const int *low = extent.low;
    const int *high = extent.high;
    Ink *ink = g_new(Ink, 1);
    *ink = (Ink){extent_side(extent, 0),        extent_side(extent, 1),         low[0], low[1],
                 .picture_width = cover->width, .picture_height = cover->height};
    ink->stride = (ink->width + 2 * INK_FRINGE + 3) / 4 * 4;
    ink->cover = g_malloc0_n(ink->stride, ink->height + 2 * INK_FRINGE);
    const int left = MAX(low[0] - INK_FRINGE, 0);
    const int right = MIN(high[0] + INK_FRINGE + 1, cover->width);
    const int bottom = MIN(high[1] + INK_FRINGE + 1, cover->height);
    for (int y = MAX(low[1] - INK_FRINGE, 0); y < bottom; y++) {
        memcpy(ink->cover + (size_t)(y - low[1] + INK_FRINGE) * ink->stride + left - low[0] +
                   INK_FRINGE,
               cover->at + (size_t)y * cover->width + left, right - left);
    }
    return ink;
}

InkChoice ink_choice_of(const Shape *image) {
    return (InkChoice){(ImageInk)image->options[IMAGE_INK], shape_number(image, IMAGE_THRESHOLD),
                       image->options[IMAGE_INVERT], image->options[IMAGE_FRAME]};
}

Ink *ink_find(const Bitmap *bitmap, InkChoice choice) {
    static void (*const takers[IMAGE_INK_COUNT])(const Study *, InkChoice,
                                                 Cover *) = {[IMAGE_INK_AUTO] = take_logo,
                                                             [IMAGE_INK_OPAQUE] = take_opaque,
                                                             [IMAGE_INK_DARK] = take_tone,
                                                             [IMAGE_INK_LIGHT] = take_tone,
                                                             [IMAGE_INK_EDGES] = take_edges};
    g_autoptr(Bitmap) clean =
        choice.mask || choice.kind == IMAGE_INK_OPAQUE ? NULL : keyline_erase(bitmap);
    g_autofree uint8_t *contrasts = g_malloc0_n(bitmap->width, bitmap->height);
    Study study = {.bitmap = clean ? clean : bitmap, .densest = 1, .contrast = contrasts};
    study_picture(&study);

    g_auto(Cover) cover = cover_new(bitmap->width, bitmap->height);
    takers[choice.kind](&study, choice, &cover);
    if (choice.invert && extent_longer(cover_extent(&cover)) > 0) { /* a blank one stays blank */
        cover_invert(&cover);
    }
    return crop(&cover);
}

void ink_free(Ink *ink) {
    if (ink) {
        g_free(ink->cover);
    }
    g_free(ink);
}

void ink_paint(const Ink *ink, cairo_t *cairo, double left, double top) {
    cairo_surface_t *cover = cairo_image_surface_create_for_data(
        ink->cover, CAIRO_FORMAT_A8, ink->width + 2 * INK_FRINGE, ink->height + 2 * INK_FRINGE,
        ink->stride);
    cairo_mask_surface(cairo, cover, left - INK_FRINGE, top - INK_FRINGE);
    cairo_surface_destroy(cover);
}
