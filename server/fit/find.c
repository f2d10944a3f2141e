/* Every patch that is brighter than one of several levels is tried as a flame. It is one if it
 * keeps its place and writhes, or else has the shape and the white heart of a candle's. */
#include "fit/find.h"

#include "fit/patch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const int LEVELS[] = {244, 228, 208, 184, 156, 128, 100, 72, 48};

enum {
    AREA_LEAST = 30,     /* pixels */
    CONTRAST_LEAST = 30, /* of 255, over what is round it */
    OVEREXPOSED = 235,   /* a dimmer flame must be in the dark, and have more colour */
    EDGE_SOFTNESS = 16,  /* of 255, over which a pixel comes to count as inside */
    JITTER = 2,          /* pixels of shake that stabilizing may leave */
};

/* How much the proportions of a patch change from frame to frame. */
static const double DEFORMING = 0.06;
static const double TREMBLING = 0.012;

typedef struct {
    const Footage *footage;
    Size size;
    uint8_t *planes[FOOTAGE_FRAMES_MAX]; /* of brightness */
    uint8_t *mean_rgba, *mean;
    uint8_t *near_max; /* a brightness that each pixel passes in a few frames */
    float *unrest;     /* its mean change that no shake explains */
} Survey;

typedef struct {
    GArray *pixels;
    int level;
    float surround, peak;
    Ellipse shape; /* in the mean picture */
    double skew;   /* along its major axis, toward the tip */
    double deformation;
    bool lively;
    double score; /* 0 unless it is a flame */
} FlameCandidate;

static void survey_unrest(Survey *self, int pixels) {
    g_autofree uint8_t *high = g_memdup2(self->mean, pixels);
    g_autofree uint8_t *low = g_malloc(pixels); /* inverted */
    for (int i = 0; i < pixels; i++) {
        low[i] = 255 - self->mean[i];
    }
    plane_dilate(high, self->size, JITTER);
    plane_dilate(low, self->size, JITTER);
    const float share = 1 / (float)self->footage->count;
    for (int frame = 0; frame < self->footage->count; frame++) {
        const uint8_t *plane = self->planes[frame];
        for (int i = 0; i < pixels; i++) {
            self->unrest[i] +=
                share * (float)MAX(MAX(plane[i] - high[i], 255 - low[i] - plane[i]), 0);
        }
    }
}

/* Keeps each pixel's few highest values in order, so that a passing spark is left out. */
static void survey_near_max(Survey *self, int pixels) {
    const int ranks = 2 + self->footage->count / 30;
    g_autofree uint8_t *highest = g_malloc0_n(ranks, pixels);
    for (int frame = 0; frame < self->footage->count; frame++) {
        g_autofree uint8_t *rest = g_memdup2(self->planes[frame], pixels);
        for (uint8_t *rank = highest; rank < highest + ranks * pixels; rank += pixels) {
            for (int i = 0; i < pixels; i++) {
                const uint8_t lower = MIN(rank[i], rest[i]);
                rank[i] = MAX(rank[i], rest[i]);
                rest[i] = lower;
            }
        }
    }
    self->near_max = g_memdup2(highest + (ranks - 1) * pixels, pixels);
}

static Survey survey_of(const Footage *footage) {
    const int pixels = footage_pixels(footage);
    Survey self = {footage,
                   {footage->width, footage->height},
                   .mean_rgba = footage_mean(footage),
                   .unrest = g_new0(float, pixels)};
    for (int frame = 0; frame < footage->count; frame++) {
        self.planes[frame] = footage_brightness(footage, footage->frames[frame]);
    }
    self.mean = footage_brightness(footage, self.mean_rgba);
    survey_unrest(&self, pixels);
    survey_near_max(&self, pixels);
    return self;
}

static void survey_clear(Survey *self) {
    for (int frame = 0; frame < self->footage->count; frame++) {
        g_free(self->planes[frame]);
    }
    g_free(self->mean_rgba);
    g_free(self->mean);
    g_free(self->near_max);
    g_free(self->unrest);
}

static int pixel_of(const FlameCandidate *candidate, guint i) {
    return g_array_index(candidate->pixels, int, i);
}

