/* What a SOURCE on the command line stands for. Any thread. */
#pragma once

#include <stdbool.h>

#define ADDRESS_GST "gst:"
#define ADDRESS_PULSE "pulse:"

typedef enum {
    ADDRESS_DEFAULT,
    ADDRESS_PIPELINE,
    ADDRESS_URL,
    ADDRESS_ALSA,
    ADDRESS_PULSEAUDIO,
    ADDRESS_PATH, /* of a file, a FIFO or a camera */
} AddressKind;

AddressKind address_kind(const char *address);

/* Valid UTF-8 on one line, without the user, password or query of any URL in it. */
char *address_redact(const char *text);
