#include "json/layout.h"

#include "json/json.h"

#include <string.h>

enum {
    COLUMNS = 100
};

static void put_key(const cJSON *parent, const cJSON *member, GString *out) {
    if (cJSON_IsObject(parent)) {
        json_flush(cJSON_CreateStringReference(member->string), out);
        g_string_append(out, ": ");
    }
}

static void put_on_one_line(const cJSON *json, GString *out) {
    if (!cJSON_IsObject(json) && !cJSON_IsArray(json)) {
        json_flush(cJSON_Duplicate(json, false), out);
        return;
    }
    g_string_append_c(out, cJSON_IsObject(json) ? '{' : '[');
    for (const cJSON *member = json->child; member; member = member->next) {
        put_key(json, member, out);
        put_on_one_line(member, out);
        g_string_append(out, member->next ? ", " : "");
    }
    g_string_append_c(out, cJSON_IsObject(json) ? '}' : ']');
}

/* Of the line that `out` ends in. */
static size_t column_of(const GString *out, size_t first_column) {
    size_t start = out->len;
    while (start > 0 && out->str[start - 1] != '\n') {
        start--;
    }
    return out->len - start + (start == 0 ? first_column : 0);
}

static bool fits(const cJSON *json, size_t column) {
    g_autoptr(GString) line = g_string_new(NULL);
    put_on_one_line(json, line);
    return column + (json->string ? strlen(json->string) + strlen("\"\": ") : 0) + line->len <
           COLUMNS;
}

static void put_broken(const cJSON *json, const char *margin, size_t first_column, GString *out) {
    if (!json->child || fits(json, strlen(margin))) {
        put_on_one_line(json, out);
        return;
    }
    g_autofree char *inner = g_strconcat(margin, " ", NULL);
    const bool listed = cJSON_IsArray(json) && cJSON_IsObject(json->child);
    g_string_append_c(out, cJSON_IsObject(json) ? '{' : '[');
    for (const cJSON *member = json->child; member; member = member->next) {
        const bool first = member == json->child;
        const bool stays = !listed && (first || fits(member, column_of(out, first_column) + 2));
        g_string_append(out, first ? "" : ",");
        g_string_append(out, !stays ? inner : first ? "" : " ");
        put_key(json, member, out);
        put_broken(member, inner, first_column, out);
    }
    g_string_append_c(out, cJSON_IsObject(json) ? '}' : ']');
}

void json_lay_out(const cJSON *json, const char *margin, GString *out) {
    g_autoptr(GString) text = g_string_new(NULL);
    put_broken(json, margin, strlen(margin), text);
    g_string_append_len(out, text->str, (gssize)text->len);
}