static void add_pixel(Moments *sums, const Survey *survey, int at, double weight) {
    const div_t place = div(at, survey->size.width);
    moments_add(sums, place.rem, place.quot, weight);
}

static double inside(const FlameCandidate *candidate, int brightness) {
    return CLAMP((double)(brightness - candidate->level) / EDGE_SOFTNESS + 0.5, 0, 1);
}

/* The mean brightness at a place on an ellipse's own axes. */
static int mean_at(const Survey *survey, const Ellipse *from, double along, double across) {
    const int x = (int)(from->x + along * cos(from->angle) - across * sin(from->angle));
    const int y = (int)(from->y + along * sin(from->angle) + across * cos(from->angle));
    return survey->mean[CLAMP(y, 0, survey->size.height - 1) * survey->size.width +
                        CLAMP(x, 0, survey->size.width - 1)];
}

/* Whether its level parts it from what is round it. */
static bool stands_out(const Survey *survey, FlameCandidate *self) {
    float within[256] = {0};
    float round[256] = {0};
    Moments sums = {0};
    for (guint i = 0; i < self->pixels->len; i++) {
        within[survey->near_max[pixel_of(self, i)]]++;
        add_pixel(&sums, survey, pixel_of(self, i), 1);
    }
    const Ellipse whole = moments_ellipse(&sums);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const double along = (2.6 * whole.major + 3) * cos(degrees * G_PI / 180);
        const double across = (3.2 * whole.minor + 3) * sin(degrees * G_PI / 180);
        round[mean_at(survey, &whole, along, across)]++;
    }
    self->peak = histogram_quantile(within, 256, 0.95f);
    self->surround = histogram_quantile(round, 256, 0.5f);
    const float contrast = self->peak - self->surround;
    const float least =
        self->peak >= OVEREXPOSED ? CONTRAST_LEAST : self->surround + CONTRAST_LEAST;
    return contrast >= least && (float)self->level > self->surround + 0.3f * contrast;
}

/* Whether it is nearly always there, and in one place. Its proportions are those of its ellipse,
 * which moving, turning and dimming leave alone. */
static bool stays(const Survey *survey, FlameCandidate *self) {
    const int count = survey->footage->count;
    double ratios[FOOTAGE_FRAMES_MAX] = {0};
    Moments centres = {0};
    double length = 0;
    int seen = 0;
    for (int frame = 0; frame < count; frame++) {
        Moments sums = {0};
        for (guint i = 0; i < self->pixels->len; i++) {
            const int at = pixel_of(self, i);
            add_pixel(&sums, survey, at, inside(self, survey->planes[frame][at]));
        }
        if (sums.weight >= 0.5 * AREA_LEAST) {
            const Ellipse now = moments_ellipse(&sums);
            moments_add(&centres, now.x, now.y, 1);
            length += now.major;
            ratios[seen++] = log(now.major / now.minor);
        }
    }
    /* Over a few frames, so that slow flames count, and twice, so that a drift does not. */
    const int lag = CLAMP((int)lround(0.1 / survey->footage->step), 1, MAX(seen / 4, 1));
    float jerks[256] = {0};
    for (int i = 2 * lag; i < seen; i++) {
        jerks[MIN((int)(1000 * fabs(ratios[i] - 2 * ratios[i - lag] + ratios[i - 2 * lag])),
                  255)]++;
    }
    self->deformation = histogram_quantile(jerks, 256, 0.5f) / 1000;
    return seen >= 0.85 * count && moments_ellipse(&centres).major < 0.8 * length / seen;
}

/* Of the mean colour of its pixels that are between two brightnesses. */
static double saturation(const Survey *survey, const FlameCandidate *self, float least,
                         float most) {
    double sums[3] = {1, 1, 1};
    for (int frame = 0; frame < survey->footage->count; frame += 4) {
        for (guint i = 0; i < self->pixels->len; i++) {
            const int at = pixel_of(self, i);
            const float brightness = survey->planes[frame][at];
            for (int c = 0; c < 3 && brightness >= least && brightness <= most; c++) {
                sums[c] += survey->footage->frames[frame][4 * at + c];
            }
        }
    }
    return 1 - fmin(sums[0], fmin(sums[1], sums[2])) / fmax(sums[0], fmax(sums[1], sums[2]));
}

