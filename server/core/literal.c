#include "core/literal.h"

#include "core/clock_text.h"
#include "core/color.h"
#include "core/decimal.h"
#include "core/spelling.h"

#include <math.h>

#define KIND(name) (1u << LITERAL_##name)

static const struct {
    unsigned kinds;
    const char *wording;
} forms[PARAM_TYPE_COUNT] = {
    [PARAM_NUMBER] = {KIND(NUMBER), "a number"},
    [PARAM_INTEGER] = {KIND(NUMBER), "a whole number"},
    [PARAM_VECTOR] = {KIND(PAIR) | KIND(TRIPLE), "[x, y] or [x, y, z]"},
    [PARAM_ANGLES] = {KIND(NUMBER) | KIND(TRIPLE), "degrees about z, or [x, y, z] in degrees"},
    [PARAM_COLOR] = {KIND(TEXT) | KIND(TRIPLE), COLOR_FORMS},
    [PARAM_IMAGE] = {KIND(TEXT), "the name of an asset, or \"\" for none"},
};

static bool has_form(const Literal *literal, ParamType type) {
    if (type == PARAM_INTEGER && literal->numbers[0] != trunc(literal->numbers[0])) {
        return false;
    }
    return forms[type].kinds & (1u << literal->kind);
}

/* The bounds hold as they are printed: 0.01f is not quite the 0.01 that a client sends. Printing is
 * slow, and matters only to a number that rounds to a bound. */
static bool in_range(double number, const Param *param) {
    if ((float)number > param->min && (float)number < param->max) {
        return true;
    }
    return number >= decimal_value(param->min) && number <= decimal_value(param->max);
}

bool literal_to_value(const Literal *literal, const Param *param, Value *value, Error *error) {
    Literal time = {.kind = LITERAL_NUMBER};
    if (literal->kind == LITERAL_TEXT && param_is_time(param) &&
        clock_text_read(literal->text, time.numbers)) {
        literal = &time;
    }
    if (!has_form(literal, param->type)) {
        return error_set(
            error, ERROR_BAD_VALUE, param->name, "'%s' must be %s%s", param->name,
            param_is_time(param) ? "a time such as 1.5 or \"1:30\"" : forms[param->type].wording,
            spelling_quotes_hint(literal->kind == LITERAL_TEXT ? literal->text : NULL));
    }
    if (param->type == PARAM_IMAGE) {
        *value = param->initial;
        return true;
    }
    if (literal->kind == LITERAL_TEXT) {
        return color_parse(literal->text, value, error) || error_within(error, "%s", param->name);
    }

    *value = (Value){{0}};
    int count = literal->kind == LITERAL_NUMBER ? 1 : 3;
    int first = param_components(param->type) - count; /* a lone angle is the last one, z */
    for (int i = 0; i < count; i++) {
        double number = literal->numbers[i];
        if (!in_range(number, param)) {
            return error_set(error, ERROR_OUT_OF_RANGE, param->name,
                             "%s'%s' must be %sfrom %s to %s", count > 1 ? "each part of " : "",
                             param->name, isfinite(number) ? "" : "a finite number ",
                             decimal(param->min).text, decimal(param->max).text);
        }
        value->v[first + i] = (float)number + 0.0f; /* -0 would come back from a file as 0 */
    }
    return true;
}
