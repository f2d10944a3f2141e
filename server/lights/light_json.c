#include "lights/light_json.h"

#include "core/name.h"
#include "protocol/value_json.h"
#include "json/names.h"

#include <string.h>

enum {
    KEY_UNIVERSE,
    KEY_CHANNEL,
    KEY_LAYOUT,
    KEY_BITS,
    KEY_NAME,
    KEY_AT,
    KEY_FROM,
    KEY_TO,
    KEY_POINTS,
    KEY_COLUMNS,
    KEY_ROWS,
    KEY_VERTICAL,
    KEY_SERPENTINE,
    KEY_RADIUS,
    KEY_GAIN,
    KEY_GAMMA,
    KEY_SMOOTHING,
    KEY_FLOOR,
    KEY_COMMENT,
    KEY_COUNT
};

/* Only the name of a row that has no range counts. */
static const Param KEYS[KEY_COUNT] = {
    {"universe", PARAM_INTEGER, .max = LIGHT_UNIVERSE_MAX},
    {"channel", PARAM_INTEGER, .min = 1, .max = LIGHT_UNIVERSE_CHANNELS},
    {.name = "layout"},
    {"bits", PARAM_INTEGER, {{8}}, .min = 8, .max = 16},
    {.name = "name"},
    {"at", PARAM_VECTOR, .min = -PROBE_REACH, .max = PROBE_REACH},
    {"from", PARAM_VECTOR, .min = -PROBE_REACH, .max = PROBE_REACH},
    {"to", PARAM_VECTOR, .min = -PROBE_REACH, .max = PROBE_REACH},
    {"count", PARAM_INTEGER, {{1}}, .min = 1, .max = LIMIT_LIGHT_POINTS},
    {"columns", PARAM_INTEGER, {{1}}, .min = 1, .max = LIMIT_LIGHT_POINTS},
    {"rows", PARAM_INTEGER, {{1}}, .min = 1, .max = LIMIT_LIGHT_POINTS},
    {.name = "vertical"},
    {.name = "serpentine"},
    {"radius", PARAM_NUMBER, .max = PROBE_REACH},
    {"gain", PARAM_NUMBER, {{1}}, .max = 100},
    {"gamma", PARAM_NUMBER, {{1}}, .min = 0.2f, .max = 5},
    {"smoothing", PARAM_NUMBER, .max = 60},
    {"floor", PARAM_NUMBER, .max = 1},
    {.name = "comment"},
};

#define KEY(name) (1U << KEY_##name)

/* Each way to say where a light is: the keys that it needs, and those that it may have too. */
static const struct {
    unsigned needed, allowed;
} PLACINGS[] = {
    {KEY(AT), 0},
    {KEY(FROM) | KEY(TO) | KEY(POINTS), 0},
    {KEY(FROM) | KEY(TO) | KEY(COLUMNS) | KEY(ROWS), KEY(VERTICAL) | KEY(SERPENTINE)},
};

static bool check_keys(const cJSON *const *members, Error *error) {
    for (int key = KEY_UNIVERSE; key <= KEY_LAYOUT; key++) {
        if (!members[key]) {
            return error_set(error, ERROR_MISSING_FIELD, "", "a light needs '%s'", KEYS[key].name);
        }
    }
    unsigned given = 0;
    for (int key = KEY_AT; key <= KEY_SERPENTINE; key++) {
        given |= members[key] ? 1U << key : 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PLACINGS); i++) {
        if ((given & ~PLACINGS[i].allowed) == PLACINGS[i].needed) {
            return true;
        }
    }
    return error_set(error, ERROR_MISSING_FIELD, "",
                     "a lamp has 'at'; a strip has 'from', 'to' and 'count'; and a grid has "
                     "'from', 'to', 'columns' and 'rows', and perhaps 'vertical' and 'serpentine'");
}

static bool read_value(const cJSON *json, int key, Value *value, Error *error) {
    Param row = KEYS[key];
    *value = row.initial;
    if (key == KEY_VERTICAL || key == KEY_SERPENTINE) {
        value->v[0] = (float)cJSON_IsTrue(json);
        return !json || cJSON_IsBool(json) ||
               error_set(error, ERROR_BAD_VALUE, row.name, "'%s' must be true or false", row.name);
    }
    row.type =
        key == KEY_FLOOR && (cJSON_IsString(json) || cJSON_IsArray(json)) ? PARAM_COLOR : row.type;
    if (row.max > 0 && !value_from_json(json, &row, value, error)) {
        return false;
    }
    if (row.type == PARAM_NUMBER) {
        value->v[1] = value->v[2] = value->v[0];
    }
    return row.type != PARAM_VECTOR || value->v[2] == 0 ||
           error_set(error, ERROR_BAD_VALUE, row.name,
                     "'%s' is a place in the picture, which has no depth; give [x, y]", row.name);
}

