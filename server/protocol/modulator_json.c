#include "protocol/modulator_json.h"

#include "core/signal_bus.h"
#include "protocol/time_json.h"
#include "protocol/value_json.h"
#include "json/names.h"

enum {
    TYPE,
    RATE,
    PHASE,
    KEY_COUNT
};

/* clang-format off */
static const Param wave_keys[KEY_COUNT] = {
    [TYPE] = {.name = "type"},
    [RATE] = {"rate", PARAM_NUMBER, {{1}}, 0.001f, 100, "Hz", "", "Cycles a second."},
    [PHASE] = {"phase", PARAM_NUMBER, {{0}}, 0, 1, "", "", "The share of a cycle to start at."},
};
/* clang-format on */

static bool read_wave(const cJSON *json, Signal *signal, Error *error) {
    const cJSON *members[KEY_COUNT] = {0};
    if (!names_sort_members(NAMES(wave_keys, KEY_COUNT), json, "an oscillator", members, error)) {
        return false;
    }
    if (!members[TYPE]) {
        return error_set(error, ERROR_MISSING_FIELD, "type",
                         "an oscillator needs a 'type', such as \"sine\"");
    }
    const int wave = names_choose(NAMES(wave_names, WAVE_KIND_COUNT), members[TYPE], "oscillator",
                                  ERROR_BAD_VALUE, error);
    if (wave < 0) {
        return error_within(error, "type");
    }
    *signal = (Signal){SIGNAL_WAVE, .wave = (WaveKind)wave, .rate = wave_keys[RATE].initial.v[0],
                       .phase = -1};
    return number_from_json(members[RATE], &wave_keys[RATE], &signal->rate, error) &&
           number_from_json(members[PHASE], &wave_keys[PHASE], &signal->phase, error);
}

bool signal_from_json(const cJSON *json, Signal *signal, Error *error) {
    const char *name = cJSON_GetStringValue(json);
    *signal = (Signal){.kind = name ? SIGNAL_NAMED : SIGNAL_NONE};
    if (name) {
        g_strlcpy(signal->name, name, sizeof signal->name);
        return signal_check_name(name, "signal", error);
    }
    if (cJSON_IsObject(json)) {
        return read_wave(json, signal, error) || error_within(error, "signal");
    }
    return cJSON_IsNull(json) ||
           error_set(error, json ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "signal",
                     "'signal' must be a name such as \"audio.kick\", an oscillator such as "
                     "{\"type\": \"sine\", \"rate\": 0.5}, or null");
}

cJSON *signal_to_json(const Signal *signal) {
    if (signal->kind != SIGNAL_WAVE) {
        return signal->kind == SIGNAL_NAMED ? cJSON_CreateString(signal->name) : cJSON_CreateNull();
    }
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "type", wave_names[signal->wave]);
    json_put(json, "rate", json_float(signal->rate));
    json_put(json, "phase", signal->phase < 0 ? NULL : json_float(signal->phase));
    return json;
}

cJSON *oscillator_schema(void) {
    cJSON *keys = cJSON_CreateObject();
    json_put(keys, "type", names_schema(NAMES(wave_names, WAVE_KIND_COUNT)));
    json_put(keys, "rate", param_schema(&wave_keys[RATE]));
    json_put(keys, "phase", param_schema(&wave_keys[PHASE]));
    cJSON *schema = json_closed_schema(keys, "An oscillator.");
    json_put(schema, "required", json_literal("['type']"));
    return schema;
}

/* Its form is checked once the parameter is known. */
bool amount_from_json(const cJSON *json, Literal *amount, Error *error) {
    *amount = literal_from_json(json);
    const Param any = {"amount", amount->kind == LITERAL_NUMBER ? PARAM_NUMBER : PARAM_VECTOR,
                       .min = -LIMIT_AMOUNT, .max = LIMIT_AMOUNT};
    if (amount->kind == LITERAL_OTHER) {
        return error_set(error, ERROR_BAD_VALUE, any.name,
                         "'amount' must be a number, [x, y], [x, y, z] or a colour");
    }
    return amount->kind == LITERAL_TEXT || literal_to_value(amount, &any, &(Value){0}, error);
}

