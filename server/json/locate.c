#include "json/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

TextPlace text_start(const char *text) {
    static const char mark[] = "\xEF\xBB\xBF";
    while (strncmp(text, mark, strlen(mark)) == 0) { /* or cJSON would skip one that this did not */
        text += strlen(mark);
    }
    return (TextPlace){text, 1, 1};
}

void text_advance(TextPlace *place, const char *target) {
    for (; place->at < target; place->at++) {
        if (place->at[0] == '\n' || (place->at[0] == '\r' && place->at[1] != '\n')) {
            place->line++;
            place->column = 1;
        } else if ((*place->at & 0xC0) != 0x80) {
            place->column++;
        }
    }
}

/* cJSON takes every control character for white space. */
const char *json_skip_space(const char *text) {
    while (*text && (unsigned char)*text <= ' ') {
        text++;
    }
    return text;
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

/* Up to the comma or bracket after the value. */
static const char *skip_value(const char *at) {
    for (int depth = 0; *at && (depth > 0 || (*at != ',' && *at != ']' && *at != '}'));) {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    return at;
}

const char *json_value_end(const char *value) {
    const char *end = skip_value(value);
    while ((unsigned char)end[-1] <= ' ') {
        end--;
    }
    return end;
}

const char *json_member_value(const char *key) {
    return json_skip_space(json_skip_space(skip_string(key)) + 1);
}

const char *json_first_item(const char *value) {
    const char *item = *value == '[' || *value == '{' ? json_skip_space(value + 1) : NULL;
    return item && *item != ']' && *item != '}' ? item : NULL;
}

const char *json_next_item(const char *item) {
    const char *end = skip_value(item);
    return *end == ',' ? json_skip_space(end + 1) : NULL;
}

static const char *find_item(const char *array, const char **path) {
    char *end = NULL;
    const char *item = json_first_item(array);
    for (long index = strtol(*path + 1, &end, 10); item && index > 0; index--) {
        item = json_next_item(item);
    }
    *path = end + (*end == ']');
    return item;
}

/* How much of the path is the key at `at`, which may be written with escapes; else -1. */
static ptrdiff_t match_key(const char *at, const char *path) {
    const char *key = at + 1;
    size_t length = (size_t)(skip_string(at) - at) - 2;
    cJSON *unescaped = memchr(key, '\\', length) ? cJSON_ParseWithLength(at, length + 2) : NULL;
    if (unescaped) {
        key = unescaped->valuestring;
        length = strlen(key);
    }
    const bool matches = strncmp(key, path, length) == 0 && strchr(".[", path[length]);
    cJSON_Delete(unescaped);
    return matches ? (ptrdiff_t)length : -1;
}

static const char *find_member(const char *object, const char **path, bool key) {
    const char *last = NULL;
    for (const char *at = json_first_item(object); at; at = json_next_item(at)) {
        const ptrdiff_t length = match_key(at, *path);
        if (length < 0) {
            continue;
        }
        if (key && (*path)[length] == '\0') {
            last = at;
            continue;
        }
        *path += length;
        return json_member_value(at);
    }
    *path = "";
    return last;
}

const char *json_locate(const char *value, const char *path, bool key) {
    value = json_skip_space(value);
    while (*path) {
        path += *path == '.';
        const char *inner = NULL;
        if (*value == '[' && *path == '[') {
            inner = find_item(value, &path);
        } else if (*value == '{') {
            inner = find_member(value, &path, key);
        }
        if (!inner) {
            break;
        }
        value = inner;
    }
    return value;
}
