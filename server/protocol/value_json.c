#include "protocol/value_json.h"

#include "core/color.h"
#include "core/color_names.h"
#include "core/decimal.h"
#include "protocol/time_json.h"
#include "json/names.h"

#include <string.h>

static Literal list_from_json(const cJSON *array) {
    Literal literal = {.kind = LITERAL_OTHER};
    int count = 0;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (count == 3 || !cJSON_IsNumber(item)) {
            return (Literal){.kind = LITERAL_OTHER};
        }
        literal.numbers[count++] = item->valuedouble;
    }
    if (count >= 2) {
        literal.kind = count == 2 ? LITERAL_PAIR : LITERAL_TRIPLE;
    }
    return literal;
}

Literal literal_from_json(const cJSON *json) {
    if (cJSON_IsNumber(json)) {
        return (Literal){.kind = LITERAL_NUMBER, .numbers = {json->valuedouble}};
    }
    if (cJSON_IsString(json)) {
        return (Literal){.kind = LITERAL_TEXT, .text = json->valuestring};
    }
    return cJSON_IsArray(json) ? list_from_json(json) : (Literal){.kind = LITERAL_OTHER};
}

bool value_from_json(const cJSON *json, const Param *param, Value *value, Error *error) {
    const Literal literal = literal_from_json(json);
    return !json || literal_to_value(&literal, param, value, error);
}

bool number_from_json(const cJSON *json, const Param *param, float *number, Error *error) {
    Value value = {{*number}};
    const bool fine = value_from_json(json, param, &value, error);
    *number = value.v[0];
    return fine;
}

cJSON *value_to_json(Value value, ParamType type) {
    if (param_components(type) == 1) {
        return json_float(value.v[0]);
    }
    /* One node in place of four, which counts when `state` lists thousands of objects. */
    char text[3 * sizeof(Decimal) + 4];
    g_snprintf(text, sizeof text, "[%s,%s,%s]", decimal(value.v[0]).text, decimal(value.v[1]).text,
               decimal(value.v[2]).text);
    return cJSON_CreateRaw(text);
}

cJSON *stage_value_to_json(const Stage *stage, int index, Value value) {
    const ParamType type = stage_params.rows[index].type;
    return type == PARAM_IMAGE ? cJSON_CreateString(image_name(stage->backdrop[0].image))
                               : value_to_json(value, type);
}

const Setting *settings_find(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->count; i++) {
        if (strcmp(settings->items[i].name, name) == 0) {
            return &settings->items[i];
        }
    }
    return NULL;
}

bool setting_find_image(Reader *reader, Setting *setting, Error *error) {
    Literal *literal = &setting->value;
    if (literal->kind != LITERAL_TEXT || !*literal->text ||
        param_index(&stage_params, setting->name) != STAGE_BACKGROUND_IMAGE) {
        return true;
    }
    literal->image = reader_image(reader, literal->text, error);
    return literal->image || error_within(error, "%s", setting->name);
}

/* Only a reader knows how long a frame is, and only the scene whether the parameter is a time. */
static bool spell_out_frames(Reader *reader, const cJSON *json, Setting *setting, Error *error) {
    Time time = 0;
    if (setting->value.image || !cJSON_IsString(json) ||
        !timecode_parse(json->valuestring, &(TimecodeLabel){0})) {
        return true;
    }
    if (!span_json_read(json, setting->name, reader->timecode, &time, error)) {
        return false;
    }
    char *text = reader_alloc(reader, G_ASCII_DTOSTR_BUF_SIZE, 1);
    g_snprintf(text, G_ASCII_DTOSTR_BUF_SIZE, "%d:%09.6f", (int)(time / (60 * TIME_SECOND)),
               time_to_seconds(time % (60 * TIME_SECOND)));
    setting->value.text = text;
    return true;
}

bool settings_from_json(Reader *reader, const cJSON *json, Settings *settings, Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "'params' must be an object, such as {\"intensity\": 2}");
    }
    size_t count = (size_t)cJSON_GetArraySize(json);
    if (count > LIMIT_SETTINGS) {
        return error_set(error, ERROR_LIMIT, "", "one command may set at most %d parameters",
                         LIMIT_SETTINGS);
    }

    Setting *items = reader_alloc(reader, count, sizeof *items);
    *settings = (Settings){items, 0};
    for (const cJSON *member = json->child; member; member = member->next) {
        if (settings_find(settings, member->string)) {
            return names_refuse_repeat(member->string, error);
        }
        items[settings->count] = (Setting){member->string, literal_from_json(member)};
        Setting *setting = &items[settings->count++];
        if (!setting_find_image(reader, setting, error) ||
            !spell_out_frames(reader, member, setting, error)) {
            return false;
        }
    }
    return true;
}

cJSON *literal_to_json(const Literal *literal) {
    if (literal->kind == LITERAL_OTHER) {
        return NULL;
    }
    const double *numbers = literal->numbers;
    Value value = {{(float)numbers[0], (float)numbers[1], (float)numbers[2]}};
    Error not_a_color;
    if (literal->kind == LITERAL_TEXT &&
        (literal->image || !color_parse(literal->text, &value, &not_a_color))) {
        return cJSON_CreateStringReference(literal->text);
    }
    return value_to_json(value, literal->kind == LITERAL_NUMBER ? PARAM_NUMBER : PARAM_VECTOR);
}

cJSON *settings_to_json(const Settings *settings) {
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < settings->count; i++) {
        json_put(json, settings->items[i].name, literal_to_json(&settings->items[i].value));
    }
    return json;
}

cJSON *param_describe(const Param *param) {
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "type", param_type_name(param->type));
    if (param->type == PARAM_IMAGE) {
        json_put_text(json, "default", "");
    } else {
        json_put(json, "default", value_to_json(param->initial, param->type));
        json_put(json, "min", json_float(param->min));
        json_put(json, "max", json_float(param->max));
    }
    json_put_text(json, "unit", param->unit);
    json_put_text(json, "group", param->group);
    json_put_text(json, "help", param->help);
    return json;
}

#define LIST_SCHEMA(least) "{'type':'array','minItems':" #least ",'maxItems':3,'items':%s}"

static cJSON *color_schema(const char *number) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < NAMED_COLOR_COUNT; i++) {
        g_string_append_printf(names, "|%s", named_colors[i].name);
    }
    return json_literal(
        "{'anyOf':[{'type':'string','pattern':'^(#[0-9a-fA-F]{6}|[0-9]+K%s)$'}," LIST_SCHEMA(
            3) "]}",
        names->str, number);
}

static cJSON *type_schema(ParamType type, const char *number) {
    switch (type) {
    case PARAM_VECTOR:
        return json_literal(LIST_SCHEMA(2), number);
    case PARAM_ANGLES:
        return json_literal("{'anyOf':[%s," LIST_SCHEMA(3) "]}", number, number);
    case PARAM_IMAGE:
        return json_literal("{'type':'string'}");
    case PARAM_COLOR:
        return color_schema(number);
    default:
        return json_literal("%s", number);
    }
}

cJSON *param_schema(const Param *param) {
    g_autofree char *number = g_strdup_printf("{'type':'%s','minimum':%s,'maximum':%s}",
                                              param->type == PARAM_INTEGER ? "integer" : "number",
                                              decimal(param->min).text, decimal(param->max).text);
    cJSON *schema = type_schema(param->type, number);
    json_put_text(schema, "description", param->help);
    return param_is_time(param) ? seconds_schema(schema) : schema;
}
