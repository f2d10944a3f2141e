/* An OSC message's arguments as numbers and texts, whichever types a sender chose for them. A
 * function of its arguments alone, so any thread. */
#pragma once

#include "core/literal.h"
#include "venue/osc_walk.h"

enum {
    OSC_ARGUMENTS_MAX = 5 /* that any address takes: r, g, b, a and a duration */
};

/* The first of them. Texts point into the message, or into this. */
typedef struct {
    Literal items[OSC_ARGUMENTS_MAX];
    int count; /* of all of them */
    char colors[OSC_ARGUMENTS_MAX][sizeof "#rrggbb"];
} OscArguments;

/* `arguments` starts as all zeros. */
bool osc_arguments_read(const OscElement *element, OscArguments *arguments, Error *error);

/* The number that a text spells, such as "2.5" or "true". Anything else comes back as it is. */
Literal osc_as_number(Literal argument);

/* Of the first two or three. It is nothing that any field takes unless they are numbers. */
Literal osc_as_vector(const OscArguments *arguments, int count);
