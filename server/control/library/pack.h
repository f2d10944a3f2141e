/* Makes bundles of what the store holds. They wait for the disk, so they are for a worker. */
#pragma once

#include "protocol/frozen_scene.h"
#include "protocol/reader.h"

/* Of a stored document, or a built-in show. */
GBytes *pack_stored(const Vocabulary *vocabulary, const Collection *collection, const char *name,
                    Error *error);

/* Of the live scene, with the very pictures that it shows. */
GBytes *pack_scene(const Vocabulary *vocabulary, const FrozenScene *frozen, Error *error);