static int count_of(const char *layout, char emitter) {
    int count = 0;
    for (; *layout; layout++) {
        count += *layout == emitter;
    }
    return count;
}

static bool is_layout(const char *layout) {
    const int colors = count_of(layout, EMITTER_RED);
    return strspn(layout, EMITTERS) == strlen(layout) && strlen(layout) <= LIGHT_LAYOUT_MAX &&
           colors + count_of(layout, EMITTER_DIMMER) == 1 &&
           count_of(layout, EMITTER_GREEN) == colors && count_of(layout, EMITTER_BLUE) == colors &&
           count_of(layout, EMITTER_WHITE) <= colors && count_of(layout, EMITTER_AMBER) <= colors;
}

static bool read_layout(const cJSON *json, LightFixture *light, Error *error) {
    g_autofree char *lower = g_ascii_strdown(cJSON_IsString(json) ? json->valuestring : "", -1);
    const char *layout = g_str_equal(lower, "dimmer") ? "d" : lower;
    g_strlcpy(light->layout, layout, sizeof light->layout);
    return is_layout(layout) ||
           error_set(error, ERROR_BAD_VALUE, "layout",
                     "'layout' is \"dimmer\", or the channels in order, such as \"grb\" or "
                     "\"frgbw-\": r, g and b once each, perhaps w and a, and any of f (held at "
                     "full) and - (held at 0). For 16-bit levels add \"bits\": 16");
}

static bool read_name(const cJSON *json, size_t number, LightFixture *light, Error *error) {
    if (!json) {
        g_snprintf(light->name, sizeof light->name, "%zu", number);
        return true;
    }
    const char *name = cJSON_GetStringValue(json);
    if (!name || strpbrk(name, NAME_WILDCARDS "+")) {
        return error_set(error, ERROR_BAD_VALUE, "name",
                         "'name' must be a string with no '*', '?' or '+' in it");
    }
    g_strlcpy(light->name, name, sizeof light->name);
    return name_check_target(name, error);
}

static bool check_size(const LightFixture *light, Error *error) {
    if ((int64_t)light_points(light) * light_footprint(light) > LIMIT_LIGHT_CHANNELS) {
        return error_set(error, ERROR_LIMIT, "",
                         "a light may take at most %d channels; split this one into several",
                         LIMIT_LIGHT_CHANNELS);
    }
    if (light_address(light, 0).universe != light->universe) {
        return error_set(error, ERROR_OUT_OF_RANGE, "channel",
                         "it takes %d channels from %d on, and a universe ends at %d",
                         light_footprint(light), light->channel, LIGHT_UNIVERSE_CHANNELS);
    }
    return light_address(light, light_points(light) - 1).universe <= LIGHT_UNIVERSE_MAX ||
           error_set(error, ERROR_OUT_OF_RANGE, "universe", "it runs on past universe %d, the last",
                     LIGHT_UNIVERSE_MAX);
}

bool light_from_json(const cJSON *json, size_t number, LightFixture *light, Error *error) {
    const cJSON *members[KEY_COUNT] = {0};
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "a light is an object, such as {\"universe\": 1, \"channel\": 1, "
                         "\"layout\": \"rgb\", \"at\": [0, 0]}");
    }
    if (!names_sort_members(NAMES(KEYS, KEY_COUNT), json, "a light", members, error) ||
        !check_keys(members, error)) {
        return false;
    }
    Value values[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++) {
        if (!read_value(members[key], key, &values[key], error)) {
            return false;
        }
    }
    const int bits = (int)values[KEY_BITS].v[0];
    *light =
        (LightFixture){.bytes = bits / 8,
                       .universe = (int)values[KEY_UNIVERSE].v[0],
                       .channel = (int)values[KEY_CHANNEL].v[0],
                       .from = values[members[KEY_AT] ? KEY_AT : KEY_FROM],
                       .to = values[members[KEY_AT] ? KEY_AT : KEY_TO],
                       .columns = (int)values[members[KEY_POINTS] ? KEY_POINTS : KEY_COLUMNS].v[0],
                       .rows = (int)values[KEY_ROWS].v[0],
                       .vertical = values[KEY_VERTICAL].v[0] > 0,
                       .serpentine = values[KEY_SERPENTINE].v[0] > 0,
                       .gain = values[KEY_GAIN].v[0],
                       .gamma = values[KEY_GAMMA].v[0],
                       .smoothing = values[KEY_SMOOTHING].v[0],
                       .floor = values[KEY_FLOOR]};
    light->radius = members[KEY_RADIUS] ? values[KEY_RADIUS].v[0] : light_usual_radius(light);
    return (bits % 8 == 0 || error_set(error, ERROR_BAD_VALUE, "bits", "'bits' must be 8 or 16")) &&
           read_layout(members[KEY_LAYOUT], light, error) &&
           read_name(members[KEY_NAME], number, light, error) && check_size(light, error);
}
