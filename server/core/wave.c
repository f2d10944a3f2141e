#include "core/wave.h"

#include <glib.h>

enum {
    SAMPLES = 2048,
    NOISE_TURNS = 128,
    NOISE_SEED = 1,
    SETTLING_PASSES = 6
};

const char *const wave_names[WAVE_KIND_COUNT] = {"sine", "triangle", "square", "noise"};

/* The last of each is the first of the next pattern. */
struct Wave {
    float levels[SAMPLES + 1];
    float areas[SAMPLES + 1];
};

double wave_period(WaveKind kind, float rate) {
    return (kind == WAVE_NOISE ? NOISE_TURNS : 1) / (double)rate;
}

/* Park and Miller's generator, since the look of a saved show must not hang on a library's. */
static void fill_turns(double turns[NOISE_TURNS]) {
    uint64_t state = NOISE_SEED;
    for (int i = 0; i < NOISE_TURNS; i++) {
        state = state * 48271 % INT32_MAX;
        turns[i] = (double)state / INT32_MAX;
    }
}

static double plain_level(WaveKind kind, const double *turns, double place) {
    if (kind == WAVE_NOISE) {
        const int turn = (int)(place * NOISE_TURNS);
        const double u = place * NOISE_TURNS - turn;
        return turns[turn] + (turns[(turn + 1) % NOISE_TURNS] - turns[turn]) * u * u * (3 - 2 * u);
    }
    if (kind == WAVE_SQUARE) {
        return place < 0.5;
    }
    return kind == WAVE_SINE ? 0.5 - 0.5 * cos(2 * G_PI * place) : 1 - fabs(1 - 2 * place);
}

static Wave *finish(Wave *wave) {
    wave->levels[SAMPLES] = wave->levels[0];
    double area = 0;
    for (int i = 0; i < SAMPLES; i++) {
        area += (wave->levels[i] + wave->levels[i + 1]) / (2.0 * SAMPLES);
        wave->areas[i + 1] = (float)area;
    }
    return wave;
}

static void *make_plain(void *kind) {
    double turns[NOISE_TURNS];
    fill_turns(turns);
    Wave *wave = g_atomic_rc_box_new0(Wave);
    for (int i = 0; i < SAMPLES; i++) {
        wave->levels[i] = (float)plain_level(*(WaveKind *)kind, turns, (double)i / SAMPLES);
    }
    return finish(wave);
}

/* The level that has followed `plain` for ever, and so ends a pattern where it began. Newton's
 * method finds that place. */
static Wave *ease(const Wave *plain, Easing easing, double period) {
    const double left[2] = {easing_left(easing, 0, period / SAMPLES),
                            easing_left(easing, 1, period / SAMPLES)};
    Wave *wave = g_atomic_rc_box_new0(Wave);
    double start = 0.5;
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        double level = start;
        double slope = 1;
        for (int i = 0; i < SAMPLES; i++) {
            const double aim = plain->levels[i];
            const double kept = left[aim > level];
            level = aim + (level - aim) * kept;
            slope = slope > 1e-9 ? slope * kept : 0;
            wave->levels[i] = (float)level;
        }
        start = CLAMP(start + (level - start) / (1 - slope), 0, 1);
    }
    return finish(wave);
}

const Wave *wave_new(WaveKind kind, float rate, Easing easing) {
    static GOnce plains[WAVE_KIND_COUNT];
    const Wave *plain = g_once(&plains[kind], make_plain, &kind);
    return easing.attack || easing.release ? ease(plain, easing, wave_period(kind, rate))
                                           : wave_ref(plain);
}

const Wave *wave_ref(const Wave *wave) {
    return wave ? g_atomic_rc_box_acquire((Wave *)wave) : NULL;
}

void wave_unref(const Wave *wave) {
    if (wave) {
        g_atomic_rc_box_release((Wave *)wave);
    }
}

static double look_up(const float *table, double place) {
    const double at = (place - floor(place)) * SAMPLES;
    const int index = MIN((int)at, SAMPLES - 1);
    return table[index] + (table[index + 1] - table[index]) * (at - index);
}

float wave_level(const Wave *wave, double place) {
    return (float)look_up(wave->levels, place);
}

double wave_area(const Wave *wave, double place) {
    return floor(place) * wave->areas[SAMPLES] + look_up(wave->areas, place);
}