/* Whether it is long, whole, brightest in the middle, and comes to a point. */
static bool is_teardrop(const Survey *survey, FlameCandidate *self) {
    Moments sums = {0};
    Moments hot = {0};
    for (guint i = 0; i < self->pixels->len; i++) {
        const int at = pixel_of(self, i);
        add_pixel(&sums, survey, at, inside(self, survey->mean[at]));
        add_pixel(&hot, survey, at, pow(MAX(survey->mean[at] - self->level, 0), 4));
    }
    const Ellipse shape = self->shape = moments_ellipse(&sums);
    double skew = 0;
    double kurtosis = 0;
    for (guint i = 0; i < self->pixels->len; i++) {
        const div_t at = div(pixel_of(self, i), survey->size.width);
        const double along =
            (at.rem - shape.x) * cos(shape.angle) + (at.quot - shape.y) * sin(shape.angle);
        const double weight = inside(self, survey->mean[pixel_of(self, i)]) / fmax(sums.weight, 1);
        skew += weight * pow(along / shape.major, 3);
        kurtosis += weight * pow(along / shape.major, 4);
    }
    self->skew = skew;
    const Ellipse heart = moments_ellipse(&hot);
    const double slender = shape.major / shape.minor;
    return slender > 1.7 && slender < 7 && shape.minor > 1.3 &&
           sums.weight > 0.9 * 4 * G_PI * shape.major * shape.minor &&
           hypot(heart.x - shape.x, heart.y - shape.y) < 0.6 * shape.major && kurtosis > 1.92 &&
           (fabs(skew) > 0.06 || self->deformation > TREMBLING);
}

static bool is_restless(const Survey *survey, const FlameCandidate *self, int at) {
    return survey->unrest[at] > 0.018f * (self->peak - self->surround);
}

/* A glint writhes too, as it falls on one pixel or another, but no further than shake explains. */
static bool is_lively(const Survey *survey, const FlameCandidate *self) {
    guint restless = 0;
    for (guint i = 0; i < self->pixels->len; i++) {
        restless += is_restless(survey, self, pixel_of(self, i));
    }
    return self->deformation > DEFORMING && restless > AREA_LEAST &&
           restless > self->pixels->len / 5;
}

/* As against a prop that the fire lights. */
static bool is_alight(const Survey *survey, const FlameCandidate *self, int at) {
    const float contrast = self->peak - self->surround;
    return !self->lively || is_restless(survey, self, at) ||
           (float)survey->mean[at] > self->surround + 0.8f * contrast;
}

static void judge(const Survey *survey, FlameCandidate *self) {
    const int area = (int)self->pixels->len;
    if (area < AREA_LEAST || area > footage_pixels(survey->footage) * 3 / 4 ||
        !stands_out(survey, self) || !stays(survey, self)) {
        return;
    }
    const float middle = ((float)self->level + self->peak) / 2;
    const double rim = saturation(survey, self, (float)self->level, middle);
    const double heart = saturation(survey, self, self->peak - 10, 255);
    const bool glows = rim > heart + 0.08 || self->deformation > TREMBLING;
    const bool teardrop = is_teardrop(survey, self);
    self->lively = is_lively(survey, self);
    if (rim > (self->peak >= OVEREXPOSED ? 0.1 : 0.25) &&
        (self->lively ? rim > heart + 0.06 : teardrop && glows)) {
        for (guint i = 0; i < self->pixels->len; i++) {
            self->score +=
                is_alight(survey, self, pixel_of(self, i)) ? self->peak : -self->peak / 2;
        }
    }
}

static FlameCandidate best_candidate(const Survey *survey) {
    const int pixels = footage_pixels(survey->footage);
    g_autofree uint8_t *mask = g_malloc(pixels);
    FlameCandidate best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        for (int at = 0; at < pixels; at++) {
            mask[at] = survey->near_max[at] > LEVELS[i] - EDGE_SOFTNESS / 2;
        }
        for (const uint8_t *seed = mask; (seed = memchr(seed, 1, mask + pixels - seed));) {
            FlameCandidate tried = {patch_take(mask, survey->size, (int)(seed - mask)),
                                    .level = LEVELS[i]};
            judge(survey, &tried);
            const FlameCandidate worse = tried.score > best.score ? best : tried;
            best = tried.score > best.score ? tried : best;
            if (worse.pixels) {
                g_array_unref(worse.pixels);
            }
        }
    }
    return best;
}

