#include "app/config.h"

#include "signals/address.h"
#include "signals/flags.h"
#include "store/document.h"
#include "video/target.h"
#include "json/names.h"
#include "json/text.h"

#include <string.h>

enum {
    KEY_VERSION,
    KEY_COMMENT,
    KEY_TIMEZONE,
    KEY_SCHEDULE,
    KEY_IDLE,
    KEY_COUNT
};
static const char *const OWN_KEYS[KEY_COUNT] = {"version", "comment", "timezone", "schedule",
                                                "idle"};

/* These make sense only on a command line. */
static const char *const NOT_KEYS[] = {"config", "help", "version", NULL};

/* The first, on the command line, puts the file's others out of play. */
static const char *const OVERRULES[][5] = {
    {"fullscreen", "window", "headless"},
    {"window", "fullscreen", "headless"},
    {"headless", "fullscreen", "window", "monitor"},
    {"monitor", "headless"},
    {"token", "no-auth"},
    {"no-auth", "token"},
    {"size", "wall", "viewport"},
    {"viewport", "size"},
    {"show", "empty"},
    {"empty", "show"},
};

static char *describe_place(const Config *config, const char *at) {
    TextPlace place = text_start(config->text);
    text_advance(&place, at);
    return g_strdup_printf("%s:%ld:%ld", config->path, place.line, place.column);
}

static const char *locate(const Config *config, const char *path, bool key) {
    return json_locate(json_skip_space(text_start(config->text).at), path, key);
}

static bool refuse_at(const Config *config, const char *at, const char *cause, GError **error) {
    g_autofree char *place = describe_place(config, at);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s", place, cause);
    return false;
}

static bool is_set(const GOptionEntry *flag) {
    return flag->arg == G_OPTION_ARG_NONE ? *(gboolean *)flag->arg_data
                                          : *(void **)flag->arg_data != NULL;
}

/* The flags that the file has no say in. */
static GHashTable *list_settled(const GArray *flags) {
    GHashTable *settled = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < flags->len; i++) {
        const GOptionEntry *flag = &g_array_index(flags, GOptionEntry, i);
        if (!is_set(flag)) {
            continue;
        }
        g_hash_table_add(settled, (char *)flag->long_name);
        for (size_t row = 0; row < G_N_ELEMENTS(OVERRULES); row++) {
            bool applies = g_str_equal(OVERRULES[row][0], flag->long_name);
            for (const char *const *name = OVERRULES[row]; applies && *name; name++) {
                g_hash_table_add(settled, (char *)*name);
            }
        }
    }
    return settled;
}

/* --show takes the name of a stored show too, which stays as it is. */
static char *resolve(const Config *config, const GOptionEntry *flag, const char *text) {
    if (g_str_has_prefix(text, "~/")) {
        return g_build_filename(g_get_home_dir(), text + 1, NULL);
    }
    if (!*text || g_path_is_absolute(text)) {
        return g_strdup(text);
    }
    g_autofree char *folder = g_path_get_dirname(config->path);
    g_autofree char *path = g_build_filename(folder, text, NULL);
    bool is_name = g_str_equal(flag->long_name, "show") && !strchr(text, '/') &&
                   !g_str_has_suffix(text, ".json") && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return g_strdup(is_name ? text : path);
}

/* A source that is a path is one from the config's folder too. */
static char *resolve_source(const Config *config, const GOptionEntry *flag, const char *text) {
    const char *equals =
        g_str_equal(flag->arg_description, FLAG_NAMED_SOURCE) ? strchr(text, '=') : NULL;
    const char *address = equals ? equals + 1 : text;
    if (address_kind(address) != ADDRESS_PATH) {
        return g_strdup(text);
    }
    g_autofree char *path = resolve(config, flag, address);
    return g_strdup_printf("%.*s%s", (int)(address - text), text, path);
}

/* And so is a target's. */
static char *resolve_target(const Config *config, const GOptionEntry *flag, const char *text) {
    VideoTarget target;
    if (!video_target_read(text, &target, NULL) || !video_target_is_raw(&target) ||
        video_target_is_standard_output(&target)) {
        return g_strdup(text);
    }
    g_autofree char *path = resolve(config, flag, target.address);
    return g_strdup_printf("%.*s%s", (int)(target.address - text), text, path);
}

/* As it would be typed, or NULL. */
static char *read_text(const Config *config, const GOptionEntry *flag, const cJSON *json) {
    if (cJSON_IsNumber(json)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", json->valuedouble));
    }
    if (!cJSON_IsString(json)) {
        return NULL;
    }
    if (flag->arg_description && g_str_has_suffix(flag->arg_description, FLAG_SOURCE)) {
        return resolve_source(config, flag, json->valuestring);
    }
    if (g_strcmp0(flag->arg_description, FLAG_TARGET) == 0) {
        return resolve_target(config, flag, json->valuestring);
    }
    bool is_path = g_strcmp0(flag->arg_description, "FILE") == 0 ||
                   g_strcmp0(flag->arg_description, "DIR") == 0;
    return is_path ? resolve(config, flag, json->valuestring) : g_strdup(json->valuestring);
}

