/* Looks a client's word up in any table, and says what was meant when it is not there.
 * Any thread. */
#pragma once

#include "json/json.h"

/* A view of an array whose rows each begin with their name. */
typedef struct {
    const void *rows;
    size_t row_size;
    size_t count;
} Names;

#define NAMES(array, count) ((Names){(array), sizeof *(array), (count)})

const char *names_at(Names names, size_t index);

/* -1 if it is not there. */
int names_find(Names names, const char *word);

/* As an array, and as a JSON Schema that takes any one of them. */
cJSON *names_to_json(Names names);
cJSON *names_schema(Names names);

/* The row that a JSON string names, or -1 with an error. `what` is a noun, such as "effect". */
int names_choose(Names names, const cJSON *json, const char *what, ErrorCode unknown, Error *error);

/* Sorts an object's members into `members`, which has a NULL for each name. Refuses any key that is
 * unknown or repeated. */
bool names_sort_members(Names names, const cJSON *object, const char *owner, const cJSON **members,
                        Error *error);

bool names_refuse_repeat(const char *key, Error *error);
