/* Times as a show's author writes them: 90, "1:30" or "00:01:30.0". Any thread. */
#pragma once

#include "core/literal.h"
#include "core/timecode.h"
#include "json/json.h"

/* An error's path is `key`. */
bool time_json_read(const cJSON *json, const char *key, Time *time, Error *error);

cJSON *time_json_schema(void);

/* These also take "HH:MM:SS:FF" if the show has timecode: for a moment, as the code reads then. */
bool span_json_read(const cJSON *json, const char *key, TimecodeBase base, Time *time,
                    Error *error);
bool moment_json_read(const cJSON *json, const char *key, TimecodeBase base, Time *time,
                      Error *error);
cJSON *show_time_json_schema(void);

/* A span that keeps to the range of a PARAM_NUMBER, and a number's schema widened to take one. */
bool seconds_json_read(const cJSON *json, const Param *range, TimecodeBase base, Time *time,
                       Error *error);
cJSON *seconds_schema(cJSON *number);

/* A show's `timecode`. */
bool timecode_json_read(const cJSON *json, TimecodeBase *base, Error *error);
cJSON *timecode_json_schema(void);