static char **read_texts(const Config *config, const GOptionEntry *flag, const cJSON *json) {
    bool several = cJSON_IsArray(json);
    g_auto(GStrv) texts = g_new0(char *, (several ? cJSON_GetArraySize(json) : 1) + 1);
    char **to = texts;
    for (const cJSON *item = several ? json->child : json; item;
         item = several ? item->next : NULL) {
        *to = read_text(config, flag, item);
        if (!*to++) {
            return NULL;
        }
    }
    return g_steal_pointer(&texts);
}

static bool read_flag(const Config *config, const GOptionEntry *flag, const cJSON *json,
                      Error *error) {
    const char *name = flag->long_name;
    if (flag->arg == G_OPTION_ARG_NONE) {
        *(gboolean *)flag->arg_data = cJSON_IsTrue(json);
        return cJSON_IsBool(json) ||
               error_set(error, ERROR_BAD_VALUE, name, "'%s' takes true or false", name);
    }
    bool list = flag->arg == G_OPTION_ARG_FILENAME_ARRAY;
    if (list) {
        *(char ***)flag->arg_data = read_texts(config, flag, json);
    } else {
        g_assert(flag->arg == G_OPTION_ARG_FILENAME);
        *(char **)flag->arg_data = read_text(config, flag, json);
    }
    return is_set(flag) ||
           error_set(error, ERROR_BAD_VALUE, name, "'%s' takes %s, as a string%s", name,
                     flag->arg_description, list ? " or a list of them" : " or a number");
}

static const cJSON *unless_null(const cJSON *json) {
    return cJSON_IsNull(json) ? NULL : json;
}

static bool read_members(Config *config, const GArray *flags, Timetable *timetable, Error *error) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < KEY_COUNT; i++) {
        g_ptr_array_add(keys, (char *)OWN_KEYS[i]);
    }
    for (guint i = 0; i < flags->len; i++) {
        const char *name = g_array_index(flags, GOptionEntry, i).long_name;
        if (!g_strv_contains(NOT_KEYS, name)) {
            g_ptr_array_add(keys, (char *)name);
        }
    }
    g_autofree const cJSON **given = g_new0(const cJSON *, keys->len);
    if (!names_sort_members(NAMES(keys->pdata, keys->len), config->json, "the config", given,
                            error)) {
        return false;
    }
    g_autoptr(GHashTable) settled = list_settled(flags);
    for (guint i = 0; i < flags->len; i++) {
        const GOptionEntry *flag = &g_array_index(flags, GOptionEntry, i);
        const char *name = flag->long_name;
        const cJSON *json = unless_null(json_at(config->json, name));
        if (json && !g_strv_contains(NOT_KEYS, name) && !g_hash_table_contains(settled, name)) {
            g_ptr_array_add(config->taken, (char *)name);
            if (!read_flag(config, flag, json, error)) {
                return false;
            }
        }
    }
    return timetable_read(timetable, unless_null(given[KEY_TIMEZONE]),
                          unless_null(given[KEY_SCHEDULE]), unless_null(given[KEY_IDLE]), error);
}

static bool check_version(cJSON *json, Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "a config is an object, such as {\"version\": 1, \"port\": 8451}");
    }
    document_migrate(json, &config_collection);
    return !json_at(json, "version") || document_upgrade(json, &config_collection, error);
}

bool config_load(Config *config, const char *path, const GArray *flags, Timetable *timetable,
                 GError **error) {
    *config = (Config){.path = g_strdup(path), .taken = g_ptr_array_new()};
    size_t length = 0;
    if (!g_file_get_contents(path, &config->text, &length, error)) {
        g_prefix_error(error, "--config: ");
        return false;
    }
    const char *fault = config->text;
    const char *cause = NULL;
    config->json = json_parse_placed(config->text, length, &fault, &cause);
    if (!config->json) {
        return refuse_at(config, fault, cause, error);
    }
    Error refusal;
    if (check_version(config->json, &refusal) && read_members(config, flags, timetable, &refusal)) {
        return true;
    }
    bool in_key = refusal.code == ERROR_UNKNOWN_FIELD || refusal.code == ERROR_BAD_JSON;
    return refuse_at(config, locate(config, refusal.path, in_key), refusal.message, error);
}

void config_place_error(const Config *config, GError **error) {
    g_auto(GStrv) words = g_strsplit_set((*error)->message, " ,;", -1);
    for (char **word = words; config->taken && *word; word++) {
        if (g_str_has_prefix(*word, "--") &&
            g_ptr_array_find_with_equal_func(config->taken, *word + 2, g_str_equal, NULL)) {
            g_autofree char *place = describe_place(config, locate(config, *word + 2, false));
            g_prefix_error(error, "%s: ", place);
            return;
        }
    }
}

void config_clear(Config *config) {
    g_free(config->path);
    g_free(config->text);
    cJSON_Delete(config->json);
    g_clear_pointer(&config->taken, g_ptr_array_unref);
}
