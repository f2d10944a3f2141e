/* What each OSC address means. A function of its arguments alone, so any thread. */
#pragma once

#include "protocol/message.h"
#include "venue/osc_arguments.h"

#define OSC_ROOT "/hearth/"

/* The command, or the refusal, for an address under OSC_ROOT, of which `path` is the rest. NULL is
 * a button that was let go. */
Message *osc_message_read(const char *path, const OscArguments *arguments,
                          const Vocabulary *vocabulary);
