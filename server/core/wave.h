/* An oscillator's pattern, with its attack and release worked in, so that its level and its
 * integral are functions of time. It never changes, and any thread may hold a reference. */
#pragma once

#include "core/moment.h"

typedef enum {
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SQUARE,
    WAVE_NOISE,
    WAVE_KIND_COUNT
} WaveKind;

extern const char *const wave_names[WAVE_KIND_COUNT];

/* How long a level takes to go nine tenths of the way up to its signal, and down. */
typedef struct {
    Time attack, release;
} Easing;

/* The share of that way which is left after `seconds`. */
static inline double easing_left(Easing easing, int rising, double seconds) {
    const Time span = rising ? easing.attack : easing.release;
    return span > 0 ? pow(0.1, seconds / time_to_seconds(span)) : 0;
}

typedef struct Wave Wave;

const Wave *wave_new(WaveKind kind, float rate, Easing easing);

/* Both let NULL pass. */
const Wave *wave_ref(const Wave *wave);
void wave_unref(const Wave *wave);

/* Of one pattern, in seconds: a cycle, or as many of noise's turns as pass before it repeats. */
double wave_period(WaveKind kind, float rate);

/* `place` counts patterns. The first is from 0 to 1, and the second its integral from place 0. */
float wave_level(const Wave *wave, double place);
double wave_area(const Wave *wave, double place);
