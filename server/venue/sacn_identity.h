/* The CID by which receivers of sACN know this server, kept in the state directory. It waits for
 * the disk. */
#pragma once

#include "store/store.h"
#include "venue/dmx_packet.h"

/* Makes one if there is none. If that cannot be stored, it says so in the store's problems. */
void sacn_identity_load(Store *store, uint8_t cid[SACN_CID_BYTES]);
