/* What it takes to make one scene look like another. Any thread. */
#pragma once

#include "protocol/frozen_scene.h"
#include "protocol/reader.h"

/* An array of commands with no durations, which say nothing that goes without saying. It compares
 * both scenes as they will settle, and leaves out the blackout and thrown flames. */
cJSON *scene_difference(Reader *reader, const FrozenScene *from, const FrozenScene *to);
