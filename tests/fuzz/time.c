/* A show's `timecode` on one line, and a time on the next. A time that is accepted is not negative,
 * and a frame's label is written as it was read. */
#include "protocol/time_json.h"
#include "target.h"

static void assert_label_returns(const char *text, TimecodeRate rate) {
    TimecodeLabel label;
    if (!timecode_parse(text, &label) || !timecode_exists(rate, label)) {
        return;
    }
    TimecodeLabel again;
    const Time time = timecode_time(rate, timecode_frame(rate, label));
    assert_true(timecode_parse(timecode_text(rate, time).text, &again));
    assert_memory_equal(&label, &again, sizeof label);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    FuzzInput input = {bytes, length};
    g_autoptr(GBytes) first = take_until(&input, '\n');
    g_autoptr(GBytes) second = take_until(&input, '\n');
    g_autoptr(cJSON) json = second ? json_in(second) : NULL;
    if (!json) {
        return 0;
    }
    g_autoptr(cJSON) timecode = json_in(first);
    TimecodeBase base = {0};
    Error error = {0};
    Time time = 0;
    if ((timecode && !timecode_json_read(timecode, &base, &error)) ||
        !moment_json_read(json, "at", base, &time, &error)) {
        assert_explained(&error);
        return 0;
    }
    assert_true(time >= 0);
    if (cJSON_IsString(json) && base.rate != TIMECODE_NONE) {
        assert_label_returns(json->valuestring, base.rate);
    }
    return 0;
}
