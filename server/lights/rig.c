#include "lights/rig.h"

#include "lights/light_json.h"
#include "store/document.h"
#include "json/names.h"
#include "json/text.h"

#include <string.h>

enum {
    FAULTS_MAX = 100
};

typedef struct {
    LightRig *rig;
    const char *title, *text;
    GString *faults;
    int fault_count;
    GHashTable *names;
    GArray *probes, *offsets;
    const LightFixture **owners; /* of each channel */
} RigReader;

static void add_fault_at(RigReader *self, const char *at, const char *cause) {
    TextPlace place = text_start(self->text);
    text_advance(&place, at);
    g_autofree char *line =
        g_strdup_printf("%s:%ld:%ld: %s", self->title, place.line, place.column, cause);
    g_autofree char *clean = text_for_terminal(line);
    g_string_append_printf(self->faults, "%s%s", self->fault_count++ ? "\n" : "", clean);
}

static void add_fault(RigReader *self, const Error *error) {
    const char *root = json_skip_space(text_start(self->text).at);
    add_fault_at(self, json_locate(root, error->path, error->code == ERROR_UNKNOWN_FIELD),
                 error->message);
}

/* -1 if there is no room for another. */
static int find_universe(LightRig *rig, int universe) {
    size_t index = 0;
    while (index < rig->universe_count && rig->universes[index] != universe) {
        index++;
    }
    if (index == LIMIT_LIGHT_UNIVERSES) {
        return -1;
    }
    rig->universes[index] = universe;
    rig->universe_count = MAX(rig->universe_count, index + 1);
    return (int)index;
}

static void add_overlap(RigReader *self, const LightFixture *light, const LightFixture *other,
                        size_t offset) {
    Error error;
    error_set(&error, ERROR_BAD_VALUE, "channel",
              "light '%s' overlaps light '%s', from channel %zu of universe %d on", light->name,
              other->name, offset % LIGHT_UNIVERSE_CHANNELS + 1,
              self->rig->universes[offset / LIGHT_UNIVERSE_CHANNELS]);
    error_within(&error, "lights[%td]", light - self->rig->lights);
    add_fault(self, &error);
}

/* Each other light that it runs into is a fault of its own. */
static bool place_points(RigReader *self, const LightFixture *light, Error *error) {
    const int footprint = light_footprint(light);
    const LightFixture *met = NULL;
    for (int point = 0; point < light_points(light); point++) {
        const LightAddress address = light_address(light, point);
        const int universe = find_universe(self->rig, address.universe);
        if (universe < 0 || self->probes->len == LIMIT_LIGHT_POINTS) {
            return error_set(error, ERROR_LIMIT, "",
                             "the lights may have at most %d points, in %d universes",
                             LIMIT_LIGHT_POINTS, LIMIT_LIGHT_UNIVERSES);
        }
        const uint32_t first = universe * LIGHT_UNIVERSE_CHANNELS + address.channel - 1;
        for (size_t offset = first; offset < first + (size_t)footprint; offset++) {
            const LightFixture *owner = self->owners[offset];
            if (owner && owner != met && self->fault_count < FAULTS_MAX) {
                add_overlap(self, light, met = owner, offset);
            }
            self->owners[offset] = owner ? owner : light;
        }
        const Probe probe = light_probe(light, point);
        g_array_append_val(self->probes, probe);
        g_array_append_val(self->offsets, first);
    }
    return true;
}

static void read_lights(RigReader *self, const cJSON *list) {
    LightRig *rig = self->rig;
    rig->lights = g_new0(LightFixture, cJSON_GetArraySize(list));
    for (const cJSON *item = list->child; item && self->fault_count < FAULTS_MAX;
         item = item->next) {
        LightFixture *light = &rig->lights[rig->count++];
        Error error;
        if (!light_from_json(item, rig->count, light, &error) ||
            !place_points(self, light, &error) ||
            !(g_hash_table_add(self->names, light->name) ||
              error_set(&error, ERROR_BAD_VALUE, "name", "two lights are named '%s'",
                        light->name))) {
            error_within(&error, "lights[%zu]", rig->count - 1);
            add_fault(self, &error);
        }
    }
}

static const cJSON *find_lights(cJSON *json, Error *error) {
    static const char *const keys[] = {"lights", "version", "comment"};
    const cJSON *members[G_N_ELEMENTS(keys)] = {0};
    if (!document_upgrade(json, &lights_collection, error) ||
        !names_sort_members(NAMES(keys, G_N_ELEMENTS(keys)), json, "a lights file", members,
                            error)) {
        return NULL;
    }
    const int count = cJSON_IsArray(members[0]) ? cJSON_GetArraySize(members[0]) : 0;
    if (count < 1 || count > LIMIT_LIGHT_POINTS) {
        error_set(error, ERROR_BAD_VALUE, "lights", "'lights' must be an array of 1 to %d lights",
                  LIMIT_LIGHT_POINTS);
        return NULL;
    }
    return members[0];
}

static void read_text(RigReader *self, size_t length) {
    const char *fault = self->text;
    const char *cause = NULL;
    g_autoptr(cJSON) json = json_parse_placed(self->text, length, &fault, &cause);
    Error error;
    const cJSON *list = json ? find_lights(json, &error) : NULL;
    if (list) {
        read_lights(self, list);
    } else if (json) {
        add_fault(self, &error);
    } else {
        add_fault_at(self, fault, cause);
    }
}

LightRig *light_rig_read(const char *title, const char *text, size_t length, GError **error) {
    g_autoptr(LightRig) rig = g_new0(LightRig, 1);
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree const LightFixture **owners =
        g_new0(const LightFixture *, (size_t)LIMIT_LIGHT_UNIVERSES *LIGHT_UNIVERSE_CHANNELS);
    read_text(&(RigReader){rig, title, text, faults, 0, names, probes, offsets, owners}, length);
    if (faults->len > 0) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, faults->str);
        return NULL;
    }
    rig->probes = g_array_steal(probes, &rig->points);
    rig->offsets = g_array_steal(offsets, NULL);
    return g_steal_pointer(&rig);
}

LightRig *light_rig_load(const char *path, GError **error) {
    g_autofree char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(path, &text, &length, error)
               ? light_rig_read(path, text, length, error)
               : NULL;
}

void light_rig_free(LightRig *rig) {
    g_free(rig->lights);
    g_free(rig->probes);
    g_free(rig->offsets);
    g_free(rig);
}
