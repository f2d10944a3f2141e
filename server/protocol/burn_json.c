#include "protocol/burn_json.h"

#include "protocol/shape_json.h"
#include "protocol/value_json.h"
#include "json/names.h"

/* From */

static bool read_from(const Reading *reading, void *value) {
    From *from = value;
    if (cJSON_IsArray(reading->json)) {
        Place place = {0};
        const bool read = field_point.read(reading, &place);
        *from = (From){FROM_POINT, place.at};
        return read;
    }
    from->kind = FROM_LETTERS;
    return g_strcmp0(cJSON_GetStringValue(reading->json), "letters") == 0 ||
           error_set(reading->error, ERROR_BAD_VALUE, "from",
                     "'from' must be a point, such as [0, -0.5], or \"letters\"");
}

cJSON *from_to_json(const From *from) {
    if (from->kind == FROM_POINT) {
        return value_to_json(from->point, PARAM_VECTOR);
    }
    return from->kind == FROM_LETTERS ? cJSON_CreateStringReference("letters") : NULL;
}

static cJSON *write_from(const Field *field G_GNUC_UNUSED, const void *value) {
    return from_to_json(value);
}

static cJSON *from_schema(const Field *field, const Presets *presets) {
    cJSON *schema = json_literal("{'anyOf':[{'const':'letters'}]}");
    cJSON_AddItemToArray(json_at(schema, "anyOf"), field_point.schema(field, presets));
    return schema;
}

const FieldType field_from = {"vector_or_letters", read_from, write_from, .schema = from_schema};

/* History. A mark leaves out the conditions that the one before it had. */

static const char *const mark_kinds[MARK_KIND_COUNT] = {"ignite", "catch", "douse", "change"};

static const float CENTURY = 100 * 365.0f * 24 * 60 * 60;

/* The ranges are wider than any parameter's, and only keep the sums finite. */
/* clang-format off */
#define CONDITION(member, type, least) \
    {{#member, type, .min = (least), .max = 1e9f}, offsetof(BurnConditions, member)}
static const struct {
    Param param;
    size_t offset;
} conditions[] = {
    CONDITION(spread, PARAM_NUMBER, 1e-4f),     CONDITION(climb, PARAM_NUMBER, 1),
    CONDITION(burn_time, PARAM_NUMBER, 1e-3f),  CONDITION(ember_time, PARAM_NUMBER, 1e-3f),
    CONDITION(flame_height, PARAM_NUMBER, 0),   CONDITION(speed, PARAM_NUMBER, 0),
    CONDITION(scale, PARAM_NUMBER, 1e-3f),      CONDITION(rotation, PARAM_VECTOR, -1e9f),
    CONDITION(wind, PARAM_VECTOR, -1e9f),
};
/* clang-format on */

static const BurnConditions first_conditions = {1, 1, 1, 1, .speed = 1, .scale = 1};

static Value condition_of(const BurnConditions *all, size_t row) {
    const float *numbers = (const float *)((const char *)all + conditions[row].offset);
    return conditions[row].param.type == PARAM_VECTOR ? *(const Value *)numbers
                                                      : (Value){{*numbers}};
}

static cJSON *mark_to_json(const BurnMark *mark, const BurnConditions *before) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, "at", json_seconds(mark->at));
    json_put_text(json, "kind", mark_kinds[mark->kind]);
    json_put(json, "point", mark->placed ? value_to_json(mark->point, PARAM_VECTOR) : NULL);
    json_put(json, "radius", mark->radius > 0 ? json_float(mark->radius) : NULL);
    json_put(json, "duration", mark->duration > 0 ? json_seconds(mark->duration) : NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(conditions) && mark->conditions.scale > 0; row++) {
        const Value now = condition_of(&mark->conditions, row);
        const Value was = condition_of(before, row);
        if (now.v[0] != was.v[0] || now.v[1] != was.v[1] || now.v[2] != was.v[2]) {
            json_put(json, conditions[row].param.name,
                     value_to_json(now, conditions[row].param.type));
        }
    }
    return json;
}

static cJSON *write_history(const Field *field G_GNUC_UNUSED, const void *value) {
    const BurnHistory *history = value;
    if (!history->marks) {
        return NULL;
    }
    cJSON *json = cJSON_CreateObject();
    json_put(json, "time", json_seconds(history->time));
    json_put(json, "shape", history->shape ? shape_to_json(history->shape) : NULL);
    cJSON *marks = cJSON_AddArrayToObject(json, "marks");
    for (const BurnMark *mark = history->marks; mark < history->marks + history->count; mark++) {
        cJSON_AddItemToArray(marks, mark_to_json(mark, mark > history->marks ? &mark[-1].conditions
                                                                             : &first_conditions));
    }
    return json;
}

