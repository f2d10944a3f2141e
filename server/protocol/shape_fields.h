/* The fields of each type of shape, as one list from which it is read, written and described.
 * Any thread. */
#pragma once

#include "core/shape.h"
#include "json/json.h"

typedef enum {
    SHAPE_FIELD_TEXT,
    SHAPE_FIELD_FONT,
    SHAPE_FIELD_ASSET,
    SHAPE_FIELD_SOURCE,
    SHAPE_FIELD_POINTS,
    SHAPE_FIELD_ONE,
    SHAPE_FIELD_MANY,
    SHAPE_FIELD_NUMBER,
    SHAPE_FIELD_OPTION,
    SHAPE_FIELD_PLACING,
} ShapeFieldKind;

typedef struct {
    const char *name;
    ShapeFieldKind kind;
    const char *help;
    int most;     /* of a string's characters or bytes */
    size_t index; /* among the shape's numbers, options or placing */
    const Param *param;
    const ShapeOption *option;
    size_t choice_count; /* 0 for true or false */
} ShapeField;

enum {
    SHAPE_FIELDS_MAX = 2 + SHAPE_NUMBERS_MAX + SHAPE_OPTIONS_MAX + SHAPE_PLACING_COUNT
};

/* Returns how many it wrote. */
size_t shape_fields(ShapeKind kind, ShapeField fields[SHAPE_FIELDS_MAX]);

/* The points or shapes that a kind holds when it is given none; NULL for other kinds. */
const cJSON *shape_stock(ShapeKind kind);

/* The range of a path's points. */
extern const Param shape_point;
