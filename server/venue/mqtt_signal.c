#include "venue/mqtt_signal.h"

#include <math.h>

Message *mqtt_signal_read(const char *name, const char *payload, size_t length,
                          const Vocabulary *vocabulary) {
    char *end = NULL;
    const double value = g_ascii_strtod(payload, &end);
    const bool numeric = end > payload && isfinite(value);
    while (g_ascii_isspace(*end)) {
        end++;
    }
    Message *message = NULL;
    if (numeric && end == payload + length) {
        message = message_new(vocabulary, "signal");
        message_set(message, "name", (Literal){LITERAL_TEXT, .text = name});
        message_set(message, "value", (Literal){LITERAL_NUMBER, .numbers = {value}});
    } else {
        Error error;
        error_set(&error, ERROR_BAD_VALUE, "value",
                  "a signal's topic takes a bare number from 0 to 1, such as 0.5");
        message = message_refusal(&error);
    }
    /* A stream of readings would bury the replies that someone is waiting for. */
    message->unanswered = true;
    return message;
}
