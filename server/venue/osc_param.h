/* The `set` that /hearth/NAME/PARAM stands for: which arguments are the value, and which is the
 * fade's duration. A function of its arguments alone, so any thread. */
#pragma once

#include "protocol/message.h"
#include "venue/osc_arguments.h"

/* For one argument or more. It may be a refusal. */
Message *osc_param_read(const char *name, const char *param, const OscArguments *arguments,
                        const Vocabulary *vocabulary);
