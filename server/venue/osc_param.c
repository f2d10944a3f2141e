#include "venue/osc_param.h"

#include <string.h>

static const char *const USAGES[PARAM_TYPE_COUNT] = {
    [PARAM_NUMBER] = "a number",
    [PARAM_INTEGER] = "a number",
    [PARAM_VECTOR] = "x and y, or x, y and z",
    [PARAM_ANGLES] = "degrees about z, or x, y and z",
    [PARAM_COLOR] = "a colour, or r, g, b and a",
    [PARAM_IMAGE] = "the name of an asset",
};

/* Only the control thread knows what a name stands for, but parameters of one name take values of
 * one form. NULL if nothing has it. */
static const Param *find_param(const Catalog *catalog, const char *param) {
    for (size_t i = 0; i < catalog->count; i++) {
        const int index = effect_param_index(catalog->types[i], param);
        if (index >= 0) {
            return effect_param(catalog->types[i], (size_t)index);
        }
    }
    const int index = param_index(&stage_params, param);
    return index < 0 ? NULL : &stage_params.rows[index];
}

/* How many of the arguments make up the value. */
static int value_length(ParamType type, const OscArguments *arguments) {
    const int count = arguments->count;
    switch (type) {
    case PARAM_VECTOR:
        return MIN(count, 3);
    case PARAM_ANGLES:
        return count < 3 ? 1 : 3;
    case PARAM_COLOR:
        return count < 3 ? 1 : MIN(count, 4);
    default:
        return 1;
    }
}

/* Colour pickers write rrggbb or rrggbbaa, with or without a #. */
static Literal plain_color(Literal value, char text[sizeof "#rrggbb"]) {
    const char *digits = value.text + (*value.text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[length] && (length == 6 || length == 8)) {
        g_snprintf(text, sizeof "#rrggbb", "#%.6s", digits);
        value.text = text;
    }
    return value;
}

static void put_value(Message *message, const Param *param, const OscArguments *arguments,
                      int length) {
    char color[sizeof "#rrggbb"];
    Literal value = arguments->items[0];
    if (length > 1) {
        const bool numbers = osc_as_number(arguments->items[length - 1]).kind == LITERAL_NUMBER;
        value = numbers ? osc_as_vector(arguments, MIN(length, 3)) : (Literal){0};
    } else if (param->type == PARAM_COLOR && value.kind == LITERAL_TEXT) {
        value = plain_color(value, color);
    } else if (param->type != PARAM_IMAGE) {
        value = osc_as_number(value);
    }
    /* A fader sends floats, whatever it is meant for. */
    if (param->type == PARAM_INTEGER) {
        value.numbers[0] = round(value.numbers[0]);
    }
    message_set_param(message, param->name, value);
}

Message *osc_param_read(const char *name, const char *param, const OscArguments *arguments,
                        const Vocabulary *vocabulary) {
    const Param *row = find_param(vocabulary->catalog, param);
    const int length = row ? value_length(row->type, arguments) : arguments->count;
    if (row && arguments->count > length + 1) {
        Error error;
        error_set(&error, ERROR_BAD_VALUE, "", "%s takes %s, and then perhaps a duration", param,
                  USAGES[row->type]);
        error_within(&error, "params.%s", param);
        return message_refusal(&error);
    }
    Message *message = message_new(vocabulary, "set");
    message_set(message, "name", (Literal){LITERAL_TEXT, .text = name});
    if (row) {
        put_value(message, row, arguments, length);
    } else { /* the scene refuses it, and knows what was meant */
        message_set_param(message, param, arguments->items[0]);
    }
    if (arguments->count > length) {
        message_set(message, "duration", osc_as_number(arguments->items[length]));
    }
    return message;
}
