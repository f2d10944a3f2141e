#include "signals/keyer.h"

#include <glib.h>
#include <string.h>

enum {
    COLORS = 3,
    KEYED = 128, /* the strength at which a shape's default threshold lies */
    SPACING = 7, /* between the pixels that a median is taken of */
    GAIN_STOPS = 4,
    GAIN_STEPS = 128, /* to the stop */
    GAIN_BINS = 2 * GAIN_STOPS * GAIN_STEPS + 1
};

/* In levels of 255, over the noise: what is KEYED. */
static const float DIFFERENT = 28;
static const float MOVED = 16;
static const float DARKEST = 12; /* a darker pixel says nothing of the room's light */

/* Seconds. */
static const float DRIFT = 1;        /* over which the empty room follows its light */
static const float AFTERGLOW = 0.1f; /* over which motion dies away */
static const float FURNITURE = 120;  /* after which what stands still is part of the room */
static const float UPSET_LASTS = 1;  /* after which a picture that is all different is the room */
static const float UPSET_SHARE = 0.7f;

/* Each has a value for every pixel. Colours are in planes, so that loops can be vectorised. */
typedef struct {
    uint8_t *now[COLORS], *before[COLORS];
    /* The room in two ways: as it would be at a gain of 1, and as it lately was, for the lamps and
     * windows that do not follow the rest. */
    float *lit[COLORS], *plain[COLORS];
    float *standing; /* seconds */
    uint8_t *difference, *motion;
    uint8_t *raw, *smooth, *spare;
} KeyerPlanes;

struct Keyer {
    VideoFeed *feed;
    int width, height, count;
    void *memory;
    KeyerPlanes planes;
    float gains[COLORS];
    Time last;
    float upset; /* seconds */
};

Keyer *keyer_new(VideoFeed *feed) {
    return g_memdup2(&(Keyer){.feed = feed}, sizeof(Keyer));
}

void keyer_free(Keyer *keyer) {
    g_free(keyer->memory);
    g_free(keyer);
}

static void resize(Keyer *self, int width, int height) {
    const size_t count = (size_t)width * height;
    KeyerPlanes *planes = &self->planes;
    g_free(self->memory);
    float *floats = self->memory =
        g_malloc0_n(count, (2 * COLORS + 1) * sizeof(float) + 2 * COLORS + 5);
    uint8_t *bytes = (uint8_t *)(floats + (2 * COLORS + 1) * count);
    for (int i = 0; i < COLORS; i++, floats += 2 * count, bytes += 2 * count) {
        planes->lit[i] = floats;
        planes->plain[i] = floats + count;
        planes->now[i] = bytes;
        planes->before[i] = bytes + count;
    }
    planes->standing = floats;
    uint8_t **const others[] = {&planes->difference, &planes->motion, &planes->raw, &planes->smooth,
                                &planes->spare};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        *others[i] = bytes + i * count;
    }
    self->width = width;
    self->height = height;
    self->count = (int)count;
}

static void split(Keyer *self, const uint8_t *restrict rgba, KeyedFrame *frame) {
    KeyerPlanes *planes = &self->planes;
    const int count = self->count;
    for (int color = 0; color < COLORS; color++) {
        uint8_t *restrict now = planes->before[color];
        planes->before[color] = planes->now[color];
        planes->now[color] = now;
        for (int i = 0; i < count; i++) {
            now[i] = rgba[4 * i + color];
        }
    }
    uint8_t *restrict light = frame->planes[PLANE_LIGHT];
    uint8_t *restrict alpha = frame->planes[PLANE_ALPHA];
    for (int i = 0; i < count; i++) {
        const uint8_t *pixel = rgba + 4 * (size_t)i;
        const uint16_t luma = (uint16_t)(54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) >> 8;
        light[i] = (uint8_t)((uint16_t)(luma * (pixel[3] + 1)) >> 8);
        alpha[i] = pixel[3];
    }
}

