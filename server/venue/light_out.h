/* What the inputs have to know of the lights' output. Private to this folder. */
#pragma once

#include "venue/udp.h"

typedef struct LightOut LightOut;

/* Whether this server sent it, and has only heard itself. `out` may be NULL, and so may `cid`,
 * which is that of a packet of sACN. Any thread. */
bool light_out_sent(const LightOut *out, const Datagram *datagram, const uint8_t *cid);
