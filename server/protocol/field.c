#include "protocol/field.h"

#include "core/name.h"
#include "core/signal_bus.h"
#include "core/spelling.h"
#include "protocol/shape_json.h"
#include "protocol/time_json.h"
#include "protocol/value_json.h"

static bool refuse_form(const Reading *reading, const char *form) {
    const char *name = reading->field->name;
    return error_set(reading->error, ERROR_BAD_VALUE, name, "'%s' must be %s%s", name, form,
                     spelling_quotes_hint(cJSON_GetStringValue(reading->json)));
}

static bool refuse_within(const Reading *reading) {
    return error_within(reading->error, "%s", reading->field->name);
}

cJSON *field_schema(const Field *field, const Presets *presets) {
    const FieldType *type = field->type;
    return type->schema ? type->schema(field, presets) : json_literal("%s", type->fixed_schema);
}

/* JSON as it is */

bool field_read_json(const Reading *reading, void *value) {
    const FieldType *type = reading->field->type;
    *(const cJSON **)value = reading->json;
    return (reading->json->type & type->json_types) || refuse_form(reading, type->form);
}

cJSON *field_write_json(const Field *field G_GNUC_UNUSED, const void *value) {
    return cJSON_Duplicate(*(const cJSON *const *)value, true);
}

const FieldType field_document = FIELD_JSON("object", cJSON_Object | cJSON_String, "a JSON object",
                                            "{'type':['object','string']}");
const FieldType field_revision =
    FIELD_JSON("integer", cJSON_Number, "a whole number", "{'type':'integer'}");

bool revision_check(const cJSON *given, uint64_t current, const char *what, Error *error) {
    return !given || given->valuedouble == (double)current ||
           error_set(error, ERROR_CONFLICT, "revision",
                     "someone else has changed %s meanwhile; read it again", what);
}

const FieldType field_preset = FIELD_JSON("string", ~0, NULL, "{'type':'string'}");

/* Words from a list */

bool field_read_choice(const Reading *reading, void *value) {
    const Field *field = reading->field;
    int index = names_choose(field->type->choices(NULL), reading->json, field->name,
                             ERROR_BAD_VALUE, reading->error);
    *(int *)value = index;
    return index >= 0 || refuse_within(reading);
}

cJSON *field_write_choice(const Field *field, const void *value) {
    int index = *(const int *)value;
    return index < 0
               ? NULL
               : cJSON_CreateStringReference(names_at(field->type->choices(NULL), (size_t)index));
}

cJSON *field_choice_schema(const Field *field, const Presets *presets) {
    return names_schema(field->type->choices(presets));
}

/* Names and other text */

static bool read_name(const Reading *reading, void *value) {
    *(const char **)value = cJSON_GetStringValue(reading->json);
    return cJSON_IsString(reading->json) || refuse_form(reading, "a string");
}

cJSON *field_write_text(const Field *field G_GNUC_UNUSED, const void *value) {
    const char *name = *(const char *const *)value;
    return name ? cJSON_CreateStringReference(name) : NULL;
}

static cJSON *name_schema(const Field *field, const Presets *presets G_GNUC_UNUSED) {
    bool is_new = field->type == &field_name;
    g_autofree char *banned = g_regex_escape_string(
        field->type == &field_glob ? NAME_RESERVED : NAME_RESERVED NAME_WILDCARDS, -1);
    g_autofree char *pattern = g_strdup_printf("^[^\\x00-\\x20\\x7f%s]+$", banned);
    cJSON *schema = json_literal("{'type':'string','maxLength':%d}", LIMIT_NAME_BYTES);
    cJSON_AddStringToObject(schema, "pattern", pattern);
    if (is_new) {
        json_put(schema, "not", json_literal("{'const':'" NAME_STAGE "'}"));
    }
    return schema;
}

const FieldType field_name = {"name", read_name, field_write_text, .schema = name_schema};
const FieldType field_glob = {"glob", read_name, field_write_text, .schema = name_schema};

static bool read_signal_name(const Reading *reading, void *value) {
    return read_name(reading, value) &&
           signal_check_name(reading->json->valuestring, reading->field->name, reading->error);
}

const FieldType field_signal_name = {"name", read_signal_name, field_write_text,
                                     .schema = name_schema};

static bool read_file(const Reading *reading, void *value) {
    return read_name(reading, value) &&
           (store_check_name(reading->json->valuestring, reading->error) || refuse_within(reading));
}

const FieldType field_text = {"string", read_name, field_write_text,
                              .fixed_schema = "{'type':'string'}"};
const FieldType field_file = {"string", read_file, field_write_text,
                              .fixed_schema = "{'type':'string','minLength':1}"};

/* Effects */

static bool read_effect(const Reading *reading, void *value) {
    const Presets *presets = reading->reader->vocabulary->presets;
    int index = names_choose(presets_effect_names(presets), reading->json, "effect",
                             ERROR_UNKNOWN_EFFECT, reading->error);
    if (index < 0) {
        presets_explain_effect(reading->reader, cJSON_GetStringValue(reading->json),
                               reading->error);
        return refuse_within(reading);
    }
    *(const EffectType **)value = presets->effects[index].type;
    return true;
}

static cJSON *write_effect(const Field *field G_GNUC_UNUSED, const void *value) {
    const EffectType *type = *(const EffectType *const *)value;
    return type ? cJSON_CreateStringReference(type->name) : NULL;
}

