#include "json/names.h"

#include "core/spelling.h"

#include <string.h>

const char *names_at(Names names, size_t index) {
    return *(const char *const *)((const char *)names.rows + index * names.row_size);
}

cJSON *names_to_json(Names names) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < names.count; i++) {
        cJSON_AddItemToArray(array, cJSON_CreateStringReference(names_at(names, i)));
    }
    return array;
}

cJSON *names_schema(Names names) {
    if (names.count == 0) {
        return cJSON_CreateFalse();
    }
    cJSON *schema = cJSON_CreateObject();
    json_put(schema, "enum", names_to_json(names));
    return schema;
}

int names_find(Names names, const char *word) {
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names_at(names, i), word) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static const char *hint(Names names, Spelling *spelling) {
    for (size_t i = 0; i < names.count; i++) {
        spelling_offer(spelling, names_at(names, i));
    }
    return spelling_hint(spelling);
}

int names_choose(Names names, const cJSON *json, const char *what, ErrorCode unknown,
                 Error *error) {
    const char *word = cJSON_GetStringValue(json);
    int index = word ? names_find(names, word) : -1;
    if (index >= 0) {
        return index;
    }

    Spelling spelling = {.word = word ? word : ""};
    if (word) {
        error_set(error, unknown, "", "there is no %s '%.64s'%s", what, word,
                  hint(names, &spelling));
    } else {
        error_set(error, ERROR_BAD_VALUE, "", "the %s must be a string%s", what,
                  hint(names, &spelling));
    }
    return -1;
}

bool names_sort_members(Names names, const cJSON *object, const char *owner, const cJSON **members,
                        Error *error) {
    for (const cJSON *member = object->child; member; member = member->next) {
        const char *key = member->string;
        int index = names_find(names, key);
        if (index < 0) {
            Spelling spelling = {.word = key};
            return error_set(error, ERROR_UNKNOWN_FIELD, key, "%s has no field '%.64s'%s", owner,
                             key, hint(names, &spelling));
        }
        if (members[index]) {
            return names_refuse_repeat(key, error);
        }
        members[index] = member;
    }
    return true;
}

bool names_refuse_repeat(const char *key, Error *error) {
    return error_set(error, ERROR_BAD_JSON, key, "duplicate key '%.64s'; give it only once", key);
}
