/* A burn's history, and where a spawn or a removal starts, to and from JSON. Any thread. */
#pragma once

#include "core/object.h"
#include "protocol/field.h"

extern const FieldType field_history; /* BurnHistory */
extern const FieldType field_from;    /* From */

/* NULL for FROM_NOWHERE. */
cJSON *from_to_json(const From *from);

/* The `history` of an object that has been lit or doused, when its clock reads `time`. */
cJSON *history_to_json(const Object *object, Time time);
