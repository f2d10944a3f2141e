/* Modulators and their signals, to and from JSON. Any thread. */
#pragma once

#include "core/modulator.h"
#include "protocol/reader.h"

/* An error's path is `signal`, or `amount`. */
bool signal_from_json(const cJSON *json, Signal *signal, Error *error);
bool amount_from_json(const cJSON *json, Literal *amount, Error *error);

cJSON *signal_to_json(const Signal *signal);
cJSON *oscillator_schema(void);

/* A list of the fields of `modulate`, all but its `name`. */
bool modulator_specs_from_json(Reader *reader, const cJSON *json, ModulatorSpecs *specs,
                               Error *error);

/* NULL if there are none. */
cJSON *modulator_specs_to_json(ModulatorSpecs specs);

/* Those fields, as they would have to be sent at `now` to do the same. `type` is NULL for the
 * stage. */
cJSON *modulator_to_json(const Modulator *modulator, const EffectType *type, Time now);
