#include "venue/patch.h"

#include "core/name.h"
#include "core/signal_bus.h"
#include "protocol/value_json.h"
#include "store/document.h"
#include "json/names.h"
#include "json/text.h"

#include <gio/gio.h>

enum {
    ENTRIES_MAX = 2048,
    LEVEL_MAX = 255,
};
static const Time USUAL_SMOOTH = TIME_SECOND / 25; /* bridges two frames of a console */

enum {
    KEY_CHANNEL,
    KEY_COMMENT,
    KEY_COMMAND,
    KEY_FROM,
    KEY_TO,
    KEY_PARAM, /* this and the rest do not go with a command */
    KEY_NAME,
    KEY_SIGNAL, /* in place of those two */
    KEY_BITS,
    KEY_MIN,
    KEY_MAX,
    KEY_PICKUP,
    KEY_COUNT
};
static const char *const KEYS[KEY_COUNT] = {"channel", "comment", "command", "from",
                                            "to",      "param",   "name",    "signal",
                                            "bits",    "min",     "max",     "pickup"};

/* Leaves `whole` alone where there is no such member. */
static bool read_whole(const cJSON *const *members, int key, int least, int most, int *whole,
                       Error *error) {
    Param row = {.name = KEYS[key], .type = PARAM_INTEGER, .min = (float)least, .max = (float)most};
    float number = (float)*whole;
    bool valid = number_from_json(members[key], &row, &number, error);
    *whole = (int)number;
    return valid;
}

static bool read_target(PatchEntry *entry, const cJSON *const *members, Error *error) {
    for (int key = KEY_PARAM; key <= KEY_SIGNAL; key++) {
        if (members[key] && !cJSON_IsString(members[key])) {
            return error_set(error, ERROR_BAD_VALUE, KEYS[key], "'%s' must be a string", KEYS[key]);
        }
    }
    if (members[KEY_SIGNAL]) {
        entry->kind = PATCH_SIGNAL;
        entry->name = members[KEY_SIGNAL]->valuestring;
        return signal_check_name(entry->name, "signal", error);
    }
    entry->param = cJSON_GetStringValue(members[KEY_PARAM]);
    entry->name = members[KEY_NAME] ? members[KEY_NAME]->valuestring : "*";
    return name_check_target(entry->name, error);
}

static bool read_fader(PatchEntry *entry, const cJSON *const *members, const Catalog *catalog,
                       Error *error) {
    const cJSON *bits = members[KEY_BITS];
    entry->pickup = cJSON_IsTrue(members[KEY_PICKUP]);
    entry->width = cJSON_GetNumberValue(bits) == 16 ? 2 : 1;
    if (!read_target(entry, members, error)) {
        return false;
    }
    if (bits && entry->width == 1 && cJSON_GetNumberValue(bits) != 8) {
        return error_set(error, ERROR_BAD_VALUE, "bits", "'bits' must be 8 or 16");
    }
    if (members[KEY_PICKUP] && !cJSON_IsBool(members[KEY_PICKUP])) {
        return error_set(error, ERROR_BAD_VALUE, "pickup", "'pickup' must be true or false");
    }
    if (!name_is_stage(entry->name) || g_strcmp0(entry->param, "blackout") != 0) {
        return patch_read_range(entry, members[KEY_MIN], members[KEY_MAX], catalog, error);
    }
    entry->kind = PATCH_BLACKOUT;
    entry->span = entry->width;
    return !(members[KEY_MIN] || members[KEY_MAX]) ||
           error_set(error, ERROR_UNKNOWN_FIELD, members[KEY_MIN] ? "min" : "max",
                     "blackout has no range; it is on from half way up");
}

static bool read_trigger(PatchEntry *entry, const cJSON *const *members,
                         const Vocabulary *vocabulary, Error *error) {
    entry->kind = PATCH_COMMAND;
    entry->span = entry->width = 1;
    entry->command = members[KEY_COMMAND];
    entry->from = members[KEY_TO] ? 0 : (LEVEL_MAX + 1) / 2;
    entry->to = LEVEL_MAX;
    return read_whole(members, KEY_FROM, 0, LEVEL_MAX, &entry->from, error) &&
           read_whole(members, KEY_TO, entry->from, LEVEL_MAX, &entry->to, error) &&
           (message_check(vocabulary, entry->command, ROLE_VENUE, error) ||
            error_within(error, "command"));
}

/* `kind` is the key that says what an entry does. */
static bool goes_with(int key, int kind) {
    if (kind == KEY_COMMAND) {
        return key < KEY_PARAM;
    }
    return key >= kind && (key != KEY_SIGNAL || kind == KEY_SIGNAL);
}

static bool check_keys(const cJSON *const *members, Error *error) {
    const int fader = members[KEY_PARAM] ? KEY_PARAM : KEY_SIGNAL;
    const int kind = members[KEY_COMMAND] ? KEY_COMMAND : fader;
    if (!members[KEY_CHANNEL] || !members[kind]) {
        return error_set(error, ERROR_MISSING_FIELD, "",
                         "an entry needs 'channel', and 'signal', 'param' or 'command'");
    }
    for (int key = KEY_COMMAND; key < KEY_COUNT; key++) {
        if (members[key] && !goes_with(key, kind)) {
            return error_set(error, ERROR_UNKNOWN_FIELD, KEYS[key], "'%s' does not go with '%s'",
                             KEYS[key], KEYS[kind]);
        }
    }
    return true;
}

