/* Takes a bundle into the store. They wait for the disk, so they are for a worker. */
#pragma once

#include "bundle/bundle.h"
#include "control/call.h"

/* Decodes each of its assets in full, which can take many seconds. */
bool unpack_check_assets(const Bundle *bundle, Error *error);

/* For LANE_PRESETS. It stores all or nothing, and tells the call's reply what. No file is replaced,
 * but for the document called `replacing`, which may be NULL. */
bool unpack_store(Call *call, const Bundle *bundle, const char *replacing, Error *error);