static void learn(Keyer *self) {
    const KeyerPlanes *planes = &self->planes;
    for (int color = 0; color < COLORS; color++) {
        for (int i = 0; i < self->count; i++) {
            planes->lit[color][i] = planes->plain[color][i] = planes->now[color][i];
        }
        memcpy(planes->before[color], planes->now[color], (size_t)self->count);
        self->gains[color] = 1;
    }
    memset(planes->standing, 0, self->count * sizeof(float));
    memset(planes->difference, 0, (size_t)self->count);
    self->upset = 0;
}

static int middle_bin(const int *bins, int total) {
    int bin = 0;
    for (int passed = bins[0]; 2 * passed < total;) {
        passed += bins[++bin];
    }
    return bin;
}

/* How much brighter the room is than it was learnt: the median over what was no visitor just now.
 * That takes in daylight, lamps, and the camera's own exposure and white balance. */
static float find_gain(const Keyer *self, int color) {
    const KeyerPlanes *planes = &self->planes;
    int bins[GAIN_BINS] = {0};
    int total = 0;
    for (int y = SPACING / 2; y < self->height; y += SPACING) {
        for (int i = y * self->width; i < (y + 1) * self->width; i += SPACING) {
            if (planes->difference[i] < KEYED && planes->lit[color][i] > DARKEST) {
                const float stops = log2f(fmaxf(planes->now[color][i], 1) / planes->lit[color][i]);
                bins[CLAMP(lroundf((stops + GAIN_STOPS) * GAIN_STEPS), 0, GAIN_BINS - 1)]++;
                total++;
            }
        }
    }
    /* In a black room a few pixels are no measure of the rest. */
    const bool telling = total * SPACING * SPACING > self->count / 8;
    return telling ? exp2f((float)middle_bin(bins, total) / GAIN_STEPS - GAIN_STOPS)
                   : self->gains[color];
}

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline uint8_t greater(uint8_t level, float other) {
    return MAX(level, (uint8_t)other);
}

static void compare_with_room(const Keyer *self, int color) {
    const uint8_t *restrict now = self->planes.now[color];
    const float *restrict lit = self->planes.lit[color];
    const float *restrict plain = self->planes.plain[color];
    uint8_t *restrict raw = self->planes.raw;
    const float gain = self->gains[color];
    for (int i = 0, count = self->count; i < count; i++) {
        const float level = now[i];
        raw[i] = greater(raw[i],
                         least(fabsf(level - least(gain * lit[i], 255)), fabsf(level - plain[i])));
    }
}

static void compare_with_last(const Keyer *self, int color, float gain) {
    const uint8_t *restrict now = self->planes.now[color];
    const uint8_t *restrict before = self->planes.before[color];
    uint8_t *restrict raw = self->planes.raw;
    for (int i = 0, count = self->count; i < count; i++) {
        const float level = now[i];
        const float was = before[i];
        raw[i] = greater(raw[i], least(fabsf(level - gain * was), fabsf(level - was)));
    }
}

/* By the pixels `stride` before and after, which at the picture's sides are those of another row.
 */
static void blur(const uint8_t *restrict from, uint8_t *restrict to, int count, int stride) {
    memcpy(to, from, (size_t)count);
    for (int i = stride; i < count - stride; i++) {
        to[i] = (uint8_t)((from[i - stride] + 2 * from[i] + from[i + stride] + 2) / 4);
    }
}

/* Takes `raw` to `smooth` as strengths, without the sensor's noise, and leaves `raw` as zeros. */
static void refine(const Keyer *self, float keyed) {
    const KeyerPlanes *planes = &self->planes;
    blur(planes->raw, planes->spare, self->count, 1);
    for (int first = 0; first < self->count; first += self->width) {
        planes->spare[first] = planes->raw[first];
        planes->spare[first + self->width - 1] = planes->raw[first + self->width - 1];
    }
    blur(planes->spare, planes->smooth, self->count, self->width);
    memset(planes->raw, 0, (size_t)self->count);
    int bins[256] = {0};
    int total = 0;
    for (int i = 0; i < self->count; i += SPACING * SPACING, total++) {
        bins[planes->smooth[i]]++;
    }
    const float noise = least((float)middle_bin(bins, total / 2), keyed);
    uint8_t *restrict smooth = planes->smooth;
    for (int i = 0, count = self->count; i < count; i++) {
        smooth[i] = (uint8_t)least((float)smooth[i] * (KEYED / (keyed + 2 * noise)), 255);
    }
}

