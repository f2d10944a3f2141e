/* One entry of a lights file, from JSON. Any thread. */
#pragma once

#include "lights/light.h"
#include "json/json.h"

/* `number`, from 1, is its name unless it gives one. */
bool light_from_json(const cJSON *json, size_t number, LightFixture *light, Error *error);