static bool read_span(const Reader *reader, const cJSON *json, const char *key, Time *span,
                      Error *error) {
    const Param range = {key, PARAM_NUMBER, .max = LIMIT_EASING_SECONDS};
    return !json || seconds_json_read(json, &range, reader->timecode, span, error);
}

static bool read_spec(const Reader *reader, const cJSON *json, ModulatorSpec *spec, Error *error) {
    enum {
        PARAM,
        SIGNAL,
        AMOUNT,
        ATTACK,
        RELEASE,
        COUNT
    };
    static const char *const keys[COUNT] = {"param", "signal", "amount", "attack", "release"};
    const cJSON *members[COUNT] = {0};
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "this must be an object with the fields of `modulate`");
    }
    if (!names_sort_members(NAMES(keys, COUNT), json, "a modulator", members, error)) {
        return false;
    }
    spec->param = cJSON_GetStringValue(members[PARAM]);
    if (members[PARAM] && !spec->param) {
        return error_set(error, ERROR_BAD_VALUE, "param", "'param' must be a string");
    }
    return signal_from_json(members[SIGNAL], &spec->signal, error) &&
           (!members[AMOUNT] || amount_from_json(members[AMOUNT], &spec->amount, error)) &&
           read_span(reader, members[ATTACK], keys[ATTACK], &spec->easing.attack, error) &&
           read_span(reader, members[RELEASE], keys[RELEASE], &spec->easing.release, error);
}

bool modulator_specs_from_json(Reader *reader, const cJSON *json, ModulatorSpecs *specs,
                               Error *error) {
    const size_t count = (size_t)cJSON_GetArraySize(json);
    if (!cJSON_IsArray(json) || count > PARAMS_MAX) {
        return error_set(error, ERROR_BAD_VALUE, "modulate",
                         "'modulate' must be an array of at most %d modulators, such as "
                         "[{\"param\": \"height\", \"signal\": \"audio.low\", \"amount\": 1}]",
                         PARAMS_MAX);
    }
    ModulatorSpec *items = reader_alloc(reader, count, sizeof *items);
    *specs = (ModulatorSpecs){items, count};
    size_t index = 0;
    for (const cJSON *item = json->child; item; item = item->next, index++) {
        if (!read_spec(reader, item, &items[index], error)) {
            return error_within(error, "modulate[%zu]", index);
        }
    }
    return true;
}

/* Takes over `amount`, which may be NULL. */
static cJSON *spec_to_json(const ModulatorSpec *spec, cJSON *amount) {
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "param", spec->param);
    json_put(json, "signal", signal_to_json(&spec->signal));
    json_put(json, "amount", amount);
    json_put(json, "attack", json_seconds(spec->easing.attack));
    json_put(json, "release", json_seconds(spec->easing.release));
    return json;
}

cJSON *modulator_specs_to_json(ModulatorSpecs specs) {
    cJSON *list = specs.count > 0 ? cJSON_CreateArray() : NULL;
    for (size_t i = 0; i < specs.count; i++) {
        cJSON_AddItemToArray(
            list, spec_to_json(&specs.items[i], literal_to_json(&specs.items[i].amount)));
    }
    return list;
}

cJSON *modulator_to_json(const Modulator *modulator, const EffectType *type, Time now) {
    const Param *param = modulator_param(modulator, type);
    ModulatorSpec spec = {param->name, modulator->signal, .easing = modulator->easing};
    spec.signal.phase = modulator->wave ? modulator_phase(modulator, now) : 0;
    return spec_to_json(
        &spec, modulator_is_on(modulator) ? value_to_json(modulator->amount, param->type) : NULL);
}