const FieldType field_effect = {"choice", read_effect, write_effect, field_choice_schema,
                                .choices = presets_effect_names};

/* Shapes and parameters */

static bool read_shape(const Reading *reading, void *value) {
    const Shape *shape = shape_from_json(reading->reader, reading->json, reading->error);
    *(const Shape **)value = shape;
    return shape || refuse_within(reading);
}

static cJSON *write_shape(const Field *field G_GNUC_UNUSED, const void *value) {
    const Shape *shape = *(const Shape *const *)value;
    return shape ? shape_to_json(shape) : NULL;
}

const FieldType field_shape = {"shape", read_shape, write_shape,
                               .fixed_schema = "{'$ref':'#/$defs/shape'}"};

static bool read_params(const Reading *reading, void *value) {
    return settings_from_json(reading->reader, reading->json, value, reading->error) ||
           refuse_within(reading);
}

static cJSON *write_params(const Field *field G_GNUC_UNUSED, const void *value) {
    return settings_to_json(value);
}

static cJSON *params_schema(const Field *field G_GNUC_UNUSED,
                            const Presets *presets G_GNUC_UNUSED) {
    return json_literal("{'type':'object','maxProperties':%d}", LIMIT_SETTINGS);
}

const FieldType field_params = {"params", read_params, write_params, .schema = params_schema};

/* Numbers and points, which are checked as parameters are */

static Param as_param(const Field *field, ParamType type) {
    return (Param){.name = field->name, .type = type, .min = field->min, .max = field->max};
}

static bool read_value(const Reading *reading, ParamType type, Value *value) {
    Param param = as_param(reading->field, type);
    return value_from_json(reading->json, &param, value, reading->error);
}

static bool read_number(const Reading *reading, void *value) {
    const Param param = as_param(reading->field, PARAM_NUMBER);
    return number_from_json(reading->json, &param, value, reading->error);
}

static cJSON *write_number(const Field *field G_GNUC_UNUSED, const void *value) {
    return json_float(*(const float *)value);
}

static cJSON *number_schema(const Field *field, const Presets *presets G_GNUC_UNUSED) {
    Param param = as_param(field, PARAM_NUMBER);
    return param_schema(&param);
}

const FieldType field_number = {"number", read_number, write_number, .schema = number_schema};

static bool read_integer(const Reading *reading, void *value) {
    Value number = {0};
    const bool fine = read_value(reading, PARAM_INTEGER, &number);
    *(int *)value = (int)number.v[0];
    return fine;
}

static cJSON *write_integer(const Field *field G_GNUC_UNUSED, const void *value) {
    return *(const int *)value ? json_integer(*(const int *)value) : NULL;
}

static cJSON *integer_schema(const Field *field, const Presets *presets G_GNUC_UNUSED) {
    Param param = as_param(field, PARAM_INTEGER);
    return param_schema(&param);
}

const FieldType field_integer = {"integer", read_integer, write_integer, .schema = integer_schema};

static bool read_seconds(const Reading *reading, void *value) {
    const Param range = as_param(reading->field, PARAM_NUMBER);
    return seconds_json_read(reading->json, &range, reading->reader->timecode, value,
                             reading->error);
}

static cJSON *write_seconds(const Field *field, const void *value) {
    Time span = *(const Time *)value;
    bool for_ever = span == 0 && field->min > 0;
    return for_ever ? NULL : json_seconds(span);
}

static cJSON *span_schema(const Field *field, const Presets *presets) {
    return seconds_schema(number_schema(field, presets));
}

const FieldType field_seconds = {"number", read_seconds, write_seconds, .schema = span_schema};
const FieldType field_unix_time = {"number", .write = write_seconds, .schema = number_schema};

static bool read_point(const Reading *reading, void *value) {
    Place *place = value;
    place->given = !(reading->field->type == &field_point_or_null && cJSON_IsNull(reading->json));
    return !place->given || read_value(reading, PARAM_VECTOR, &place->at);
}

static cJSON *write_point(const Field *field, const void *value) {
    const Place *place = value;
    if (place->given) {
        return value_to_json(place->at, PARAM_VECTOR);
    }
    return field->type == &field_point_or_null ? cJSON_CreateNull() : NULL;
}

static cJSON *point_schema(const Field *field, const Presets *presets G_GNUC_UNUSED) {
    Param param = as_param(field, PARAM_VECTOR);
    cJSON *schema = param_schema(&param);
    if (field->type == &field_point_or_null) {
        cJSON_ReplaceItemInObject(schema, "type", json_literal("['array','null']"));
    }
    return schema;
}

const FieldType field_point = {"vector", read_point, write_point, .schema = point_schema};
const FieldType field_point_or_null = {"vector_or_null", read_point, write_point,
                                       .schema = point_schema};

/* Eases and flags */

static Names ease_names(const Presets *presets G_GNUC_UNUSED) {
    return NAMES(ease_curves, EASE_COUNT);
}

const FieldType field_ease = FIELD_CHOICE(ease_names);

static bool read_flag(const Reading *reading, void *value) {
    *(bool *)value = cJSON_IsTrue(reading->json);
    return cJSON_IsBool(reading->json) || refuse_form(reading, "true or false");
}

static cJSON *write_flag(const Field *field G_GNUC_UNUSED, const void *value) {
    return cJSON_CreateBool(*(const bool *)value);
}

const FieldType field_flag = {"boolean", read_flag, write_flag,
                              .fixed_schema = "{'type':'boolean'}"};
