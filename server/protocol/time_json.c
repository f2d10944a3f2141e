#include "protocol/time_json.h"

#include "core/clock_text.h"
#include "json/names.h"

#include <string.h>

enum {
    SECONDS_MAX = 365 * 24 * 60 * 60
};

#define TIMECODE_PATTERN "^[0-2]?[0-9]:[0-5][0-9]:[0-5][0-9][:;][0-2][0-9]$"

bool time_json_read(const cJSON *json, const char *key, Time *time, Error *error) {
    const char *text = cJSON_GetStringValue(json);
    double seconds = cJSON_GetNumberValue(json);
    if (text ? !clock_text_read(text, &seconds) : !cJSON_IsNumber(json)) {
        return error_set(error, ERROR_BAD_VALUE, key,
                         "'%s' must be a time such as 90, 1.5, \"1:30\" or \"00:01:30.0\"%s", key,
                         text && strchr(text, ',') ? "; write a point for the decimal comma" : "");
    }
    if (!(seconds >= 0 && seconds <= SECONDS_MAX)) {
        return error_set(error, ERROR_OUT_OF_RANGE, key, "'%s' must be from 0 to %d seconds", key,
                         SECONDS_MAX);
    }
    *time = time_from_seconds(seconds);
    return true;
}

cJSON *time_json_schema(void) {
    return json_literal(
        "{'type':['number','string'],'minimum':0,'maximum':%d,'pattern':'" CLOCK_PATTERN "'}",
        SECONDS_MAX);
}

static bool read_code(TimecodeLabel label, const char *key, TimecodeRate rate, Time *time,
                      Error *error) {
    if (rate == TIMECODE_NONE) {
        return error_set(error, ERROR_BAD_VALUE, key,
                         "'%s' counts frames, so the show needs a timecode, such as \"timecode\": "
                         "{\"start\": \"01:00:00:00\", \"fps\": 25}",
                         key);
    }
    *time = timecode_time(rate, timecode_frame(rate, label));
    return timecode_exists(rate, label) ||
           error_set(error, ERROR_OUT_OF_RANGE, key, "'%s' names no frame at %g a second%s", key,
                     timecode_fps[rate],
                     rate == TIMECODE_DROP ? ", which skips 00 and 01 in all minutes but each tenth"
                                           : "");
}

static bool is_code(const cJSON *json, TimecodeLabel *label) {
    return cJSON_IsString(json) && timecode_parse(json->valuestring, label);
}

bool span_json_read(const cJSON *json, const char *key, TimecodeBase base, Time *time,
                    Error *error) {
    TimecodeLabel label;
    return is_code(json, &label) ? read_code(label, key, base.rate, time, error)
                                 : time_json_read(json, key, time, error);
}

bool seconds_json_read(const cJSON *json, const Param *range, TimecodeBase base, Time *time,
                       Error *error) {
    Literal number = {.kind = LITERAL_NUMBER, .numbers = {cJSON_GetNumberValue(json)}};
    if (!cJSON_IsNumber(json)) {
        if (!span_json_read(json, range->name, base, time, error)) {
            return false;
        }
        number.numbers[0] = time_to_seconds(*time);
    }
    if (!literal_to_value(&number, range, &(Value){0}, error)) {
        return false;
    }
    *time = time_from_seconds(number.numbers[0]);
    return true;
}

bool moment_json_read(const cJSON *json, const char *key, TimecodeBase base, Time *time,
                      Error *error) {
    if (!span_json_read(json, key, base, time, error)) {
        return false;
    }
    *time = is_code(json, &(TimecodeLabel){0}) ? timecode_since(base, *time) : *time;
    return *time >= 0 ||
           error_set(error, ERROR_OUT_OF_RANGE, key,
                     "'%s' is before %s, where the show's timecode starts; write it as the code "
                     "will read",
                     key, timecode_text(base.rate, base.start).text);
}

cJSON *seconds_schema(cJSON *number) {
    cJSON_ReplaceItemInObject(number, "type", json_literal("['number','string']"));
    cJSON_DeleteItemFromObject(number, "pattern");
    json_put(number, "pattern", json_literal("'" CLOCK_PATTERN "|" TIMECODE_PATTERN "'"));
    return number;
}

cJSON *show_time_json_schema(void) {
    return seconds_schema(time_json_schema());
}

static bool read_base(const cJSON *json, TimecodeBase *base, Error *error) {
    static const char *const keys[] = {"start", "fps"};
    const cJSON *members[G_N_ELEMENTS(keys)] = {0};
    if (!names_sort_members(NAMES(keys, G_N_ELEMENTS(keys)), json, "a timecode", members, error)) {
        return false;
    }
    TimecodeRate rate = TIMECODE_RATE_COUNT - 1;
    while (rate != TIMECODE_NONE && timecode_fps[rate] != cJSON_GetNumberValue(members[1])) {
        rate--;
    }
    if (rate == TIMECODE_NONE) {
        return error_set(error, members[1] ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "fps",
                         "'fps' must be 24, 25, 29.97 for drop-frame, or 30; 23.976 counts as 24, "
                         "and 29.97 that drops no frames as 30");
    }
    base->rate = rate;
    TimecodeLabel label = {0};
    if (members[0] && !is_code(members[0], &label)) {
        return error_set(error, ERROR_BAD_VALUE, "start", "'start' must be like \"01:00:00:00\"");
    }
    return read_code(label, "start", rate, &base->start, error);
}

bool timecode_json_read(const cJSON *json, TimecodeBase *base, Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "timecode",
                         "'timecode' must be like {\"start\": \"01:00:00:00\", \"fps\": 25}");
    }
    return read_base(json, base, error) || error_within(error, "timecode");
}

cJSON *timecode_json_schema(void) {
    return json_literal("{'type':'object','required':['fps'],'additionalProperties':false,"
                        "'properties':{'start':{'type':'string','pattern':'" TIMECODE_PATTERN "'},"
                        "'fps':{'enum':[24,25,29.97,30]}}}");
}
