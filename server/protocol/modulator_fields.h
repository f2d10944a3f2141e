/* The fields of `modulate`, and a spawn's list of them. Any thread. */
#pragma once

#include "protocol/field.h"

extern const FieldType field_signal;     /* Signal */
extern const FieldType field_amount;     /* Literal */
extern const FieldType field_modulators; /* ModulatorSpecs */

/* For a schema's `allOf`: the fields that only a null signal can do without. */
cJSON *modulator_rules(void);
