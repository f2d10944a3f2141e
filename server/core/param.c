#include "core/param.h"

#include <string.h>

/* clang-format off */
static const Param common_rows[COMMON_COUNT] = {
    [COMMON_POSITION] = {"position", PARAM_VECTOR, {{0, 0, 0}}, -100, 100, "units", "placement",
        "Where the centre of its shape is."},
    [COMMON_SCALE] = {"scale", PARAM_NUMBER, {{1}}, 0.01f, 100, "", "placement",
        "Makes all of it larger or smaller."},
    [COMMON_ROTATION] = {"rotation", PARAM_ANGLES, {{0, 0, 0}}, -36000, 36000, "degrees",
        "placement", "Turns its shape about x, y and z."},
    [COMMON_INTENSITY] = {"intensity", PARAM_NUMBER, {{1}}, 0, 10, "", "look",
        "How strongly it shows; 0 hides it."},
    [COMMON_SPEED] = {"speed", PARAM_NUMBER, {{1}}, 0, 8, "", "motion",
        "How fast it moves; 0 freezes it."},
    [COMMON_LAYER] = {"layer", PARAM_INTEGER, {{0}}, -100, 100, "", "placement",
        "Higher layers are drawn over lower ones."},
    [COMMON_SEED] = {"seed", PARAM_INTEGER, {{0}}, 0, 1000000, "", "motion",
        "Picks another random pattern."},
};

static const Param stage_rows[STAGE_COUNT] = {
    [STAGE_BRIGHTNESS] = {"brightness", PARAM_NUMBER, {{1}}, 0, 1, "", "picture",
        "The master dimmer."},
    [STAGE_EXPOSURE] = {"exposure", PARAM_NUMBER, {{0}}, -8, 8, "stops", "picture",
        "Each stop doubles the light, and takes more of the fire toward white."},
    [STAGE_BLOOM] = {"bloom", PARAM_NUMBER, {{1}}, 0, 4, "", "picture",
        "How much bright things glow."},
    [STAGE_WIND] = {"wind", PARAM_VECTOR, {{0, 0, 0}}, -4, 4, "", "motion",
        "Blows on everything; 1 leans a flame about 45 degrees."},
    [STAGE_CAMERA_TARGET] = {"camera_target", PARAM_VECTOR, {{0, 0, 0}}, -100, 100, "units",
        "camera", "The point in the middle of the picture, which the camera goes round."},
    [STAGE_CAMERA_ORBIT] = {"camera_orbit", PARAM_NUMBER, {{0}}, -36000, 36000, "degrees", "camera",
        "Takes the camera round its target, to the right."},
    [STAGE_CAMERA_TILT] = {"camera_tilt", PARAM_NUMBER, {{0}}, -45, 45, "degrees", "camera",
        "Raises the camera to look down on its target."},
    [STAGE_CAMERA_ZOOM] = {"camera_zoom", PARAM_NUMBER, {{1}}, 0.1f, 20, "", "camera",
        "Moves the camera in, until things at its target look this many times as large."},
    [STAGE_CAMERA_DISTANCE] = {"camera_distance", PARAM_NUMBER, {{6}}, 2, 50, "units", "camera",
        "How far away it is at a zoom of 1. Nearer takes a wider lens, and deepens perspective."},
    [STAGE_BACKGROUND] = {"background", PARAM_COLOR, {{0, 0, 0}}, 0, 1, "", "background",
        "The colour behind everything."},
    [STAGE_BACKGROUND_IMAGE] = {"background_image", PARAM_IMAGE, {{0}}, 0, 1, "", "background",
        "A PNG, JPEG, WebP or SVG asset to lay over that colour; empty for none. A fade dissolves to it."},
    [STAGE_BACKGROUND_FILL] = {"background_fill", PARAM_NUMBER, {{1}}, 0, 1, "", "background",
        "At 1 the picture is cropped to fill the screen. At 0 all of it shows."},
    [STAGE_BACKGROUND_OPACITY] = {"background_opacity", PARAM_NUMBER, {{1}}, 0, 1, "", "background",
        "How much of the picture shows over the colour."},
    [STAGE_SHIMMER] = {"shimmer", PARAM_NUMBER, {{1}}, 0, 4, "", "background",
        "How much the hot air over fires ripples the picture."},
    [STAGE_AMBIENT] = {"ambient", PARAM_COLOR, {{0.43f, 0.43f, 0.43f}}, 0, 1, "", "picture",
        "The room's light on solids. As to an eye, it seems dimmer while a fire burns."},
    [STAGE_SHUTTER] = {"shutter", PARAM_NUMBER, {{0.004f}}, 0, 0.05f, "seconds", "camera",
        "How much of a fire's motion a frame shows, as a camera's would. 0 is a frozen instant."},
};
/* clang-format on */

const ParamTable common_params = PARAM_TABLE(common_rows);
const ParamTable stage_params = PARAM_TABLE(stage_rows);

const char *param_type_name(ParamType type) {
    static const char *const names[PARAM_TYPE_COUNT] = {
        [PARAM_NUMBER] = "number", [PARAM_INTEGER] = "integer", [PARAM_VECTOR] = "vector",
        [PARAM_ANGLES] = "angles", [PARAM_COLOR] = "color",     [PARAM_IMAGE] = "image",
    };
    return names[type];
}

int param_index(const ParamTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        const char *row = table->rows[i].name;
        if (row[0] == name[0] && strcmp(row, name) == 0) { /* most rows are spared the call */
            return (int)i;
        }
    }
    return -1;
}

int param_components(ParamType type) {
    return type == PARAM_NUMBER || type == PARAM_INTEGER ? 1 : 3;
}

bool param_is_time(const Param *param) {
    return param->type == PARAM_NUMBER && param->unit && strcmp(param->unit, "seconds") == 0;
}
