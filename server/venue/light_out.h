/* What the DMX input has to know of the lights' output. Private to this folder. */
#pragma once

#include "venue/dmx_packet.h"
#include "venue/udp.h"

typedef struct LightOut LightOut;

/* Whether this server sent it, and has only heard itself. `out` may be NULL. One thread alone. */
bool light_out_sent(const LightOut *out, const DmxPacket *packet, const Datagram *datagram);