static void find_motion(Keyer *self, const float *last_gains, float seconds) {
    for (int color = 0; color < COLORS; color++) {
        compare_with_last(self, color, self->gains[color] / last_gains[color]);
    }
    refine(self, MOVED);
    const float kept = expf(-seconds / AFTERGLOW);
    uint8_t *restrict motion = self->planes.motion;
    const uint8_t *restrict smooth = self->planes.smooth;
    for (int i = 0, count = self->count; i < count; i++) {
        motion[i] = greater(smooth[i], kept * (float)motion[i]);
    }
}

/* Returns the share of the picture that differs. */
static float find_difference(Keyer *self) {
    for (int color = 0; color < COLORS; color++) {
        compare_with_room(self, color);
    }
    refine(self, DIFFERENT);
    memcpy(self->planes.difference, self->planes.smooth, (size_t)self->count);
    int differing = 0;
    for (int i = 0, count = self->count; i < count; i++) {
        differing += self->planes.difference[i] >= KEYED;
    }
    return (float)differing / (float)self->count;
}

/* The room follows the picture wherever that is the room, or has stood still for long. */
static void follow_room(const Keyer *self, float seconds) {
    const KeyerPlanes *planes = &self->planes;
    float *restrict standing = planes->standing;
    const uint8_t *restrict difference = planes->difference;
    const uint8_t *restrict motion = planes->motion;
    const int count = self->count;
    for (int i = 0; i < count; i++) {
        standing[i] =
            (float)((difference[i] >= KEYED) & (motion[i] < KEYED)) * (standing[i] + seconds);
    }
    const float rate = 1 - expf(-seconds / DRIFT);
    for (int color = 0; color < COLORS; color++) {
        const uint8_t *restrict now = planes->now[color];
        float *restrict lit = planes->lit[color];
        float *restrict plain = planes->plain[color];
        const float undone = 1 / self->gains[color];
        for (int i = 0; i < count; i++) {
            const float share = rate * (float)((difference[i] < KEYED) | (standing[i] > FURNITURE));
            const float level =
                (float)now[i] + 1e-6f; /* or black would decay to denormal numbers */
            lit[i] += share * (undone * level - lit[i]);
            plain[i] += share * (level - plain[i]);
        }
    }
}

void keyer_see(Keyer *keyer, const Chunk *chunk) {
    const bool fresh = chunk->width != keyer->width || chunk->height != keyer->height;
    if (fresh) {
        resize(keyer, chunk->width, chunk->height);
    }
    KeyedFrame *frame = video_feed_draft(keyer->feed);
    split(keyer, chunk->rgba, frame);
    if (video_feed_must_learn(keyer->feed) || fresh || keyer->upset > UPSET_LASTS) {
        learn(keyer);
    }
    const float seconds = (float)CLAMP(time_to_seconds(chunk->at - keyer->last), 0, 1);
    float last_gains[COLORS];
    for (int color = 0; color < COLORS; color++) {
        last_gains[color] = keyer->gains[color];
        keyer->gains[color] = find_gain(keyer, color);
    }
    find_motion(keyer, last_gains, seconds);
    const bool upset = find_difference(keyer) > UPSET_SHARE;
    keyer->upset = upset ? keyer->upset + seconds : 0;
    if (upset) {
        memset(keyer->planes.difference, 0, (size_t)keyer->count);
    }
    memcpy(frame->planes[PLANE_MOTION], keyer->planes.motion, (size_t)keyer->count);
    memcpy(frame->planes[PLANE_DIFFERENCE], keyer->planes.difference, (size_t)keyer->count);
    frame->at = keyer->last = chunk->at;
    frame->width = keyer->width;
    frame->height = keyer->height;
    video_feed_post(keyer->feed);
    if (!upset) {
        follow_room(keyer, seconds);
    }
}

void keyer_lose(Keyer *keyer) {
    KeyedFrame *frame = video_feed_draft(keyer->feed);
    frame->width = frame->height = 0;
    video_feed_post(keyer->feed);
}