static bool read_entry(PatchEntry *entry, const cJSON *json, const Vocabulary *vocabulary,
                       Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "an entry is an object, such as {\"channel\": 1, \"param\": \"speed\"}");
    }
    const cJSON *members[KEY_COUNT] = {0};
    int channel = 0;
    if (!names_sort_members(NAMES(KEYS, KEY_COUNT), json, "an entry", members, error) ||
        !check_keys(members, error) ||
        !read_whole(members, KEY_CHANNEL, 1, DMX_CHANNELS, &channel, error) ||
        !(members[KEY_COMMAND] ? read_trigger(entry, members, vocabulary, error)
                               : read_fader(entry, members, vocabulary->catalog, error))) {
        return false;
    }
    entry->start = (size_t)channel - 1;
    return entry->start + entry->span <= DMX_CHANNELS ||
           error_set(error, ERROR_OUT_OF_RANGE, "channel",
                     "it takes %zu channels from %d on, and a universe ends at %d", entry->span,
                     channel, DMX_CHANNELS);
}

/* One fader may drive several things, but to start inside another entry is a slip. */
static bool check_overlap(const Patch *patch, const PatchEntry *entry, Error *error) {
    for (const PatchEntry *other = patch->entries; other < entry; other++) {
        if (other->start != entry->start && other->start < entry->start + entry->span &&
            entry->start < other->start + other->span) {
            return error_set(error, ERROR_BAD_VALUE, "channel",
                             "it takes channels %zu to %zu, and channels[%td] takes %zu to %zu",
                             entry->start + 1, entry->start + entry->span, other - patch->entries,
                             other->start + 1, other->start + other->span);
        }
    }
    return true;
}

static bool read_entries(Patch *patch, const cJSON *list, const Vocabulary *vocabulary,
                         Error *error) {
    int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < 1 || count > ENTRIES_MAX) {
        return error_set(error, ERROR_BAD_VALUE, "channels",
                         "'channels' must be an array of 1 to %d entries", ENTRIES_MAX);
    }
    patch->entries = g_new0(PatchEntry, count);
    for (const cJSON *item = list->child; item; item = item->next, patch->count++) {
        PatchEntry *entry = &patch->entries[patch->count];
        if (!read_entry(entry, item, vocabulary, error) || !check_overlap(patch, entry, error)) {
            return error_within(error, "channels[%zu]", patch->count);
        }
    }
    return true;
}

static bool read_patch(Patch *patch, const Vocabulary *vocabulary, Error *error) {
    static const char *const keys[] = {"channels", "smooth", "version", "comment"};
    const cJSON *members[G_N_ELEMENTS(keys)] = {0};
    document_migrate(patch->json, &patch_collection);
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(patch->json, "version"));
    if (version != patch_collection.version) {
        return error_set(error, ERROR_BAD_VALUE, "version", "%s",
                         version > patch_collection.version
                             ? "this patch is for a newer hearth; this one reads version 1"
                             : "a patch is an object with \"version\": 1 and \"channels\"");
    }
    float smooth = (float)time_to_seconds(USUAL_SMOOTH);
    if (!names_sort_members(NAMES(keys, G_N_ELEMENTS(keys)), patch->json, "a patch", members,
                            error) ||
        !number_from_json(members[1], &(Param){.name = "smooth", .max = 10}, &smooth, error)) {
        return false;
    }
    patch->smooth = time_from_seconds(smooth);
    return read_entries(patch, members[0], vocabulary, error);
}

static void add_place(const char *text, Error *error) {
    const Error bare = *error;
    TextPlace place = text_start(text);
    text_advance(&place, json_locate(json_skip_space(place.at), bare.path,
                                     bare.code == ERROR_UNKNOWN_FIELD));
    error_set(error, bare.code, bare.path, "line %ld, column %ld: %s%s%s", place.line, place.column,
              bare.path, *bare.path ? ": " : "", bare.message);
}

Patch *patch_read(const char *text, size_t length, const Vocabulary *vocabulary, Error *error) {
    g_autoptr(Patch) patch = g_new0(Patch, 1);
    patch->json = json_parse_file(text, length, error);
    if (!patch->json) {
        return NULL;
    }
    if (!read_patch(patch, vocabulary, error)) {
        add_place(text, error);
        return NULL;
    }
    return g_steal_pointer(&patch);
}

void patch_free(Patch *patch) {
    cJSON_Delete(patch->json);
    g_free(patch->entries);
    g_free(patch);
}

GBytes *patch_built_in(void) {
    return g_resources_lookup_data("/hearth/server/venue/patch.json", G_RESOURCE_LOOKUP_FLAGS_NONE,
                                   NULL);
}
