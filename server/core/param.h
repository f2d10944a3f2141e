/* A parameter is one row. Validation, state, fades, the schema, the reference and the GPU layout
 * all come from that row. Tables are constant, so any thread may read them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PARAM_NUMBER,
    PARAM_INTEGER, /* fades in whole steps */
    PARAM_VECTOR,  /* [x, y] or [x, y, z] */
    PARAM_ANGLES,  /* [x, y, z] in degrees; a bare number turns about z */
    PARAM_COLOR,   /* sRGB, each channel in 0..1 */
    PARAM_IMAGE,   /* an asset's name; only the stage has one, and keeps it beside its values */
    PARAM_TYPE_COUNT
} ParamType;

/* Numbers and integers use v[0] alone. */
typedef struct {
    float v[3];
} Value;

typedef struct {
    const char *name;
    ParamType type;
    Value initial;
    float min, max;   /* of each component */
    const char *unit; /* "" when there is none */
    const char *group;
    const char *help;
} Param;

typedef struct {
    const Param *rows;
    size_t count;
} ParamTable;

/* clang-format off */
#define PARAM_TABLE(array) {(array), sizeof(array) / sizeof((array)[0])}
/* clang-format on */

/* The most parameters that one effect may have, the common ones included. */
enum {
    PARAMS_MAX = 32
};

/* Every effect has these, ahead of its own. */
enum {
    COMMON_POSITION,
    COMMON_SCALE,
    COMMON_ROTATION,
    COMMON_INTENSITY,
    COMMON_SPEED,
    COMMON_LAYER,
    COMMON_SEED,
    COMMON_COUNT
};
extern const ParamTable common_params;

enum {
    STAGE_BRIGHTNESS,
    STAGE_EXPOSURE,
    STAGE_BLOOM,
    STAGE_WIND,
    STAGE_CAMERA_TARGET,
    STAGE_CAMERA_ORBIT,
    STAGE_CAMERA_TILT,
    STAGE_CAMERA_ZOOM,
    STAGE_CAMERA_DISTANCE,
    STAGE_BACKGROUND,
    STAGE_BACKGROUND_IMAGE,
    STAGE_BACKGROUND_FILL,
    STAGE_BACKGROUND_OPACITY,
    STAGE_SHIMMER,
    STAGE_AMBIENT,
    STAGE_SHUTTER,
    STAGE_COUNT
};
extern const ParamTable stage_params;

/* "number" for PARAM_NUMBER. */
const char *param_type_name(ParamType type);

/* -1 when the table has no such row. */
int param_index(const ParamTable *table, const char *name);

/* 1 or 3. */
int param_components(ParamType type);

/* Such a one may also be written as text, such as "1:30". */
bool param_is_time(const Param *param);
