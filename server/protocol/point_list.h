/* Parts for the type of a field that is a list of points. Any thread. */
#pragma once

#include "protocol/field.h"

/* Into room for `most`. `owner` is what may have no more, such as "a touch". */
bool point_list_read(const Reading *reading, const char *owner, int most, Value *points,
                     int *count);
cJSON *point_list_write(const Value *points, int count);
cJSON *point_list_schema(const Field *field, const Presets *presets, int most);
