/* A sensor's bare number on an MQTT topic, as a `signal`. A function of its arguments alone, so any
 * thread. */
#pragma once

#include "protocol/message.h"

/* The command or its refusal. `payload` has a NUL at payload[length]. */
Message *mqtt_signal_read(const char *name, const char *payload, size_t length,
                          const Vocabulary *vocabulary);
