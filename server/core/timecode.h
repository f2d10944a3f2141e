/* SMPTE timecode: its labels, and the time since 00:00:00:00 that each stands for. Any thread. */
#pragma once

#include "core/moment.h"

#include <stdbool.h>

typedef enum {
    TIMECODE_NONE,
    TIMECODE_24,
    TIMECODE_25,
    TIMECODE_DROP, /* 29.97 frames a second, which skips labels to keep up with the clock */
    TIMECODE_30,
    TIMECODE_RATE_COUNT
} TimecodeRate;

/* As people write them: 24, 25, 29.97 and 30. */
extern const double timecode_fps[TIMECODE_RATE_COUNT];

typedef struct {
    int hours, minutes, seconds, frames;
} TimecodeLabel;

typedef struct {
    char text[16];
} TimecodeText;

/* Where a show lies in the day's timecode. All zeros for one that follows none. */
typedef struct {
    TimecodeRate rate;
    Time start;
} TimecodeBase;

/* "HH:MM:SS:FF", or with a semicolon before the frames. It checks only the form. */
bool timecode_parse(const char *text, TimecodeLabel *label);

bool timecode_exists(TimecodeRate rate, TimecodeLabel label);

/* Frames since 00:00:00:00, and when that frame begins. */
int64_t timecode_frame(TimecodeRate rate, TimecodeLabel label);
Time timecode_time(TimecodeRate rate, int64_t frame);

/* The label of the frame that a moment lies in. */
TimecodeText timecode_text(TimecodeRate rate, Time time);

/* How long after the start a moment of the day's code comes, be it past midnight; or below 0. */
Time timecode_since(TimecodeBase base, Time time);
