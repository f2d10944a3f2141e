#include "venue/patch_entry.h"

#include "core/name.h"
#include "core/spelling.h"
#include "protocol/value_json.h"

/* `min` and `max` may be anywhere in `limits`; left out, they are `min` and `max` here. */
typedef struct {
    Param limits;
    Value min, max;
} Range;

static const Param *find_in(const ParamTable *table, Spelling *spelling) {
    for (size_t i = 0; i < table->count; i++) {
        spelling_offer(spelling, table->rows[i].name);
    }
    int index = param_index(table, spelling->word);
    return index < 0 ? NULL : &table->rows[index];
}

/* Effects may share a parameter's name and not its range; `shared` suits them all. */
static bool find_param(const PatchEntry *entry, const Catalog *catalog, Param *shared,
                       Param *widest, Error *error) {
    bool stage = name_is_stage(entry->name);
    Spelling spelling = {.word = entry->param};
    spelling_offer(&spelling, stage ? "blackout" : "steer");
    bool found = false;
    for (size_t i = 0; i <= (stage ? 0 : catalog->count); i++) {
        const ParamTable *common = stage ? &stage_params : &common_params;
        const Param *row = find_in(i == 0 ? common : &catalog->types[i - 1]->own, &spelling);
        if (row && !found) {
            *shared = *widest = *row;
            found = true;
        } else if (row && row->type == shared->type) {
            shared->min = MAX(shared->min, row->min);
            shared->max = MIN(shared->max, row->max);
            widest->min = MIN(widest->min, row->min);
            widest->max = MAX(widest->max, row->max);
        }
    }
    if (!found && param_index(&stage_params, entry->param) >= 0) {
        return error_set(error, ERROR_UNKNOWN_PARAM, "param",
                         "'%s' is the stage's; add \"name\": \"stage\"", entry->param);
    }
    return found || error_set(error, ERROR_UNKNOWN_PARAM, "param", "%s parameter '%.64s'%s",
                              stage ? "the stage has no" : "no effect has a", entry->param,
                              spelling_hint(&spelling));
}

static bool find_range(PatchEntry *entry, const Catalog *catalog, Range *range, Error *error) {
    static const Range steer = {
        {.type = PARAM_VECTOR, .min = -100, .max = 100}, {{-2, -1, 0}}, {{2, 1, 2}}};
    if (entry->kind == PATCH_SIGNAL) {
        *range = (Range){{.type = PARAM_NUMBER, .max = 1}, .max = {{1}}};
        return true;
    }
    if (g_str_equal(entry->param, "steer") && !name_is_stage(entry->name)) {
        entry->kind = PATCH_STEER;
        *range = steer;
        return true;
    }
    Param shared = {0};
    if (!find_param(entry, catalog, &shared, &range->limits, error)) {
        return false;
    }
    if (shared.type == PARAM_IMAGE) {
        return error_set(error, ERROR_BAD_VALUE, "param",
                         "a channel cannot name a picture for '%s'", entry->param);
    }
    range->min = (Value){{shared.min, shared.min, shared.min}};
    range->max = (Value){{shared.max, shared.max, shared.max}};
    /* The full ranges of these would put the whole picture within a step or two of a fader. */
    if (shared.type == PARAM_ANGLES) {
        range->min = (Value){{0, 0, -180}};
        range->max = (Value){{0, 0, 180}};
    } else if (g_str_equal(entry->param, "camera_orbit")) {
        range->min = (Value){{-180}};
        range->max = (Value){{180}};
    } else if (g_str_equal(entry->param, "position") ||
               g_str_equal(entry->param, "camera_target")) {
        range->min = (Value){{-2, -1, 0}};
        range->max = (Value){{2, 1, 0}};
    }
    return true;
}

static bool read_end(const cJSON *json, Param limits, Value *end, Error *error) {
    limits.name = json ? json->string : NULL;
    return value_from_json(json, &limits, end, error);
}

bool patch_read_range(PatchEntry *entry, const cJSON *min, const cJSON *max, const Catalog *catalog,
                      Error *error) {
    Range range = {0};
    if (!find_range(entry, catalog, &range, error)) {
        return false;
    }
    const Range usual = range;
    if (!read_end(min, range.limits, &range.min, error) ||
        !read_end(max, range.limits, &range.max, error)) {
        return false;
    }
    if (entry->kind == PATCH_STEER && cJSON_GetArraySize(max) == 2) {
        range.max.v[2] = usual.max.v[2];
    }
    entry->parts = param_components(range.limits.type);
    entry->whole = range.limits.type == PARAM_INTEGER;
    entry->dimmer = entry->kind == PATCH_SIGNAL || g_str_equal(entry->param, "brightness") ||
                    g_str_equal(entry->param, "intensity");
    for (int i = 0; i < entry->parts; i++) {
        entry->min[i] = range.min.v[i];
        entry->max[i] = range.max.v[i];
        entry->span += entry->min[i] == entry->max[i] ? 0 : entry->width;
    }
    return entry->span > 0 ||
           error_set(error, ERROR_BAD_VALUE, "max",
                     "'min' and 'max' are the same, so the channel does nothing");
}
