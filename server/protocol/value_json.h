/* Parameters and their values, to and from JSON. Any thread. */
#pragma once

#include "core/command.h"
#include "core/stage.h"
#include "protocol/reader.h"
#include "json/json.h"

Literal literal_from_json(const cJSON *json);

/* NULL for LITERAL_OTHER. */
cJSON *literal_to_json(const Literal *literal);

/* Checks it against the row. Each leaves what it would fill in alone if `json` is NULL. */
bool value_from_json(const cJSON *json, const Param *param, Value *value, Error *error);
bool number_from_json(const cJSON *json, const Param *param, float *number, Error *error);

/* A colour is always [r, g, b], and a vector always has three parts. */
cJSON *value_to_json(Value value, ParamType type);

/* The same for a row of the stage. A picture is always the one that it is heading for. */
cJSON *stage_value_to_json(const Stage *stage, int index, Value value);

bool settings_from_json(Reader *reader, const cJSON *json, Settings *settings, Error *error);

/* Opens the picture that a setting names, if it is one that does. */
bool setting_find_image(Reader *reader, Setting *setting, Error *error);

/* NULL when there is none of that name. */
const Setting *settings_find(const Settings *settings, const char *name);

/* For settings that the scene has accepted. */
cJSON *settings_to_json(const Settings *settings);

/* Its row in `describe`, and its JSON Schema. */
cJSON *param_describe(const Param *param);
cJSON *param_schema(const Param *param);