/* An ember is red and steady. Where a lively flame is as dim, it comes and goes. */
static bool is_ember(const Survey *survey, const FlameCandidate *flame, int at) {
    const uint8_t *rgb = survey->mean_rgba + 4 * at;
    const float mean = (float)survey->mean[at] - flame->surround;
    const float most = (float)survey->near_max[at] - flame->surround;
    return flame->lively && 2 * rgb[0] > 3 * MAX(rgb[1], rgb[2]) && mean > 0.65f * most &&
           most < 0.85f * (flame->peak - flame->surround);
}

/* What is alight, and a margin for its dim root. Embers, and specks on a prop's edge, are left
 * out. */
static uint8_t *region_of(const Survey *survey, const FlameCandidate *flame) {
    uint8_t *region = g_malloc0(footage_pixels(survey->footage));
    for (guint i = 0; i < flame->pixels->len; i++) {
        region[pixel_of(flame, i)] = is_alight(survey, flame, pixel_of(flame, i));
    }
    patches_keep(region, survey->size, flame->pixels->len / 20);
    plane_dilate(region, survey->size, (int)(1.5 + 0.09 * sqrt(flame->pixels->len)));
    for (int at = 0; at < footage_pixels(survey->footage); at++) {
        region[at] = is_ember(survey, flame, at) ? 0 : region[at];
    }
    return region;
}

/* From 1, if only the end that its axis points to has nothing beyond it, to -1. */
static double free_end(const Survey *survey, const FlameCandidate *flame) {
    const Ellipse *shape = &flame->shape;
    double beyond[2] = {1, 1};
    for (int i = 0; i < 2 * 10; i++) {
        const double along = (i % 2 ? 1 : -1) * (2.4 + 0.05 * i) * shape->major;
        beyond[i % 2] += 2 + fabsf((float)mean_at(survey, shape, along, 0) - flame->surround);
    }
    return (beyond[0] - beyond[1]) / (beyond[0] + beyond[1] + 200);
}

/* A flame frays toward its tip. A calm one tapers, and stands on its candle. In doubt the clip is
 * upright. */
static void find_up(const Survey *survey, const FlameCandidate *flame, Sighting *sighting) {
    Moments body = {0};
    Moments fringe = {0};
    for (int at = 0; at < footage_pixels(survey->footage); at++) {
        if (sighting->region[at]) {
            const double bright = fmax(survey->mean[at] - flame->surround, 0);
            add_pixel(&body, survey, at, bright * bright);
            add_pixel(&fringe, survey, at,
                      survey->near_max[at] - fmin(survey->mean[at], survey->near_max[at]));
        }
    }
    const Ellipse from = moments_ellipse(&body);
    const Ellipse to = moments_ellipse(&fringe);
    double x = (to.x - from.x) / from.major;
    double y = (to.y - from.y) / from.major;
    if (!flame->lively) {
        const double along = x * cos(flame->shape.angle) + y * sin(flame->shape.angle) +
                             flame->skew + free_end(survey, flame);
        x = along * cos(flame->shape.angle);
        y = along * sin(flame->shape.angle);
    }
    const bool sideways = fabs(x) > 1.8 * fabs(y) && fabs(x) > 0.1;
    sighting->up_x = sideways ? (int)copysign(1, x) : 0;
    sighting->up_y = sideways ? 0 : y > 0.25 ? 1 : -1;
}

bool flame_find(const Footage *footage, Sighting *sighting) {
    Survey survey = survey_of(footage);
    const FlameCandidate flame = best_candidate(&survey);
    if (flame.pixels) {
        sighting->region = region_of(&survey, &flame);
        find_up(&survey, &flame, sighting);
        g_array_unref(flame.pixels);
    }
    survey_clear(&survey);
    return flame.score > 0;
}
