/* Tells where a name belongs that was written in the wrong part of a command. Any thread. */
#pragma once

#include "core/spelling.h"

bool misplaced_is_shape_field(const char *word);

/* The end of a message about an unknown parameter, once the right ones have been offered. */
const char *misplaced_param_hint(Spelling *spelling);