cJSON *history_to_json(const Object *object, Time time) {
    const BurnLog *last = object->burn.log;
    g_autofree BurnMark *marks = g_new(BurnMark, last->count);
    for (const BurnLog *log = last; log; log = log->earlier) {
        marks[log->count - 1] = log->mark;
    }
    const bool morphed = !shape_equal(last->shape, morph_target(&object->morph));
    return write_history(NULL,
                         &(BurnHistory){marks, last->count, time, morphed ? last->shape : NULL});
}

static bool read_time(const cJSON *object, const char *key, Time *time, Error *error) {
    const cJSON *json = json_at(object, key);
    float checked = 0;
    if (!number_from_json(json, &(Param){key, .max = CENTURY}, &checked, error)) {
        return false;
    }
    *time = json ? time_from_seconds(json->valuedouble) : 0;
    return true;
}

static bool check_mark(const cJSON *json, Error *error) {
    enum {
        OWN_KEYS = 5,
        KEYS = OWN_KEYS + G_N_ELEMENTS(conditions)
    };
    const char *keys[KEYS] = {"at", "kind", "point", "radius", "duration"};
    for (size_t row = 0; row < G_N_ELEMENTS(conditions); row++) {
        keys[OWN_KEYS + row] = conditions[row].param.name;
    }
    return cJSON_IsObject(json)
               ? names_sort_members(NAMES(keys, KEYS), json, "a mark", (const cJSON *[KEYS]){0},
                                    error)
               : error_set(error, ERROR_BAD_VALUE, "", "a mark must be an object with a 'kind'");
}

/* `mark` starts with the conditions of the one before. */
static bool read_mark(const cJSON *json, BurnMark *mark, Error *error) {
    if (!check_mark(json, error)) {
        return false;
    }
    const int kind = names_choose(NAMES(mark_kinds, MARK_KIND_COUNT), json_at(json, "kind"), "kind",
                                  ERROR_BAD_VALUE, error);
    if (kind < 0) {
        return error_within(error, "kind");
    }
    mark->kind = (MarkKind)kind;
    mark->placed = json_at(json, "point") != NULL;
    bool fine = read_time(json, "at", &mark->at, error) &&
                read_time(json, "duration", &mark->duration, error) &&
                number_from_json(json_at(json, "radius"), &(Param){"radius", .max = 1e3f},
                                 &mark->radius, error) &&
                value_from_json(json_at(json, "point"),
                                &(Param){"point", PARAM_VECTOR, .min = -1e4f, .max = 1e4f},
                                &mark->point, error);
    for (size_t row = 0; row < G_N_ELEMENTS(conditions) && fine; row++) {
        const Param *param = &conditions[row].param;
        void *place = (char *)&mark->conditions + conditions[row].offset;
        fine = param->type == PARAM_VECTOR
                   ? value_from_json(json_at(json, param->name), param, place, error)
                   : number_from_json(json_at(json, param->name), param, place, error);
    }
    return fine;
}

static bool read_members(Reader *reader, const cJSON *json, BurnHistory *history, Error *error) {
    const cJSON *list = cJSON_IsObject(json) ? json_at(json, "marks") : NULL;
    const int length = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (length == 0 || length > LIMIT_BURN_MARKS) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "'history' must be an object with 1 to %d 'marks', as a scene has it",
                         LIMIT_BURN_MARKS);
    }
    static const char *const keys[] = {"time", "shape", "marks"};
    if (!names_sort_members(NAMES(keys, G_N_ELEMENTS(keys)), json, "a history",
                            (const cJSON * [G_N_ELEMENTS(keys)]){0}, error)) {
        return false;
    }
    BurnMark *marks = reader_alloc(reader, length, sizeof *marks);
    *history = (BurnHistory){marks, .count = 0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        BurnMark *mark = &marks[history->count];
        mark->conditions = mark > marks ? mark[-1].conditions : first_conditions;
        if (!read_mark(item, mark, error)) {
            return error_within(error, "marks[%zu]", history->count);
        }
        history->count++;
    }
    const cJSON *shape = json_at(json, "shape");
    history->shape = shape ? shape_from_json(reader, shape, error) : NULL;
    return (!shape || history->shape || error_within(error, "shape")) &&
           read_time(json, "time", &history->time, error);
}

static bool read_history(const Reading *reading, void *value) {
    return read_members(reading->reader, reading->json, value, reading->error) ||
           error_within(reading->error, "%s", reading->field->name);
}

const FieldType field_history = {
    "object", read_history, write_history,
    .fixed_schema = "{'type':'object','required':['marks'],'properties':{'marks':{'type':'array',"
                    "'minItems':1,'items':{'type':'object','required':['kind']}}}}"};
