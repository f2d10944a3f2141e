#include "venue/osc_arguments.h"

#include "core/decimal.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static Literal number_literal(double number) {
    /* As a float is written, so that 0.1 is not 0.10000000149. */
    number = fabs(number) < 1e6 ? decimal_value((float)number) : number;
    return (Literal){isfinite(number) ? LITERAL_NUMBER : LITERAL_OTHER, .numbers = {number}};
}

static Literal read_argument(char type, lo_arg *argument, char color[sizeof "#rrggbb"]) {
    if (type == OSC_RGBA) {
        const uint8_t *parts = (const uint8_t *)argument;
        g_snprintf(color, sizeof "#rrggbb", "#%02x%02x%02x", parts[0], parts[1], parts[2]);
        return (Literal){LITERAL_TEXT, .text = color};
    }
    if (lo_is_string_type((lo_type)type)) {
        return (Literal){LITERAL_TEXT, .text = (const char *)argument};
    }
    /* The last is OSC 1.1's impulse. */
    if (type == LO_TRUE || type == LO_FALSE || type == LO_INFINITUM) {
        return number_literal(type != LO_FALSE);
    }
    return number_literal(
        lo_is_numerical_type((lo_type)type) ? (double)lo_hires_val((lo_type)type, argument) : NAN);
}

bool osc_arguments_read(const OscElement *element, OscArguments *arguments, Error *error) {
    if (!element->message) {
        return error_set(error, ERROR_BAD_REQUEST, "", OSC_UNREADABLE);
    }
    lo_arg **values = lo_message_get_argv(element->message);
    for (int i = 0; element->types[i]; i++) {
        char spare[sizeof arguments->colors[0]];
        const bool kept = arguments->count++ < OSC_ARGUMENTS_MAX;
        const Literal value =
            read_argument(element->types[i], values[i], kept ? arguments->colors[i] : spare);
        if (value.kind == LITERAL_OTHER) {
            return error_set(
                error, ERROR_BAD_VALUE, "",
                "argument %d, of type %c, is no finite number, string, colour, true or false",
                i + 1, element->types[i]);
        }
        if (value.text && !g_utf8_validate(value.text, -1, NULL)) {
            return error_set(error, ERROR_BAD_JSON, "", "argument %d is not UTF-8", i + 1);
        }
        if (kept) {
            arguments->items[i] = value;
        }
    }
    return true;
}

Literal osc_as_number(Literal argument) {
    if (argument.kind != LITERAL_TEXT) {
        return argument;
    }
    g_autofree char *word = g_strstrip(g_ascii_strdown(argument.text, -1));
    /* "bang" is what a button gives in Max and Pure Data. */
    if (g_strv_contains((const char *[]){"true", "bang", "false", NULL}, word)) {
        return number_literal(!g_str_equal(word, "false"));
    }
    char *end = NULL;
    const Literal number = number_literal(g_ascii_strtod(word, &end));
    const bool decimal = *word && !*end && !strchr(word, 'x') && number.kind == LITERAL_NUMBER;
    return decimal ? number : argument;
}

Literal osc_as_vector(const OscArguments *arguments, int count) {
    Literal vector = {.kind = count == 2 ? LITERAL_PAIR : LITERAL_TRIPLE};
    for (int i = 0; i < count; i++) {
        const Literal part = osc_as_number(arguments->items[i]);
        if (part.kind != LITERAL_NUMBER) {
            return (Literal){.kind = LITERAL_OTHER};
        }
        vector.numbers[i] = part.numbers[0];
    }
    return vector;
}
