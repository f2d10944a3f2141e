#include "core/timecode.h"

#include <glib.h>

enum {
    HOURS = 24,
    DROPPED = 2, /* labels at the start of each minute but every tenth */
    DROP_MINUTE = 60 * 30 - DROPPED,
    DROP_TEN_MINUTES = 10 * DROP_MINUTE + DROPPED
};

const double timecode_fps[TIMECODE_RATE_COUNT] = {0, 24, 25, 29.97, 30};

static int labels_of(TimecodeRate rate) {
    return (int)lround(timecode_fps[rate]);
}

static double frame_seconds(TimecodeRate rate) {
    return (rate == TIMECODE_DROP ? 1.001 : 1) / labels_of(rate);
}

bool timecode_parse(const char *text, TimecodeLabel *label) {
    int parts[4];
    for (int i = 0; i < 4; i++) {
        if (!g_ascii_isdigit(*text) || (i > 0 && !g_ascii_isdigit(text[1]))) {
            return false;
        }
        parts[i] = *text++ - '0';
        parts[i] = g_ascii_isdigit(*text) ? 10 * parts[i] + *text++ - '0' : parts[i];
        if (i == 3 ? *text != '\0' : *text != ':' && (i < 2 || *text != ';')) {
            return false;
        }
        text++;
    }
    *label = (TimecodeLabel){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

bool timecode_exists(TimecodeRate rate, TimecodeLabel label) {
    const bool dropped = rate == TIMECODE_DROP && label.minutes % 10 != 0 && label.seconds == 0 &&
                         label.frames < DROPPED;
    return label.hours < HOURS && label.minutes < 60 && label.seconds < 60 &&
           label.frames < labels_of(rate) && !dropped;
}

int64_t timecode_frame(TimecodeRate rate, TimecodeLabel label) {
    const int64_t minutes = 60 * label.hours + label.minutes;
    return (60 * minutes + label.seconds) * labels_of(rate) + label.frames -
           (rate == TIMECODE_DROP ? DROPPED * (minutes - minutes / 10) : 0);
}

Time timecode_time(TimecodeRate rate, int64_t frame) {
    return time_from_seconds((double)frame * frame_seconds(rate));
}

static int64_t frames_a_day(TimecodeRate rate) {
    return timecode_frame(rate, (TimecodeLabel){.hours = HOURS});
}

TimecodeText timecode_text(TimecodeRate rate, Time time) {
    const int64_t frame = (int64_t)(time_to_seconds(MAX(time, 0) + 1) / frame_seconds(rate));
    int count = (int)(frame % frames_a_day(rate));
    if (rate == TIMECODE_DROP) {
        const int rest = MAX(count % DROP_TEN_MINUTES - DROPPED, 0);
        count += DROPPED * (9 * (count / DROP_TEN_MINUTES) + rest / DROP_MINUTE);
    }
    const int seconds = count / labels_of(rate);
    TimecodeText text;
    g_snprintf(text.text, sizeof text.text, "%02d:%02d:%02d%c%02d", seconds / 3600,
               seconds / 60 % 60, seconds % 60, rate == TIMECODE_DROP ? ';' : ':',
               count % labels_of(rate));
    return text;
}

Time timecode_since(TimecodeBase base, Time time) {
    const Time day = timecode_time(base.rate, frames_a_day(base.rate));
    return time - base.start + (time - base.start < -day / 2 ? day : 0);
}
