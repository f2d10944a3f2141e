/* The light in the picture, and the lamps that follow it. */
#include "control/call.h"
#include "protocol/point_list.h"
#include "protocol/value_json.h"

static const Time PROBE_PATIENCE = 10 * TIME_SECOND;

typedef struct {
    Value *points;
    int count;
} ProbeList;

typedef struct {
    ProbeList points;
    float radius;
    const char *name;
    Time duration;
} LightFields;

/* probe */

static bool read_points(const Reading *reading, void *value) {
    ProbeList *list = value;
    list->points = reader_alloc(reading->reader, LIMIT_PROBE_POINTS, sizeof(Value));
    return point_list_read(reading, "a probe", LIMIT_PROBE_POINTS, list->points, &list->count);
}

static cJSON *write_points(const Field *field G_GNUC_UNUSED, const void *value) {
    const ProbeList *list = value;
    return point_list_write(list->points, list->count);
}

static cJSON *points_schema(const Field *field, const Presets *presets) {
    return point_list_schema(field, presets, LIMIT_PROBE_POINTS);
}

static const FieldType field_probes = {
    .name = "vectors", .read = read_points, .write = write_points, .schema = points_schema};

static bool measure(void *data, Error *error) {
    const Call *call = data;
    const Output *output = call->control->desc.output;
    const LightFields *fields = request_own(&call->request);
    const size_t count = (size_t)fields->points.count;
    g_autofree Probe *probes = g_new(Probe, count);
    g_autofree ProbeColor *colors = g_new(ProbeColor, count);
    for (size_t i = 0; i < count; i++) {
        const float *point = fields->points.points[i].v;
        probes[i] = (Probe){point[0], point[1], fields->radius};
    }
    if (count > 0 && !output->probe(output->self, probes, count, colors,
                                    g_get_monotonic_time() + PROBE_PATIENCE)) {
        return error_set(error, ERROR_UNAVAILABLE, "", "no frame could be had; see /health");
    }
    cJSON *list = cJSON_AddArrayToObject(call->reply, "colors");
    for (size_t i = 0; i < count; i++) {
        Value color;
        for (int part = 0; part < 3; part++) {
            color.v[part] = roundf(colors[i].rgb[part] * 1e4f) / 1e4f;
        }
        cJSON_AddItemToArray(list, value_to_json(color, PARAM_COLOR));
    }
    return true;
}

static bool run_probe(Call *call) {
    static const JobType job = {LANE_PROBES, measure, NULL, NULL};
    const Output *output = call->control->desc.output;
    if (!output || !output->probe) {
        return error_set(call->error, ERROR_UNAVAILABLE, "cmd",
                         "only a running server has a picture to probe");
    }
    control_publish(call->control);
    return call_defer(call, &job, call);
}

/* lights */

static cJSON *place_to_json(Value place) {
    cJSON *json = cJSON_CreateArray();
    cJSON_AddItemToArray(json, json_float(place.v[0]));
    cJSON_AddItemToArray(json, json_float(place.v[1]));
    return json;
}

static cJSON *light_to_json(const LightFixture *light, bool outside) {
    const LightAddress last = light_address(light, light_points(light) - 1);
    cJSON *json = json_literal(
        "{'universe':%d,'channel':%d,'last':{'universe':%d,'channel':%d},'bits':%d,'columns':%d,"
        "'rows':%d}",
        light->universe, light->channel, last.universe, last.channel + light_footprint(light) - 1,
        8 * light->bytes, light->columns, light->rows);
    json_put_text(json, "name", light->name);
    json_put_text(json, "layout", g_str_equal(light->layout, "d") ? "dimmer" : light->layout);
    json_put(json, "from", place_to_json(light->from));
    json_put(json, "to", place_to_json(light->to));
    json_put(json, "radius", json_float(light->radius));
    json_put(json, "outside", cJSON_CreateBool(outside));
    return json;
}

static bool run_lights(Call *call) {
    Lighting *lighting = call->control->desc.lighting;
    cJSON *list = cJSON_AddArrayToObject(call->reply, "lights");
    for (size_t i = 0; lighting && i < lighting_rig(lighting)->count; i++) {
        cJSON_AddItemToArray(list, light_to_json(&lighting_rig(lighting)->lights[i],
                                                 lighting_is_outside(lighting, i)));
    }
    return true;
}

static bool run_identify(Call *call) {
    const LightFields *fields = request_own(&call->request);
    Lighting *lighting = call->control->desc.lighting;
    if (!lighting) {
        return error_set(call->error, ERROR_WRONG_STATE, "",
                         "there are no lights; start hearth with --lights FILE");
    }
    const LightRig *rig = lighting_rig(lighting);
    size_t found = 0;
    while (found < rig->count && !g_str_equal(rig->lights[found].name, fields->name)) {
        found++;
    }
    if (found == rig->count) {
        return error_set(call->error, ERROR_NOT_FOUND, "name",
                         "no light is named '%.64s'; `lights` lists them", fields->name);
    }
    lighting_identify(lighting, found, call->now + fields->duration);
    call_mention_blackout(call);
    return true;
}

/* clang-format off */
static const CommandType rows[] = {
    {
        .name = "probe", .help = "Measures the light round some points of the next picture, as a lamp there sees it.",
        .reply = "`colors`: for each point `[r, g, b]`, in sRGB from 0 to 1.",
        .run = run_probe, .traits = FOR_VENUE | FOR_VIEWER,
        OWN_DEFAULTS(LightFields, .radius = PROBE_USUAL_RADIUS),
        .fields = {
            {.name = "points", .type = &field_probes, .offset = OWN(LightFields, points),
             .required = true, .min = -PROBE_REACH, .max = PROBE_REACH, .unit = "units",
             .help = "Places in the picture, as for `touch`."},
            {.name = "radius", .type = &field_number, .offset = OWN(LightFields, radius),
             .max = PROBE_REACH, .unit = "units", .help = "How far round each it looks."},
        },
    },
    {
        .name = "lights", .help = "Lists the lamps, strips and grids of `--lights`.",
        .reply = "`lights`, each with `name`, `layout`, `bits`, `universe`, `channel`, the `last` "
                 "universe and channel that it takes, `from`, `to`, `columns`, `rows`, `radius`, and "
                 "`outside`, which is true if it sees none of the picture.",
        .run = run_lights, .traits = FOR_VENUE,
    },
    {
        .name = "lights.identify",
        .help = "Flashes one light white, twice a second, in place of any other. The blackout and the master apply.",
        .reply = "`blackout`, only while that keeps it dark.", .run = run_identify, .traits = FOR_VENUE,
        OWN_DEFAULTS(LightFields, .duration = 3 * TIME_SECOND),
        .fields = {
            {.name = "name", .type = &field_text, .offset = OWN(LightFields, name),
             .required = true, .help = "As `lights` gives it."},
            {.name = "duration", .type = &field_seconds, .offset = OWN(LightFields, duration),
             .max = 600, .unit = "seconds", .help = "How long it flashes; 0 stops it."},
        },
    },
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module lights_module = {.commands = {&commands}};
