#include "command.h"

#include "failure.h"

#include <cJSON.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* These hold users' text, which stays text even when it looks like a number. */
static const char *const text_keys[] = {"name",  "text", "font",  "preset",
                                        "asset", "help", "label", NULL};

static cJSON *parse(const char *text) {
    return cJSON_ParseWithOpts(text, NULL, true);
}

static char *print(const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    char *text = g_strdup(printed);
    cJSON_free(printed);
    return text;
}

static cJSON *string_list(char *const *strings) {
    return cJSON_CreateStringArray((const char *const *)strings,
                                   (int)g_strv_length((char **)strings));
}

static bool is_number_list(const char *text) {
    g_autoptr(cJSON) list = parse(text);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        if (!cJSON_IsNumber(item)) {
            return false;
        }
    }
    return cJSON_GetArraySize(list) > 1;
}

/* JSON is passed on as it was typed, so that no number is rounded on the way. */
static cJSON *value_from_text(const char *key, const char *text) {
    if (g_strv_contains(text_keys, key)) {
        return cJSON_CreateString(text);
    }
    g_autoptr(cJSON) json = parse(text);
    if (json) {
        return cJSON_CreateRaw(text);
    }
    if (strcmp(key, "topics") == 0) {
        g_auto(GStrv) topics = g_strsplit(text, ",", -1);
        return string_list(topics);
    }
    g_autofree char *list = g_strconcat("[", text, "]", NULL);
    return is_number_list(list) ? cJSON_CreateRaw(list) : cJSON_CreateString(text);
}

static bool add_pair(cJSON *object, const char *pair, GError **error) {
    const char *equals = strchr(pair, '=');
    g_autofree char *path = g_strndup(pair, equals ? (gsize)(equals - pair) : 0);
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    if (!equals || !keys[0] || g_strv_contains((const char *const *)keys, "")) {
        return FAIL(error, "'%s' is not key=value, as in name=title or params.height=0.6", pair);
    }
    for (char **key = keys; *key; key++) {
        cJSON *present = cJSON_GetObjectItemCaseSensitive(object, *key);
        if (present && !(key[1] && cJSON_IsObject(present))) {
            return FAIL(error, "'%s' gives '%s' a second value", pair, *key);
        }
        if (key[1]) {
            object = present ? present : cJSON_AddObjectToObject(object, *key);
        } else {
            cJSON_AddItemToObject(object, *key, value_from_text(*key, equals + 1));
        }
    }
    return true;
}

static bool looks_like_json(const char *word) {
    char first = word[strspn(word, " \t\r\n")];
    return first == '{' || first == '[';
}

static bool check_words(char *const *words, GError **error) {
    g_autofree char *line = g_strjoinv(" ", (char **)words);
    if (!g_utf8_validate(line, -1, NULL)) {
        return FAIL(error, "the command is not UTF-8; check the terminal's encoding");
    }
    if (looks_like_json(words[0]) && words[1]) {
        return FAIL(error, "JSON must be a single argument; put it in single quotes");
    }
    return true;
}

char *command_from_words(char *const *words, GError **error) {
    if (!check_words(words, error)) {
        return NULL;
    }
    if (looks_like_json(words[0])) {
        return g_strdup(words[0]);
    }
    g_autoptr(cJSON) command = cJSON_CreateObject();
    cJSON_AddStringToObject(command, "cmd", words[0]);
    for (char *const *pair = words + 1; *pair; pair++) {
        if (!add_pair(command, *pair, error)) {
            return NULL;
        }
    }
    return print(command);
}

char *command_subscribe(char *const *topics) {
    g_autoptr(cJSON) command = cJSON_CreateObject();
    cJSON_AddStringToObject(command, "cmd", "subscribe");
    cJSON_AddItemToObject(command, "topics",
                          string_list(topics[0] ? topics : (char *[]){"changes", NULL}));
    return print(command);
}
