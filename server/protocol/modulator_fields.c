#include "protocol/modulator_fields.h"

#include "protocol/modulator_json.h"
#include "protocol/request.h"
#include "protocol/value_json.h"

static bool read_signal(const Reading *reading, void *value) {
    return signal_from_json(reading->json, value, reading->error);
}

static cJSON *write_signal(const Field *field G_GNUC_UNUSED, const void *value) {
    return signal_to_json(value);
}

static cJSON *signal_schema(const Field *field, const Presets *presets) {
    cJSON *schema = json_literal("{'anyOf':[{'type':'null'}]}");
    cJSON_AddItemToArray(json_at(schema, "anyOf"), field_signal_name.schema(field, presets));
    cJSON_AddItemToArray(json_at(schema, "anyOf"), oscillator_schema());
    return schema;
}

const FieldType field_signal = {"signal", read_signal, write_signal, .schema = signal_schema};

static bool read_amount(const Reading *reading, void *value) {
    return amount_from_json(reading->json, value, reading->error);
}

static cJSON *write_amount(const Field *field G_GNUC_UNUSED, const void *value) {
    return literal_to_json(value);
}

static cJSON *amount_schema(const Field *field G_GNUC_UNUSED,
                            const Presets *presets G_GNUC_UNUSED) {
    return json_literal(
        "{'type':['number','array','string'],'minimum':%d,'maximum':%d,"
        "'minItems':2,'maxItems':3,'items':{'type':'number','minimum':%d,'maximum':%d}}",
        -LIMIT_AMOUNT, LIMIT_AMOUNT, -LIMIT_AMOUNT, LIMIT_AMOUNT);
}

const FieldType field_amount = {"amount", read_amount, write_amount, .schema = amount_schema};

static bool read_modulators(const Reading *reading, void *value) {
    return modulator_specs_from_json(reading->reader, reading->json, value, reading->error);
}

static cJSON *write_modulators(const Field *field G_GNUC_UNUSED, const void *value) {
    return modulator_specs_to_json(*(const ModulatorSpecs *)value);
}

cJSON *modulator_rules(void) {
    return json_literal("[{'if':{'properties':{'signal':{'type':'null'}}},"
                        "'else':{'required':['param','amount']}}]");
}

static cJSON *modulators_schema(const Field *field G_GNUC_UNUSED, const Presets *presets) {
    const CommandType *type = &command_types[COMMAND_MODULATE];
    cJSON *keys = cJSON_CreateObject();
    for (size_t i = 1; i < command_field_count(type); i++) {
        json_put(keys, type->fields[i].name, field_schema(&type->fields[i], presets));
    }
    cJSON *item = json_closed_schema(keys, "The fields of a `modulate`.");
    json_put(item, "required", json_literal("['signal']"));
    json_put(item, "allOf", modulator_rules());
    cJSON *schema = json_literal("{'type':'array','maxItems':%d}", PARAMS_MAX);
    json_put(schema, "items", item);
    return schema;
}

const FieldType field_modulators = {"modulators", read_modulators, write_modulators,
                                    .schema = modulators_schema};
