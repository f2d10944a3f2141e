#include "protocol/point_list.h"

#include "protocol/value_json.h"

bool point_list_read(const Reading *reading, const char *owner, int most, Value *points,
                     int *count) {
    const Field *field = reading->field;
    if (!cJSON_IsArray(reading->json)) {
        return error_set(reading->error, ERROR_BAD_VALUE, field->name,
                         "'%s' must be an array of points, such as [[0.5, 0]]", field->name);
    }
    for (const cJSON *item = reading->json->child; item; item = item->next) {
        if (*count == most) {
            return error_set(reading->error, ERROR_LIMIT, field->name,
                             "%s may have at most %d points", owner, most);
        }
        Place place;
        if (!field_point.read(&(Reading){reading->reader, field, item, reading->error}, &place)) {
            reading->error->path[0] = '\0';
            return error_within(reading->error, "%s[%d]", field->name, *count);
        }
        points[(*count)++] = place.at;
    }
    return true;
}

cJSON *point_list_write(const Value *points, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, value_to_json(points[i], PARAM_VECTOR));
    }
    return array;
}

cJSON *point_list_schema(const Field *field, const Presets *presets, int most) {
    cJSON *schema = json_literal("{'type':'array','maxItems':%d}", most);
    json_put(schema, "items", field_point.schema(field, presets));
    return schema;
}
